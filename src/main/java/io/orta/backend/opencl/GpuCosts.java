package io.orta.backend.opencl;

import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;

/** Costs in the cycles of one of a GPU's lanes, counted from the instructions for NVIDIA's Hopper and not timed. */
record GpuCosts(int dimensions, int k) implements CostModel {
    private static final int DIRECT_CENTROIDS = 32;

    // For each row, on data that bytes resolve poorly. They are chosen only where they would pay even then.
    private static final double BYTE_RECHECKS = 4;

    @Override
    public double expected(Variant variant, boolean once) {
        double rechecks = variant.sketchBits() == Byte.SIZE ? BYTE_RECHECKS : 0;
        return pass(variant) + rechecks * recheck() + (once ? sketching(variant) : 0);
    }

    @Override
    public double regret(Variant filter, Work work, int rows, Variant other) {
        double rescans = (double) work.distances() / rows / k - 1;
        double spent = pass(filter) + recheck() * work.rechecks() / rows + rescans * pass(Variant.GPU_TILED);
        return other.sketchBits() > filter.sketchBits() ? spent - pass(other) : -spent;
    }

    @Override
    public double change(Variant variant) {
        return 3 * sketching(variant) + recheck();
    }

    /** Returns the cost of the kernel that meets every centroid. */
    double pass(Variant variant) {
        if (variant.isDirect()) {
            return 30.0 * dimensions + Sizes.roundUp(k, DIRECT_CENTROIDS) * 2.5 * dimensions + 20.0 * k;
        }
        int slabs = GpuFilterAssigner.slabs(dimensions, variant);
        double slab = variant.program().macro("TENSOR") == 1 ? 4.5 : 36;
        return 1000 + 600.0 * slabs + Sizes.roundUp(k, GpuFilterAssigner.tileCentroids(variant)) * (slabs * slab + 6);
    }

    private double recheck() {
        return 1000 + 50.0 * dimensions;
    }

    private double sketching(Variant variant) {
        return variant.isDirect() ? 0 : 200.0 * dimensions;
    }
}
