package io.orta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.orta.Verification.MeansCheck;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.methods.Codebook;
import io.orta.methods.Revival;
import io.orta.testing.Terrain;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OnlineKMeansTest {
    static Stream<OnlineKMeans> methods() {
        return Stream.of(OnlineKMeans.miniBatch(30), OnlineKMeans.kohonen(30))
                .map(method -> method.device(Device.jvm()));
    }

    @Test
    void aCentroidIsTheMeanOfTheRowsThatItHasWon() {
        Learner learner =
                OnlineKMeans.miniBatch(2).start(line(0, 10)).batchSize(2).learner();
        assertThat(learner.partialFit(line(2, 4)).model().centroids()).isDeepEqualTo(new double[][] {{3}, {10}});
        // 6 was nearer to 10 than to 0, and is nearer to 3 than to 10.
        learner.partialFit(line(6, 12).withWeights(new double[] {2, 1}));
        assertThat(learner.model().centroids()).isDeepEqualTo(new double[][] {{4.5}, {12}});
        assertThat(learner.wins()).containsExactly(4, 1);
        assertThat(learner.model().provenance().inertia()).isEqualTo(4 + 16 + 2 * 9 + 4);
    }

    @Test
    void kohonenMovesOnlyTheWinnerAtADecayingRateAndTheLowestWinsATie() {
        Learner learner =
                OnlineKMeans.kohonen(2).start(line(0, 8)).rate(0.5).decay(1).learner();
        // The rates are 1/2 and 1/4 for the first centroid, and then 1/2 for the second.
        assertThat(learner.partialFit(line(4, -2, 12)).model().centroids()).isDeepEqualTo(new double[][] {{1}, {10}});
    }

    @Test
    void kohonenWithARateOfOneOverItsWinsIsMacQueensRunningMean() {
        double[][] rows = blobs(2000, 5, 40, 1);
        Points start = Points.of(Arrays.copyOf(rows, 40));
        Learner kohonen = OnlineKMeans.kohonen(40).start(start).rate(1).decay(1).learner();
        Learner oneByOne = OnlineKMeans.miniBatch(40).start(start).batchSize(1).learner();
        double[][] ours = kohonen.partialFit(Points.of(rows)).model().centroids();
        double[][] theirs = oneByOne.partialFit(Points.of(rows)).model().centroids();
        for (int cluster = 0; cluster < ours.length; cluster++) {
            assertThat(ours[cluster]).containsExactly(theirs[cluster], within(1e-9));
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void howTheStreamIsCutAndWhenModelsAreTakenChangeNoBit(OnlineKMeans method) {
        double[][] rows = halfSorted(blobs(20_000, 9, 50, 2));
        Learner pieces = method.threads(3).learner();
        Random random = new Random(3);
        for (int first = 0, end; first < rows.length; first = end) {
            end = Math.min(rows.length, first + 30 + random.nextInt(3000));
            pieces.partialFit(Points.of(Arrays.copyOfRange(rows, first, end))).model();
        }
        assertThat(bits(pieces)).isEqualTo(bits(method.threads(1).learner().partialFit(Points.of(rows))));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void everyKindOfLoopGivesTheSameBits(OnlineKMeans method) {
        assertSameBits(method, TestDevices.onJvm());
    }

    @Test
    void openClGivesTheBitsOfTheJvm() {
        assertSameBits(
                OnlineKMeans.miniBatch(30).device(Device.jvm()),
                TestDevices.onOpenCl().subList(0, 1));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void onePassComesCloseToLloyd(OnlineKMeans method) {
        Points points = Points.of(blobs(30_000, 6, 200, 4));
        double lloyd = KMeans.withK(30)
                .maxIterations(50)
                .device(Device.jvm())
                .fit(points)
                .inertia();
        assertThat(inertia(method.learner().partialFit(points).model(), points)).isLessThan(1.06 * lloyd);
    }

    /** With k = 600, the start takes 4,800 rows. */
    @ParameterizedTest
    @CsvSource({"3, 4096, 1", "3, 4097, 2", "3, 65536, 9", "3, 65537, 10", "600, 8192, 2", "600, 8193, 3"})
    void batchesEndAtMultiplesOfPowersOfTwo(int k, int rows, int batches) {
        Learner learner = OnlineKMeans.miniBatch(k).device(Device.jvm()).learner();
        learner.partialFit(Terrain.BLOBS.points(Precision.FLOAT32, rows, 2, 1));
        assertThat(learner.model().provenance().iterations()).isEqualTo(batches);
    }

    @Test
    void miniBatchesFindClustersThatArriveOneAfterAnother() {
        Random random = new Random(5);
        double[][] rows = new double[60_000][];
        Arrays.setAll(rows, row -> new double[] {50 * (row / 5000) + random.nextGaussian(), random.nextGaussian()});
        Points points = Points.of(rows);
        Learner learner = OnlineKMeans.miniBatch(12).learner().partialFit(points);
        assertThat(inertia(learner.model(), points) / rows.length).isCloseTo(2, within(0.1));
        assertThat(learner.wins()).containsOnly(5000);
    }

    @Test
    void aStarvedCentroidTakesHalfOfAWideClusterButOneThatGuardsAnOutlierStays() {
        Codebook before = new Codebook(new double[][] {{0}, {1}, {1000}, {50}}, new double[] {99, 1, 1, 99}, 400);
        Slice batch = line(46, 47, 48, 49, 51, 52, 53, 54).slices(8).get(0);
        Set<String> outcomes = new HashSet<>();
        for (long key = 0; key < 20; key++) {
            int[] labels = {3, 3, 3, 3, 3, 3, 3, 3};
            Codebook after = Revival.apply(before, batch, labels, key);
            outcomes.add(Arrays.deepToString(after.centroids())
                    + Arrays.toString(after.weights())
                    + Arrays.toString(labels));
        }
        String revived = "[[0.01], [50.0], [1000.0], [50.0]][100.0, 0.0, 1.0, 99.0]";
        assertThat(outcomes)
                .containsOnly(
                        "[[0.0], [1.0], [1000.0], [50.0]][99.0, 1.0, 1.0, 99.0][3, 3, 3, 3, 3, 3, 3, 3]",
                        revived + "[1, 1, 1, 1, 3, 3, 3, 3]",
                        revived + "[3, 3, 3, 3, 1, 1, 1, 1]");
    }

    @ParameterizedTest
    @MethodSource("methods")
    void rowsOfWeightZeroAreAsIfAbsent(OnlineKMeans method) {
        double[][] rows = blobs(12_000, 3, 20, 7);
        double[] weights = new double[rows.length];
        Arrays.setAll(weights, row -> row % 2);
        double[][] odd = new double[rows.length / 2][];
        Arrays.setAll(odd, row -> rows[2 * row + 1]);
        assertThat(bits(method.learner().partialFit(Points.of(rows).withWeights(weights))))
                .isEqualTo(bits(method.learner().partialFit(Points.of(odd))));
    }

    @Test
    void theLargestValuesDoNotOverflow() {
        double most = Double.MAX_VALUE;
        for (OnlineKMeans method : List.of(
                OnlineKMeans.miniBatch(1), OnlineKMeans.kohonen(1).rate(1).decay(1))) {
            Learner learner = method.start(line(-most)).learner().partialFit(line(most, most, most));
            assertThat(learner.model().centroids()[0][0]).isCloseTo(most, within(1e294));
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void theModelIsSavedLoadedAndVerifiedLikeAnyOther(OnlineKMeans method) throws IOException {
        Points points = Points.of(blobs(6000, 2, 30, 8), Precision.FLOAT32).withColumnNames(List.of("a", "b"));
        KMeansModel model =
                method.standardize(true).learner().partialFit(points).model();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        model.save(bytes);
        KMeansModel loaded = KMeansModel.load(new ByteArrayInputStream(bytes.toByteArray()));
        assertThat(loaded.provenance()).isEqualTo(model.provenance());
        assertThat(loaded.columnNames()).containsExactly("a", "b");
        Verification found = CrossCheck.of(loaded).labels(model.predict(points)).run(points);
        assertThat(found.passed()).isTrue();
        assertThat(found.meansCheck()).isEqualTo(MeansCheck.STREAMED);
    }

    @Test
    void refusedRowsLeaveTheLearnerAsItWas() {
        Learner learner = OnlineKMeans.miniBatch(3).learner();
        assertThatThrownBy(learner::model).hasMessageContaining("no rows");
        assertThatThrownBy(learner.partialFit(line(1, 2))::model).hasMessageContaining("only 2 rows");
        String before = bits(learner.partialFit(line(3, 4)));
        assertThatThrownBy(() -> learner.partialFit(line(5, Double.NaN)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Row 1, column 0");
        assertThatThrownBy(() -> learner.partialFit(Points.of(new double[][] {{1, 2}})))
                .hasMessageContaining("2 float64 columns");
        assertThatThrownBy(() -> learner.partialFit(Points.of(new float[][] {{1}})))
                .hasMessageContaining("float32");
        assertThat(bits(learner)).isEqualTo(before);
        assertThat(learner.rows()).isEqualTo(4);
    }

    private static void assertSameBits(OnlineKMeans method, List<Device> devices) {
        Points points = Points.of(halfSorted(blobs(10_000, 7, 50, 9)), Precision.FLOAT32);
        String expected = bits(method.learner().partialFit(points));
        for (Device device : devices) {
            assertThat(bits(method.device(device).learner().partialFit(points)))
                    .as("%s", device)
                    .isEqualTo(expected);
        }
    }

    private static String bits(Learner learner) {
        KMeansModel model = learner.model();
        return Arrays.deepToString(model.centroids())
                + Arrays.toString(learner.wins())
                + model.provenance().inertia();
    }

    private static double inertia(KMeansModel model, Points points) {
        return Arrays.stream(model.nearestDistances(points))
                .map(distance -> distance * distance)
                .sum();
    }

    // A sorted start makes the learner regroup, and the rest takes ordinary steps.
    private static double[][] halfSorted(double[][] rows) {
        Arrays.sort(rows, Comparator.comparingDouble(row -> Math.min(0, row[0])));
        return rows;
    }

    static Points line(double... values) {
        return Points.of(
                Arrays.stream(values).mapToObj(value -> new double[] {value}).toArray(double[][]::new));
    }

    static double[][] blobs(int rows, int dimensions, int modes, long seed) {
        Random random = new Random(seed);
        double[][] centres = new double[modes][dimensions];
        Arrays.stream(centres).forEach(centre -> Arrays.setAll(centre, column -> 4 * random.nextGaussian()));
        double[][] points = new double[rows][dimensions];
        for (double[] point : points) {
            double[] centre = centres[random.nextInt(modes)];
            Arrays.setAll(point, column -> centre[column] + random.nextGaussian());
        }
        return points;
    }
}
