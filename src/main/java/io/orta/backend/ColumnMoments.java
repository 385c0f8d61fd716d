package io.orta.backend;

import io.orta.data.Points;
import io.orta.data.Slice;
import io.orta.exact.ColumnPowers;
import io.orta.exact.Dyadic;
import io.orta.exact.Moments;

/** Takes the exact moments of rows, on the host. */
public final class ColumnMoments {
    private static final int COST_PER_VALUE = 4;

    private ColumnMoments() {}

    /** Checks and measures points. Weights are ignored. */
    public static Moments of(Points points, Workers workers) {
        return points.slices(Integer.MAX_VALUE).stream()
                .map(slice -> of(slice, workers))
                .reduce(Moments::plus)
                .orElseThrow();
    }

    /** Returns the weighted sum of the squared norms of rows that are finite. */
    public static Dyadic sumOfSquares(Slice slice, Workers workers) {
        return powers(slice, workers, true).squares().stream().reduce(Dyadic.ZERO, Dyadic::plus);
    }

    static Moments of(Slice slice, Workers workers) {
        ColumnPowers powers = powers(slice.unweighted(), workers, false);
        if (!powers.isFinite()) {
            FiniteCheck.rows(slice);
        }
        return new Moments(slice.rows(), powers.sums(), powers.squares());
    }

    private static ColumnPowers powers(Slice slice, Workers workers, boolean squaresAlone) {
        long rowCost = (long) COST_PER_VALUE * slice.dimensions();
        ColumnPowers all = new ColumnPowers(slice, 0, 0, squaresAlone);
        workers.collect(
                slice.rows(), rowCost, (from, to) -> new ColumnPowers(slice, from, to, squaresAlone), all::include);
        return all;
    }
}
