package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.Clustering;
import io.orta.Device;
import io.orta.KMeans;
import io.orta.Metric;
import io.orta.TestDevices;
import io.orta.backend.Frame;
import io.orta.backend.Labelling;
import io.orta.backend.Site;
import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Geometry;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Oracle;
import io.orta.testing.Terrain;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ties that a device may break by itself, and near misses that it may not. */
class WholeNumbersTest {
    @ParameterizedTest
    @EnumSource
    void everyKernelBreaksExactTiesByTheLowestIndex(Precision precision) {
        for (int dimensions : new int[] {3, 9}) {
            Points points = Terrain.GRID.points(precision, 700, dimensions, 1);
            double[][] start = Arrays.copyOf(points.toArray(), 70);
            int[] expected = new Oracle(points).assign(start);
            for (Device device : TestDevices.onOpenCl()) {
                Clustering result = assign(points, start, device);
                assertThat(result.labels()).as("%s", device).isEqualTo(expected);
                assertThat(result.statistics().hostDecisions()).isZero();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void labellingAloneLeavesThoseTiesToTheDeviceToo(Precision precision) {
        Points points = Terrain.GRID.points(precision, 700, 9, 1);
        double[][] centroids = Arrays.copyOf(points.toArray(), 70);
        Site site = new Site(OpenClAssumptions.device(), Workers.all());
        assertThat(Labelling.of(site, points, centroids, precision, Geometry.EUCLIDEAN)
                        .labels())
                .isEqualTo(new Oracle(points).assign(centroids));
        assertThat(site.meter().work().hostDecisions()).isZero();
    }

    @Test
    void wholeNumbersThatFloat32RoundsAreLeftToTheHostWhenLabelling() {
        // The first row rounds to the float32 that lies midway between the centroids.
        double far = 0x1p25;
        Points points = Points.of(new double[][] {{far + 1, 0}, {far - 1, 0}});
        double[][] centroids = {{far - 1000, 0}, {far + 1000, 0}};
        Frame frame = Frame.unmoved(Survey.around(centroids), Precision.FLOAT64, Precision.FLOAT64, Geometry.EUCLIDEAN);
        Survey rows = Survey.of(points.slices(2).get(0).values());
        assertThat(new WholeNumbers(rows, frame).areExactFor(centroids)).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"EUCLIDEAN", "MANHATTAN"})
    void theSignOfAZeroBreaksNoTie(Metric metric) {
        Points points = Points.of(new float[][] {{-0f}, {0f}, {1}});
        for (float first : new float[] {0f, -0f}) {
            KMeans kMeans = KMeans.withK(2)
                    .metric(metric)
                    .start(Points.of(new float[][] {{first}, {-first}}))
                    .maxIterations(0);
            for (Device device : TestDevices.onOpenCl()) {
                assertThat(kMeans.device(device).fit(points).labels())
                        .as("%s", device)
                        .containsOnly(0);
            }
        }
    }

    @Test
    void aSumThatIsOneTooGreatForFloat32IsLeftToTheHost() {
        checkSecondIsNearer(new double[][] {{0, 0}, {4096, 1}}, new double[][] {{4096, 1}, {4096, 0}});
    }

    @Test
    void aCentroidBetweenTheRowsValuesIsLeftToTheHost() {
        checkSecondIsNearer(new double[][] {{0, 0}, {3, 1}}, new double[][] {{3, 0x1p-12}, {3, 0}});
    }

    @Test
    void aCentroidFarFromTheRowsIsLeftToTheHost() {
        checkSecondIsNearer(new double[][] {{0, 0}, {3, 1}}, new double[][] {{8192, 1}, {8192, 0}});
    }

    @Test
    void squaresThatUnderflowAreLeftToTheHost() {
        double unit = 0x1p-80;
        Points points = Points.of(new double[][] {{0}, {unit}, {9 * unit}, {10 * unit}}, Precision.FLOAT32);
        // The far start keeps the rows from being scaled up, and then moves to one of them.
        KMeans kMeans = KMeans.withK(2).start(Points.of(new double[][] {{0}, {1}}));
        for (Device device : TestDevices.onOpenCl()) {
            assertThat(kMeans.device(device).fit(points).labels()).containsExactly(1, 1, 0, 0);
        }
    }

    private static void checkSecondIsNearer(double[][] rows, double[][] start) {
        for (Precision precision : Precision.values()) {
            for (Device device : TestDevices.onOpenCl()) {
                assertThat(assign(Points.of(rows, precision), start, device).labels()[0])
                        .as("%s", device)
                        .isOne();
            }
        }
    }

    private static Clustering assign(Points points, double[][] start, Device device) {
        return KMeans.withK(start.length)
                .start(Points.of(start))
                .maxIterations(0)
                .device(device)
                .fit(points);
    }
}
