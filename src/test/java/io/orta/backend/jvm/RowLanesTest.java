package io.orta.backend.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Geometry;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Narrow rows that are labelled with no survey, in a frame that holds the centroids alone. */
class RowLanesTest {
    private static final int ODD_ROW = 517;
    private static final double[][] CENTROIDS =
            Terrain.BLOBS.points(Precision.FLOAT32, 21, 3, 1).toArray();

    @ParameterizedTest
    @ValueSource(doubles = {0x1p-140, 0x1p30, -0x1p63, 0x1p64, Float.MAX_VALUE})
    void aFarRowGetsItsExactLabel(double value) {
        for (JvmBackend backend : JvmBackend.everyProvider()) {
            for (Precision precision : Precision.values()) {
                for (Geometry geometry : Geometry.values()) {
                    Points points = rowsWith(value, precision);
                    assertThat(label(backend, points, geometry))
                            .isEqualTo(Arrays.stream(points.toArray())
                                    .mapToInt(row -> geometry.nearest(row, CENTROIDS))
                                    .toArray());
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0x7ff8L << 48, 0xfff8L << 48, 0x7ffL << 52, 0xfffL << 52})
    void aValueThatIsNotFiniteIsNamed(long bits) {
        for (JvmBackend backend : JvmBackend.everyProvider()) {
            for (Precision precision : Precision.values()) {
                Points points = rowsWith(Double.longBitsToDouble(bits), precision);
                assertThatThrownBy(() -> label(backend, points, Geometry.EUCLIDEAN))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageStartingWith("Row " + ODD_ROW + ", column 2");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EUCLIDEAN", "MANHATTAN"})
    void theQuickMarginIsNeverNarrowerThanTheReach(Geometry geometry) {
        Frame frame = new Frame(Survey.around(CENTROIDS), Precision.FLOAT64, Precision.FLOAT64, geometry);
        Random random = new Random(1);
        for (int trial = 0; trial < 20_000; trial++) {
            ErrorBounds errors = ErrorBounds.sequential(1 + random.nextInt(1024), frame);
            float sum = Math.scalb(random.nextFloat(), random.nextInt(-150, 100));
            float norm = Math.scalb(random.nextFloat(), random.nextInt(-150, 100));
            assertThat(errors.margin().reach(sum, norm))
                    .isGreaterThanOrEqualTo(errors.reach(sum, geometry.isSquared() ? Math.sqrt(norm) : norm));
        }
    }

    private static int[] label(JvmBackend backend, Points points, Geometry geometry) {
        assertThat(RowLanes.suits(points.slices(Integer.MAX_VALUE).get(0), CENTROIDS.length, backend.loops()))
                .isTrue();
        return backend.label(points, CENTROIDS, Precision.FLOAT32, geometry, Workers.all())
                .labels();
    }

    private static Points rowsWith(double value, Precision precision) {
        double[][] rows = Terrain.BLOBS.points(precision, 600, 3, 2).toArray();
        rows[ODD_ROW][2] = value;
        return Points.of(rows, precision);
    }
}
