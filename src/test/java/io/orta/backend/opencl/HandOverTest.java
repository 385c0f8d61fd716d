package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.backend.Plan;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Stages.Work;
import io.orta.backend.Workers;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.OpenClAssumptions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A filter that gives way to a finer one. The rows lie in far clumps, within which bytes tell nothing apart. */
class HandOverTest {
    private static final Variant COARSE = Variant.INT8_FILTER_PORTABLE;
    private static final Variant FINE = Variant.FLOAT_FILTER;
    private static final int DIMENSIONS = 32;
    private static final int CLUMPS = 8;
    private static final int K = 128;

    private Points points;
    private DeviceRows rows;
    private Shards reference;

    @BeforeEach
    void holdEnoughRowsForAPilot() {
        OpenClDevice device = OpenClAssumptions.device();
        Assumptions.assumeTrue(device.traits().cpu());
        Random random = new Random(1);
        double[][] values =
                new double[13 * DeviceRows.BLOCK_ROWS * device.traits().computeUnits() + 7][];
        Arrays.setAll(values, row -> random.doubles(DIMENSIONS).toArray());
        IntStream.range(0, values.length).forEach(row -> values[row][row % CLUMPS] += 60);
        points = Points.of(values, Precision.FLOAT32);
        rows = device.forcing(COARSE).hold(points.slices(Integer.MAX_VALUE).get(0), Workers.all());
        reference = Shards.forFitting(new Site(JvmBackend.plain(), Workers.all()), points, K, spreadOut());
    }

    @AfterEach
    void release() {
        if (rows != null) {
            rows.queue().close();
            reference.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPilotSparesTheFirstAssignment(boolean once) {
        DeviceLabeller labeller = labeller(once ? reference.plan().once() : reference.plan(), any -> true);
        assertThat(assign(labeller, inClumps(), true).rechecks()).isLessThan(points.rows());
        assertThat(labeller.variant()).isEqualTo(FINE);
    }

    @Test
    void aPilotOfTheSecondAssignmentKeepsTheBounds() {
        DeviceLabeller labeller = labeller(reference.plan(), any -> true);
        assign(labeller, spreadOut(), true);
        assertThat(labeller.variant()).isEqualTo(COARSE);
        assertThat(assign(labeller, inClumps(), false).rechecks()).isLessThan(points.rows());
        assertThat(labeller.variant()).isEqualTo(FINE);
        assign(labeller, spreadOut(), false);
    }

    @Test
    void aLaterChangeKeepsTheBoundsAndWaitsForMemory() {
        boolean[] hasRoom = {false};
        DeviceLabeller labeller = labeller(reference.plan(), any -> hasRoom[0]);
        for (int turn = 0; turn < 3; turn++) {
            hasRoom[0] = turn == 2;
            assign(labeller, inClumps(), turn == 0);
            assertThat(labeller.variant()).isEqualTo(COARSE);
        }
        assertThat(assign(labeller, inClumps(), false).distances()).isLessThan(points.rows() * K / 2);
        assertThat(labeller.variant()).isEqualTo(FINE);
        assign(labeller, spreadOut(), false);
    }

    private DeviceLabeller labeller(Plan plan, Predicate<Variant> makeRoom) {
        return new DeviceLabeller(rows, plan, List.of(COARSE, FINE), untested -> {}, makeRoom);
    }

    private Work assign(DeviceLabeller labeller, double[][] centroids, boolean afresh) {
        Work work = labeller.assign(centroids, afresh);
        int[] labels = new int[rows.count()];
        rows.readLabels(labels, 0);
        assertThat(labels).isEqualTo(reference.predict(centroids));
        return work;
    }

    private double[][] inClumps() {
        return IntStream.range(0, K).mapToObj(points::row).toArray(double[][]::new);
    }

    /** One centroid in each clump, and the others far from all. */
    private double[][] spreadOut() {
        double[][] centroids = inClumps();
        IntStream.range(CLUMPS, K).forEach(cluster -> centroids[cluster][DIMENSIONS - 1] = cluster + 50);
        return centroids;
    }
}
