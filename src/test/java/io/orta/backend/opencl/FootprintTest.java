package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.backend.Plan;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Workers;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FootprintTest {
    @ParameterizedTest
    @CsvSource({
        "FLOAT32, 1, 1, 1, false",
        "FLOAT32, 9001, 2, 3, false",
        "FLOAT32, 2100, 131, 300, false",
        "FLOAT64, 3000, 11, 18, true"
    })
    void boundsTheBuffersOfEveryVariantClosely(Precision precision, int n, int d, int k, boolean weighted) {
        Points plain = Terrain.BLOBS.points(precision, n, d, 7);
        Points points = weighted ? plain.withWeights(new Random(8).doubles(n).toArray()) : plain;
        Slice slice = points.slices(n).get(0);
        Plan lasting = plan(points, k);
        for (Variant variant : OpenClAssumptions.device().variants()) {
            OpenClDevice device = OpenClAssumptions.device().forcing(variant);
            for (Plan plan : Arrays.asList(lasting, lasting.once())) {
                DeviceRows rows = device.hold(slice, Workers.all());
                try (Queue queue = rows.queue()) {
                    // Buffers are sized when they are asked for, and no kernel needs to run.
                    DeviceTrials.of(rows, plan, Optional::empty);
                    DeviceLabeller labeller = new DeviceLabeller(rows, plan, Arrays.asList(variant), untested -> {});
                    if (Screen.suits(variant) && !plan.assignsOnce()) {
                        new Screen(rows, (FilterAssigner) labeller.assigner());
                    }
                    Footprint footprint = new Footprint(device, slice);
                    check(footprint.assigned(n, plan, variant), queue, rows, variant);
                    DeviceSums.of(rows, plan);
                    check(footprint.resident(plan, variant), queue, rows, variant);
                }
            }
        }
    }

    @Test
    void fewerCentroidsTakeNoMoreAndLeaveNothingBehind() {
        int k = 257;
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 3000, 16, 7);
        assertThat(FilterAssigner.groupShift(k - 1, 16)).isLessThan(FilterAssigner.groupShift(k, 16));
        double[][] centroids = Arrays.copyOf(points.toArray(), k);
        for (Variant variant : OpenClAssumptions.device().variants()) {
            DeviceRows rows = OpenClAssumptions.device()
                    .forcing(variant)
                    .hold(points.slices(3000).get(0), Workers.all());
            try (Queue queue = rows.queue()) {
                DeviceLabeller labeller =
                        new DeviceLabeller(rows, plan(points, k), Arrays.asList(variant), untested -> {});
                long before = allocated(queue);
                labeller.assign(Arrays.copyOf(centroids, k - 1), true);
                assertThat(allocated(queue)).as("%s", variant).isLessThanOrEqualTo(before);
                labeller.assign(centroids, true);
                assertThat(allocated(queue)).as("%s", variant).isEqualTo(before);
            }
        }
    }

    private static Plan plan(Points points, int k) {
        try (Shards shards =
                Shards.forFitting(new Site(JvmBackend.plain(), Workers.all()), points, k, new double[0][])) {
            return shards.plan();
        }
    }

    private static long allocated(Queue queue) {
        return queue.buffers().stream().mapToLong(DeviceBuffer::bytes).sum();
    }

    private static void check(long bound, Queue queue, DeviceRows rows, Variant variant) {
        long taken = allocated(queue) - (rows.shape().cpu() ? rows.values().bytes() : 0);
        assertThat(bound).as("%s", variant).isBetween(taken, taken * 5 / 4 + (64 << 10));
    }
}
