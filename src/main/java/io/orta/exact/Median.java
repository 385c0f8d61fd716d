package io.orta.exact;

import io.orta.data.Precision;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Exact medians. The lower median is the least value that has half of the weight at or below it. If that is exactly
 * half, the median is the midpoint of it and the next value, rounded once. A zero is +0.
 */
public final class Median {
    private static final int BELOW = 0;
    private static final int EQUAL = 1;
    private static final int ABOVE = 2;

    private Median() {}

    /**
     * Returns the median of values of equal weight, by quickselect with no branch on the values. Both arrays, which
     * are of one length, are overwritten.
     *
     * @param guess the first pivot, which saves time if it is near
     */
    public static double of(double[] values, double[] scratch, double guess, Precision precision) {
        double[] held = values;
        double[] spare = scratch;
        int size = values.length;
        int rank = (size - 1) / 2;
        double ceiling = Double.POSITIVE_INFINITY;
        double pivot = guess;
        for (long step = 1; ; step++) {
            int below = 0;
            int above = 0;
            for (int i = 0; i < size; i++) {
                double value = held[i];
                held[below] = value;
                spare[above] = value;
                below += isLess(value, pivot);
                above += isLess(pivot, value);
            }
            int atMost = size - above;
            if (rank < below) {
                ceiling = atMost > below ? pivot : least(spare, above, ceiling);
                size = below;
            } else if (rank >= atMost) {
                double[] swapped = held;
                held = spare;
                spare = swapped;
                rank -= atMost;
                size = above;
            } else {
                boolean between = values.length % 2 == 0 && rank + 1 == atMost;
                return between ? midpoint(pivot, least(spare, above, ceiling), precision) : pivot + 0.0;
            }
            pivot = held[anyBelow(size, step)];
        }
    }

    /** Returns the median of values with positive weights, by quickselect too. */
    public static double weighted(double[] values, double[] weights, double guess, Precision precision) {
        int[] places = IntStream.range(0, values.length).toArray();
        int size = places.length;
        double pivot = guess;
        // Of the values that were dropped: the weight below the median less the weight above it.
        Dyadic balance = Dyadic.ZERO;
        ExactSum[] sides = {new ExactSum(), new ExactSum(), new ExactSum()};
        for (long step = 1; ; step++) {
            Arrays.stream(sides).forEach(ExactSum::clear);
            for (int i = 0; i < size; i++) {
                sides[side(values[places[i]], pivot)].add(weights[places[i]]);
            }
            Dyadic below = sides[BELOW].value();
            Dyadic equal = sides[EQUAL].value();
            Dyadic above = sides[ABOVE].value();
            Dyadic excess = balance.plus(below).minus(above);
            int surplus = excess.plus(equal).signum();
            boolean liesBelow = excess.compareTo(equal) >= 0;
            if (!liesBelow && surplus >= 0) {
                return surplus > 0 ? pivot + 0.0 : midpoint(pivot, next(values, pivot), precision);
            }
            balance = liesBelow
                    ? balance.minus(equal).minus(above)
                    : balance.plus(equal).plus(below);
            int kept = 0;
            for (int i = 0; i < size; i++) {
                double value = values[places[i]];
                places[kept] = places[i];
                kept += liesBelow ? isLess(value, pivot) : isLess(pivot, value);
            }
            size = kept;
            pivot = values[places[anyBelow(size, step)]];
        }
    }

    private static int side(double value, double pivot) {
        return EQUAL + isLess(pivot, value) - isLess(value, pivot);
    }

    private static double next(double[] values, double after) {
        return Arrays.stream(values).filter(value -> value > after).min().orElseThrow();
    }

    // Adding 0 turns -0 into +0, so that the sign bit means "less".
    private static int isLess(double a, double b) {
        return (int) (Double.doubleToRawLongBits(a - b + 0.0) >>> 63);
    }

    private static int anyBelow(int size, long step) {
        return (int) (((step * 0x9e3779b97f4a7c15L) >>> 33) % size);
    }

    private static double least(double[] values, int count, double atMost) {
        double least = atMost;
        for (int i = 0; i < count; i++) {
            least = values[i] < least ? values[i] : least;
        }
        return least;
    }

    // A double has so many more bits than a float that rounding twice does no harm.
    private static double midpoint(double a, double b, Precision precision) {
        return precision.round(Double.isFinite(a + b) ? (a + b) / 2 : a / 2 + b / 2) + 0.0;
    }
}
