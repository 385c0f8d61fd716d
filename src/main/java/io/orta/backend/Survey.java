package io.orta.backend;

import io.orta.data.Chunk;
import io.orta.exact.BitSpan;
import io.orta.exact.Bits;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;

/** What one pass learns of each column: its least and greatest value, and the lowest bit that any value uses. */
public final class Survey implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[] least;
    private final double[] greatest;
    private final int[] lowestBit;

    /** Starts a survey of no rows. */
    public Survey(int dimensions) {
        least = new double[dimensions];
        greatest = new double[dimensions];
        lowestBit = new int[dimensions];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
        Arrays.fill(lowestBit, Bits.NONE);
    }

    /** Returns the extent of some rows, without their bits. */
    public static Survey around(double[][] rows) {
        Survey box = new Survey(rows[0].length);
        Arrays.stream(rows).forEach(box::includeExtremes);
        return box;
    }

    /** Surveys rows on the host. */
    public static Survey of(Chunk chunk, Workers workers) {
        return of(chunk, workers, Survey::of);
    }

    /** The same, by another way of surveying each part. */
    public static Survey of(Chunk chunk, Workers workers, Function<Chunk, Survey> surveyor) {
        int dimensions = chunk.dimensions();
        Survey whole = new Survey(dimensions);
        workers.collect(
                chunk.rows(),
                4L * dimensions,
                (from, to) -> surveyor.apply(chunk.slice(from, to - from)),
                whole::include);
        return whole;
    }

    /** Surveys rows on this thread. */
    public static Survey of(Chunk chunk) {
        Survey survey = new Survey(chunk.dimensions());
        double[] values = new double[chunk.dimensions()];
        double[] unit = new double[values.length];
        double[] inverseUnits = new double[values.length];
        for (int row = 0, rows = chunk.rows(); row < rows; row++) {
            survey.include(chunk.read(row, values), unit, inverseUnits);
        }
        return survey;
    }

    // Nearly every value is a whole number of the units so far, which is quicker to test than finding its lowest bit.
    private void include(double[] row, double[] unit, double[] inverseUnits) {
        for (int column = 0; column < row.length; column++) {
            double value = row[column];
            double units = Math.rint(value * inverseUnits[column]);
            if (!(value >= least[column] && value <= greatest[column] && units * unit[column] == value)) {
                include(column, value, value, Bits.lowest(value));
                unit[column] = Math.scalb(1.0, Math.min(lowestBit[column], Double.MAX_EXPONENT));
                inverseUnits[column] = 1 / unit[column];
            }
        }
    }

    /** Takes in one row's extent, and not its bits. */
    public void includeExtremes(double[] row) {
        for (int column = 0; column < row.length; column++) {
            include(column, row[column], row[column], Bits.NONE);
        }
    }

    /** Takes in the rows of another survey. */
    public void include(Survey other) {
        for (int column = 0; column < least.length; column++) {
            include(column, other.least[column], other.greatest[column], other.lowestBit[column]);
        }
    }

    /** Takes in what is known of some values of a column. A NaN sticks. */
    public void include(int column, double low, double high, int bit) {
        // Extremes soon settle, so these branches are cheaper than Math.min's care for NaN and -0.
        if (!(low >= least[column] && high <= greatest[column])) {
            least[column] = Math.min(least[column], low);
            greatest[column] = Math.max(greatest[column], high);
        }
        lowestBit[column] = Math.min(lowestBit[column], bit);
    }

    /** Returns the bits that a column uses. */
    public BitSpan span(int column) {
        return BitSpan.of(lowestBit[column], Math.max(-least[column], greatest[column]));
    }

    /** Returns a column's least value. */
    public double least(int column) {
        return least[column];
    }

    /** Returns a column's greatest value. */
    public double greatest(int column) {
        return greatest[column];
    }

    /** Returns the number of columns. */
    public int dimensions() {
        return least.length;
    }

    /** Returns whether no value was NaN or infinite. */
    public boolean isFinite() {
        return Arrays.stream(least).allMatch(Double::isFinite)
                && Arrays.stream(greatest).allMatch(Double::isFinite);
    }
}
