package io.orta.backend.opencl;

import io.orta.backend.DeviceException;
import io.orta.backend.Frame;
import io.orta.backend.Masses;
import io.orta.backend.Plan;
import io.orta.backend.Randomness;
import io.orta.backend.Stages;
import io.orta.backend.StrayRowException;
import io.orta.backend.Survey;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import io.orta.backend.jvm.HostSums;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Chunk;
import io.orta.data.Packing;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.BitSpan;
import io.orta.exact.ClusterSum;
import io.orta.exact.Geometry;
import io.orta.exact.Limbs;
import io.orta.exact.SumLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Small jobs whose answers the host knows. Each throws {@link DeviceException} if the device gives another. */
final class KnownAnswers {
    // No size is a multiple of a tile's, and the rows fill more than one block.
    private static final int ROWS = 275;
    private static final int DIMENSIONS = 19;
    private static final int K = 3;

    private static final int BATCHED_DIMENSIONS = CpuSums.LEAST_BATCHED_COLUMNS + 2;

    // More than one slab and one tile of the widest kernel.
    private static final int ASSIGNED_DIMENSIONS = 67;
    private static final int ASSIGNED_K = 101;
    private static final int GPU_ASSIGNED_K = 139;
    private static final int GPU_ASSIGNED_ROWS = 125;

    // So many centroids for so few columns that a CPU's filter has groups of several tiles.
    private static final int GROUPED_DIMENSIONS = 5;
    private static final int GROUPED_K = 229;

    // Enough for a box with leaves in it. Two and three columns have code of their own.
    private static final int BOXED_ROWS = 650;
    private static final int BOXED_K = 37;

    private static final int UNIT = -12;
    private static final int ORDINARY_BITS = 20;

    // Together, float16 values from 2 to 32 in magnitude.
    private static final int HALF_TWO = 0x4000;
    private static final int HALF_RANDOM_BITS = 0x8fff;

    private static final Workers WORKERS = new Workers(1);

    private final OpenClDevice device;
    private final Packing packing;

    KnownAnswers(OpenClDevice device, Packing packing) {
        this.packing = packing;
        this.device = device;
    }

    void survey(Precision precision) {
        onDevice(points(precision, 3 * Limbs.BITS), rows -> {
            Survey expected = Survey.of(rows.slice().values(), WORKERS);
            Survey found = DeviceSurvey.of(rows);
            for (int column = 0; column < DIMENSIONS; column++) {
                expect(
                        "survey",
                        found.least(column) == expected.least(column)
                                && found.greatest(column) == expected.greatest(column)
                                && found.span(column).equals(expected.span(column)));
            }
        });
    }

    void narrowing() {
        double[][] values = points(Precision.FLOAT64, 2 * Limbs.BITS).toArray();
        // Each column gets an origin of its own.
        for (double[] row : values) {
            Arrays.setAll(row, column -> Math.abs(row[column]) + Math.scalb(1.0 + column, Limbs.BITS));
        }
        onDevice(Points.of(values), rows -> {
            Frame frame = new Frame(Survey.around(values), Precision.FLOAT64, Precision.FLOAT64, Geometry.EUCLIDEAN);
            ByteBuffer found = rows.queue().read(Narrowing.onDevice(rows, frame));
            expect("narrowing", found.equals(rows.queue().read(Narrowing.onHost(rows, frame))));
        });
    }

    void assignment(Variant variant, Geometry geometry, Precision type) {
        switch (variant.family()) {
            case BOXES -> {
                for (int dimensions = 2; dimensions <= 4; dimensions++) {
                    assignment(variant, geometry, type, BOXED_ROWS, dimensions, BOXED_K);
                }
            }
            case LANES -> assignment(variant, geometry, type, ROWS, ASSIGNED_DIMENSIONS, ASSIGNED_K);
            case FILTER -> {
                assignment(variant, geometry, type, ROWS, ASSIGNED_DIMENSIONS, ASSIGNED_K);
                assignment(variant, geometry, type, ROWS, GROUPED_DIMENSIONS, GROUPED_K);
            }
            default -> assignment(variant, geometry, type, GPU_ASSIGNED_ROWS, ASSIGNED_DIMENSIONS, GPU_ASSIGNED_K);
        }
        if (variant.shape().cpu() && packing.equals(Packing.NONE)) {
            stray(variant, geometry, type);
        }
    }

    // The centre's sample skips row 1, so the kernel alone can find it.
    private void stray(Variant variant, Geometry geometry, Precision type) {
        Points points = points(type, ORDINARY_BITS, 0, ROWS, GROUPED_DIMENSIONS);
        Slice slice = points.slices(Integer.MAX_VALUE).get(0);
        Plan plan = plan(slice, 1, 1, 0, geometry);
        slice.values().write(1, new double[] {0, 0, Double.NaN, 0, 0});
        onDevice(points, rows -> {
            try {
                new DeviceLabeller(rows, plan, List.of(variant), any -> {})
                        .assign(new double[][] {points.row(0)}, true);
            } catch (StrayRowException expected) {
                return;
            }
            expect(variant.toString(), false);
        });
    }

