package io.orta;

import static io.orta.OnlineKMeansTest.blobs;
import static io.orta.OnlineKMeansTest.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.orta.backend.Workers;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.formats.Input;
import io.orta.formats.table.ReadOptions;
import io.orta.methods.Em;
import io.orta.testing.Terrain;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GaussianMixtureTest {
    // From scikit-learn 1.9.1, with equal weights, unit variances and rows 0, 50 and 100 as the means.
    @ParameterizedTest
    @CsvSource({
        "DIAGONAL, 6, -307.20810733254496, 744.6927323115925, 0.8431639723544182, 63",
        "SPHERICAL, 5, -384.330231708488, 853.8412634166123, 0.9884091206584372, 62"
    })
    void matchesScikitLearnOnIris(
            Covariance covariance, int iterations, double logLikelihood, double bic, double membership, int size) {
        Points iris = Input.read(Path.of("examples/iris.csv"), ReadOptions.ALL).points();
        MixtureModel start = even(new double[][] {iris.row(0), iris.row(50), iris.row(100)}, 1);
        MixtureFit fit = GaussianMixture.withK(3).covariance(covariance).fit(iris, start);
        assertThat(fit.iterations()).isEqualTo(iterations);
        assertThat(fit.stop()).isEqualTo(Stop.TOLERANCE);
        assertThat(fit.logLikelihood()).isCloseTo(logLikelihood, within(1e-8));
        assertThat(fit.bic()).isCloseTo(bic, within(1e-8));
        assertThat(fit.sizes()).containsExactly(50, size, 100 - size);
        assertThat(fit.model().memberships(iris)[70][1]).isCloseTo(membership, within(1e-9));
        assertThat(fit.model().predict(iris)).isEqualTo(fit.labels());
        assertThat(Arrays.stream(fit.model().logDensities(iris)).sum()).isCloseTo(logLikelihood, within(1e-8));
    }

    @ParameterizedTest
    @CsvSource({"FLOAT32, false", "FLOAT32, true", "FLOAT64, false", "FLOAT64, true"})
    void aStartThatIsKeptGivesTheClustersOfItsFit(Precision precision, boolean standardize) {
        Points points = Terrain.BLOBS.points(precision, 500, 19, 3);
        KMeans keeping = KMeans.withK(4)
                .start(Terrain.BLOBS.points(Precision.FLOAT64, 4, 19, 3))
                .standardize(standardize)
                .maxIterations(0);
        assertThat(keeping.options().keepsStart(points)).isTrue();
        Clustering fit = keeping.fit(points);
        HardClusters clusters = HardClusters.of(keeping, points);
        assertThat(clusters.labels()).isEqualTo(fit.labels());
        assertThat(clusters.centroids()).isDeepEqualTo(fit.centroids());
        assertThat(clusters.scaling() != null).isEqualTo(standardize);
    }

    @Test
    void kMeansIsItsLimitAsTheVarianceGoesToZero() {
        double[][] rows = blobs(500, 3, 4, 1);
        Points points = Points.of(rows);
        double[][] start = Arrays.copyOf(rows, 6);
        Clustering lloyd = KMeans.withK(6).start(Points.of(start)).fit(points);
        assertThat(lloyd.iterations()).isGreaterThan(3);
        double[] gaps = Arrays.stream(new double[] {1, 1e-1, 1e-2, 1e-9})
                .map(variance -> {
                    double[][] means = start;
                    for (int iteration = 0; iteration < lloyd.iterations(); iteration++) {
                        means = GaussianMixture.withK(6)
                                .maxIterations(1)
                                .fit(points, even(means, variance))
                                .model()
                                .means();
                    }
                    return greatestGap(means, lloyd.centroids());
                })
                .toArray();
        assertThat(gaps[0]).isGreaterThan(gaps[2]).isGreaterThan(0.01);
        assertThat(gaps[3]).isLessThan(1e-12);
        MixtureModel hard = even(lloyd.centroids(), 1e-9);
        assertThat(hard.predict(points)).isEqualTo(lloyd.labels());
        assertThat(Arrays.stream(hard.memberships(points))
                        .flatMapToDouble(Arrays::stream)
                        .distinct())
                .containsOnly(0.0, 1.0);
    }

    @ParameterizedTest
    @EnumSource(Covariance.class)
    void theLikelihoodNeverFalls(Covariance covariance) {
        MixtureFit fit = GaussianMixture.withK(7)
                .covariance(covariance)
                .regularization(0)
                .tolerance(0)
                .maxIterations(15)
                .fit(Points.of(blobs(1500, 2, 30, 2)));
        assertThat(fit.history()).hasSize(16).isSorted().doesNotHaveDuplicates();
        assertThat(fit.stop()).isEqualTo(Stop.MAX_ITERATIONS);
    }

    @ParameterizedTest
    @EnumSource(Covariance.class)
    void collapsedAndEmptyComponentsGiveNoNaN(Covariance covariance) {
        Points points = line(-1e100, 0, 0, 0, 1e-300, 1e100, 1e100);
        for (double regularization : new double[] {0, 1e-6}) {
            MixtureFit fit = GaussianMixture.withK(6)
                    .covariance(covariance)
                    .regularization(regularization)
                    .fit(points);
            assertThat(fit.bic()).isFinite();
            assertThat(fit.warnings()).anyMatch(warning -> warning.contains("almost no spread"));
            assertThat(fit.model().weights()).contains(0.0);
            for (double[] row : fit.model().memberships(line(-1e100, 3, 5e99))) {
                assertThat(Arrays.stream(row).sum()).isCloseTo(1, within(1e-15));
            }
        }
    }

    @Test
    void aWeightCountsAsSoManyRows() {
        GaussianMixture mixture = GaussianMixture.withK(2);
        MixtureModel start = even(new double[][] {{0}, {5}}, 2);
        MixtureFit weighted = mixture.fit(line(0, 1, 2, 99, 4, 6).withWeights(new double[] {2, 1, 1, 0, 3, 1}), start);
        MixtureFit repeated = mixture.fit(line(0, 0, 1, 2, 4, 4, 4, 6), start);
        assertThat(weighted.bic()).isCloseTo(repeated.bic(), within(1e-10));
        assertThat(greatestGap(weighted.model().variances(), repeated.model().variances()))
                .isLessThan(1e-10);
    }

    @ParameterizedTest
    @EnumSource(Covariance.class)
    void standardisedColumnsMayHaveAnyUnitAndOrigin(Covariance covariance) {
        double[][] rows = blobs(800, 2, 3, 3);
        GaussianMixture mixture =
                GaussianMixture.from(KMeans.withK(3).standardize(true)).covariance(covariance);
        MixtureFit plain = mixture.fit(Points.of(rows));
        for (double[] row : rows) {
            row[0] *= 1e-6;
            row[1] += 1e8;
        }
        MixtureFit moved = mixture.fit(Points.of(rows));
        assertThat(moved.labels()).isEqualTo(plain.labels());
        assertThat(moved.logLikelihood()).isCloseTo(plain.logLikelihood() + rows.length * Math.log(1e6), within(1e-4));
    }

    @ParameterizedTest
    @CsvSource({
        "FLOAT64, 1, 1",
        "FLOAT64, 5, 3",
        "FLOAT64, 17, 9",
        "FLOAT64, 9, 35",
        "FLOAT32, 1, 1",
        "FLOAT32, 5, 3",
        "FLOAT32, 17, 9",
        "FLOAT32, 9, 35"
    })
    void loopsAndThreadsAgreeToTheDocumentedTolerance(Precision precision, int dimensions, int k) {
        double[][] rows = blobs(3001, dimensions, 2, 4);
        double[] units = new double[dimensions];
        Arrays.fill(units, 1);
        MixtureModel start = even(Arrays.copyOf(rows, k), 3);
        MixtureFit expected = GaussianMixture.from(KMeans.withK(k).threads(1))
                .tolerance(0)
                .maxIterations(3)
                .fit(Points.of(rows, precision), start);
        for (JvmBackend jvm : JvmBackend.everyProvider()) {
            Em.Run run = new Em(
                            Points.of(rows, precision),
                            new Workers(3),
                            jvm.mixtureLoops(),
                            new Em.Variances(false, 1e-6, units))
                    .run(start.gaussians(), 3, 0);
            assertThat(run.history().get(3)).isCloseTo(expected.logLikelihood(), withinPercentage(1e-7));
            assertThat(greatestGap(run.gaussians().means(), expected.model().means()))
                    .isLessThan(1e-9);
        }
    }

    @Test
    void badInputIsRefused() {
        GaussianMixture mixture = GaussianMixture.withK(1);
        assertThatThrownBy(() -> mixture.fit(line(1, 2e100)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Row 1");
        MixtureModel model = mixture.fit(line(1, 2)).model();
        assertThatThrownBy(() -> model.predict(line(Double.NaN))).hasMessageContaining("must be finite");
        assertThatThrownBy(() -> model.predict(Points.of(new double[][] {{1, 2}})))
                .hasMessageContaining("1 columns");
        assertThatThrownBy(() -> even(new double[][] {{1}}, 0)).hasMessageContaining("variance");
        assertThatThrownBy(() -> GaussianMixture.from(KMeans.withK(2).metric(Metric.COSINE)))
                .hasMessageContaining("Euclidean");
    }

    private static MixtureModel even(double[][] means, double variance) {
        double[] weights = new double[means.length];
        double[][] variances = new double[means.length][means[0].length];
        Arrays.fill(weights, 1);
        Arrays.stream(variances).forEach(row -> Arrays.fill(row, variance));
        return MixtureModel.of(weights, means, variances);
    }

    private static double greatestGap(double[][] ours, double[][] theirs) {
        double gap = 0;
        for (int row = 0; row < ours.length; row++) {
            for (int column = 0; column < ours[row].length; column++) {
                gap = Math.max(gap, Math.abs(ours[row][column] - theirs[row][column]));
            }
        }
        return gap;
    }
}
