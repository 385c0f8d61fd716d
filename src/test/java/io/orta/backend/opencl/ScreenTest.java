package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.Clustering;
import io.orta.Device;
import io.orta.Init;
import io.orta.KMeans;
import io.orta.TestDevices;
import io.orta.backend.Plan;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Stages;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeding that skips rows by their sketches. */
class ScreenTest {
    private static final Variant BYTES = Variant.INT8_FILTER_PORTABLE;

    @ParameterizedTest
    @EnumSource
    void changesNoCentre(Terrain terrain) {
        Precision precision = Precision.values()[terrain.ordinal() % 2];
        Points plain = terrain.points(precision, 3901, 135, 1);
        Points points = terrain.ordinal() % 3 == 0
                ? plain.withWeights(new Random(2).doubles(3901).toArray())
                : plain;
        KMeans seeding =
                KMeans.withK(40).init(Init.KMEANS_PLUS_PLUS).maxIterations(0).restarts(2);
        Object expected = TestDevices.bits(seeding.device(Device.jvm()).fit(points));
        for (Variant variant : List.of(BYTES, Variant.INT16_FILTER_NARROW)) {
            Device device = TestDevices.of(variant.toString(), cpu().forcing(variant));
            assertThat((Object) TestDevices.bits(seeding.device(device).fit(points)))
                    .isEqualTo(expected);
        }
    }

    /** Bytes cannot tell these rows apart, so the second restart meets a finer filter. */
    @Test
    void followsAChangeOfFilter() {
        Assumptions.assumeTrue(cpu().variants().contains(Variant.INT8_FILTER));
        Random random = new Random(4);
        double[][] rows = new double[2100][];
        Arrays.setAll(
                rows,
                row -> random.doubles(256).map(value -> value + row % 2 * 6).toArray());
        Points points = Points.of(rows, Precision.FLOAT32);
        KMeans kMeans =
                KMeans.withK(300).init(Init.KMEANS_PLUS_PLUS).maxIterations(3).restarts(2);
        assertThat(Variants.ranked(cpu().traits(), 256, 300, false).get(0)).isEqualTo(Variant.INT8_FILTER);

        Clustering result = kMeans.device(TestDevices.of("cpu", cpu())).fit(points);

        assertThat(result.variant()).isEqualTo(Variant.INT16_FILTER.toString());
        assertThat((Object) TestDevices.bits(result))
                .isEqualTo(TestDevices.bits(kMeans.device(Device.jvm()).fit(points)));
    }

    @Test
    void oneThatFailsItsTestIsDoneWithout() {
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 3901, 135, 1);
        KMeans seeding = KMeans.withK(40).init(Init.KMEANS_PLUS_PLUS).maxIterations(0);
        cpu().release();
        try (Calls calls = new Calls(
                (number, name) -> name.equals("launch of measure_near") ? CL.CL_INVALID_KERNEL : CL.CL_SUCCESS)) {
            Clustering result =
                    seeding.device(TestDevices.of("cpu", cpu().forcing(BYTES))).fit(points);

            assertThat(calls.names()).containsOnlyOnce("launch of measure_near");
            assertThat(result.warnings()).singleElement().asString().startsWith("Seeding measured every row.");
            assertThat(result.centroids())
                    .isEqualTo(seeding.device(Device.jvm()).fit(points).centroids());
        }
    }

    @Test
    void leavesFewRowsOnceThereAreManyCentres() {
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 5000, 40, 3);
        List<Trials.Round> rounds = IntStream.range(0, 200)
                .mapToObj(round -> round(round == 0, floats(points, round), floats(points, round + 1000)))
                .toList();
        assertThat(measuredInLast(points, rounds)).isBetween(2, 250);
    }

    /** Sketches hold these centres exactly. The second is the farther, and seems the nearer as its ones are dropped. */
    @Test
    void allowsForTheRoundingOfALongSum() {
        float[] first = new float[8192];
        Arrays.fill(first, 1, 2101, 127);
        float[] second = first.clone();
        first[0] = 55;
        Arrays.fill(second, 2101, second.length, 1);
        assertThat(Trials.distance(second, new float[8192], true))
                .isLessThan(Trials.distance(first, new float[8192], true));
        List<Trials.Round> rounds = List.of(round(true, first, first), round(false, second, second));
        assertThat(measuredInLast(Points.of(new float[3][8192]), rounds)).isEqualTo(3);
    }

    private static int measuredInLast(Points points, List<Trials.Round> rounds) {
        Slice slice = points.slices(Integer.MAX_VALUE).get(0);
        double[][] given = {new double[points.dimensions()]};
        given[0][0] = 127;
        Plan plan;
        try (Shards shards = Shards.forFitting(new Site(JvmBackend.plain(), Workers.all()), points, 1, given)) {
            plan = shards.plan();
        }
        DeviceRows rows = cpu().hold(slice, Workers.all());
        try (Queue queue = rows.queue();
                Stages reference = JvmBackend.plain().open(slice, Workers.all())) {
            reference.prepare(plan);
            CpuTrials trials = new CpuTrials(rows, plan, Optional::empty);
            Screen screen = new Screen(rows, new FilterAssigner(rows, plan, BYTES, plan.k()));
            trials.measure(rounds.get(0));
            reference.trials().measure(rounds.get(0));
            int measured = 0;
            for (Trials.Round round : rounds.subList(1, rounds.size())) {
                measured = trials.measureNear(round, screen);
                long[] expected = reference.trials().measure(round);
                assertThat(trials.readMasses(expected.length / Trials.COUNT)).isEqualTo(expected);
            }
            return measured;
        }
    }

    private static Trials.Round round(boolean first, float[] newest, float[] candidate) {
        float[][] candidates = new float[Trials.COUNT][];
        Arrays.fill(candidates, candidate);
        return new Trials.Round(first, newest, candidates, 0x1p20f);
    }

    private static float[] floats(Points points, int row) {
        float[] values = new float[points.dimensions()];
        points.slices(Integer.MAX_VALUE).get(0).values().read(row, values);
        return values;
    }

    private static OpenClDevice cpu() {
        Assumptions.assumeTrue(OpenClAssumptions.device().traits().cpu());
        return OpenClAssumptions.device();
    }
}