    private void assignment(Variant variant, Geometry geometry, Precision type, int count, int dimensions, int k) {
        Points points = points(type, ORDINARY_BITS, 0, count, dimensions);
        onDevice(points, rows -> {
            DeviceLabeller labeller =
                    new DeviceLabeller(rows, plan(rows.slice(), k, 1, 0, geometry), List.of(variant), any -> {});
            double[][] centroids = points(Precision.FLOAT32, ORDINARY_BITS, Math.max(ROWS, count), k, dimensions)
                    .toArray();
            if (variant.shape().cpu()) {
                throwOut(centroids);
            }
            int[] labels = new int[count];
            // The second round resumes from the first's bounds and has ties. A third crowds a GPU's lists.
            for (int round = 0; round < (variant.family() == Variant.Family.GPU_FILTER ? 3 : 2); round++) {
                if (round == 2) {
                    huddle(centroids);
                }
                Stages.Work work = labeller.assign(centroids.clone(), round == 0);
                rows.readLabels(labels, 0);
                for (int row = 0; row < count; row++) {
                    expect(variant.toString(), labels[row] == geometry.nearest(points.row(row), centroids));
                }
                expect(variant.toString(), work.hostDecisions() < count / 2);
                centroids[1] = centroids[k - 1];
                Arrays.fill(centroids, 2, 22, points.row(count - 1L));
            }
            // The last row ties at exactly 0, which the device must break by itself.
            labeller.assign(centroids.clone(), false, any -> true, DeviceLabeller.Sequel.NONE);
            rows.readLabels(labels, 0);
            expect(variant.toString(), labels[count - 1] == geometry.nearest(points.row(count - 1L), centroids));
        });
    }

    // So many so far out that a CPU orders them by their norms.
    private static void throwOut(double[][] centroids) {
        for (int cluster = centroids.length / 4; cluster < centroids.length / 2; cluster++) {
            double factor = 4 << (cluster % 3);
            centroids[cluster] = Arrays.stream(centroids[cluster])
                    .map(value -> value * factor)
                    .toArray();
        }
    }

    // So close together that float32 tells them apart, and sketches do not.
    private static void huddle(double[][] centroids) {
        double[] middle = centroids[0];
        Arrays.setAll(
                centroids,
                cluster -> IntStream.range(0, middle.length)
                        .mapToDouble(column ->
                                (float) (middle[column] * (1 + 0x1p-8 * Randomness.fraction(cluster, column))))
                        .toArray());
    }

    void sums(Precision precision, SumLayout like) {
        int dimensions = CpuSums.isBatched(like.dimensions()) ? BATCHED_DIMENSIONS : DIMENSIONS;
        Points points = points(precision, like.valueLimbs() * Limbs.BITS, 0, ROWS, dimensions);
        if (like.weightLimbs() > 0) {
            double[] weights = new double[ROWS];
            Arrays.setAll(weights, row -> Math.abs(value(-1, row, like.weightLimbs() * Limbs.BITS, Precision.FLOAT64)));
            points = points.withWeights(weights);
        }
        onDevice(points, rows -> {
            Plan plan = plan(rows.slice(), K, like.valueLimbs(), like.weightLimbs(), Geometry.EUCLIDEAN);
            DeviceSums sums = DeviceSums.of(rows, plan);
            HostSums reference = new HostSums(rows.slice(), plan.layout(), WORKERS, JvmBackend.plain());
            long[][] found = new long[K][plan.layout().length()];
            long[][] expected = new long[K][plan.layout().length()];
            for (int modulus : new int[] {K, K - 1}) {
                int[] labels =
                        IntStream.range(0, ROWS).map(row -> row % modulus).toArray();
                rows.queue()
                        .write(rows.labels(), Integer.BYTES * ROWS)
                        .asIntBuffer()
                        .put(labels);
                expect("sums", sums.update(found).equals(reference.update(labels, expected)));
            }
            SumLayout layout = plan.layout();
            for (int cluster = 0; cluster < K; cluster++) {
                expect(
                        "sums",
                        new ClusterSum(layout, found[cluster]).hasSameSums(new ClusterSum(layout, expected[cluster])));
            }
            expect("sums", sums.sumOfSquares().equals(reference.sumOfSquares()));
        });
    }

    void trials(Geometry geometry) {
        onDevice(points(Precision.FLOAT32, ORDINARY_BITS), rows -> {
            Plan plan = plan(rows.slice(), K, 1, 0, geometry);
            try (Stages reference = JvmBackend.plain().open(rows.slice(), WORKERS)) {
                reference.prepare(plan);
                expect(
                        "seeding",
                        twoRounds(DeviceTrials.of(rows, plan, Optional::empty), rows.slice(), plan)
                                .equals(twoRounds(reference.trials(), rows.slice(), plan)));
            }
        });
    }

