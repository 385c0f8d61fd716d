package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Workers;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Distances;
import io.orta.testing.OpenClAssumptions;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Centroids far out change their order by tiny moves. No bound of an old group may be taken for the new one's. */
class RegroupingTest {
    private static final Variant COARSE = Variant.INT8_FILTER_PORTABLE;
    private static final Variant FINE = Variant.FLOAT_FILTER;
    private static final int DIMENSIONS = 32;

    // The last tile holds one centroid, so the bound of its own rows there is infinite.
    private static final int K = 8 * CentroidTiles.SLOTS + 1;
    private static final int INNER = 3 * CentroidTiles.SLOTS;

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void boundsHoldAfterwardsEvenIfAnotherFilterTakesOverAtOnce(boolean handsOver) {
        OpenClDevice device = OpenClAssumptions.device();
        Assumptions.assumeTrue(device.traits().cpu());
        double[][] start = new double[K][];
        Arrays.setAll(start, cluster -> cluster < INNER ? inClump(cluster) : farOut());
        double[][] values =
                new double[13 * DeviceRows.BLOCK_ROWS * device.traits().computeUnits()][];
        Arrays.setAll(values, row -> row % 29 == 1 ? start[INNER + row / 29 % (K - INNER)] : inClump(row));
        Points points = Points.of(values, Precision.FLOAT32);
        DeviceRows rows =
                device.forcing(COARSE).hold(points.slices(Integer.MAX_VALUE).get(0), Workers.all());
        try (Queue queue = rows.queue();
                Shards reference = Shards.forFitting(new Site(JvmBackend.plain(), Workers.all()), points, K, start)) {
            boolean[] hasRoom = {false};
            DeviceLabeller labeller =
                    new DeviceLabeller(rows, reference.plan(), List.of(COARSE, FINE), any -> {}, any -> hasRoom[0]);
            labeller.assign(nudged(start), true);
            int[] before = slots(queue, labeller);
            hasRoom[0] = handsOver;
            double[][] next = nudged(start);
            labeller.assign(next, false);
            assertThat(labeller.variant()).isEqualTo(handsOver ? FINE : COARSE);
            assertThat(slots(queue, labeller)).isNotEqualTo(before);
            int[] labels = new int[rows.count()];
            rows.readLabels(labels, 0);
            assertThat(labels).isEqualTo(reference.predict(next));
            checkLowerBounds(queue, labeller, points, next, labels);
        }
    }

    private static void checkLowerBounds(
            Queue queue, DeviceLabeller labeller, Points points, double[][] centroids, int[] labels) {
        int[] slots = slots(queue, labeller);
        FloatBuffer lower =
                queue.read(((FilterAssigner) labeller.assigner()).lower).asFloatBuffer();
        int size = DeviceRows.BLOCK_ROWS;
        int groups = lower.capacity() / labels.length;
        for (int row = 0; row < labels.length; row++) {
            double[] point = points.row(row);
            for (int cluster = 0; cluster < K; cluster++) {
                float bound =
                        lower.get((row / size * groups + slots[cluster] / CentroidTiles.SLOTS) * size + row % size);
                assertThat(cluster == labels[row] || bound <= Distances.euclidean(point, centroids[cluster]))
                        .isTrue();
            }
        }
    }

    private static int[] slots(Queue queue, DeviceLabeller labeller) {
        int[] slots = new int[K];
        queue.read(((FilterAssigner) labeller.assigner()).tiles.slotOfCluster)
                .asIntBuffer()
                .get(slots);
        return slots;
    }

    /** Within a clump, bytes tell nothing apart. */
    private double[] inClump(int number) {
        double[] row = random.doubles(DIMENSIONS).toArray();
        row[0] += number % 2 == 0 ? 60 : -60;
        return row;
    }

    private double[] farOut() {
        double[] row = random.doubles(DIMENSIONS, -1, 1).toArray();
        row[0] = 0;
        double norm = Distances.euclidean(row, new double[DIMENSIONS]);
        return Arrays.stream(row).map(value -> 0.5 + 1000 * value / norm).toArray();
    }

    private double[][] nudged(double[][] centroids) {
        return IntStream.range(0, K)
                .mapToObj(cluster -> Arrays.stream(centroids[cluster])
                        .map(value -> (float) (value + (cluster < INNER ? 0.1 : 1) * random.nextGaussian()))
                        .toArray())
                .toArray(double[][]::new);
    }
}
