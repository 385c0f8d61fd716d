package io.orta.backend.opencl;

import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;

/** Costs in processor cycles. Fitted on Zen 5. */
record CpuCosts(int dimensions, int k) implements CostModel {
    private static final double BYTES_PER_CYCLE = 5;

    // What bounds leave of the distances, over a run.
    private static final double USUAL_SHARE = 0.4;

    // Bounds that leave less than this do better still as a run goes on.
    private static final double UNPRUNED_SHARE = 0.9;

    @Override
    public double expected(Variant variant, boolean once) {
        double share = once ? 1 : USUAL_SHARE;
        if (variant.family() != Variant.Family.LANES) {
            double rechecks = variant.sketchBits() == Byte.SIZE ? 0.7 * Math.min(1, k / 64.0) : 0;
            return filter(variant, share, rechecks) + (once ? dimensions : 0);
        }
        return isSwept(variant) ? sweep(variant) + (once ? 2.0 * dimensions : 0) : Math.sqrt(share) * direct(variant);
    }

    @Override
    public double regret(Variant filter, Work work, int rows, Variant other) {
        double share = (double) work.distances() / rows / Sizes.roundUp(k, FilterAssigner.TILE_SLOTS);
        double spent = filter(filter, share, (double) work.rechecks() / rows);
        if (other.family() == Variant.Family.LANES) {
            return isSwept(other) && share > UNPRUNED_SHARE ? spent - sweep(other) : -spent;
        }
        return other.sketchBits() > filter.sketchBits() ? spent - filter(other, share, 0) : -spent;
    }

    // A variant copies the rows, and starts with no bounds.
    @Override
    public double change(Variant variant) {
        return 3 * expected(variant, true);
    }

    /** Returns the share of a block's rows from which sweeping them all beats measuring those directly. */
    double shareWorthSweeping(Variant variant) {
        // A sweep also widens the gaps of the rows that did not need it.
        return 0.6 * sweep(variant) / direct(variant);
    }

    private double direct(Variant variant) {
        return 15 + 1.5 * dimensions + Sizes.roundUp(k, 4) * (dimensions + 2.5) / 15 * slowness(variant);
    }

    private double sweep(Variant variant) {
        double compute = Sizes.roundUp(k, 8) * (variant.words(dimensions) + 2.5) / 22 * slowness(variant);
        return 8 + fetch(variant) / 2 + compute;
    }

    private double filter(Variant variant, double share, double rechecks) {
        int tiles = Sizes.divideUp(k, FilterAssigner.TILE_SLOTS);
        double tilesPerGroup = (double) (1 << FilterAssigner.groupShift(k, dimensions)) / FilterAssigner.TILE_SLOTS;
        double tile = (4 + 10 / Math.min(8, tilesPerGroup) + 0.7 * variant.words(dimensions)) * slowness(variant);
        return 80 + fetch(variant) + share * tiles * tile + rechecks * (110 + dimensions / 2.0);
    }

    private double fetch(Variant variant) {
        return Integer.BYTES * variant.words(dimensions) / BYTES_PER_CYCLE;
    }

    private static boolean isSwept(Variant variant) {
        return variant.sketchBits() == Short.SIZE;
    }

    // Vectors of half the width.
    private static double slowness(Variant variant) {
        return variant.program().macro("ROW_VECTORS") == 1 || variant.program().macro("TILE_ROWS") == 2 ? 2 : 1;
    }
}
