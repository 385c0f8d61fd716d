package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.Device;
import io.orta.KMeans;
import io.orta.Metric;
import io.orta.TestDevices;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.BitSpan;
import io.orta.exact.Distances;
import io.orta.exact.Dyadic;
import io.orta.exact.Geometry;
import io.orta.exact.SumLayout;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Oracle;
import io.orta.testing.Terrain;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Inputs built so that one source of error outweighs the rest. Without its bound, these tests fail. */
class ErrorBoundsTest {
    record Attack(String name, Points points, double[][] centroids) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Attack> attacks() {
        return Stream.of(
                droppedTerms(),
                alignedResiduals(),
                misleadingCentroidBytes(),
                mirrored("a row's residual along short centroids", runs(127, 100, 0.49), runs(0, 0, 5), runs(0, 0, 20)),
                mirrored(
                        "short centroids' residuals along a row",
                        runs(0, 127, 0),
                        runs(12.7, 0.049, 0),
                        runs(127, 0.49, 0)),
                mirrored("a row that is rounded down", runs(127, 10.49, 0), runs(0, 0, 0.01), runs(0, 0, 5)),
                mirrored("a row that is rounded up", runs(127, 10.51, 0), runs(0, 0, 0.01), runs(0, 0, 5)),
                mirrored("long centroids that are rounded", runs(0, 0, 0.01), runs(127, 10.49, 0), runs(254, 21.02, 0)),
                among("narrowing to float32", Terrain.OFFSET_AND_ZERO.points(Precision.FLOAT64, 300, 6, 1)),
                among("underflow", Terrain.TINY_AND_ONE.points(Precision.FLOAT32, 300, 6, 2)),
                among("quantising outliers", Terrain.HEAVY_TAILS.points(Precision.FLOAT32, 300, 21, 3)),
                among("ties", Terrain.GRID.points(Precision.FLOAT32, 300, 9, 4)),
                among("rounding to a lattice", Terrain.BLOBS.points(Precision.FLOAT32, 300, 1, 5)),
                among("narrowing beside a lattice", farFromZeroButForOneRow()),
                onLattice("a centroid beyond the lattice", i -> at(i / 2.0, 0), at(0, 0), at(1000, 0)),
                onLattice("rows beyond the lattice", i -> at(i / 10.0, 30), at(0, 0), at(4, 0)),
                onLattice("centroids a few steps apart", i -> at(i / 20_000.0, 0), at(0, 0), at(0.0013, 0)),
                onLattice("centroids ever farther out on the rows' line", i -> at(i / 6.0, 0), outward(50)),
                onLattice(
                        "centroids that are all far out", i -> at(i / 6.0, 0), Arrays.copyOfRange(outward(50), 20, 50)),
                rowRoundedAcrossTheBisector(),
                centroidsRoundedApart(),
                among("levels that some rows leave", mostlyLevels()),
                among("cancelling dot products", twoFarClumps()),
                among("sketches without residuals", wholeBytes()));
    }

    @ParameterizedTest
    @MethodSource("attacks")
    void labelsAreExactOnTheJvm(Attack attack) {
        checkLabels(attack, TestDevices.onJvm());
    }

    @ParameterizedTest
    @MethodSource("attacks")
    void labelsAreExactForEveryKernel(Attack attack) {
        checkLabels(attack, TestDevices.onOpenCl());
    }

    @ParameterizedTest
    @MethodSource("attacks")
    void storedBoundsEncloseTheExactDistancesAsCentroidsMove(Attack attack) {
        KernelCheck check = (rows, labeller, frame) -> {
            double[][] centroids = attack.centroids();
            for (int round = 0; round < 4; round++) {
                labeller.assign(centroids, round == 0);
                checkEnclosure(rows, (FilterAssigner) labeller.assigner(), attack.points(), centroids, frame);
                centroids = nudged(centroids, attack.points(), round);
            }
        };
        onEvery(Variant.Family.FILTER, attack, check);
        if (OpenClAssumptions.device().traits().cpu()) {
            onKernel(attack, Geometry.MANHATTAN, Variant.DIRECT_FILTER, check);
        }
    }

    @ParameterizedTest
    @MethodSource("attacks")
    void storedGapsAreAtMostTheExactOnesAsCentroidsMove(Attack attack) {
        onEvery(Variant.Family.LANES, attack, (rows, labeller, frame) -> {
            double[][] centroids = attack.centroids();
            for (int round = 0; round < 3; round++) {
                labeller.assign(centroids, round == 0);
                float[] gaps = floats(rows, ((LanesAssigner) labeller.assigner()).gaps);
                for (int row = 0; row < rows.count(); row++) {
                    double[] point = attack.points().row(row);
                    double[] distances = Arrays.stream(centroids)
                            .mapToDouble(centroid -> Distances.euclidean(point, centroid))
                            .sorted()
                            .toArray();
                    assertThat((double) gaps[row])
                            .isLessThanOrEqualTo(Math.scalb(distances[1] - distances[0], frame.scaleExponent()));
                }
                centroids = nudged(centroids, attack.points(), round);
            }
        });
    }

