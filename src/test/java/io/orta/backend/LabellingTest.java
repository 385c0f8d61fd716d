package io.orta.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.orta.backend.opencl.OpenClDevice;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Geometry;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Labelling with no survey: kernels must notice for themselves whatever a survey would have. */
class LabellingTest {
    private static final int DIMENSIONS = 19;
    private static final double[][] CENTROIDS =
            Terrain.BLOBS.points(Precision.FLOAT32, 21, DIMENSIONS, 1).toArray();

    // The sample that the centre is taken from has the first, and not the others.
    private static final int[] ROWS = {0, 1, 299};

    @ParameterizedTest
    @EnumSource(Precision.class)
    void ordinaryRowsAreNotSurveyed(Precision type) {
        for (Backend backend : backends()) {
            Site site = new Site(backend, Workers.all());
            check(site, Points.of(rows(), type), CENTROIDS, Geometry.EUCLIDEAN);
            assertThat(site.meter().spent(Meter.Phase.PREPARING)).isEqualTo(Duration.ZERO);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void roundingFloat64RowsChangesNoLabel(boolean reachesZero) {
        double[][] centroids = {{0x1p14, 0x1p14, 1}, {0x1p14 + 1, 0x1p14 + 3, 2}, {0x1p14 + 9, 0x1p14, 1}};
        centroids[2] = reachesZero ? new double[3] : centroids[2];
        // Around the first two centroids' midpoint, within a few steps of a float32.
        Random random = new Random(1);
        double[][] rows = new double[300][3];
        for (double[] row : rows) {
            Arrays.setAll(row, j -> (centroids[0][j] + centroids[1][j]) / 2 + random.nextGaussian() * 0x1p-9);
        }
        for (Backend backend : backends()) {
            Site site = new Site(backend, Workers.all());
            check(site, Points.of(rows), centroids, Geometry.EUCLIDEAN);
            assertThat(site.meter().spent(Meter.Phase.PREPARING).isZero()).isEqualTo(reachesZero);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0x1p128, -0x1p600, Double.MAX_VALUE, 0x1p-140, Double.MIN_VALUE})
    void aValueBeyondFloat32GetsItsExactLabel(double value) {
        for (int row : ROWS) {
            double[][] rows = rows();
            rows[row][DIMENSIONS - 1] = value;
            checkEverywhere(Points.of(rows));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0x1p49, -0x1p59, 0x1p61, -0x1p64, 0x1p100, Float.MAX_VALUE})
    void aFarRowGetsItsExactLabel(double value) {
        for (int row : ROWS) {
            double[][] rows = rows();
            rows[row][DIMENSIONS - 1] = value;
            checkEverywhere(Points.of(rows, Precision.FLOAT32));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0x1p56, 0x1p58, 0x1p70, 0x1p127})
    void rowsThatAllLieFarAwayGetTheirExactLabels(double value) {
        double[][] rows = Arrays.copyOf(rows(), 32);
        Arrays.stream(rows).forEach(row -> row[3] = value);
        checkEverywhere(Points.of(rows, Precision.FLOAT32));
    }

    @ParameterizedTest
    @CsvSource({"NaN, FLOAT32", "Infinity, FLOAT32", "-Infinity, FLOAT32", "NaN, FLOAT64", "-Infinity, FLOAT64"})
    void aValueThatIsNotFiniteIsNamed(double value, Precision type) {
        for (int row : ROWS) {
            double[][] rows = rows();
            rows[row][17] = value;
            for (Backend backend : backends()) {
                for (Geometry geometry : List.of(Geometry.EUCLIDEAN, Geometry.MANHATTAN)) {
                    Points points = Points.of(rows, geometry.isSquared() ? type : Precision.FLOAT32);
                    assertThatThrownBy(() -> label(new Site(backend, Workers.all()), points, CENTROIDS, geometry))
                            .isInstanceOf(BadInputException.class)
                            .hasMessageStartingWith("Row " + row + ", column 17");
                }
            }
        }
    }

    private static void checkEverywhere(Points points) {
        backends().forEach(backend -> check(new Site(backend, Workers.all()), points, CENTROIDS, Geometry.EUCLIDEAN));
        check(new Site(backends().get(0), Workers.all()), points, CENTROIDS, Geometry.MANHATTAN);
    }

    private static void check(Site site, Points points, double[][] centroids, Geometry geometry) {
        Labelling found = label(site, points, centroids, geometry);
        assertThat(found.labels())
                .as(found.variant())
                .isEqualTo(IntStream.range(0, (int) points.rows())
                        .map(row -> geometry.nearest(points.row(row), centroids))
                        .toArray());
    }

    private static Labelling label(Site site, Points points, double[][] centroids, Geometry geometry) {
        return Labelling.of(site, points, centroids, Precision.FLOAT32, geometry);
    }

    private static double[][] rows() {
        return Terrain.BLOBS.points(Precision.FLOAT32, 300, DIMENSIONS, 1).toArray();
    }

    private static List<OpenClDevice> backends() {
        OpenClDevice device = OpenClAssumptions.device();
        List<OpenClDevice> vetting = device.variants().stream()
                .map(device::forcing)
                .filter(backend -> backend.vetsRows(Precision.FLOAT64))
                .toList();
        assumeThat(vetting).as("a CPU's kernels").isNotEmpty();
        return vetting;
    }
}
