package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Survey;
import io.orta.exact.Bits;

/**
 * Tells when float32 distances are exact: for counts, codes and flags, while centroids are rows. Such data ties by the
 * thousand, and the host need not settle that.
 *
 * @param rows their survey
 */
record WholeNumbers(Survey rows, Frame frame) {
    private static final double FLOAT_INTEGERS = 1 << 24;

    // The square of a working unit must be a normal float32.
    private static final int LEAST_UNIT = -60;

    /** Returns whether no operation rounds in any row's direct distance to any of these centroids. */
    boolean areExactFor(double[][] centroids) {
        // Means are seldom whole, so the first centroid usually spares a look at the others.
        return isSmall(boxWith(centroids[0])) && isSmall(boxWith(centroids));
    }

    private Survey boxWith(double[]... centroids) {
        Survey box = new Survey(rows.dimensions());
        box.include(rows);
        // Values that are rounded where they lie must be few units from zero.
        boolean roundsInPlace = frame.isIdentity() && frame.relativeError() > 0;
        for (int column = 0; column < box.dimensions(); column++) {
            include(box, column, roundsInPlace ? 0 : frame.origin(column));
        }
        for (double[] centroid : centroids) {
            for (int column = 0; column < centroid.length; column++) {
                include(box, column, centroid[column]);
            }
        }
        return box;
    }

    // Then every working value, difference, term and sum is a whole number of units that a float32 holds.
    private boolean isSmall(Survey box) {
        int unit = Bits.NONE;
        for (int column = 0; column < box.dimensions(); column++) {
            unit = Math.min(unit, box.span(column).unit());
        }
        double diagonal = 0;
        for (int column = 0; column < box.dimensions(); column++) {
            double side = Math.scalb(box.greatest(column), -unit) - Math.scalb(box.least(column), -unit);
            diagonal += side * side;
        }
        return diagonal <= FLOAT_INTEGERS && unit + frame.scaleExponent() >= LEAST_UNIT;
    }

    private static void include(Survey box, int column, double value) {
        box.include(column, value, value, Bits.lowest(value));
    }
}