    /** Each step is under half an ulp of the bounds, so only rounding outward keeps them up with it. */
    @Test
    void storedBoundsKeepUpWithManyTinyMoves() {
        Points points = Points.of(new float[][] {{1100}, {-1100}});
        onEvery(
                Variant.Family.FILTER,
                new Attack("tiny moves", points, new double[][] {{0}, {1e6}}),
                (rows, labeller, frame) -> {
                    double[][] centroids = {};
                    for (int round = 0; round < 400; round++) {
                        centroids = new double[][] {{round * 0x1p-15}, {1e6}};
                        labeller.assign(centroids, round == 0);
                    }
                    checkEnclosure(rows, (FilterAssigner) labeller.assigner(), points, centroids, frame);
                });
    }

    @Test
    void aSketchsErrorCoversTheRoundingOfItsCentring() {
        Points points = Terrain.MIXED_MAGNITUDES.points(Precision.FLOAT32, 100, 8, 1);
        onEvery(Variant.Family.FILTER, among("centring", points), (rows, labeller, frame) -> {
            labeller.assign(among("centring", points).centroids(), true);
            FilterAssigner filter = (FilterAssigner) labeller.assigner();
            float[] centre = floats(rows, filter.centre.buffer());
            float[] terms = floats(rows, filter.blockTerms);
            ByteBuffer sketches = rows.queue().read(filter.sketches);
            for (int row = 0; row < points.rows(); row++) {
                Dyadic missed = Dyadic.ZERO;
                for (int column = 0; column < points.dimensions(); column++) {
                    double kept = terms[row]
                            * (double)
                                    switch (labeller.variant().sketchBits()) {
                                        case Byte.SIZE -> sketches.get();
                                        case Short.SIZE -> sketches.getShort();
                                        default -> sketches.getFloat();
                                    };
                    Dyadic residual = Dyadic.of(points.row(row)[column])
                            .minus(Dyadic.of(centre[column]))
                            .minus(Dyadic.of(kept));
                    missed = missed.plus(residual.times(residual));
                }
                assertThat(squared(terms[2 * DeviceRows.BLOCK_ROWS + row])).isGreaterThanOrEqualTo(missed);
            }
        });
    }

    /** All of a centroid's values round away from the row, and all of the other's towards it. */
    @Test
    void manhattanDistancesAllowForRoundingInEveryColumn() {
        double ulp = 0x1p-23;
        double[][] rows = new double[3][64];
        double[][] centroids = new double[3][64];
        Arrays.fill(rows[0], 1 + 8.49 * ulp);
        Arrays.setAll(centroids[0], column -> 1 + (column < 48 ? 10.51 : 9.51) * ulp);
        Arrays.fill(centroids[1], 1 + 6.51 * ulp);
        KMeans assigning = KMeans.withK(3)
                .metric(Metric.MANHATTAN)
                .start(Points.of(centroids))
                .maxIterations(0);
        for (Device device : TestDevices.onOpenCl()) {
            assertThat(assigning.device(device).fit(Points.of(rows)).labels())
                    .as("%s", device)
                    .containsExactly(0, 2, 2);
        }
    }

    private interface KernelCheck {
        void run(DeviceRows rows, DeviceLabeller labeller, Frame frame);
    }

    private static void onEvery(Variant.Family family, Attack attack, KernelCheck check) {
        for (Variant variant : OpenClAssumptions.device().variants()) {
            if (variant.family() == family) {
                onKernel(attack, Geometry.EUCLIDEAN, variant, check);
            }
        }
    }

    private static void checkLabels(Attack attack, List<Device> devices) {
        int[] expected = new Oracle(attack.points()).assign(attack.centroids());
        KMeans assigning = KMeans.withK(attack.centroids().length)
                .start(Points.of(attack.centroids()))
                .maxIterations(0);
        devices.forEach(device -> assertThat(
                        assigning.device(device).fit(attack.points()).labels())
                .as("%s", device)
                .isEqualTo(expected));
    }

