package io.orta.backend;

import io.orta.data.Points;
import io.orta.data.Slice;
import io.orta.exact.Dyadic;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Draws distinct rows in proportion to their weights, by the race of Efraimidis and Spirakis (2006). */
public final class RowDraw {
    private static final double LN_2 = StrictMath.log(2);

    private RowDraw() {}

    /** Returns up to {@code count} numerically distinct rows of positive weight, none of them excluded. */
    public static List<double[]> of(Points points, Workers workers, long key, int count, List<double[]> excluded) {
        Set<Row> taken = excluded.stream().map(Row::new).collect(Collectors.toSet());
        List<Shortlist> parts = points.slices(Integer.MAX_VALUE).stream()
                .map(slice -> draw(slice, workers, key, count, taken))
                .toList();
        return Shortlist.merge(parts, count).rows();
    }

    private static Shortlist draw(Slice slice, Workers workers, long key, int count, Set<Row> taken) {
        return Shortlist.of(slice, workers, count, slice.isWeighted() ? 64 : 8, (row, values, list) -> {
            long number = (long) slice.firstRow() + row;
            double score = Randomness.fraction(key, number);
            if (slice.isWeighted()) {
                // The score is at most this, since -ln(u) >= 1 - u; logarithms are too slow for every row.
                if (!list.admits((Math.getExponent(slice.weight(row)) - Math.getExponent(1 - score) + 2) * LN_2)) {
                    return;
                }
                score = StrictMath.log(slice.weight(row)) - StrictMath.log(-StrictMath.log(score));
            }
            if (list.admits(score) && !taken.contains(new Row(slice.values().read(row, values)))) {
                list.offer(number, new Row(values.clone()), Dyadic.of(score));
            }
        });
    }
}
