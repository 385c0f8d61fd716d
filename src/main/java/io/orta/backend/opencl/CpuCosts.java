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

    // Of data that defeats bounds, a sweep leaves this much to direct distances.
    private static final double UNSWEPT_SHARE = 0.125;

    // Where so many rows tie, their rechecks say nothing of the sketches.
    private static final double TIED_SHARE = 0.05;

    // A run's assignments share the cost of sorting the rows into boxes.
    private static final int USUAL_ASSIGNMENTS = 30;

    private static final int ASSIGNMENTS_PER_FAILED_SWEEP = 3;

    @Override
    public double expected(Variant variant, boolean once) {
        double share = once ? 1 : USUAL_SHARE;
        return switch (variant.family()) {
            case BOXES -> boxes(variant, k * shareNearBox()) + sorting(variant) / (once ? 1 : USUAL_ASSIGNMENTS);
            case LANES ->
                isSwept(variant) ? sweep(variant) + (once ? 2.0 * dimensions : 0) : Math.sqrt(share) * direct(variant);
            default -> {
                double rechecks = variant.sketchBits() == Byte.SIZE ? 0.7 * Math.min(1, k / 64.0) : 0;
                yield filter(variant, share, rechecks) + (once ? dimensions : 0);
            }
        };
    }

    @Override
    public double regret(Variant current, Work work, int rows, Variant other) {
        double distances = (double) work.distances() / rows;
        double rechecks = (double) work.rechecks() / rows;
        boolean mayBeCoarse = work.hostDecisions() < TIED_SHARE * rows;
        return switch (current.family()) {
            case BOXES -> boxes(current, distances) - expected(other, false);
            case LANES ->
                isDirectFilter(other) && mayBeCoarse
                        ? Math.max(0, rechecks / k * direct(current) - expected(other, false))
                        : 0;
            default ->
                regretOfFilter(
                        current, distances / Sizes.roundUp(k, CentroidTiles.SLOTS), rechecks, mayBeCoarse, other);
        };
    }

    private double regretOfFilter(Variant current, double share, double rechecks, boolean mayBeCoarse, Variant other) {
        double spent = filter(current, share, rechecks);
        boolean hasBytes = current.sketchBits() == Byte.SIZE;
        if (other.family() == Variant.Family.FILTER) {
            // Floats are no step up from 16-bit integers, whose products do not round. But no product can tell apart
            // the centroids within tight clusters that lie far from each other.
            boolean isFiner = hasBytes ? other.sketchBits() > Byte.SIZE : other.isDirect();
            return mayBeCoarse && isFiner ? spent - filter(other, share, 0) : -spent;
        }
        if (other.family() != Variant.Family.LANES) {
            return -spent;
        }
        if (isSwept(other) && share > UNPRUNED_SHARE && !current.isDirect()) {
            return spent - sweep(other) - UNSWEPT_SHARE * direct(other);
        }
        return mayBeCoarse && !hasBytes ? spent - direct(other) : -spent;
    }

    // A variant copies the rows. It also starts with no bounds, unless it is a filter that takes over another's.
    @Override
    public double change(Variant current, Variant other) {
        if (FilterAssigner.handsOver(current, other)) {
            return 4.0 * other.words(dimensions);
        }
        // A sweep that fails pauses, so each regret of it stands for several assignments.
        return current.family() == Variant.Family.LANES
                ? (expected(other, true) - expected(other, false)) / ASSIGNMENTS_PER_FAILED_SWEEP
                : 3 * expected(other, true);
    }

    /** Returns the share of a block's rows from which picking them from its rounded copy beats fetching them. */
    double shareWorthSweeping(Variant variant) {
        return (3 + fetch(variant)) / Math.max(1, direct(variant) - lattice(variant));
    }

    /** Returns the share of its rows that a sweep may leave undecided, and still have paid. */
    double shareLeftAtMost(Variant variant) {
        return 1 - sweep(variant) / direct(variant);
    }

    // For rows that fill their space. It triples with each column.
    private double shareNearBox() {
        return Math.min(1, 0.01 * Math.pow(3, dimensions - 1));
    }

    private double boxes(Variant variant, double distances) {
        return (2 + dimensions + distances * (dimensions + 2.5) / 15) * slowness(variant);
    }

    private double sorting(Variant variant) {
        return (20 + 8.0 * dimensions) * slowness(variant);
    }

    private double direct(Variant variant) {
        return 15 + 1.5 * dimensions + Sizes.roundUp(k, 4) * (dimensions + 2.5) / 15 * slowness(variant);
    }

    private double sweep(Variant variant) {
        return 8 + fetch(variant) / 2 + lattice(variant);
    }

    private double lattice(Variant variant) {
        return Sizes.roundUp(k, 8) * (variant.words(dimensions) + 2.5) / 22 * slowness(variant);
    }

    private double filter(Variant variant, double share, double rechecks) {
        int tiles = Sizes.divideUp(k, CentroidTiles.SLOTS);
        double tilesPerGroup = (double) (1 << FilterAssigner.groupShift(k, dimensions)) / CentroidTiles.SLOTS;
        double words = (variant.isDirect() ? 0.8 : 0.7) * variant.words(dimensions);
        double tile = (4 + 10 / Math.min(8, tilesPerGroup) + words) * slowness(variant);
        return 80 + fetch(variant) + share * tiles * tile + rechecks * (110 + dimensions / 2.0);
    }

    private double fetch(Variant variant) {
        return Integer.BYTES * variant.words(dimensions) / BYTES_PER_CYCLE;
    }

    private static boolean isDirectFilter(Variant variant) {
        return variant.family() == Variant.Family.FILTER && variant.isDirect();
    }

    private static boolean isSwept(Variant variant) {
        return variant.sketchBits() == Short.SIZE;
    }

    // Vectors of half the width.
    private static double slowness(Variant variant) {
        return variant.program().macro("ROW_VECTORS") == 1 || variant.program().macro("TILE_ROWS") == 2 ? 2 : 1;
    }
}
