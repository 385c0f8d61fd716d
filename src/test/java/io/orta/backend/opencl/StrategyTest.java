package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orta.Clustering;
import io.orta.Device;
import io.orta.Init;
import io.orta.KMeans;
import io.orta.Metric;
import io.orta.Statistics;
import io.orta.TestDevices;
import io.orta.backend.DeviceException;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Sizes;
import io.orta.backend.Stages;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** What the stages save, and how kernels give way to one another. It is all counted, and nothing is timed. */
class StrategyTest {
    private static final Points BLOBS = Terrain.BLOBS.points(Precision.FLOAT32, 6000, 32, 1);
    private static final KMeans KMEANS = KMeans.withK(128).init(Init.RANDOM).maxIterations(20);

    private static DeviceTraits cpu(String platform, int vectorFloats) {
        return new DeviceTraits(
                "cpu", platform, "1", true, true, 4, vectorFloats, 1L << 32, 1L << 30, 0, false, true, true);
    }

    @Test
    void eachStagePassesOnLittle() {
        OpenClDevice device = OpenClAssumptions.device();
        device.variants().stream()
                .filter(variant -> variant.family() == Variant.Family.FILTER)
                .forEach(variant -> {
                    Clustering result = KMEANS.device(TestDevices.of("filter", device.forcing(variant)))
                            .fit(BLOBS);
                    long rows = BLOBS.rows() * (result.iterations() + 1);
                    Statistics counted = result.statistics();
                    assertThat(counted.distances()).as("%s", variant).isBetween(BLOBS.rows() * 128, rows * 128 * 2 / 5);
                    assertThat(counted.rechecks()).as("%s", variant).isLessThan(2 * rows);
                    assertThat(counted.hostDecisions()).as("%s", variant).isLessThan(rows / 1000);
                });
    }

    @Test
    void rowsOf256LevelsLoseNothingToBytesHoweverTheyAreScaled() {
        OpenClDevice device = OpenClAssumptions.device();
        Assumptions.assumeTrue(device.traits().cpu());
        KMeans labelling =
                KMEANS.maxIterations(0).device(TestDevices.of("bytes", device.forcing(Variant.INT8_FILTER_PORTABLE)));
        LongUnaryOperator rechecks = levels -> {
            Random random = new Random(1);
            double[][] rows = new double[3000][];
            Arrays.setAll(
                    rows,
                    row -> random.longs(40, 0, levels)
                            .mapToDouble(level -> level / (levels - 1.0) - 0.3)
                            .toArray());
            Points points = Points.of(rows, Precision.FLOAT32);
            Clustering result = labelling.fit(points);
            assertThat(result.labels())
                    .isEqualTo(labelling.device(Device.jvm()).fit(points).labels());
            return result.statistics().rechecks();
        };
        assertThat(rechecks.applyAsLong(256)).isLessThan(rechecks.applyAsLong(257) * 2 / 3);
    }

    @Test
    void aGpuFilterRechecksLittleAndHalvesLessThanBytes() {
        Statistics bytes = onGpuFilter(Variant.GPU_DOT_PORTABLE, BLOBS);
        Statistics halves = onGpuFilter(Variant.GPU_HALF_PORTABLE, BLOBS);
        assertThat(List.of(bytes.distances(), halves.distances())).containsOnly(3 * BLOBS.rows() * 300);
        assertThat(halves.rechecks()).isBetween(1L, bytes.rechecks() / 5);
        assertThat(bytes.rechecks()).isLessThan(3 * 4 * BLOBS.rows());
    }

    @Test
    void aGpuFilterMeasuresCrowdedGroupsDirectlyAndThenGivesWay() {
        Points clumps = twoClumps(4000);
        for (Variant variant : List.of(Variant.GPU_DOT_PORTABLE, Variant.GPU_HALF_PORTABLE)) {
            assertThat(onGpuFilter(variant, clumps).distances()).isGreaterThan(5 * clumps.rows() * 300);
        }
        List<Variant> variants = List.of(Variant.GPU_DOT_PORTABLE, Variant.GPU_HALF_PORTABLE, Variant.GPU_TILED);
        assertThat(finalVariant(variants, twoClumps(4), variant -> {}).variant())
                .isEqualTo(Variant.GPU_HALF_PORTABLE);
        assertThat(finalVariant(variants, clumps, variant -> {}).variant()).isEqualTo(Variant.GPU_TILED);
    }

