package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.orta.Device;
import io.orta.Init;
import io.orta.KMeans;
import io.orta.backend.Plan;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Workers;
import io.orta.backend.jvm.HostSums;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.BitSpan;
import io.orta.exact.ClusterSum;
import io.orta.exact.SumLayout;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.Random;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CpuSumsTest {
    @ParameterizedTest
    @CsvSource({
        "BLOBS, FLOAT32, 20000, 3, 5, false",
        "BLOBS, FLOAT32, 700, 41, 1, false",
        "MIXED_MAGNITUDES, FLOAT32, 2000, 41, 3, false",
        "SUBNORMAL, FLOAT32, 700, 41, 30, false",
        "HUGE, FLOAT32, 700, 9, 30, true",
        "BLOBS, FLOAT64, 700, 41, 7, true",
        "HUGE, FLOAT64, 700, 41, 7, false"
    })
    void equalTheHostsAndComeBackLimbForLimb(Terrain terrain, Precision type, int n, int d, int k, boolean weighted) {
        Random random = new Random(n + d);
        Points plain = terrain.points(type, n, d, 1);
        Points points = weighted ? plain.withWeights(random.doubles(n).toArray()) : plain;
        Plan plan = planFor(points, k);
        SumLayout layout = plan.layout();
        DeviceRows rows = OpenClAssumptions.device().hold(points.slices(n).get(0), Workers.all());
        try (Queue queue = rows.queue()) {
            assertThat(DeviceSums.canHold(plan, rows.shape(), rows.traits())).isTrue();
            DeviceSums sums = DeviceSums.of(rows, plan);
            HostSums host = new HostSums(rows.slice(), layout, Workers.all(), JvmBackend.plain());
            long[][] found = new long[k][layout.length()];
            long[][] expected = new long[k][layout.length()];
            int[] home = random.ints(n, 0, k).toArray();
            long[] atHome = {};
            for (int[] labels : new int[][] {home, random.ints(n, 0, k).toArray(), new int[n], home}) {
                queue.write(rows.labels()).asIntBuffer().put(labels);
                assertThat(sums.update(found)).isEqualTo(host.update(labels, expected));
                for (int cluster = 0; cluster < k; cluster++) {
                    assertThat(new ClusterSum(layout, found[cluster])
                                    .hasSameSums(new ClusterSum(layout, expected[cluster])))
                            .isTrue();
                }
                atHome = atHome.length == 0 ? found[0].clone() : atHome;
            }
            // Limbs that drifted as rows came and went would overflow in the end.
            for (int index = SumLayout.WEIGHT; index < layout.sumsStart() + d; index++) {
                assertThat(found[0][index]).isEqualTo(atHome[index]);
            }
            assertThat(sums.sumOfSquares()).isEqualTo(host.sumOfSquares());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 60})
    void thatAreLaunchedAheadWaitForDoubtsToBeSettled(int k) {
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 3000, 9, 1);
        Plan plan = planFor(points, k);
        DeviceRows rows = OpenClAssumptions.device().hold(points.slices(3000).get(0), Workers.all());
        try (Queue queue = rows.queue()) {
            assumeThat(rows.shape().cpu()).isTrue();
            DeviceSums sums = DeviceSums.of(rows, plan);
            long[][] found = new long[k][plan.layout().length()];
            queue.write(rows.labels()).asIntBuffer().put(new int[3000]);
            sums.update(found);
            queue.write(rows.labels()).asIntBuffer().put(5, 1).put(2999, 1);
            for (int doubts : new int[] {1, 0}) {
                assertThat(sums.launchAhead(queue.allocate(Integer.BYTES, doubts)))
                        .isTrue();
                assertThat(sums.collect(found).moved()).isEqualTo(doubts == 0 ? 2 : 0);
            }
            assertThat(sums.update(found).moved()).isZero();
        }
    }

    @Test
    void anIterationOnFewRowsWaitsOnce() {
        assumeThat(OpenClAssumptions.device().traits().cpu()).isTrue();
        Points points = Terrain.BLOBS.points(Precision.FLOAT32, 3000, 9, 1);
        KMeans kMeans = KMeans.withK(40).init(Init.RANDOM).device(Device.openCl());
        IntToLongFunction waits = iterations -> {
            try (Calls calls = Calls.heard()) {
                assertThat(kMeans.maxIterations(iterations).fit(points).iterations())
                        .isEqualTo(iterations);
                return calls.names().stream().filter("clFinish"::equals).count();
            }
        };
        waits.applyAsLong(2);
        assertThat(waits.applyAsLong(8) - waits.applyAsLong(2)).isEqualTo(6);
    }

    @Test
    void areLeftToTheHostWhereDoublesCouldLoseABit() {
        assertThat(CpuSums.canPeel(withUnit(-149), cpu(true, true))).isTrue();
        assertThat(CpuSums.canPeel(withUnit(-126), cpu(true, false))).isTrue();
        assertThat(CpuSums.canPeel(withUnit(-127), cpu(true, false))).isFalse();
        assertThat(CpuSums.canPeel(withUnit(-1074), cpu(true, true))).isFalse();
        assertThat(CpuSums.canPeel(withUnit(1023), cpu(true, true))).isFalse();
        assertThat(CpuSums.canPeel(withUnit(0), cpu(false, true))).isFalse();
    }

    private static Plan planFor(Points points, int k) {
        try (Shards shards =
                Shards.forFitting(new Site(JvmBackend.plain(), Workers.all()), points, k, new double[0][])) {
            return shards.plan();
        }
    }

    private static SumLayout withUnit(int unit) {
        BitSpan span = new BitSpan(unit, unit + 1);
        return new SumLayout(new BitSpan[] {span}, false, span);
    }

    private static DeviceTraits cpu(boolean doubles, boolean subnormals) {
        return new DeviceTraits("cpu", "any", "1", true, true, 4, 8, 1L << 32, 1L << 30, 0, false, doubles, subnormals);
    }
}
