package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orta.Clustering;
import io.orta.Device;
import io.orta.Init;
import io.orta.KMeans;
import io.orta.TestDevices;
import io.orta.backend.Stages;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Oracle;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Inputs with enough rows for boxes within boxes, which the other tests of the kernels lack. */
class BoxesTest {
    private static final KMeans KMEANS = KMeans.withK(60).init(Init.RANDOM).maxIterations(3);

    @ParameterizedTest
    @EnumSource(names = {"BLOBS", "GRID", "OFFSET_AND_ZERO", "MIXED_MAGNITUDES", "SUBNORMAL", "HEAVY_TAILS"})
    void giveTheBitsOfTheJvm(Terrain terrain) {
        for (int dimensions = 1; dimensions <= 4; dimensions++) {
            Precision precision = Precision.values()[dimensions % 2];
            check(KMEANS.restarts(2), terrain.points(precision, 9000 + dimensions, dimensions, dimensions));
        }
    }

    @Test
    void fillTheLargestBlocks() {
        int rows = 2 * OpenClAssumptions.device().traits().computeUnits() << 16;
        Random random = new Random(1);
        check(KMEANS, points(Math.min(rows, 1 << 20), 2, random, 1));
    }

    @Test
    void stopAtTheirDepthAndNumberWhenEveryCutTakesOffAFewRows() {
        check(KMEANS, points(9000, 2, new Random(2), 200));
    }

    @Test
    void keepTheCandidatesOfTheBoxAroundWhenTheirOwnDoNotFit() {
        check(
                KMeans.withK(2500).init(Init.RANDOM).maxIterations(2),
                Terrain.BLOBS.points(Precision.FLOAT32, 3000, 4, 3));
    }

    @Test
    void leaveFewCentroidsToEachRow() {
        Points points = points(40_000, 2, new Random(4), 1);
        Clustering result = check(KMeans.withK(400).init(Init.RANDOM).maxIterations(3), points);
        assertThat(result.statistics().distances()).isBetween(4 * points.rows(), 4 * points.rows() * 400 / 6);
    }

    /** The border between two far centroids grazes a corner of the box, by less than float32 resolves at that range. */
    @ParameterizedTest
    @EnumSource(Precision.class)
    void dropNoCentroidThatWinsACorner(Precision precision) {
        Random random = new Random(5);
        // In float64, the row at zero leaves the others' working values coarse.
        double offset = precision == Precision.FLOAT32 ? 0 : 1e4;
        double range = precision == Precision.FLOAT32 ? 1000 : 1;
        for (int round = 0; round < 200; round++) {
            double corner = offset + random.nextFloat();
            double[][] rows = new double[700][];
            Arrays.setAll(rows, row -> new double[] {row == 0 ? 0 : corner - row % 3 * 0.25, row % 3 * 0x1p-30});
            double along = range * random.nextFloat();
            double across = range * random.nextFloat();
            double border = corner + 1e-4 * random.nextGaussian();
            double[][] start = Points.of(new double[][] {{border - along, across}, {border + along, across}}, precision)
                    .toArray();
            Points points = Points.of(rows, precision);
            int[] expected = new Oracle(Points.of(Arrays.copyOf(rows, 6), precision)).assign(start);
            int[] labels = KMeans.withK(2)
                    .start(Points.of(start))
                    .maxIterations(0)
                    .device(forced(Variant.BOXES))
                    .fit(points)
                    .labels();
            assertThat(Arrays.copyOf(labels, expected.length)).isEqualTo(expected);
        }
    }

    @Test
    void takeAsManyCentroidsAsATagHoldsAndRefuseMore() {
        double[][] rows = new double[BoxesAssigner.MAX_K + 1][];
        Arrays.setAll(rows, row -> new double[] {row});
        Points points = Points.of(rows, Precision.FLOAT32);
        IntFunction<int[]> labels = k -> KMeans.withK(k)
                .start(Points.of(Arrays.copyOf(rows, k)))
                .maxIterations(0)
                .device(forced(Variant.BOXES))
                .fit(points)
                .labels();
        assertThat(labels.apply(BoxesAssigner.MAX_K)).endsWith(65_533, 65_534, 65_534);
        assertThatThrownBy(() -> labels.apply(rows.length)).hasMessageContaining("cannot take 65536 centroids");
    }

    @Test
    void giveWayWhenTheyDropLittle() {
        CpuCosts costs = new CpuCosts(4, 1000);
        assertThat(costs.regret(Variant.BOXES, new Stages.Work(900, 0, 0), 1, Variant.INT16_LANES))
                .isPositive();
        assertThat(costs.regret(Variant.BOXES, new Stages.Work(200, 0, 0), 1, Variant.INT16_LANES))
                .isNegative();
    }

    // Each value lies anywhere within so many powers of two.
    private static Points points(int count, int dimensions, Random random, int octaves) {
        double[][] rows = new double[count][];
        Arrays.setAll(
                rows,
                row -> random.doubles(dimensions)
                        .map(value -> Math.scalb(value, -random.nextInt(octaves) / 4))
                        .toArray());
        return Points.of(rows, Precision.FLOAT32);
    }

    private static Clustering check(KMeans kMeans, Points points) {
        Object expected = TestDevices.bits(kMeans.device(Device.jvm()).fit(points));
        List<Clustering> results = List.of(
                kMeans.device(forced(Variant.BOXES)).fit(points),
                kMeans.device(forced(Variant.BOXES_NARROW)).fit(points));
        results.forEach(result -> assertThat((Object) TestDevices.bits(result)).isEqualTo(expected));
        return results.get(0);
    }

    private static Device forced(Variant variant) {
        OpenClDevice device = OpenClAssumptions.device();
        Assumptions.assumeTrue(device.variants().contains(variant));
        return TestDevices.of(variant.toString(), device.forcing(variant));
    }
}
