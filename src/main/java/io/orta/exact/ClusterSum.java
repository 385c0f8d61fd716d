package io.orta.exact;

import io.orta.data.Precision;
import java.util.stream.IntStream;

/**
 * One cluster's exact sums, and what follows from them: its rounded mean and its part of the inertia.
 *
 * <p>Both are first tried in double-double arithmetic, with an error bound from docs/exactness.md.
 */
public final class ClusterSum {
    private final SumLayout layout;
    private final long[] sums;
    private final Dyadic weight;

    // In units of 2^weightUnit, which cancels in the mean. The weight comes last, after the columns.
    private final double[] high;
    private final double[] low;

    /** Reads sums, without copying them. */
    public ClusterSum(SumLayout layout, long[] sums) {
        this(layout, sums, new double[layout.dimensions() + 1], new double[layout.dimensions() + 1]);
    }

    private ClusterSum(SumLayout layout, long[] sums, double[] high, double[] low) {
        this.layout = layout;
        this.sums = sums;
        this.high = high;
        this.low = low;
        int dimensions = layout.dimensions();
        if (layout.weightLimbs() == 0) {
            weight = Dyadic.of(size());
            high[dimensions] = (double) size();
        } else {
            weight = Limbs.value(sums, SumLayout.WEIGHT, 1, layout.weightLimbs(), layout.weightUnit());
            approximate(dimensions, SumLayout.WEIGHT, 1, layout.weightLimbs(), 1);
        }
        int start = layout.sumsStart();
        for (int column = 0; column < dimensions; column++) {
            if (layout.sumLimbs() > 2 || !takeExactly(column, start + column)) {
                approximate(
                        column, start + column, layout.paddedDimensions(), layout.sumLimbs(), layout.unitValue(column));
            }
        }
    }

    /** Reads other sums into this one's memory, after which this one must not be used. */
    public ClusterSum replacedBy(long[] other) {
        return new ClusterSum(layout, other, high, low);
    }

    /** Returns the number of rows. */
    public long size() {
        return sums[SumLayout.ARRIVALS] - sums[SumLayout.DEPARTURES];
    }

    /** Returns whether the total weight is 0. */
    public boolean isEmpty() {
        return weight.signum() == 0;
    }

    /** Returns a column's weighted sum. */
    public Dyadic sum(int column) {
        int unit = layout.unit(column) + layout.weightUnit();
        return Limbs.value(sums, layout.sumsStart() + column, layout.paddedDimensions(), layout.sumLimbs(), unit);
    }

    /** Returns whether the size, the weight and every sum equal another's, however their limbs are carried. */
    public boolean hasSameSums(ClusterSum other) {
        return size() == other.size()
                && weight.equals(other.weight)
                && IntStream.range(0, layout.dimensions())
                        .allMatch(column -> sum(column).equals(other.sum(column)));
    }

    /** Returns the exact weighted mean, rounded once. The cluster must not be empty. */
    public double[] mean(Precision precision) {
        double[] mean = new double[layout.dimensions()];
        double weightHigh = high[mean.length];
        double weightLow = low[mean.length];
        double inverse = 1 / weightHigh;
        // A float32 is rounded through a double, so its margin must cover that first rounding too.
        double margin = precision == Precision.FLOAT32 ? 0x1p-50 : 0x1p-90;
        boolean moderate = layout.isModerate();
        for (int column = 0; column < mean.length; column++) {
            double quotient = high[column] * inverse;
            double rest =
                    (Math.fma(-quotient, weightHigh, high[column]) + low[column] - quotient * weightLow) * inverse;
            double error = Math.abs(quotient) * margin;
            double below = precision.round(quotient + (rest - error));
            double above = precision.round(quotient + (rest + error));
            mean[column] = moderate && below == above ? above : meanNearTie(column, quotient + rest, precision);
        }
        return mean;
    }

