package io.orta.backend.jvm;

import static org.assertj.core.api.Assertions.assertThat;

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

class RefereeTest {
    private static final List<Geometry> GEOMETRIES = List.of(Geometry.EUCLIDEAN, Geometry.MANHATTAN);

    @ParameterizedTest
    @EnumSource
    void anyLikelyCentroidLeadsToTheNearest(Terrain terrain) {
        Points points = terrain.points(Precision.FLOAT64, 200, 2, 1);
        double[][] centroids = Arrays.copyOf(points.toArray(), 50);
        for (Geometry geometry : GEOMETRIES) {
            int[] expected = new Oracle(points, !geometry.isSquared()).assign(centroids);
            Referee referee = new Referee(centroids, geometry);
            for (int row = 0; row < expected.length; row++) {
                for (int likely = 0; likely < centroids.length; likely++) {
                    assertThat(referee.nearest(points.row(row), likely)).isEqualTo(expected[row]);
                }
            }
        }
    }

    @Test
    void onlyCentroidsWithinTwiceTheRowsDistanceAreMeasured() {
        double[][] line =
                IntStream.range(0, 100).mapToObj(x -> new double[] {2 * x}).toArray(double[][]::new);
        for (Geometry geometry : GEOMETRIES) {
            Referee referee = new Referee(line, geometry);
            for (int turn = 0; turn < 10; turn++) {
                assertThat(referee.nearest(new double[] {99}, 50)).isEqualTo(49);
            }
            assertThat(referee.candidates(new double[] {99.1}, 50)).containsExactly(50);
            assertThat(referee.candidates(new double[] {99}, 50)).containsExactly(49, 50, 51);
            assertThat(referee.candidates(new double[] {0}, 50)).isEmpty();
        }
    }
}
