package io.orta.backend.jvm;

import io.orta.backend.Plan;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import io.orta.data.Slice;
import java.util.Arrays;

/** The seeding pass on the JVM. */
final class JvmTrials implements Trials {
    private static final int BLOCK_ROWS = 256;
    private static final int TILE_ROWS = 4 * Loops.ROW_STEP;

    private final Slice slice;
    private final Plan plan;
    private final Workers workers;
    private final Loops loops;
    private final float[] distances;

    JvmTrials(Slice slice, Plan plan, Workers workers, Loops loops) {
        this.loops = loops;
        this.slice = slice;
        this.plan = plan;
        this.workers = workers;
        distances = new float[slice.rows() * COUNT];
    }

    @Override
    public int blockRows() {
        return BLOCK_ROWS;
    }

    @Override
    public long[] measure(int winner, float[] candidates, float scale) {
        int blocks = (slice.rows() - 1) / BLOCK_ROWS + 1;
        long[] masses = new long[blocks * COUNT];
        workers.forEach(blocks, (long) BLOCK_ROWS * COUNT * (slice.dimensions() + 4), (from, to) -> {
            double[] scratch = new double[slice.dimensions()];
            float[][] rows = new float[TILE_ROWS][scratch.length];
            float[] measured = new float[TILE_ROWS * COUNT];
            int end = Math.min(to * BLOCK_ROWS, slice.rows());
            for (int first = from * BLOCK_ROWS; first < end; first += TILE_ROWS) {
                int count = Math.min(TILE_ROWS, end - first);
                for (int r = 0; r < count; r++) {
                    plan.frame().readWorking(slice.values(), first + r, scratch, rows[r]);
                }
                loops.measureTrials(rows, candidates, measured);
                for (int r = 0; r < count; r++) {
                    keep(first + r, winner, measured, r * COUNT, scale, masses);
                }
            }
        });
        return masses;
    }

    @Override
    public float[] distances(int block) {
        int start = block * BLOCK_ROWS * COUNT;
        return Arrays.copyOfRange(distances, start, Math.min(distances.length, start + BLOCK_ROWS * COUNT));
    }

    private void keep(int row, int winner, float[] measured, int offset, float scale, long[] masses) {
        int base = row * COUNT;
        float nearest = winner == NO_WINNER ? Float.POSITIVE_INFINITY : distances[base + winner];
        float weight = plan.seedingWeight(slice.weight(row));
        for (int trial = 0; trial < COUNT; trial++) {
            distances[base + trial] = Math.min(nearest, measured[offset + trial]);
            masses[row / BLOCK_ROWS * COUNT + trial] += Trials.mass(distances[base + trial], weight, scale);
        }
    }
}
