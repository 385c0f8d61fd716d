package io.orta;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.Terrain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SeedingTest {
    private static KMeans seeding(int k, Init init, long seed) {
        return KMeans.withK(k).init(init).seed(seed).maxIterations(0).device(Device.jvm());
    }

    private static Points column(double... values) {
        return Points.of(
                Arrays.stream(values).mapToObj(value -> new double[] {value}).toArray(double[][]::new));
    }

    private static double[] sortedCentres(Clustering result) {
        return Arrays.stream(result.centroids())
                .mapToDouble(centre -> centre[0] + 0.0)
                .sorted()
                .toArray();
    }

    @ParameterizedTest
    @EnumSource
    void takesEveryDistinctRowBeforeRepeatingOne(Init init) {
        Points points = column(0, -0.0, 1e-300, 1e-300, 2e-300, 1, Math.nextUp(1.0), 1, 1e300, 1e300);
        for (long seed = 0; seed < 20; seed++) {
            assertThat(sortedCentres(seeding(6, init, seed).fit(points)))
                    .containsExactly(0, 1e-300, 2e-300, 1, Math.nextUp(1.0), 1e300);
            assertThat(Arrays.stream(sortedCentres(seeding(8, init, seed).fit(points)))
                            .distinct())
                    .hasSize(6);
        }
    }

    @ParameterizedTest
    @EnumSource
    void neverTakesARowOfWeightZero(Init init) {
        Points points = column(1, 2, 500, 900).withWeights(new double[] {1, 1e-300, 0, 0});
        for (long seed = 0; seed < 20; seed++) {
            assertThat(sortedCentres(seeding(3, init, seed).fit(points))).containsOnly(1, 2);
        }
    }

    @Test
    void drawsInProportionToWeight() {
        Points points = column(0, 1).withWeights(new double[] {1, 3});
        double heavy = LongStream.range(0, 2000)
                .mapToDouble(seed -> sortedCentres(seeding(1, Init.RANDOM, seed).fit(points))[0])
                .sum();
        assertThat(heavy).isBetween(1420.0, 1580.0);
    }

    @ParameterizedTest
    @EnumSource(names = {"KMEANS_PLUS_PLUS", "PARALLEL"})
    void findsEverySeparateClusterEvenBesideAFarOutlier(Init init) {
        Random random = new Random(1);
        double[] values = IntStream.range(0, 2001)
                .mapToDouble(row -> row == 2000 ? 1e20 : row % 20 * 1000 + random.nextDouble())
                .toArray();
        for (long seed = 0; seed < 10; seed++) {
            assertThat(seeding(21, init, seed).fit(column(values)).sizes()).containsOnly(100, 1);
        }
    }

    @Test
    void autoTakesTheParallelStartOnlyForLargeJobsWithManyClusters() {
        assertThat(Init.AUTO.resolve(10_000_000, 128, 65_536)).isEqualTo(Init.PARALLEL);
        assertThat(Init.AUTO.resolve(1_000_000_000, 128, 10)).isEqualTo(Init.KMEANS_PLUS_PLUS);
        assertThat(Init.AUTO.resolve(100_000, 16, 1000)).isEqualTo(Init.KMEANS_PLUS_PLUS);
        assertThat(Init.RANDOM.resolve(10_000_000, 128, 65_536)).isEqualTo(Init.RANDOM);
    }

    @Test
    void theSeedDecidesTheStart() {
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 300, 3, 1);
        assertThat(LongStream.of(1, 1, 2, 3)
                        .mapToObj(seed ->
                                TestDevices.bits(seeding(5, Init.AUTO, seed).fit(points)))
                        .distinct())
                .hasSize(3);
    }

    @Test
    void theBestRestartWins() {
        Points points = Terrain.BLOBS.points(Precision.FLOAT64, 300, 3, 1);
        List<Double> inertias = new ArrayList<>();
        Clustering result = seeding(5, Init.RANDOM, 0)
                .restarts(6)
                .listener(step -> inertias.add(step.inertia()))
                .fit(points);
        assertThat(inertias)
                .hasSize(6)
                .doesNotHaveDuplicates()
                .contains(result.inertia())
                .allMatch(each -> each >= result.inertia());
        assertThat(result.labels()).isEqualTo(result.model().predict(points));
    }

    @Test
    void restartsAreRankedEvenWhereTheInertiaDoesNotFit() {
        double[][] rows = Terrain.BLOBS.points(Precision.FLOAT64, 300, 2, 1).toArray();
        KMeans restarted = seeding(12, Init.RANDOM, 0).restarts(10);
        int[] labels = restarted.fit(Points.of(rows)).labels();
        assertThat(labels)
                .isNotEqualTo(restarted.restarts(1).fit(Points.of(rows)).labels());
        for (double scale : new double[] {0x1p600, 0x1p-600}) {
            double[][] scaled = Arrays.stream(rows)
                    .map(row -> new double[] {row[0] * scale, row[1] * scale})
                    .toArray(double[][]::new);
            assertThat(restarted.fit(Points.of(scaled)).labels()).isEqualTo(labels);
        }
    }

    @Test
    void theEarliestRestartWinsATie() {
        Points points = column(0, 10, 20, 30);
        assertThat(seeding(4, Init.RANDOM, 5).restarts(9).fit(points).centroids())
                .isEqualTo(seeding(4, Init.RANDOM, 5).fit(points).centroids());
    }
}
