package io.orta.backend.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.Chunk;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Bits;
import io.orta.exact.Geometry;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every provider's loops, on shapes that take each of their layouts. */
class LoopsTest {
    // Rows in the lanes, with and without columns left over; then columns in the lanes, with and without padding;
    // then centroids in the lanes.
    private static final int[][] DIMENSIONS_AND_K = {{7, 37}, {16, 32}, {45, 5}, {176, 2}, {301, 7}, {35, 170}};

    @ParameterizedTest
    @EnumSource
    void labelsAreExact(Terrain terrain) {
        for (int[] shape : DIMENSIONS_AND_K) {
            for (Precision precision : Precision.values()) {
                Points points = terrain.points(precision, 270, shape[0], 3);
                double[][] rows = points.toArray();
                double[][] centroids = Arrays.copyOf(rows, shape[1]);
                for (Geometry geometry : List.of(Geometry.EUCLIDEAN, Geometry.MANHATTAN)) {
                    int[] exact = Arrays.stream(rows)
                            .mapToInt(row -> geometry.nearest(row, centroids))
                            .toArray();
                    for (JvmBackend backend : JvmBackend.everyProvider()) {
                        assertThat(backend.label(points, centroids, precision, geometry, new Workers(1))
                                        .labels())
                                .as("%s %s %s %s", backend.variant(), precision, geometry, Arrays.toString(shape))
                                .isEqualTo(exact);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSurveyFindsExtremesAndLowestBits(Terrain terrain) {
        for (int dimensions : new int[] {1, 7, 48, 601}) {
            checkSurvey(terrain.points(Precision.FLOAT32, 9 + 5000 / dimensions, dimensions, 5));
        }
    }

    @ParameterizedTest
    @ValueSource(floats = {0, -0x1p-3f, 0x1p-126f, Float.MIN_VALUE, -0x3p-149f, 0x1.000002p-126f, Float.MAX_VALUE})
    void aSurveySeesOneValueAmongZeros(float value) {
        checkSurvey(zerosEndingIn(value));
    }

    @ParameterizedTest
    @ValueSource(ints = {0x7fc00000, 0xffc00000, 0x7f800000, 0xff800000})
    void aSurveySeesAValueThatIsNotFinite(int bits) {
        for (JvmBackend backend : JvmBackend.everyProvider()) {
            assertThat(survey(backend, zerosEndingIn(Float.intBitsToFloat(bits)))
                            .isFinite())
                    .isFalse();
        }
    }

    private static Points zerosEndingIn(float value) {
        float[][] rows = new float[2001][3];
        rows[2000][2] = value;
        return Points.of(rows);
    }

    private static void checkSurvey(Points points) {
        double[][] rows = points.toArray();
        Survey exact = Survey.around(rows);
        for (double[] row : rows) {
            for (int column = 0; column < row.length; column++) {
                exact.include(column, row[column], row[column], Bits.lowest(row[column]));
            }
        }
        for (JvmBackend backend : JvmBackend.everyProvider()) {
            assertThat(findings(survey(backend, points))).as(backend.variant()).isEqualTo(findings(exact));
        }
    }

    private static Survey survey(JvmBackend backend, Points points) {
        Chunk chunk = points.slices(Integer.MAX_VALUE).get(0).values();
        return backend.loops().survey(chunk);
    }

    // The sign of a zero does not matter.
    private static List<List<?>> findings(Survey survey) {
        return IntStream.range(0, survey.dimensions())
                .<List<?>>mapToObj(column ->
                        List.of(survey.least(column) + 0.0, survey.greatest(column) + 0.0, survey.span(column)))
                .toList();
    }
}
