package io.orta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.Oracle;
import io.orta.testing.Terrain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The API as a caller meets it. */
class KMeansTest {
    private static final double[][] SQUARE = {{0, 0}, {0, 2}, {10, 0}, {10, 2}};
    private static final KMeans TWO = KMeans.withK(2).start(Points.of(new double[][] {{0, 0}, {10, 0}}));
    private static final Points BLOBS = Terrain.BLOBS.points(Precision.FLOAT32, 3000, 20, 1);

    @Test
    void fitsFourPointsWorkedOutByHand() {
        List<Iteration> steps = new ArrayList<>();
        Clustering result = TWO.listener(steps::add).fit(Points.of(SQUARE));
        assertThat(result.labels()).containsExactly(0, 0, 1, 1);
        assertThat(result.centroids()).isEqualTo(new double[][] {{0, 1}, {10, 1}});
        assertThat(result.history()).containsExactly(8, 4);
        assertThat(result.device()).isEqualTo("jvm");
        assertThat(steps).extracting(Iteration::number).containsExactly(0, 1);
        assertThat(steps).extracting(Iteration::moved).containsExactly(4L, 0L);
        assertThat(steps.get(0).centroids()).isEqualTo(new double[][] {{0, 0}, {10, 0}});
        assertThat(result.model().distances(new double[] {3, 5})).containsExactly(5, Math.sqrt(65));
        assertThat(result.model().nearestDistances(Points.of(new float[][] {{3, 5}, {10, 1}})))
                .containsExactly(5, 0);
        assertThat(result.model().nearest(new float[] {9, 0}, 2)).containsExactly(1, 0);
    }

    @Test
    void optionsAndResultsCannotBeChanged() {
        TWO.maxIterations(0);
        Clustering result = TWO.listener(step -> step.centroids()[0][0] = 99).fit(Points.of(SQUARE));
        result.labels()[0] = 1;
        result.centroids()[0][0] = 99;
        assertThat(result.iterations()).isEqualTo(1);
        assertThat(result.labels()[0]).isZero();
        assertThat(result.model().centroids()[0]).containsExactly(0, 1);
    }

    @Test
    void predictDoesNotNarrowItsInput() {
        KMeansModel model = TWO.fit(Points.of(SQUARE, Precision.FLOAT32)).model();
        assertThat(model.predict(Points.of(new double[][] {{5, 0}, {5 + 1e-12, 0}})))
                .containsExactly(0, 1);
    }

    @Test
    void standardizingDoesNotNarrowFloatRowsBelowTheModel() {
        KMeansModel model = KMeans.withK(2)
                .start(Points.of(new double[][] {{0}, {2 - 1e-9}}))
                .standardize(true)
                .maxIterations(0)
                .fit(Points.of(new double[][] {{0}, {2}, {100}}))
                .model();
        assertThat(model.predict(new float[] {1})).isEqualTo(1);
        assertThat(model.predict(Points.of(new float[][] {{1}}))).containsExactly(1);
    }

    @Test
    void otherDataWithTheSameSumsIsNotTakenForTheTrainingData() {
        KMeansModel model = KMeans.withK(2)
                .fit(Points.of(new double[][] {{0, 0}, {1, 1}, {10, 10}, {11, 11}}))
                .model();
        Points other = Points.of(new double[][] {{0, 11}, {1, 10}, {10, 1}, {11, 0}});
        assertThat(CrossCheck.of(model).device(Device.jvm()).run(other).meansCheck())
                .isEqualTo(Verification.MeansCheck.NOT_TRAINING_DATA);
    }

    @Test
    void distancesSurviveSquaresThatDoNotFit() {
        KMeansModel model =
                KMeans.withK(1).fit(Points.of(new double[][] {{0, 0}})).model();
        assertThat(model.distances(new double[] {0x3p900, 0x4p900})).containsExactly(0x5p900);
        assertThat(model.distances(new double[] {0x3p-900, 0x4p-900})).containsExactly(0x5p-900);
    }

    @Test
    void standardizingKeepsTheUsersUnitsOutside() {
        double[][] rows = {{0, 100, 7}, {0, 300, 7}, {2, 100, 7}, {2, 300, 7}};
        Clustering result = KMeans.withK(2)
                .start(Points.of(new double[][] {{0, 190, 7}, {2, 210, 7}}))
                .standardize(true)
                .fit(Points.of(rows));
        assertThat(result.centroids()).isEqualTo(new double[][] {{0, 200, 7}, {2, 200, 7}});
        assertThat(result.inertia()).isEqualTo(4);
        assertThat(result.model().predict(Points.of(rows)))
                .isEqualTo(result.labels())
                .containsExactly(0, 0, 1, 1);
        assertThat(result.model().distances(new double[] {0, 200, 7})).containsExactly(0, 2);
    }

    @Test
    void aSampleIsTrainedOnAndEveryRowIsLabelled() {
        Points points = Terrain.BLOBS.points(Precision.FLOAT64, 400, 2, 1);
        List<Long> moved = new ArrayList<>();
        Clustering result = KMeans.withK(4)
                .sample(50)
                .listener(step -> moved.add(step.moved()))
                .fit(points);
        Oracle.Answer all = new Oracle(points).run(result.centroids(), 0, 0);
        assertThat(moved.get(0)).isEqualTo(50);
        assertThat(result.labels()).isEqualTo(all.labels());
        assertThat(result.inertia()).isCloseTo(all.history().get(0).doubleValue(), within(1e-7));
        assertThat(Arrays.stream(result.sizes()).sum()).isEqualTo(400);
        assertThat(CrossCheck.of(result.model())
                        .labels(result.labels())
                        .run(points)
                        .passed())
                .isTrue();
        assertThat(TestDevices.bits(KMeans.withK(4).sample(400).fit(points)))
                .isEqualTo(TestDevices.bits(KMeans.withK(4).fit(points)));
    }