    @Test
    void aGpuTakesTensorCoresWhereTheyPay() {
        DeviceTraits gpu =
                new DeviceTraits("gpu", "NVIDIA", "1", false, false, 132, 1, 1L << 36, 1L << 34, 90, false, true, true);
        assertThat(Variants.ranked(gpu, 2, 10, false).get(0)).isEqualTo(Variant.GPU_TILED);
        for (int dimensions : new int[] {33, 128, 512, 4096}) {
            for (int k : new int[] {256, 4096, 1 << 20}) {
                assertThat(Variants.ranked(gpu, dimensions, k, false).get(0)).isEqualTo(Variant.GPU_HALF);
            }
        }
    }

    @Test
    void aSweepLeavesFewRowsToFloats() {
        OpenClDevice device = OpenClAssumptions.device();
        Assumptions.assumeTrue(device.traits().cpu());
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 6000, 5, 1);
        Statistics counted = KMEANS.device(TestDevices.of("sweep", device.forcing(Variant.INT16_LANES_NARROW)))
                .fit(points)
                .statistics();
        assertThat(counted.rechecks()).isBetween(1L, counted.distances() / 10);
    }

    @Test
    void aSweepThatDecidesNothingIsSeldomTried() {
        Points clumps = twoClumps(40_000);
        KMeans few = KMEANS.maxIterations(8);
        Clustering result = few.device(forcedOnCpu(Variant.INT16_LANES_NARROW)).fit(clumps);
        assertThat(TestDevices.bits(result))
                .isEqualTo(TestDevices.bits(few.device(Device.jvm()).fit(clumps)));
        // The first, third and eighth of nine assignments.
        assertThat(result.iterations()).isEqualTo(8);
        assertThat(result.statistics().rechecks()).isBetween(2 * clumps.rows() * 128, 3 * clumps.rows() * 128);
    }

    @Test
    void centroidsThatHeavyTailsDrawFarOutAreSkipped() {
        Random random = new Random(3);
        double[][] rows = new double[8000][];
        Arrays.setAll(
                rows,
                row -> random.doubles(20)
                        .map(value -> Math.tan(Math.PI * value))
                        .toArray());
        Points points = Points.of(rows, Precision.FLOAT32);
        Object expected = TestDevices.bits(KMEANS.device(Device.jvm()).fit(points));
        for (Variant variant :
                List.of(Variant.INT16_LANES_NARROW, Variant.INT8_FILTER_PORTABLE, Variant.FLOAT_FILTER)) {
            Clustering result = KMEANS.device(forcedOnCpu(variant)).fit(points);
            assertThat((Object) TestDevices.bits(result)).isEqualTo(expected);
            long all = points.rows() * 128 * (result.iterations() + 1);
            assertThat(result.statistics().distances()).as("%s", variant).isLessThan(all * 3 / 4);
        }
    }

    @Test
    void groupsOfManyTilesGiveTheSameBits() {
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 9000, 3, 2);
        KMeans many = KMeans.withK(3500).init(Init.RANDOM).maxIterations(4);
        assertThat(1 << FilterAssigner.groupShift(3500, 3)).isEqualTo(32 * CentroidTiles.SLOTS);
        Object expected = TestDevices.bits(many.device(Device.jvm()).fit(points));
        OpenClDevice device = OpenClAssumptions.device();
        device.variants().stream()
                .filter(variant -> variant.shape().cpu())
                .forEach(variant -> assertThat(
                                (Object) TestDevices.bits(many.device(TestDevices.of("many", device.forcing(variant)))
                                        .fit(points)))
                        .as("%s", variant)
                        .isEqualTo(expected));
    }

    @Test
    void aFilterGivesWayToASweepOnlyWhileItsBoundsPruneNothing() {
        CpuCosts costs = new CpuCosts(45, 200);
        assertThat(costs.regret(Variant.INT8_FILTER, new Stages.Work(208, 1, 0), 1, Variant.INT16_LANES))
                .isPositive();
        assertThat(costs.regret(Variant.INT8_FILTER, new Stages.Work(150, 1, 0), 1, Variant.INT16_LANES))
                .isNegative();
    }

    @Test
    void tiesAreNoReasonForFinerSketches() {
        CpuCosts costs = new CpuCosts(200, 50);
        assertThat(costs.regret(Variant.INT8_FILTER, new Stages.Work(6400, 900, 1), 100, Variant.INT16_FILTER))
                .isPositive();
        assertThat(costs.regret(Variant.INT8_FILTER, new Stages.Work(6400, 900, 40), 100, Variant.INT16_FILTER))
                .isNegative();
    }

    @Test
    void theJvmPrunesNothing() {
        Clustering result = KMEANS.device(Device.jvm()).fit(BLOBS);
        assertThat(result.statistics().distances()).isEqualTo(BLOBS.rows() * 128 * (result.iterations() + 1));
    }

    @Test
    void boundsTakeCappedMemory() {
        for (int k : new int[] {1, 17, 1000, 65_536, 1 << 24}) {
            assertThat(Sizes.divideUp(k, 1 << FilterAssigner.groupShift(k, 128)) * Float.BYTES)
                    .isLessThanOrEqualTo(48 + 128);
        }
    }

    @Test
    void tilesFollowWhatTheDeviceReports() {
        assertThat(Variants.ranked(cpu("any", 8), 2, 100, false).get(0)).isEqualTo(Variant.BOXES_NARROW);
        assertThat(Variants.ranked(cpu("any", 8), 9, 20, false).get(0)).isEqualTo(Variant.LANES_NARROW);
        assertThat(Variants.ranked(cpu("any", 4), 300, 1000, false).get(0)).isEqualTo(Variant.FLOAT_FILTER_NARROW);
        assertThat(Variants.ranked(cpu("any", 16), 300, 1000, false))
                .containsExactly(Variant.FLOAT_FILTER, Variant.DIRECT_FILTER, Variant.LANES);
    }

    @Test
    void int8GivesWayWhenBytesCannotTellCentroidsApart() {
        assertThat(finalVariant(twoClumps(40), variant -> {}).variant()).isEqualTo(Variant.FLOAT_FILTER);
        assertThat(finalVariant(BLOBS, variant -> {}).variant()).isEqualTo(Variant.INT8_FILTER_PORTABLE);
    }

    @Test
    void whereProductsFailAFilterGivesWayToDirectDistancesAndNotToFloats() {
        List<Variant> variants = List.of(Variant.INT16_FILTER_NARROW, Variant.FLOAT_FILTER, Variant.LANES);
        assertThat(finalVariant(variants, twoClumps(40_000), variant -> {}).variant())
                .isEqualTo(Variant.LANES);
        assertThat(finalVariant(variants, BLOBS, variant -> {}).variant()).isEqualTo(Variant.INT16_FILTER_NARROW);
    }

    @Test
    void whereProductsFailAFilterOrASweepGivesWayToDirectDistancesWithBounds() {
        for (Variant first :
                List.of(Variant.INT16_FILTER_NARROW, Variant.FLOAT_FILTER_NARROW, Variant.INT16_LANES_NARROW)) {
            List<Variant> variants = List.of(first, Variant.DIRECT_FILTER_NARROW);
            assertThat(finalVariant(variants, twoClumps(40_000), variant -> {}).variant())
                    .isEqualTo(Variant.DIRECT_FILTER_NARROW);
            assertThat(finalVariant(variants, BLOBS, variant -> {}).variant()).isEqualTo(first);
        }
    }

    @Test
    void directDistancesWithBoundsRecheckNextToNothingInFarClumps() {
        Points clumps = twoClumps(4000);
        for (Metric metric : List.of(Metric.EUCLIDEAN, Metric.MANHATTAN)) {
            KMeans few = KMEANS.metric(metric).maxIterations(8);
            Clustering result = few.device(forcedOnCpu(Variant.DIRECT_FILTER)).fit(clumps);
            assertThat(TestDevices.bits(result))
                    .isEqualTo(TestDevices.bits(few.device(Device.jvm()).fit(clumps)));
            long rows = clumps.rows() * (result.iterations() + 1);
            assertThat(result.statistics().rechecks()).isLessThan(rows / 50);
            assertThat(result.statistics().distances()).isLessThan(rows * 128 * 2 / 3);
        }
    }

    @Test
    void bytesTellShortCentroidsApartInNoise() {
        Random random = new Random(2);
        double[][] rows = new double[2000][];
        Arrays.setAll(rows, row -> random.doubles(400).toArray());
        Points noise = Points.of(rows, Precision.FLOAT32);
        KMeans few = KMeans.withK(8).init(Init.RANDOM).maxIterations(3);
        Clustering result = few.start(
                        Points.of(few.device(Device.jvm()).fit(noise).centroids()))
                .maxIterations(0)
                .device(forcedOnCpu(Variant.INT8_FILTER_PORTABLE))
                .fit(noise);
        // By the triangle inequality alone, there would be nearly three for each row.
        assertThat(result.statistics().rechecks()).isLessThan(2 * noise.rows());
    }

    @Test
    void aKernelThatFailsItsTestGivesWayAndSaysSo() {
        DeviceLabeller labeller = finalVariant(BLOBS, variant -> {
            if (variant.sketchBits() == Byte.SIZE) {
                throw new DeviceException("It is broken.");
            }
        });
        assertThat(labeller.variant()).isEqualTo(Variant.FLOAT_FILTER);
        assertThat(labeller.warnings()).singleElement().asString().contains("int8-filter-portable", "It is broken.");
        assertThatThrownBy(() -> finalVariant(BLOBS, variant -> {
                    throw new DeviceException("All are broken.");
                }))
                .hasMessage("All are broken.");
    }

    private static Device forcedOnCpu(Variant variant) {
        Assumptions.assumeTrue(OpenClAssumptions.device().traits().cpu());
        return TestDevices.of("forced", OpenClAssumptions.device().forcing(variant));
    }

    private static Points twoClumps(double offset) {
        Random random = new Random(1);
        double[][] rows = new double[2000][];
        Arrays.setAll(
                rows,
                row -> random.doubles(32)
                        .map(value -> value + (row % 2 == 0 ? offset : -offset))
                        .toArray());
        return Points.of(rows, Precision.FLOAT32);
    }

    private static Statistics onGpuFilter(Variant variant, Points points) {
        KMeans few = KMeans.withK(300).init(Init.RANDOM).maxIterations(2);
        Clustering result = few.device(
                        TestDevices.of("gpu", OpenClAssumptions.device().forcing(variant)))
                .fit(points);
        assertThat(TestDevices.bits(result))
                .isEqualTo(TestDevices.bits(few.device(Device.jvm()).fit(points)));
        return result.statistics();
    }

    private static DeviceLabeller finalVariant(Points points, Consumer<Variant> test) {
        return finalVariant(List.of(Variant.INT8_FILTER_PORTABLE, Variant.FLOAT_FILTER), points, test);
    }

    private static DeviceLabeller finalVariant(List<Variant> variants, Points points, Consumer<Variant> test) {
        Assumptions.assumeTrue(OpenClAssumptions.device().variants().containsAll(variants));
        OpenClDevice device = OpenClAssumptions.device().forcing(variants.get(0));
        double[][] centroids = IntStream.range(0, 200).mapToObj(points::row).toArray(double[][]::new);
        DeviceRows rows = device.hold(points.slices(Integer.MAX_VALUE).get(0), Workers.all());
        try (Shards shards = Shards.forFitting(new Site(device, Workers.all()), points, 200, centroids)) {
            DeviceLabeller labeller = new DeviceLabeller(rows, shards.plan(), variants, test);
            // Each variant has one assignment in which to give way.
            for (int turn = 0; turn < variants.size(); turn++) {
                labeller.assign(centroids, turn == 0);
            }
            int[] labels = new int[rows.count()];
            rows.readLabels(labels, 0);
            assertThat(labels).isEqualTo(shards.predict(centroids));
            return labeller;
        } finally {
            rows.queue().close();
        }
    }
}