    /** Returns by how much the weighted squared distances to a centroid fall short of those to the origin. */
    public Dyadic exactGain(double[] centroid) {
        Dyadic gain = Dyadic.ZERO;
        for (int column = 0; column < centroid.length; column++) {
            Dyadic value = Dyadic.of(centroid[column]);
            gain = gain.plus(value.times(sum(column).scaled(1).minus(weight.times(value))));
        }
        return gain;
    }

    /** Estimates {@link #exactGain}, in units of {@code 2^weightUnit}. The error is infinite where doubles fail. */
    public Estimate estimateGain(double[] centroid) {
        double weightHigh = high[centroid.length];
        double weightLow = low[centroid.length];
        double gainHigh = 0;
        double gainLow = 0;
        double magnitude = 0;
        for (int column = 0; column < centroid.length; column++) {
            double value = centroid[column];
            double pull = weightHigh * value;
            double pullLow = Math.fma(weightHigh, value, -pull) + weightLow * value;
            double factor = 2 * high[column] - pull;
            double factorLow = roundingOfSum(2 * high[column], -pull, factor) + (2 * low[column] - pullLow);
            double term = value * factor;
            double total = gainHigh + term;
            gainLow += roundingOfSum(gainHigh, term, total) + (Math.fma(value, factor, -term) + value * factorLow);
            gainHigh = total;
            magnitude += Math.abs(value) * (2 * Math.abs(high[column]) + Math.abs(pull));
        }
        double steps = centroid.length + layout.sumLimbs() + 8;
        double error = magnitude * steps * steps * 0x1p-104 + 0x1p-700;
        boolean usable = layout.isModerate() && Double.isFinite(gainHigh + gainLow + error);
        return usable ? new Estimate(gainHigh, gainLow, error) : new Estimate(0, 0, Double.POSITIVE_INFINITY);
    }

    // Small clusters often have a mean that is just halfway between two floats, and so is a double.
    private double meanNearTie(int column, double estimate, Precision precision) {
        boolean isExact = layout.isModerate()
                && layout.weightLimbs() == 0
                && layout.sumLimbs() <= 2
                && low[column] == 0
                && Math.fma(-estimate, (double) size(), high[column]) == 0;
        return isExact ? precision.round(estimate) : sum(column).over(weight, precision);
    }

    // Most sums of one or two limbs are the sum of two doubles. Returns whether this one is.
    private boolean takeExactly(int column, int base) {
        long top = (sums[base] >> Limbs.BITS) + (layout.sumLimbs() == 2 ? sums[base + layout.paddedDimensions()] : 0);
        double upper = (double) top * 0x1p32;
        double lower = (double) (sums[base] & Limbs.DIGIT);
        double total = upper + lower;
        high[column] = total * layout.unitValue(column);
        low[column] = (lower - (total - upper)) * layout.unitValue(column);
        return Math.abs(upper) < 0x1p85;
    }

    // Carries upward, adding the digits from the least. They are balanced, within 2^31 of zero, so none cancels.
    private void approximate(int slot, int base, int stride, int count, double unit) {
        double total = 0;
        double rounding = 0;
        double place = unit;
        long carry = 0;
        for (int limb = 0; limb <= count; limb++) {
            long value = carry + (limb < count ? sums[base + limb * stride] : 0);
            long digit = limb < count ? (int) value : value;
            carry = (value - digit) >> Limbs.BITS;
            double term = (double) digit * place;
            double next = total + term;
            rounding += roundingOfSum(total, term, next);
            total = next;
            place *= 0x1p32;
        }
        high[slot] = total;
        low[slot] = rounding;
    }

    // Knuth's two-sum: a + b equals sum plus the result, exactly.
    static double roundingOfSum(double a, double b, double sum) {
        double fromB = sum - a;
        return (a - (sum - fromB)) + (b - fromB);
    }

    /** A value that lies within {@code error} of {@code high + low}. */
    public record Estimate(double high, double low, double error) {}
}