    @Test
    void aSampleLeavesOutRowsOfWeightZero() {
        double[] weights = new double[3000];
        Arrays.fill(weights, 0, 3, 1);
        assertThat(KMeans.withK(3).sample(5).fit(BLOBS.withWeights(weights)).inertia())
                .isZero();
    }

    @Test
    void buffersOfAnyKindHoldTheSameRows() {
        ByteBuffer bigEndian =
                ByteBuffer.allocateDirect(72).order(ByteOrder.BIG_ENDIAN).putDouble(99);
        Arrays.stream(SQUARE).flatMapToDouble(Arrays::stream).forEach(bigEndian::putDouble);
        assertThat(Points.of(bigEndian.position(8).asDoubleBuffer(), 2).toArray())
                .isEqualTo(SQUARE);
        assertThat(Points.of(
                                FloatBuffer.wrap(new float[] {9, 0, 0, 0, 2, 10, 0, 10, 2})
                                        .position(1),
                                2)
                        .toArray())
                .isEqualTo(SQUARE);

        DoubleBuffer direct =
                ByteBuffer.allocateDirect(8).order(ByteOrder.nativeOrder()).asDoubleBuffer();
        Points view = Points.of(direct, 1);
        direct.put(0, 5);
        assertThat(view.row(0)).as("not copied").containsExactly(5);
    }

    @Test
    void refusesBadInput() {
        Points square = Points.of(SQUARE);
        refused(() -> KMeans.withK(0), "k is 0");
        refused(() -> KMeans.withK(5).fit(square), "only 4 rows");
        refused(() -> KMeans.withK(3).sample(2), "at least k");
        refused(() -> TWO.tolerance(Double.NaN), "tolerance");
        refused(() -> Points.of(new double[0][]), "no rows");
        refused(() -> Points.of(new double[][] {{1, 2}, {3}}), "Row 1");
        refused(() -> square.withWeights(new double[] {1, -1, 1, 1}), "row 1");
        refused(() -> square.withWeights(new double[4]), "All weights are 0");
        refused(() -> TWO.fit(BLOBS), "The start has 2 columns");
        refused(
                () -> TWO.start(Points.of(new double[][] {{0, 0}, {1e300, 0}}))
                        .fit(Points.of(SQUARE, Precision.FLOAT32)),
                "Rounded to float32");
        refused(() -> TWO.fit(square).model().predict(new double[3]), "The model has 2 columns");
        refused(() -> TWO.fit(square).model().nearest(square, 3), "1 to 2");
    }

    @Test
    void theJvmNamesAValueThatIsNotFinite() {
        TestDevices.onJvm().forEach(KMeansTest::checkNotFinite);
    }

    @Test
    void everyKernelNamesAValueThatIsNotFinite() {
        TestDevices.onOpenCl().forEach(KMeansTest::checkNotFinite);
    }

    @Test
    void theJvmFitsOnManyThreadsAndCancels() {
        checkThreads(Device.jvm());
    }

    @Test
    void aDeviceFitsOnManyThreadsAndCancels() {
        checkThreads(TestDevices.onOpenCl().get(0));
    }

    private static void checkThreads(Device device) {
        KMeans kMeans = KMeans.withK(24).maxIterations(8).device(device);
        List<Integer> heard = new ArrayList<>();
        KMeans interrupting = kMeans.listener(step -> {
            heard.add(step.number());
            Thread.currentThread().interrupt();
        });
        assertThatThrownBy(() -> interrupting.fit(BLOBS)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(heard).containsExactly(0);

        String[] together = new String[6];
        List<Thread> threads = IntStream.range(0, together.length)
                .mapToObj(seed -> new Thread(() ->
                        together[seed] = TestDevices.bits(kMeans.seed(seed).fit(BLOBS))))
                .toList();
        threads.forEach(Thread::start);
        for (int seed = 0; seed < together.length; seed++) {
            String alone =
                    TestDevices.bits(kMeans.seed(seed).device(Device.jvm()).fit(BLOBS));
            assertThatCode(threads.get(seed)::join).doesNotThrowAnyException();
            assertThat(together[seed]).isEqualTo(alone);
        }
    }

    private static void checkNotFinite(Device device) {
        for (Precision precision : Precision.values()) {
            for (double bad : new double[] {
                Double.NaN, Double.longBitsToDouble(-1), Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
            }) {
                double[][] rows = BLOBS.toArray();
                rows[2999][19] = bad;
                Points points = Points.of(rows, precision);
                refused(() -> KMeans.withK(2).device(device).fit(points), "Row 2999, column 19");
                refused(() -> KMeans.withK(2).sample(2999).device(device).fit(points), "Row 2999, column 19");
            }
        }
    }

    private static void refused(ThrowingCallable call, String cause) {
        assertThatThrownBy(call).isInstanceOf(BadInputException.class).hasMessageContaining(cause);
    }
}
