package io.orta.exact;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.data.Precision;
import io.orta.testing.Oracle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The host's arithmetic and its error bounds, against BigDecimal. */
class ExactArithmeticTest {
    private static BigDecimal decimal(Dyadic value) {
        BigDecimal mantissa = new BigDecimal(value.mantissa());
        return value.exponent() >= 0
                ? mantissa.multiply(new BigDecimal(BigInteger.TWO.pow(value.exponent())))
                : mantissa.multiply(new BigDecimal(BigInteger.valueOf(5).pow(-value.exponent()), -value.exponent()));
    }

    private static double anyFinite(Random random) {
        double value = Double.longBitsToDouble(random.nextLong() >> random.nextInt(3) * 6 << random.nextInt(2) * 40);
        return Double.isFinite(value) ? value : Double.MAX_VALUE;
    }

    private static ClusterSum sumOf(double[][] rows, double[] weights) {
        BitSpan[] spans = new BitSpan[rows[0].length];
        Arrays.setAll(
                spans,
                column ->
                        span(Arrays.stream(rows).mapToDouble(row -> row[column]).toArray()));
        SumLayout layout =
                weights == null ? new SumLayout(spans, false, spans[0]) : new SumLayout(spans, true, span(weights));
        long[] sums = new long[layout.length()];
        for (int row = 0; row < rows.length; row++) {
            layout.move(sums, rows[row], weights == null ? 1 : weights[row], true);
        }
        return new ClusterSum(layout, sums);
    }

    private static BitSpan span(double[] values) {
        return BitSpan.of(
                Arrays.stream(values).mapToInt(Bits::lowest).min().orElseThrow(),
                Arrays.stream(values).map(Math::abs).max().orElseThrow());
    }

    @Property(tries = 300, seed = "1")
    void sumsOfProductsAreExact(@ForAll Random random) {
        ExactSum sum = new ExactSum();
        BigDecimal expected = BigDecimal.ZERO;
        for (int term = 0; term < 4; term++) {
            double a = anyFinite(random);
            double b = anyFinite(random);
            sum.addProduct(a, b);
            expected = expected.add(new BigDecimal(a).multiply(new BigDecimal(b)));
        }
        assertThat(decimal(sum.value())).isEqualByComparingTo(expected);
        assertThat(sum.signum()).isEqualTo(expected.signum());
    }

    @Property(tries = 1000, seed = "2")
    void quotientsRoundAsTheHardwareDoes(@ForAll Random random) {
        double dividend = anyFinite(random) + 0.0;
        double divisor = random.nextBoolean() ? 2 << random.nextInt(4) : Math.abs(anyFinite(random)) + Double.MIN_VALUE;
        assertThat((Double) Dyadic.of(dividend).over(Dyadic.of(divisor), Precision.FLOAT64))
                .isEqualTo((Double) (dividend / divisor));
        float single = Float.intBitsToFloat(random.nextInt(0x7f800000) >> random.nextInt(2) * 8);
        assertThat(Dyadic.of(single).over(Dyadic.of(6L), Precision.FLOAT32)).isEqualTo(single / 6f);
    }

    /** Each mean is a hair from halfway between two values, where an estimate rounds the wrong way. */
    @Property(tries = 300, seed = "3")
    void meansNextToATieRoundTheRightWay(@ForAll Random random, @ForAll Precision precision) {
        double low = precision.round(1 + random.nextDouble());
        double high = precision == Precision.FLOAT32 ? Math.nextUp((float) low) : Math.nextUp(low);
        double weight = 1 + random.nextDouble();
        boolean up = random.nextBoolean();
        ClusterSum sum = sumOf(new double[][] {{low}, {high}, {up ? 4 : -4}}, new double[] {
            weight, weight, Math.scalb(1.0, -60 - random.nextInt(100))
        });
        assertThat(sum.mean(precision)).containsExactly(up ? high : low);
    }

