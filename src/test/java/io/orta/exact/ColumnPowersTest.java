package io.orta.exact;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.testing.Terrain;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ColumnPowersTest {
    @Property(tries = 150, seed = "1")
    void areExactOnEveryTerrain(@ForAll Terrain terrain, @ForAll Precision type, @ForAll Random random) {
        int rows = 1 + random.nextInt(200);
        Points points = terrain.points(type, rows, random.nextInt(20) == 0 ? 515 : 1 + random.nextInt(20), 1);
        check(random.nextBoolean() ? points : points.withWeights(scattered(random, rows, 40, true)), random);
    }

    // Exponents on both sides of where a product of three stops fitting doubles.
    @Property(tries = 150, seed = "2")
    void areExactAcrossTheRangeOfDoubles(@ForAll Random random) {
        int reach = new int[] {290, 400, 1020}[random.nextInt(3)];
        double[][] rows = new double[40][];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = scattered(random, 3, reach, false);
        }
        check(Points.of(rows).withWeights(scattered(random, rows.length, reach, true)), random);
    }

    @Example
    void noteAValueThatIsNotFiniteInAnyPart() {
        for (double value : new double[] {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
            Slice slice = Points.of(new double[][] {{1}, {value}}).slices(2).get(0);
            assertThat(new ColumnPowers(slice, 0, 1, false).isFinite()).isTrue();
            assertThat(new ColumnPowers(slice, 0, 1, false)
                            .include(new ColumnPowers(slice, 1, 2, false))
                            .isFinite())
                    .isFalse();
        }
    }

    private static void check(Points points, Random random) {
        Slice slice = points.slices(Integer.MAX_VALUE).get(0);
        int cut = random.nextInt(slice.rows());
        ColumnPowers powers =
                new ColumnPowers(slice, 0, cut, false).include(new ColumnPowers(slice, cut, slice.rows(), false));
        int column = random.nextInt(slice.dimensions());
        Dyadic sum = Dyadic.ZERO;
        Dyadic squares = Dyadic.ZERO;
        for (int row = 0; row < slice.rows(); row++) {
            Dyadic value = Dyadic.of(slice.values().get(row, column));
            sum = sum.plus(value.times(Dyadic.of(slice.weight(row))));
            squares = squares.plus(value.times(value).times(Dyadic.of(slice.weight(row))));
        }
        assertThat(powers.sums().get(column)).isEqualTo(sum);
        assertThat(powers.squares().get(column)).isEqualTo(squares);
        assertThat(new ColumnPowers(slice, 0, slice.rows(), true).squares()).isEqualTo(powers.squares());
    }

    private static double[] scattered(Random random, int count, int reach, boolean positive) {
        return random.doubles(count, positive ? 0.5 : -1, 1)
                .map(value -> Math.scalb(value, random.nextInt(2 * reach) - reach))
                .toArray();
    }
}