    void screen(Variant variant) {
        onDevice(points(Precision.FLOAT32, ORDINARY_BITS), rows -> {
            Plan plan = plan(rows.slice(), K, 1, 0, Geometry.EUCLIDEAN);
            Screen screen = new Screen(rows, new FilterAssigner(rows, plan, variant, plan.k()));
            CpuTrials trials = new CpuTrials(rows, plan, Optional::empty);
            try (Stages reference = JvmBackend.plain().open(rows.slice(), WORKERS)) {
                reference.prepare(plan);
                reference.trials().measure(round(0));
                trials.measure(round(0));
                for (int round = 1; round <= 2; round++) {
                    long[] expected = reference.trials().measure(round(round));
                    trials.measureNear(round(round), screen);
                    expect("screening", Arrays.equals(trials.readMasses(expected.length / Trials.COUNT), expected));
                }
            }
        });
    }

    private static Trials.Round round(int number) {
        float[][] centres = new float[Trials.COUNT + 1][DIMENSIONS];
        for (int index = 0; index < centres.length * DIMENSIONS; index++) {
            centres[index / DIMENSIONS][index % DIMENSIONS] =
                    (float) value(ROWS + number, index, ORDINARY_BITS, Precision.FLOAT32);
        }
        return new Trials.Round(number == 0, centres[Trials.COUNT], Arrays.copyOf(centres, Trials.COUNT), 0x1p20f);
    }

    // Each candidate's total, and a row that is drawn under it.
    private static List<Long> twoRounds(Trials trials, Slice slice, Plan plan) {
        List<Long> answers = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            Masses masses = trials.weigh(round(round), slice, plan);
            for (int trial = 0; trial < Trials.COUNT; trial++) {
                long total = masses.total(trial);
                answers.add(total);
                answers.add(total > 0 ? masses.rowsAt(trial, new long[] {total / Trials.COUNT * trial})[0] : -1L);
            }
        }
        return answers;
    }

    private void onDevice(Points points, Consumer<DeviceRows> check) {
        DeviceRows rows = device.hold(points.slices(Integer.MAX_VALUE).get(0), WORKERS);
        try {
            check.accept(rows);
        } finally {
            rows.queue().close();
        }
    }

    private void expect(String kernel, boolean right) {
        if (!right) {
            throw new DeviceException("The " + kernel + " kernel failed its self-test on " + device.name() + ".");
        }
    }

    private static Plan plan(Slice slice, int k, int valueLimbs, int weightLimbs, Geometry geometry) {
        BitSpan[] columns = new BitSpan[slice.dimensions()];
        Arrays.fill(columns, new BitSpan(UNIT, UNIT + valueLimbs * Limbs.BITS));
        SumLayout layout = new SumLayout(columns, weightLimbs > 0, new BitSpan(UNIT, UNIT + weightLimbs * Limbs.BITS));
        Precision precision = slice.values().precision();
        Frame frame = Frame.unmoved(Survey.of(slice.values(), WORKERS), precision, precision, geometry);
        return new Plan(k, frame, layout, 1, false);
    }

    private Points points(Precision precision, int bits) {
        return points(precision, bits, 0, ROWS, DIMENSIONS);
    }

    private Points points(Precision precision, int bits, int first, int rows, int dimensions) {
        if (!packing.equals(Packing.NONE)) {
            return packed(bits, first, rows, dimensions);
        }
        return Points.of(
                IntStream.range(first, first + rows)
                        .mapToObj(row -> row(row, dimensions, bits, precision))
                        .toArray(double[][]::new),
                precision);
    }

    private Points packed(int bits, int first, int rows, int dimensions) {
        ByteBuffer bytes =
                ByteBuffer.allocateDirect(rows * packing.rowBytes(dimensions)).order(ByteOrder.nativeOrder());
        for (int index = 0; index < rows * (dimensions + packing.gap()) - packing.gap(); index++) {
            long random = Randomness.at(first, index);
            switch (packing.encoding()) {
                case FLOAT32 -> bytes.putFloat((float) value(first, index, bits, Precision.FLOAT32));
                case FLOAT16 -> bytes.putShort((short) ((random & HALF_RANDOM_BITS) | HALF_TWO));
                case UINT16, INT16 -> bytes.putShort((short) random);
                default -> bytes.put((byte) random);
            }
        }
        return Points.ofChunks(List.of(Chunk.viewOf(bytes.flip(), packing, dimensions)));
    }

    private static double[] row(int row, int dimensions, int bits, Precision precision) {
        return IntStream.range(0, dimensions)
                .mapToDouble(column -> value(row, column, bits, precision))
                .toArray();
    }

    // A random multiple of 2^UNIT, anywhere within the given number of bits.
    private static double value(long row, long column, int bits, Precision precision) {
        long random = Randomness.at(row, column);
        int width = Math.min(bits, precision == Precision.FLOAT32 ? 24 : 53);
        int reach = precision == Precision.FLOAT32 ? Math.min(bits, Float.MAX_EXPONENT) : bits;
        long significand = random >>> (Long.SIZE - width);
        int shift = (int) Randomness.below(random, 0, reach - width + 1L);
        return Math.scalb((double) ((random & 1) == 0 ? significand : -significand), UNIT + shift);
    }
}