    private static void onKernel(Attack attack, Geometry geometry, Variant variant, KernelCheck check) {
        Points points = attack.points();
        Slice slice = points.slices(Integer.MAX_VALUE).get(0);
        Survey box = Survey.of(slice.values(), Workers.all());
        Arrays.stream(attack.centroids()).forEach(box::includeExtremes);
        Frame frame = new Frame(box, points.precision(), points.precision(), geometry);
        BitSpan any = new BitSpan(0, 1);
        Plan plan =
                new Plan(attack.centroids().length, frame, new SumLayout(new BitSpan[] {any}, false, any), 1, false);
        DeviceRows rows = OpenClAssumptions.device().forcing(variant).hold(slice, Workers.all());
        try {
            check.run(rows, new DeviceLabeller(rows, plan, List.of(variant), untested -> {}), frame);
        } finally {
            rows.queue().close();
        }
    }

    private static void checkEnclosure(
            DeviceRows rows, FilterAssigner filter, Points points, double[][] centroids, Frame frame) {
        int[] labels = new int[rows.count()];
        rows.readLabels(labels, 0);
        int[] slots = new int[centroids.length];
        rows.queue().read(filter.tiles.slotOfCluster).asIntBuffer().get(slots);
        float[] terms = floats(rows, filter.blockTerms);
        float[] lower = floats(rows, filter.lower);
        int size = DeviceRows.BLOCK_ROWS;
        int groups = lower.length / size / rows.blocks();
        for (int row = 0; row < labels.length; row++) {
            double[] point = points.row(row);
            for (int cluster = 0; cluster < centroids.length; cluster++) {
                Dyadic cost = frame.geometry().exact(point, centroids[cluster]);
                Dyadic exact =
                        (frame.geometry().isSquared() ? cost : cost.times(cost)).scaled(2 * frame.scaleExponent());
                if (cluster == labels[row]) {
                    assertThat(squared(terms[(row / size * 7 + 4) * size + row % size]))
                            .isGreaterThanOrEqualTo(exact);
                } else {
                    int group = slots[cluster] >> FilterAssigner.groupShift(centroids.length, point.length);
                    assertThat(squared(lower[(row / size * groups + group) * size + row % size]))
                            .isLessThanOrEqualTo(exact);
                }
            }
        }
    }

    private static Dyadic squared(float bound) {
        assertThat(bound).isFinite();
        return Dyadic.of(Math.max(0, bound)).times(Dyadic.of(Math.max(0, bound)));
    }

    private static float[] floats(DeviceRows rows, DeviceBuffer buffer) {
        float[] values = new float[(int) buffer.bytes() / Float.BYTES];
        rows.queue().read(buffer).asFloatBuffer().get(values);
        return values;
    }

    // Straight towards a row, where the triangle inequality is tight; by steps that working values may not show.
    private static double[][] nudged(double[][] centroids, Points points, int round) {
        double[][] next = new double[centroids.length][];
        for (int cluster = 0; cluster < next.length; cluster++) {
            double[] from = centroids[cluster];
            double[] to = points.row((cluster * 7L + round) % points.rows());
            double step = round == 1 ? 0.3 : 0.01;
            next[cluster] = IntStream.range(0, from.length)
                    .mapToDouble(j -> points.precision().round(from[j] + step * (to[j] - from[j])))
                    .toArray();
        }
        return next;
    }

    private static Attack among(String name, Points points) {
        return new Attack(
                name,
                points,
                IntStream.range(0, (int) Math.min(34, points.rows() / 2))
                        .mapToObj(points::row)
                        .toArray(double[][]::new));
    }

    /** In each lane the first square is 1 and the rest are under half an ulp of it, so a float32 sum drops them. */
    private static Attack droppedTerms() {
        double[] far = new double[8192];
        Arrays.fill(far, 0x1.fp-13);
        Arrays.fill(far, 0, 32, 1);
        double[] near = new double[far.length];
        Arrays.fill(near, 0, 32, 1 + 0x1p-18);
        double[][] rows = {new double[far.length], new double[far.length], new double[far.length]};
        return new Attack("rounding of long sums", Points.of(rows, Precision.FLOAT32), new double[][] {far, near});
    }

    /** All residuals are nearly half a step and point along the difference, where the triangle inequality is tight. */
    private static Attack alignedResiduals() {
        List<double[]> rows = new ArrayList<>();
        for (double level : new double[] {10.49, 10.51, 11.49, 9.51, 12.49, 12.51}) {
            for (int sign = -1; sign <= 1; sign += 2) {
                double[] row = new double[64];
                Arrays.fill(row, sign * level);
                row[0] = sign * 127;
                rows.add(row);
            }
        }
        Points points = Points.of(rows.toArray(double[][]::new), Precision.FLOAT32);
        return new Attack(
                "aligned residuals",
                points,
                IntStream.of(4, 6, 5, 7).mapToObj(points::row).toArray(double[][]::new));
    }

