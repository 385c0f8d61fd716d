package io.orta.exact;

import io.orta.data.Precision;
import io.orta.data.Slice;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Each column's exact, weighted sum of values and of squares. Narrow rows are joined into lines. Not thread-safe. */
public final class ColumnPowers {
    // A *moderate* value is below 2^290 and a multiple of 2^-340, so a product of three is the sum of some doubles.
    private static final double UP = 0x1p734;
    private static final double DOWN = 0x1p-734;

    private final Slice slice;
    private final boolean squaresAlone;
    private final int lineRows;
    private final LineSums sums;
    private final LineSums squares;
    private final Dyadic[] otherSums;
    private final Dyadic[] otherSquares;
    private boolean finite = true;

    /** Sums some rows of a slice. For {@code squaresAlone} they must be finite, and the other sums mean nothing. */
    public ColumnPowers(Slice slice, int from, int to, boolean squaresAlone) {
        this.slice = slice;
        this.squaresAlone = squaresAlone;
        lineRows = slice.values().lineRows();
        Line line = new Line(lineRows * slice.dimensions(), slice.isWeighted());
        sums = new LineSums(line.values.length);
        squares = new LineSums(line.values.length);
        otherSums = new Dyadic[slice.dimensions()];
        Arrays.fill(otherSums, Dyadic.ZERO);
        otherSquares = otherSums.clone();
        for (int first = from; first < to; first += lineRows) {
            add(first, Math.min(lineRows, to - first), line);
        }
    }

    /** Takes in other rows of the same slice, and returns this. */
    public ColumnPowers include(ColumnPowers other) {
        sums.include(other.sums);
        squares.include(other.squares);
        for (int column = 0; column < otherSums.length; column++) {
            if (other.otherSquares[column].signum() != 0) {
                otherSums[column] = otherSums[column].plus(other.otherSums[column]);
                otherSquares[column] = otherSquares[column].plus(other.otherSquares[column]);
            }
        }
        finite &= other.finite;
        return this;
    }

    /** Returns whether no value was NaN or infinite. Those are left out. */
    public boolean isFinite() {
        return finite;
    }

    /** Returns each column's sum. */
    public List<Dyadic> sums() {
        return byColumn(sums, otherSums);
    }

    /** Returns each column's sum of squares. */
    public List<Dyadic> squares() {
        return byColumn(squares, otherSquares);
    }

    private List<Dyadic> byColumn(LineSums lines, Dyadic[] others) {
        ExactSum scratch = new ExactSum();
        return IntStream.range(0, others.length)
                .mapToObj(column -> lines.total(column, others.length, scratch).plus(others[column]))
                .toList();
    }

    private void add(int first, int count, Line line) {
        int dimensions = slice.dimensions();
        double[] values = line.values;
        slice.values().read(first, count, values);
        Arrays.fill(values, count * dimensions, values.length, 0);
        for (int r = 0; slice.isWeighted() && r < count; r++) {
            Arrays.fill(line.weights, r * dimensions, (r + 1) * dimensions, slice.weight(first + r));
        }
        // Every finite float32 is moderate, and its square is one double.
        boolean single = slice.values().precision() == Precision.FLOAT32;
        if ((!(single && squaresAlone) && !areModerate(values, line.squares))
                || (slice.isWeighted() && !areModerate(line.weights, line.squares))) {
            takeOutExtremes(first, count, line);
        }
        square(values, line.squares);
        addWeighted(line.squares, squares, line);
        if (!single) {
            restOfSquare(values, line.squares);
            addWeighted(line.squares, squares, line);
        }
        if (!squaresAlone) {
            addWeighted(values, sums, line);
        }
    }

    private void addWeighted(double[] terms, LineSums into, Line line) {
        if (slice.isWeighted()) {
            into.addProducts(terms, line.weights, line.rests);
        } else {
            into.add(terms);
        }
    }

    private void takeOutExtremes(int first, int count, Line line) {
        for (int place = 0; place < count * otherSums.length; place++) {
            double value = line.values[place];
            double weight = slice.weight(first + place / otherSums.length);
            if (moderated(value) == value && Double.isFinite(value) && moderated(weight) == weight) {
                continue;
            }
            line.values[place] = 0;
            finite &= Double.isFinite(value);
            if (finite) {
                int column = place % otherSums.length;
                Dyadic weighted = Dyadic.of(value).times(Dyadic.of(weight));
                otherSums[column] = otherSums[column].plus(weighted);
                otherSquares[column] = otherSquares[column].plus(weighted.times(Dyadic.of(value)));
            }
        }
    }

    private static void square(double[] values, double[] into) {
        for (int place = 0; place < values.length; place++) {
            into[place] = values[place] * values[place];
        }
    }

    private static void restOfSquare(double[] values, double[] into) {
        for (int place = 0; place < values.length; place++) {
            into[place] = Math.fma(values[place], values[place], -(values[place] * values[place]));
        }
    }

    private static boolean areModerate(double[] line, double[] scratch) {
        for (int place = 0; place < line.length; place++) {
            scratch[place] = moderated(line[place]) - line[place];
        }
        return scratch[0] == 0 && Arrays.equals(scratch, 1, line.length, scratch, 0, line.length - 1);
    }

    // Any other finite value overflows or underflows on this way.
    private static double moderated(double value) {
        return value * UP * DOWN * DOWN * UP;
    }

    /** Scratch space. */
    private static final class Line {
        final double[] values;
        final double[] weights;
        final double[] rests;
        final double[] squares;

        Line(int length, boolean weighted) {
            values = new double[length];
            weights = new double[weighted ? length : 0];
            rests = new double[weights.length];
            squares = new double[length];
        }
    }
}
