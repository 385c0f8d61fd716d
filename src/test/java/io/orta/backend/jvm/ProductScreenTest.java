package io.orta.backend.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Distances;
import io.orta.exact.Dyadic;
import io.orta.exact.Geometry;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProductScreenTest {
    private static final int DIMENSIONS = 53;
    private static final int K = 50;
    private static final JvmBackend VECTOR = JvmBackend.everyProvider().get(0);

    @ParameterizedTest
    @EnumSource
    void nearestCentroidsAreExact(Terrain terrain) {
        for (Precision precision : Precision.values()) {
            Points points = terrain.points(precision, 190, DIMENSIONS, 7);
            check(points, first(points), points.precision());
        }
    }

    /** As the clumps part, products decide all rows, then some, and then none. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 10, 30, 100, 3000, 1e6})
    void nearestCentroidsAreExactWhereProductsCancel(double offset) {
        for (Precision precision : Precision.values()) {
            Points points = Points.of(twoClumps(offset, 250), precision);
            check(points, first(points), points.precision());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 100, 1e4})
    void scoresAndTheirReachEncloseTheDistances(double offset) {
        Points points = Points.of(twoClumps(offset, K + 12), Precision.FLOAT32);
        Survey box = Survey.of(points.slices(Integer.MAX_VALUE).get(0).values(), Workers.all());
        Frame frame = new Frame(box, Precision.FLOAT32, Precision.FLOAT32, Geometry.EUCLIDEAN);
        ProductScreen screen = new ProductScreen(
                floats(points, 0, K),
                ErrorBounds.sequential(DIMENSIONS, frame),
                VECTOR.loops().forProducts().orElseThrow());
        float[] bases = new float[12];
        float[][] scores = new float[12][Sizes.roundUp(K, Loops.DISTANCE_STEP)];

        float[][] rows = floats(points, K, 12);
        for (int r = 0; r < 12; r++) {
            bases[r] = screen.recentre(rows[r]);
        }
        screen.score(rows, 12, bases, scores);

        for (int r = 0; r < 12; r++) {
            for (int cluster = 0; cluster < K; cluster++) {
                float score = scores[r][cluster];
                assertThat(Distances.estimate(points.row(K + r), points.row(cluster)))
                        .isBetween((double) score, (double) screen.reach(score, bases[r]));
            }
        }
    }

    @Test
    void centroidsThatFloat32CannotHoldAreNotNarrowed() {
        double[][] rows = twoClumps(0, 400);
        Arrays.stream(rows).forEach(row -> Arrays.setAll(row, column -> row[column] + 4e6));
        check(Points.of(rows, Precision.FLOAT32), Arrays.copyOf(rows, K), Precision.FLOAT64);
    }

    @Test
    void rowsWhoseProductsOverflowAreExact() {
        double[][] rows = twoClumps(1, 150);
        for (int row = K; row < rows.length; row += 2) {
            rows[row][row % DIMENSIONS] = Math.scalb(row % 4 - 1.0, row - 25);
        }
        Points points = Points.of(rows, Precision.FLOAT32);
        check(points, first(points), points.precision());
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void aValueThatIsNotFiniteIsNamed(double value) {
        double[][] rows = twoClumps(1, 150);
        rows[131][17] = value;
        Points points = Points.of(rows, Precision.FLOAT32);
        assertThatThrownBy(() -> search(points, first(points), Precision.FLOAT32, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("Row 131, column 17");
    }

    private static void check(Points points, double[][] centroids, Precision centroidType) {
        assertThat(ProductScreen.suits(DIMENSIONS, K)).isTrue();
        int[] labels = search(points, centroids, centroidType, 1);
        int[] threes = search(points, centroids, centroidType, 3);
        int[] all = search(points, centroids, centroidType, K);
        for (int row = 0; row < labels.length; row++) {
            double[] point = points.row(row);
            Dyadic[] exact = Arrays.stream(centroids)
                    .map(centroid -> Distances.exact(point, centroid))
                    .toArray(Dyadic[]::new);
            int[] nearest = IntStream.range(0, K)
                    .boxed()
                    .sorted(Comparator.comparing(cluster -> exact[cluster]))
                    .mapToInt(Integer::intValue)
                    .toArray();
            assertThat(labels[row]).as("row %d", row).isEqualTo(nearest[0]);
            assertThat(Arrays.copyOfRange(threes, 3 * row, 3 * row + 3)).isEqualTo(Arrays.copyOf(nearest, 3));
            assertThat(Arrays.copyOfRange(all, K * row, K * row + K)).isEqualTo(nearest);
        }
    }

    private static int[] search(Points points, double[][] centroids, Precision centroidType, int count) {
        int[] nearest = new int[(int) points.rows() * count];
        VECTOR.searcher(centroids, centroidType, points.precision(), Geometry.EUCLIDEAN)
                .search(points.slices(Integer.MAX_VALUE).get(0), count, nearest, 0, new Workers(1));
        return nearest;
    }

    private static double[][] twoClumps(double offset, int count) {
        Random random = new Random(11);
        double[][] rows = new double[count][DIMENSIONS];
        for (int row = 0; row < count; row++) {
            double middle = row % 2 == 0 ? offset : -offset;
            Arrays.setAll(rows[row], column -> middle + random.nextGaussian());
        }
        return rows;
    }

    private static double[][] first(Points points) {
        return IntStream.range(0, K).mapToObj(points::row).toArray(double[][]::new);
    }

    private static float[][] floats(Points points, int first, int count) {
        float[][] rows = new float[count][DIMENSIONS];
        for (int r = 0; r < count; r++) {
            points.slices(Integer.MAX_VALUE).get(0).values().read(first + r, rows[r]);
        }
        return rows;
    }
}
