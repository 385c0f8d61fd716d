package io.orta.backend.opencl;

import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;

/** Costs in the cycles of one of a GPU's lanes. Fitted on an H200. */
record GpuCosts(int dimensions, int k) implements CostModel {
    private static final int DIRECT_CENTROIDS = 32;

    // Bytes leave rows to recheck, and among many centroids some groups to rescan, which outweighs all that they save
    // over halves.
    private static final double BYTE_RECHECKS = 1;
    private static final double BYTE_RESCANS = 0.25;

    @Override
    public double expected(Variant variant, boolean once) {
        double left = variant.sketchBits() == Byte.SIZE
                ? BYTE_RECHECKS * recheck() + BYTE_RESCANS * pass(Variant.GPU_TILED)
                : 0;
        return pass(variant) + left + (once ? sketching(variant) : 0);
    }

    @Override
    public double regret(Variant filter, Work work, int rows, Variant other) {
        double rescans = (double) work.distances() / rows / k - 1;
        double spent = pass(filter) + recheck() * work.rechecks() / rows + rescans * pass(Variant.GPU_TILED);
        return other.sketchBits() > filter.sketchBits() ? spent - pass(other) : -spent;
    }

    @Override
    public double change(Variant current, Variant other) {
        return 3 * sketching(other) + recheck();
    }

    /** Returns the cost of the kernel that meets every centroid. */
    double pass(Variant variant) {
        if (variant.isDirect()) {
            return 30.0 * dimensions + Sizes.roundUp(k, DIRECT_CENTROIDS) * 4.0 * dimensions + 20.0 * k;
        }
        int slabs = GpuFilterAssigner.slabs(dimensions, variant);
        double slab = variant.program().macro("TENSOR") == 1 ? 6 : 36;
        return 2500 + 600.0 * slabs + Sizes.roundUp(k, GpuFilterAssigner.tileCentroids(variant)) * (slabs * slab + 5);
    }

    private double recheck() {
        return 1000 + 50.0 * dimensions;
    }

    private double sketching(Variant variant) {
        return variant.isDirect() ? 0 : 200.0 * dimensions;
    }
}
