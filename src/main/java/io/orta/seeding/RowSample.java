package io.orta.seeding;

import io.orta.backend.Randomness;
import io.orta.data.Points;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Uniform samples of rows, without replacement and in the rows' order. */
public final class RowSample {
    private RowSample() {}

    /** Returns the numbers of {@code count} eligible rows, or of all if there are no more. */
    public static int[] choose(int rows, IntPredicate eligible, long count, long key) {
        long left = IntStream.range(0, rows).filter(eligible).count();
        int[] chosen = new int[(int) Math.min(count, left)];
        int taken = 0;
        // Each row is taken with the chance that the rest of the sample bears to the rest of the rows.
        for (int row = 0; taken < chosen.length; row++) {
            if (eligible.test(row) && Randomness.below(key, row, left--) < chosen.length - taken) {
                chosen[taken++] = row;
            }
        }
        return chosen;
    }

    /** Copies some rows, with their weights if {@code weighted}. */
    public static Points copy(Points points, int[] rows, boolean weighted) {
        Points.Builder builder =
                Points.builder(points.precision(), points.dimensions()).expect(rows.length);
        Arrays.stream(rows).forEach(row -> builder.add(points.row(row)));
        Points copy = builder.build();
        return weighted
                ? copy.withWeights(
                        Arrays.stream(rows).mapToDouble(points::weight).toArray())
                : copy;
    }
}
