package io.orta.exact;

import java.io.Serializable;
import java.util.Arrays;

/**
 * How a cluster's exact sums lie in an array of longs, on the host and on devices alike:
 *
 * <pre>
 * arrivals, departures             rows that ever joined and left; the size is their difference
 * weight[weightLimbs]              the total weight, in units of 2^weightUnit; absent without weights
 * sum[sumLimbs][paddedDimensions]  column j's weighted sum, in units of 2^(unit[j] + weightUnit)
 * </pre>
 *
 * <p>The units are the lowest bits that occur in the data, so every term is an integer. Every entry is linear in the
 * rows: the sums of several shards add entry by entry.
 */
public final class SumLayout implements Serializable {
    private static final long serialVersionUID = 1;

    /** The index of the count of rows that joined. */
    public static final int ARRIVALS = 0;

    /** The index of the count of rows that left. */
    public static final int DEPARTURES = 1;

    /** The index of the weight's first limb. */
    public static final int WEIGHT = 2;

    /** Columns are padded to a multiple of this, so that kernels handle whole vectors. */
    public static final int COLUMN_GROUP = 8;

    // Within these exponents, products of three values neither overflow nor underflow a double.
    private static final int MODERATE_EXPONENT = 250;

    private final int[] units;
    private final int valueLimbs;
    private final int weightUnit;
    private final int weightLimbs;
    private final int paddedDimensions;
    private final double[] unitValues;

    private final boolean moderate;

    /** Lays out sums for columns whose values lie in the given spans; {@code weights} is ignored unless weighted. */
    public SumLayout(BitSpan[] columns, boolean weighted, BitSpan weights) {
        units = Arrays.stream(columns).mapToInt(BitSpan::unit).toArray();
        valueLimbs = Arrays.stream(columns).mapToInt(BitSpan::limbs).max().orElseThrow();
        weightUnit = weighted ? weights.unit() : 0;
        weightLimbs = weighted ? weights.limbs() : 0;
        paddedDimensions = padded(columns.length);
        unitValues =
                Arrays.stream(units).mapToDouble(unit -> Math.scalb(1.0, unit)).toArray();
        moderate = (valueLimbs + weightLimbs) * Limbs.BITS <= 2 * MODERATE_EXPONENT
                && weightLimbs * Limbs.BITS <= MODERATE_EXPONENT
                && Arrays.stream(columns)
                        .allMatch(span -> span.unit() >= -MODERATE_EXPONENT && span.ceiling() <= MODERATE_EXPONENT);
    }

    /** Adds some rows' sums to others', and returns those. */
    public static long[] add(long[] terms, long[] total) {
        for (int index = 0; index < total.length; index++) {
            total[index] += terms[index];
        }
        return total;
    }

    /** Returns d. */
    public int dimensions() {
        return units.length;
    }

    /** Returns the distance between two limbs of one column. */
    public int paddedDimensions() {
        return paddedDimensions;
    }

    /** Returns the exponent that all of a column's values are multiples of. */
    public int unit(int column) {
        return units[column];
    }

    /** Returns the exponent that all weights are multiples of. */
    public int weightUnit() {
        return weightUnit;
    }

    /** Returns the limbs that one value needs. */
    public int valueLimbs() {
        return valueLimbs;
    }

    /** Returns the limbs that one weight needs, or 0 without weights. */
    public int weightLimbs() {
        return weightLimbs;
    }

    /** Returns the limbs that a weighted value needs. */
    public int sumLimbs() {
        return valueLimbs + weightLimbs;
    }

    /** Returns the index of column 0's first limb. */
    public int sumsStart() {
        return padded(WEIGHT + weightLimbs);
    }

    /** Returns the length of a cluster's array. */
    public int length() {
        return sumsStart() + sumLimbs() * paddedDimensions;
    }

    /** Returns whether values can be cut into digits with doubles, which is quicker than {@link #move}. */
    public boolean allowsPeeling() {
        return moderate;
    }

    /** Returns whether no unit's exponent, the weights' included, is greater in magnitude. */
    public boolean unitsLieWithin(int exponent) {
        return Math.abs(weightUnit) <= exponent && Arrays.stream(units).allMatch(unit -> Math.abs(unit) <= exponent);
    }

    /** Returns what turns a column's value, times a weight in its own units, into units of its top limb. */
    public double topLimbScale(int column) {
        return Math.scalb(1.0, -units[column] - (sumLimbs() - 1) * Limbs.BITS);
    }

    /** Records that a row of some weight joined a cluster, or left it, but not its values. */
    public void count(long[] sums, double weight, boolean joins) {
        sums[joins ? ARRIVALS : DEPARTURES]++;
        if (weightLimbs > 0) {
            Limbs.addProduct(sums, WEIGHT, 1, joins ? weight : -weight, 1, weightUnit);
        }
    }

    /** The same with its values. */
    public void move(long[] sums, double[] row, double weight, boolean joins) {
        count(sums, weight, joins);
        double signedWeight = joins ? weight : -weight;
        int start = sumsStart();
        for (int column = 0; column < units.length; column++) {
            int unit = units[column] + weightUnit;
            Limbs.addProduct(sums, start + column, paddedDimensions, signedWeight, row[column], unit);
        }
    }

    double unitValue(int column) {
        return unitValues[column];
    }

    boolean isModerate() {
        return moderate;
    }

    private static int padded(int count) {
        return (count + COLUMN_GROUP - 1) / COLUMN_GROUP * COLUMN_GROUP;
    }
}
