package io.orta.seeding;

import io.orta.backend.FiniteCheck;
import io.orta.backend.Randomness;
import io.orta.data.Points;
import io.orta.data.Slice;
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

    /** Copies some rows with their weights, of which one must be positive. */
    public static Points copyWithWeights(Points points, int[] rows) {
        Points copy = copy(points, rows);
        return points.isWeighted()
                ? copy.withWeights(
                        Arrays.stream(rows).mapToDouble(points::weight).toArray())
                : copy;
    }

    /** Copies some rows, without their weights. A value that is not finite is refused under its own row's number. */
    public static Points copy(Points points, int[] rows) {
        Points copy = points.copyOfRows(rows);
        for (Slice slice : copy.slices(Integer.MAX_VALUE)) {
            if (!slice.values().isFinite()) {
                Arrays.stream(rows).forEach(row -> FiniteCheck.row(points.row(row), "Row", row));
            }
        }
        return copy;
    }
}