    @Property(tries = 300, seed = "9")
    void meansOfUnweightedRowsAtATieRoundToEvenAndBesideItAway(@ForAll Random random) {
        float low = 1 + random.nextFloat() / 2;
        float high = Math.nextUp(low);
        int nudge = random.nextInt(3) - 1;
        double[][] rows = {{2 * low}, {2 * high}, {0}, {Math.scalb((double) nudge, -30 - random.nextInt(33))}};
        float even = (Float.floatToIntBits(low) & 1) == 0 ? low : high;
        assertThat(sumOf(rows, null).mean(Precision.FLOAT32))
                .containsExactly(nudge == 0 ? even : nudge > 0 ? high : low);
    }

    @Property(tries = 200, seed = "4")
    void theGainLiesWithinItsEstimatesError(@ForAll Random random) {
        int dimensions = 1 + random.nextInt(40);
        double offset = Math.scalb(1.0, random.nextInt(50));
        double[][] rows = new double[5][];
        Arrays.setAll(
                rows,
                row -> random.doubles(dimensions).map(value -> offset + value).toArray());
        double[] weights = random.doubles(rows.length, 0.5, 2).toArray();
        BigDecimal exact = BigDecimal.ZERO;
        for (int row = 0; row < rows.length; row++) {
            BigDecimal saved =
                    Oracle.distance(rows[row], new double[dimensions]).subtract(Oracle.distance(rows[row], rows[0]));
            exact = exact.add(saved.multiply(new BigDecimal(weights[row])));
        }
        ClusterSum sum = sumOf(rows, weights);
        assertThat(decimal(sum.exactGain(rows[0]))).isEqualByComparingTo(exact);

        ClusterSum.Estimate estimate = sum.estimateGain(rows[0]);
        BigDecimal scaled =
                exact.multiply(new BigDecimal(Math.scalb(1.0, -span(weights).unit())));
        BigDecimal miss = new BigDecimal(estimate.high())
                .add(new BigDecimal(estimate.low()))
                .subtract(scaled)
                .abs();
        assertThat(miss).isLessThanOrEqualTo(new BigDecimal(estimate.error()));
        assertThat(estimate.error()).isLessThan(estimate.high() * 0x1p-80);
    }

    /** Every small square is just under half an ulp of each of the four running sums, so all are lost. */
    @Property(tries = 500, seed = "9")
    void aWeightedMedianIsThatOfRepeatedValues(@ForAll Random random) {
        double[] values =
                random.ints(1 + random.nextInt(12), -4, 5).asDoubleStream().toArray();
        int[] repeats = random.ints(values.length, 1, 4).toArray();
        double[] sorted = IntStream.range(0, values.length)
                .flatMap(i -> IntStream.range(0, repeats[i]).map(any -> i))
                .mapToDouble(i -> values[i])
                .sorted()
                .toArray();
        double[] weights =
                Arrays.stream(repeats).mapToDouble(count -> count * 0x1p-700).toArray();
        assertThat(Median.weighted(values, weights, random.nextInt(24) / 2.0 - 6, Precision.FLOAT64))
                .isEqualTo((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
    }

    @Example
    void reachCoversTermsThatRoundingDrops() {
        double[] far = new double[2000];
        Arrays.fill(far, 0x1.6p-27);
        Arrays.fill(far, 0, 4, 1);
        double[] near = new double[far.length];
        Arrays.fill(near, 0, 4, 1);
        near[1] = 1 + 0x1p-46;
        double[] origin = new double[far.length];
        assertThat(Distances.estimate(origin, far)).isLessThan(Distances.estimate(origin, near));
        assertThat(new BigDecimal(Distances.reach(Distances.estimate(origin, far), far.length)))
                .isGreaterThan(Oracle.distance(origin, far));
        assertThat(Geometry.EUCLIDEAN.nearest(origin, new double[][] {far, near}))
                .isEqualTo(1);
    }

    @Example
    void reachCoversSquaresThatUnderflow() {
        double[] far = {0x1.6p-538, 0x1.6p-538, 0x1.6p-538};
        double[] near = {0x1p-537, 0, 0};
        assertThat(Distances.estimate(new double[3], far)).isLessThan(Distances.estimate(new double[3], near));
        assertThat(Geometry.EUCLIDEAN.nearest(new double[3], new double[][] {far, near}))
                .isEqualTo(1);
    }
}
