package io.orta.backend;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardsTest {
    private static final int K = 20;
    private static final Points POINTS = Terrain.BLOBS.points(Precision.FLOAT32, 900, 40, 1);

    @Test
    void aRepeatedOrOrphanedStepGivesTheSameReplyOnTheJvm() {
        check(JvmBackend.plain());
    }

    @Test
    void aRepeatedOrOrphanedStepGivesTheSameReplyOnADevice() {
        check(OpenClAssumptions.device());
    }

    private static void check(Backend backend) {
        double[][] first = IntStream.range(0, K).mapToObj(POINTS::row).toArray(double[][]::new);
        double[][] second = first.clone();
        second[3] = POINTS.row(500);
        try (Shards steady = open(backend);
                Shards orphaned = open(backend)) {
            steady.step(null, first);
            List<Object> reply = reply(steady, first, second);
            assertThat(((Stages.Tally) reply.get(0)).moved()).isBetween(1L, 450L);
            assertThat(reply(steady, first, second)).isEqualTo(reply);
            assertThat(reply(orphaned, first, second)).isEqualTo(reply);
        }
    }

    private static Shards open(Backend backend) {
        return Shards.forFitting(new Site(backend, Workers.all()), POINTS, K, new double[0][]);
    }

    private static List<Object> reply(Shards shards, double[][] previous, double[][] current) {
        return List.of(
                shards.step(previous, current),
                Arrays.toString(shards.labels()),
                IntStream.range(0, K)
                        .mapToObj(cluster -> shards.sum(cluster).sum(0))
                        .toList());
    }
}
