package io.orta;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Geometry;
import io.orta.testing.Oracle;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Centroids that are equal: the first gets the rows, and the host has no more to decide than without the others. */
class RepeatedCentroidsTest {
    private static final Points BLOBS = Terrain.BLOBS.points(Precision.FLOAT32, 1500, 3, 1);

    // Each of 20 rows twice in a row, and then once more.
    private static final double[][] START = IntStream.range(0, 60)
            .mapToObj(cluster -> BLOBS.row(cluster < 40 ? cluster / 2 : cluster - 40))
            .toArray(double[][]::new);

    @Test
    void repeatsInAStartCostNoExactComparisonsOnTheJvm() {
        checkStart(TestDevices.onJvm());
    }

    @Test
    void repeatsInAStartCostNoExactComparisonsOnADevice() {
        checkStart(TestDevices.onOpenCl());
    }

    @Test
    void repeatsStayWhileThereAreTooFewDistinctRows() {
        double[][] rows = new double[600][];
        Arrays.setAll(rows, row -> BLOBS.row(row % 30));
        Points points = Points.of(rows, Precision.FLOAT32);
        Oracle.Answer expected = new Oracle(points).run(START, 300, 0);
        assertThat(expected.empty()).isEqualTo(30);
        for (Device device : TestDevices.onOpenCl()) {
            Clustering result = fromStart(device).fit(points);
            assertThat(result.labels()).as("%s", device).isEqualTo(expected.labels());
            assertThat(result.centroids()).as("%s", device).isDeepEqualTo(expected.centroids());
            assertThat(result.statistics().hostDecisions()).as("%s", device).isZero();
        }
    }

    @Test
    void aModelRanksRepeatsByTheirIndexes() {
        KMeansModel model = fromStart(Device.jvm()).maxIterations(0).fit(BLOBS).model();
        assertThat(model.nearest(BLOBS, 4)).isDeepEqualTo(new Oracle(BLOBS).nearest(START, 4));
    }

    @ParameterizedTest
    @EnumSource(names = {"EUCLIDEAN", "MANHATTAN"})
    void kernelsThatMeetRepeatsLaterInARunPreferTheFirstWhateverTheSignOfItsZeros(Geometry geometry) {
        Points points = Points.of(new float[][] {{-0f}, {0f}, {1}});
        double[][] apart = {{1}, {0}};
        for (Device device : TestDevices.onOpenCl()) {
            for (double first : new double[] {0.0, -0.0}) {
                int[] labels = device.run(1, warning -> {}, backend -> {
                    try (Shards shards =
                            Shards.forFitting(new Site(backend, Workers.all()), points, 2, apart, geometry)) {
                        shards.step(apart, new double[][] {{first}, {-first}});
                        return shards.labels();
                    }
                });
                assertThat(labels).as("%s", device).containsOnly(0);
            }
        }
    }

    private static void checkStart(List<Device> devices) {
        Oracle oracle = new Oracle(BLOBS);
        int[] firstLabels = oracle.assign(START);
        Oracle.Answer expected = oracle.run(START, 3, 0);
        for (Device device : devices) {
            Clustering assigned = fromStart(device).maxIterations(0).fit(BLOBS);
            assertThat(assigned.labels()).as("%s", device).isEqualTo(firstLabels);
            assertThat(assigned.statistics().hostDecisions()).as("%s", device).isLessThan(5);
            assertThat(assigned.model().predict(BLOBS, device)).as("%s", device).isEqualTo(firstLabels);

            Clustering result = fromStart(device).maxIterations(3).fit(BLOBS);
            assertThat(result.labels()).as("%s", device).isEqualTo(expected.labels());
            assertThat(result.centroids()).as("%s", device).isDeepEqualTo(expected.centroids());
        }
    }

    private static KMeans fromStart(Device device) {
        return KMeans.withK(START.length).start(Points.of(START)).device(device);
    }
}
