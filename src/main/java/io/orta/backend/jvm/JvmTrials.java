package io.orta.backend.jvm;

import io.orta.backend.Plan;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import io.orta.data.Slice;
import java.util.Arrays;

/** The seeding pass on the JVM. */
final class JvmTrials implements Trials {
    private static final int BLOCK_ROWS = 256;

    private final Slice slice;
    private final Plan plan;
    private final Workers workers;
    private final float[] distances;

    JvmTrials(Slice slice, Plan plan, Workers workers) {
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
            double[] values = new double[slice.dimensions()];
            float[] working = new float[values.length];
            for (int row = from * BLOCK_ROWS; row < Math.min(to * BLOCK_ROWS, slice.rows()); row++) {
                int base = row * COUNT;
                float nearest = winner == NO_WINNER ? Float.POSITIVE_INFINITY : distances[base + winner];
                plan.frame().toWorking(slice.values().read(row, values), working);
                measureFour(working, candidates, 0, base);
                measureFour(working, candidates, 4, base);
                float weight = plan.seedingWeight(slice.weight(row));
                for (int trial = 0; trial < COUNT; trial++) {
                    distances[base + trial] = Math.min(nearest, distances[base + trial]);
                    masses[row / BLOCK_ROWS * COUNT + trial] += Trials.mass(distances[base + trial], weight, scale);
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

    // The order of each sum is fixed, so speed comes from running several side by side.
    private void measureFour(float[] row, float[] candidates, int trial, int base) {
        float first = FLOOR;
        float second = FLOOR;
        float third = FLOOR;
        float fourth = FLOOR;
        for (int column = 0; column < row.length; column++) {
            int index = column * COUNT + trial;
            first = addSquare(first, row[column] - candidates[index]);
            second = addSquare(second, row[column] - candidates[index + 1]);
            third = addSquare(third, row[column] - candidates[index + 2]);
            fourth = addSquare(fourth, row[column] - candidates[index + 3]);
        }
        distances[base + trial] = first - FLOOR;
        distances[base + trial + 1] = second - FLOOR;
        distances[base + trial + 2] = third - FLOOR;
        distances[base + trial + 3] = fourth - FLOOR;
    }

    private static float addSquare(float sum, float difference) {
        return Math.fma(difference, difference, sum);
    }
}