    /** The rows' bytes are exact. By their own bytes, the farther centroid seems the nearer. */
    private static Attack misleadingCentroidBytes() {
        double[][] rows = new double[4][64];
        double[][] centroids = new double[2][64];
        for (int row = 0; row < rows.length; row++) {
            Arrays.fill(rows[row], row % 2 == 0 ? 10 : -10);
            rows[row][0] = row % 2 == 0 ? 127 : -127;
        }
        Arrays.setAll(centroids[0], column -> column == 0 ? 127 : column % 2 == 0 ? 12.484375 : 11.484375);
        Arrays.setAll(centroids[1], column -> column == 0 ? 127 : 11.515625);
        return new Attack("misleading centroid bytes", Points.of(rows, Precision.FLOAT32), centroids);
    }

    /** A row and its negative, so that the centre is 0. */
    private static Attack mirrored(String name, double[] row, double[]... centroids) {
        double[][] rows = {row, Arrays.stream(row).map(value -> -value).toArray()};
        return new Attack(
                name,
                Points.of(rows, Precision.FLOAT32),
                Points.of(centroids, Precision.FLOAT32).toArray());
    }

    /** One value, and then two runs of equal ones. The greatest sets the scale of the bytes. */
    private static double[] runs(double first, double middle, double last) {
        return IntStream.range(0, 64)
                .mapToDouble(column -> column == 0 ? first : column < 32 ? middle : last)
                .toArray();
    }

    /** Most rows lie at 1 from the centre, so the lattice has a radius of about 6, and steps of about 1 / 5,600. */
    private static Attack onLattice(String name, IntFunction<double[]> probe, double[]... centroids) {
        double[][] rows = new double[1000][];
        Arrays.setAll(rows, row -> row < 970 ? new double[] {row % 2 * 2 - 1, 0} : probe.apply(row - 970));
        return new Attack(
                name,
                Points.of(rows, Precision.FLOAT32),
                Points.of(centroids, Precision.FLOAT32).toArray());
    }

    /** On a line through the centre, a difference of norms is the distance itself. They come in no order of norms. */
    private static double[][] outward(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> i < 2 ? at(2 * i - 1, 0) : at(Math.pow(1.1, i < 20 ? 21 - i : count + 19 - i), 0))
                .toArray(double[][]::new);
    }

    private static Attack rowRoundedAcrossTheBisector() {
        double step = latticeStep(127);
        return mirrored(
                "a row that the lattice moves from the bisector",
                runs(127, 0.51 * step, 0),
                runs(0, 500 * step, 0),
                runs(0, -500 * step, 0));
    }

    private static Attack centroidsRoundedApart() {
        double step = latticeStep(127 * Math.sqrt(31));
        return mirrored(
                "centroids that the lattice moves apart",
                runs(0, 127, 0),
                runs(0, 0.51 * step, 0),
                runs(0, -0.51 * step, 0));
    }

    /** For a mirrored row of 64 columns. */
    private static double latticeStep(double rowNorm) {
        return rowNorm * 2.25 / 32_000;
    }

    private static double[] at(double x, double y) {
        return new double[] {x, y};
    }

    /** The row at zero keeps the others from being moved there, so their working values are coarser than a lattice. */
    private static Points farFromZeroButForOneRow() {
        Random random = new Random(7);
        double[][] rows = new double[300][];
        Arrays.setAll(rows, row -> new double[] {row == 299 ? 0 : 1e5 + random.nextDouble()});
        return Points.of(rows);
    }

    /** The centre's sample has rows 0, 2, 4 and 7, and misses those between the levels and just beyond them. */
    private static Points mostlyLevels() {
        Random random = new Random(8);
        double[][] rows = new double[300][];
        Arrays.setAll(rows, row -> random.ints(24, 0, 256).asDoubleStream().toArray());
        rows[1][0] = 255.6;
        rows[3][1] = -0.6;
        rows[5][2] = 256;
        rows[6][3] = 100.5;
        return Points.of(rows, Precision.FLOAT32);
    }

    private static Points twoFarClumps() {
        Random random = new Random(5);
        double[][] rows = new double[300][];
        Arrays.setAll(
                rows,
                row -> random.doubles(200)
                        .map(value -> (row % 2 == 0 ? 1000 : -1000) + value)
                        .toArray());
        return Points.of(rows, Precision.FLOAT32);
    }

    /** Rows in opposite pairs whose bytes are exact, so that only the rounding of the score is left. */
    private static Points wholeBytes() {
        Random random = new Random(6);
        double[][] rows = new double[14][4000];
        for (int row = 0; row < rows.length; row += 2) {
            Arrays.fill(rows[row], 127);
            rows[row][random.nextInt(4000)] = 126 - row;
            rows[row + 1] = Arrays.stream(rows[row]).map(value -> -value).toArray();
        }
        return Points.of(rows, Precision.FLOAT32);
    }
}
