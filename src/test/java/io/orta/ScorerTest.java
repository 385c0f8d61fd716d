package io.orta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.orta.Agreement.Cell;
import io.orta.backend.Groups;
import io.orta.backend.HostSeparations;
import io.orta.backend.Workers;
import io.orta.backend.opencl.OpenClDevice;
import io.orta.backend.opencl.Variant;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.evaluate.SquaredSeparations;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScorerTest {
    private static final Points LINE = Points.of(new double[][] {{0}, {2}, {10}, {14}});

    @Test
    void scoresFourPointsAsWorkedOutByHand() {
        Scores scores = Scorer.of(fit(LINE, 2, Metric.EUCLIDEAN).model()).score(LINE);

        assertThat(scores.inertia()).isEqualTo(10);
        assertThat(scores.silhouette()).isCloseTo((10 / 12.0 + 8 / 10.0 + 5 / 9.0 + 9 / 13.0) / 4, within(1e-6));
        assertThat(scores.calinskiHarabasz()).isCloseTo(121 / (10 / 2.0), within(1e-12));
        assertThat(scores.daviesBouldin()).isCloseTo((1 + 2) / 11.0, within(1e-12));
        assertThat(scores.isSilhouetteSampled()).isFalse();
    }

    @Test
    void weighsEveryMeanAndIgnoresRowsOfNoWeight() {
        KMeansModel model = fit(LINE, 2, Metric.EUCLIDEAN).model();
        Points points = Points.of(new double[][] {{0}, {2}, {10}, {14}, {500}});
        Scores scores = Scorer.of(model).score(points.withWeights(new double[] {3, 1, 1, 1, 0}));

        assertThat(scores.rows()).isEqualTo(4);
        assertThat(scores.inertia()).isEqualTo(12);
        assertThat(scores.silhouette()).isCloseTo((3 * 10 / 12.0 + 0.8 + 5.5 / 9.5 + 9.5 / 13.5) / 6, within(1e-6));
        assertThat(scores.calinskiHarabasz()).isCloseTo(4 * 2 / 6.0 * 11.5 * 11.5 / (11 / 2.0), within(1e-12));
        assertThat(scores.daviesBouldin()).isCloseTo((0.75 + 2) / 11.5, within(1e-12));
    }

    @Test
    void leavesScoresUndefinedForOneClusterOrOneRowEach() {
        for (int k : new int[] {1, 4}) {
            Scores scores = Scorer.of(fit(LINE, k, Metric.EUCLIDEAN).model()).score(LINE);
            assertThat(List.of(scores.silhouette(), scores.calinskiHarabasz(), scores.daviesBouldin()))
                    .containsOnly(Double.NaN);
        }
    }

    @ParameterizedTest
    @EnumSource(Metric.class)
    void theJvmFollowsTheDefinition(Metric metric) {
        Points points = Terrain.HEAVY_TAILS.points(Precision.FLOAT64, 601, 5, 1);
        Clustering result = fit(points, 9, metric);
        Scores scores = Scorer.of(result.model()).device(Device.jvm()).score(points);

        assertThat(scores.silhouette()).isCloseTo(silhouette(result, points), within(1e-12));
        assertThat(scores.inertia()).isCloseTo(result.inertia(), withinPercentage(1e-7));
    }

    @ParameterizedTest
    @EnumSource(Terrain.class)
    void bothShapesOfTheKernelAgreeWithTheJvm(Terrain terrain) {
        OpenClDevice device = OpenClAssumptions.device();
        int place = List.of(Terrain.values()).indexOf(terrain);
        Metric metric = Metric.values()[place % Metric.values().length];
        for (Precision precision : Precision.values()) {
            Points plain = terrain.points(precision, 203, 1 + place, 2);
            Points points = precision == Precision.FLOAT32
                    ? plain
                    : plain.withWeights(new Random(3).doubles(203).toArray());
            Clustering result = fit(points, 5, metric);
            Scores expected = score(result, points, Device.jvm());
            for (Variant variant : Stream.of(Variant.LANES_NARROW, Variant.GPU_TILED)
                    .filter(OpenClAssumptions.device().variants()::contains)
                    .toList()) {
                Scores found = score(result, points, TestDevices.of("forced", device.forcing(variant)));
                assertThat(found.silhouette()).isBetween(-1.0, 1.0).isCloseTo(expected.silhouette(), within(2e-7));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Terrain.class)
    void dotProductsAgreeWithTheJvm(Terrain terrain) {
        Device device = TestDevices.of("products", OpenClAssumptions.device());
        for (Metric metric : List.of(Metric.EUCLIDEAN, Metric.COSINE)) {
            Points points = terrain.points(Precision.FLOAT32, 130, 70, 5);
            Clustering result = fit(points, 5, metric);

            assertThat(score(result, points, device).silhouette())
                    .isCloseTo(score(result, points, Device.jvm()).silhouette(), within(2e-7));
        }
    }

    @ParameterizedTest
    @EnumSource(Terrain.class)
    void theClosedFormForCosinesAgreesWithAllPairs(Terrain terrain) {
        double[][] rows = terrain.points(Precision.FLOAT32, 150, 6, 4).toArray();
        int[] starts = {0, 1, 90, 150};
        double[] shares = new double[rows.length];
        for (int group = 0; group < 3; group++) {
            Arrays.fill(shares, starts[group], starts[group + 1], 1.0 / (starts[group + 1] - starts[group]));
        }
        Groups groups = new Groups(rows, shares, starts, Groups.Distance.SQUARED);
        Groups.Separations expected = HostSeparations.of(groups, Workers.all());

        Groups.Separations found = SquaredSeparations.of(groups, Workers.all());

        assertThat(SquaredSeparations.suits(groups)).isTrue();
        for (int row = 0; row < rows.length; row++) {
            assertThat(found.own()[row]).isCloseTo(expected.own()[row], withinPercentage(1e-11));
            assertThat(found.other()[row]).isCloseTo(expected.other()[row], withinPercentage(1e-11));
        }
    }

    @Test
    void saysWhenTheSilhouetteIsSampled() {
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 2000, 4, 4);
        Scorer scorer = Scorer.of(fit(points, 7, Metric.EUCLIDEAN).model());
        Scores all = scorer.score(points);
        Scores some = scorer.silhouetteRows(500).score(points);

        assertThat(some.isSilhouetteSampled()).isTrue();
        assertThat(some.silhouetteRows()).isEqualTo(500);
        assertThat(some.silhouette()).isNotEqualTo(all.silhouette()).isCloseTo(all.silhouette(), within(0.03));
        assertThat(some.daviesBouldin()).isEqualTo(all.daviesBouldin());
        assertThat(scorer.silhouetteRows(500).seed(1).score(points)).isNotEqualTo(some);
    }

    @Test
    void comparesClassesAsWorkedOutByHand() {
        Agreement agreement = Agreement.of(new int[] {0, 0, 1, 2, -1}, new int[] {0, 0, 1, 1, 0});

        assertThat(agreement.rows()).isEqualTo(4);
        assertThat(agreement.adjustedRand()).isCloseTo(4 / 7.0, within(1e-15));
        assertThat(agreement.normalizedMutualInformation()).isCloseTo(0.8, within(1e-15));
        assertThat(agreement.confusion()).containsExactly(new Cell(0, 0, 2), new Cell(1, 1, 1), new Cell(2, 1, 1));
    }

    @Test
    void comparesDegenerateGroupings() {
        int[] together = {4, 4, 4};
        int[] apart = {2, 1, 0};
        assertThat(Agreement.of(together, together).normalizedMutualInformation())
                .isOne();
        assertThat(Agreement.of(apart, apart).adjustedRand()).isOne();
        assertThat(Agreement.of(together, apart).adjustedRand()).isZero();
        assertThat(Agreement.of(together, apart).normalizedMutualInformation()).isZero();
        assertThatThrownBy(() -> Agreement.of(together, new int[2])).isInstanceOf(BadInputException.class);
    }

    private static Clustering fit(Points points, int k, Metric metric) {
        return KMeans.withK(k)
                .metric(metric)
                .refine(Refine.OFF)
                .device(Device.jvm())
                .fit(points);
    }

    private static Scores score(Clustering result, Points points, Device device) {
        return Scorer.of(result.model()).device(device).score(points, result.labels(), warning -> {});
    }

    private static double silhouette(Clustering result, Points points) {
        double[][] rows = result.model().inModelUnits(points).toArray();
        int[] labels = result.labels();
        long[] sizes = result.sizes();
        double sum = 0;
        for (int row = 0; row < rows.length; row++) {
            double[] means = new double[sizes.length];
            for (int other = 0; other < rows.length; other++) {
                long count = sizes[labels[other]] - (labels[other] == labels[row] ? 1 : 0);
                means[labels[other]] += result.model().metric().distance(rows[row], rows[other]) / count;
            }
            double own = means[labels[row]];
            means[labels[row]] = Double.POSITIVE_INFINITY;
            double nearest = Arrays.stream(means).min().orElseThrow();
            sum += sizes[labels[row]] == 1 ? 0 : (nearest - own) / Math.max(own, nearest);
        }
        return sum / rows.length;
    }
}
