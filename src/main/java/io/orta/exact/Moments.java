package io.orta.exact;

import io.orta.data.Precision;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** The exact, unweighted sum and sum of squares of each column. */
public record Moments(long rows, List<Dyadic> sums, List<Dyadic> squares) implements Serializable {
    /** Returns the moments of both sets of rows together. */
    public Moments plus(Moments other) {
        return new Moments(rows + other.rows, add(sums, other.sums), add(squares, other.squares));
    }

    /** Returns a column's mean, rounded once. */
    public double mean(int column) {
        return sums.get(column).over(Dyadic.of(rows), Precision.FLOAT64);
    }

    /** Returns a column's standard deviation, the population's. */
    public double deviation(int column) {
        Dyadic count = Dyadic.of(rows);
        Dyadic sum = sums.get(column);
        return Distances.root(squares.get(column).times(count).minus(sum.times(sum)), count.times(count));
    }

    private static List<Dyadic> add(List<Dyadic> a, List<Dyadic> b) {
        return IntStream.range(0, a.size())
                .mapToObj(i -> a.get(i).plus(b.get(i)))
                .toList();
    }
}
