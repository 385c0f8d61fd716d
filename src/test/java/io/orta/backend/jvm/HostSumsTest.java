package io.orta.backend.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Stages.Tally;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.ClusterSum;
import io.orta.exact.SumLayout;
import io.orta.testing.Terrain;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostSumsTest {
    private static final int ROWS = 20_000;

    /** Threads share out the rows of few clusters while many move, and else the clusters. */
    @ParameterizedTest
    @CsvSource({
        "BLOBS, FLOAT32, 3, false",
        "BLOBS, FLOAT32, 5000, false",
        "BLOBS, FLOAT64, 3, true",
        "BLOBS, FLOAT64, 5000, true",
        "HUGE, FLOAT64, 3, true",
        "HUGE, FLOAT64, 500, false"
    })
    void followTheLabelsHoweverTheWorkIsShared(Terrain terrain, Precision type, int k, boolean weighted) {
        Random random = new Random(k);
        Points plain = terrain.points(type, ROWS, 5, 1);
        Points points = weighted ? plain.withWeights(random.doubles(ROWS).toArray()) : plain;
        SumLayout layout = layoutOf(points, k);
        for (JvmBackend backend : JvmBackend.everyProvider()) {
            HostSums host = new HostSums(points.slices(ROWS).get(0), layout, new Workers(3), backend);
            long[][] found = new long[k][layout.length()];
            int[] before = random.ints(ROWS, 0, k).toArray();
            assertThat(host.update(before, found).moved()).isEqualTo(ROWS);
            for (int step : new int[] {1, 7, 9000}) {
                int[] labels = before.clone();
                BitSet changed = new BitSet();
                for (int row = 0; row < ROWS; row += step) {
                    labels[row] = (before[row] + 1 + random.nextInt(k - 1)) % k;
                    changed.set(before[row]);
                    changed.set(labels[row]);
                }
                assertThat(host.update(labels, found)).isEqualTo(new Tally((ROWS - 1) / step + 1, changed));
                long[][] expected = summedAfresh(points, labels, k, layout);
                assertThat(IntStream.range(0, k))
                        .allMatch(cluster -> new ClusterSum(layout, found[cluster])
                                .hasSameSums(new ClusterSum(layout, expected[cluster])));
                before = labels;
            }
        }
    }

    private static long[][] summedAfresh(Points points, int[] labels, int k, SumLayout layout) {
        long[][] sums = new long[k][layout.length()];
        for (int row = 0; row < ROWS; row++) {
            layout.move(sums[labels[row]], points.row(row), points.weight(row), true);
        }
        return sums;
    }

    private static SumLayout layoutOf(Points points, int k) {
        try (Shards shards =
                Shards.forFitting(new Site(JvmBackend.plain(), Workers.all()), points, k, new double[0][])) {
            return shards.plan().layout();
        }
    }
}
