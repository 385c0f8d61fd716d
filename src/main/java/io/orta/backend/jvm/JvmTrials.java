package io.orta.backend.jvm;

import io.orta.backend.Masses;
import io.orta.backend.Plan;
import io.orta.backend.Remeasuring;
import io.orta.backend.Sizes;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import io.orta.data.Slice;
import java.util.Arrays;

/** The seeding pass on the JVM. */
final class JvmTrials implements Trials {
    // A block's rows are a multiple of this.
    private static final int TILE_ROWS = 16;

    private static final int LEAST_BLOCKS = 512;

    // Up to so many working values are kept, as reading them takes longer than measuring them.
    private static final int MOST_KEPT_VALUES = 1 << 20;

    private final Slice slice;
    private final Plan plan;
    private final Workers workers;
    private final Loops loops;
    private final float[] nearest;
    private final float[] weights;
    private final float[][][] keptTiles;

    JvmTrials(Slice slice, Plan plan, Workers workers, Loops loops) {
        this.slice = slice;
        this.plan = plan;
        this.workers = workers;
        this.loops = loops;
        nearest = new float[slice.rows()];
        weights = new float[slice.isWeighted() ? slice.rows() : 0];
        for (int row = 0; row < weights.length; row++) {
            weights[row] = plan.seedingWeight(slice.weight(row));
        }
        // An array's header takes as much room as four values.
        boolean keeps = (long) slice.rows() * (slice.dimensions() + 4) <= MOST_KEPT_VALUES;
        keptTiles = new float[keeps ? Sizes.divideUp(slice.rows(), TILE_ROWS) : 0][TILE_ROWS][slice.dimensions()];
        double[] scratch = new double[slice.dimensions()];
        for (int tile = 0; tile < keptTiles.length; tile++) {
            read(tile * TILE_ROWS, scratch, keptTiles[tile]);
        }
    }

    @Override
    public long[] measure(Round round) {
        return measure(round, Trials.blockRows(slice.dimensions()));
    }

    /** Among few rows, measuring whole blocks again would take as long as the round. */
    @Override
    public Masses weigh(Round round, Slice own, Plan jobPlan) {
        int blockRows = Math.min(
                Trials.blockRows(slice.dimensions()),
                TILE_ROWS * Sizes.divideUp(slice.rows(), TILE_ROWS * LEAST_BLOCKS));
        return new Masses(measure(round, blockRows), blockRows, new Remeasuring(this, round, slice, plan, blockRows));
    }

    private long[] measure(Round round, int blockRows) {
        if (round.first()) {
            Arrays.fill(nearest, Float.POSITIVE_INFINITY);
        }
        float[] centres = Trials.interleave(round, Loops.TRIAL_STRIDE);
        int blocks = Sizes.divideUp(slice.rows(), blockRows);
        long[] masses = new long[blocks * COUNT];
        workers.forEach(blocks, (long) blockRows * COUNT * (slice.dimensions() + 4), (from, to) -> {
            double[] scratch = new double[slice.dimensions()];
            float[][] rows = new float[keptTiles.length > 0 ? 0 : TILE_ROWS][scratch.length];
            float[] measured = new float[TILE_ROWS * Loops.TRIAL_STRIDE];
            int end = Math.min(to * blockRows, slice.rows());
            for (int first = from * blockRows; first < end; first += TILE_ROWS) {
                float[][] tile = keptTiles.length > 0 ? keptTiles[first / TILE_ROWS] : read(first, scratch, rows);
                loops.measureTrials(tile, centres, plan.geometry().isSquared(), measured);
                addMasses(first, measured, round.scale(), masses, first / blockRows * COUNT);
            }
        });
        return masses;
    }

    @Override
    public float[] nearest(int firstRow, int count) {
        return Arrays.copyOfRange(nearest, firstRow, firstRow + count);
    }

    private float[][] read(int first, double[] scratch, float[][] into) {
        for (int r = 0; r < Math.min(TILE_ROWS, slice.rows() - first); r++) {
            plan.frame().readWorking(slice.values(), first + r, scratch, into[r]);
        }
        return into;
    }

    // A candidate is the nearest of few rows, so most have one mass under all.
    private void addMasses(int first, float[] measured, float scale, long[] masses, int block) {
        long common = 0;
        for (int r = 0; r < Math.min(TILE_ROWS, slice.rows() - first); r++) {
            int offset = r * Loops.TRIAL_STRIDE;
            float least = Math.min(nearest[first + r], measured[offset + COUNT]);
            nearest[first + r] = least;
            float weight = weights.length > 0 ? weights[first + r] : 1;
            long mass = Trials.mass(least, weight, scale);
            common += mass;
            for (int trial = 0; trial < COUNT; trial++) {
                if (measured[offset + trial] < least) {
                    masses[block + trial] += Trials.mass(measured[offset + trial], weight, scale) - mass;
                }
            }
        }
        for (int trial = 0; trial < COUNT; trial++) {
            masses[block + trial] += common;
        }
    }
}
