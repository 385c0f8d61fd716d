package io.orta;

import static io.orta.KMeans.require;

import io.orta.backend.Labelling;
import io.orta.backend.Randomness;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Geometry;
import io.orta.methods.Codebook;
import io.orta.methods.Kohonen;
import io.orta.methods.MiniBatch;
import io.orta.methods.Revival;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a {@link Learner} cuts its stream into batches, and what each batch does. docs/streams.md has the rules. */
final class StreamSteps {
    private static final int START_ROWS = 4096;
    private static final int START_ROWS_PER_CLUSTER = 8;

    // Among many columns, more iterations only fit the accidents of so few rows.
    private static final int FEW_COLUMNS = 16;
    private static final int NARROW_START_ITERATIONS = 10;
    private static final int WIDE_START_ITERATIONS = 2;

    // A batch that is a small share of the rows so far barely moves the centroids, so it may as well be that large.
    private static final int GROWTH_DIVISOR = 2;
    private static final int LEAST_BATCH_ROWS = 1024;
    private static final int MOST_BATCH_ROWS = 1 << 17;
    private static final int MOST_BATCH_BYTES = 32 << 20;

    // A batch whose rows lie this much farther from the centroids than the earlier ones, in squares, is of a new kind.
    private static final double SURPRISE = 1.5;
    private static final int LEAST_REGROUPED_ROWS = 100;

    private final KMeans common;
    private final Options options;
    private final @Nullable Kohonen kohonen;
    private final @Nullable Integer batchSize;
    private final Set<String> warnings = new LinkedHashSet<>();
    private String device = "jvm";
    private String variant = "plain";

    StreamSteps(KMeans common, @Nullable Kohonen kohonen, @Nullable Integer batchSize) {
        this.common = common;
        this.kohonen = kohonen;
        this.batchSize = batchSize;
        options = common.options();
    }

    /** Refuses rows that cannot be learnt from with these options. */
    void check(Points points) {
        options.checkStart(points);
        int most = mostRows(points.precision(), points.dimensions());
        require(
                Math.max(options.k, batchSize == null ? 0 : batchSize) <= most,
                "k and the batch size must each be at most " + most + " for rows of this width.");
    }

    /** Returns the size of the next batch. It depends on no device. */
    int batchRows(@Nullable State state, Precision precision, int dimensions) {
        long rows = batchSize != null ? batchSize : growingRows(state == null ? 0 : state.rows, precision, dimensions);
        if (state == null && (options.start == null || options.standardize)) {
            rows = Math.max(rows, startRows());
        }
        return (int) Math.min(rows, mostRows(precision, dimensions));
    }

    /** Returns the size that batches end up with. */
    int grownRows(Precision precision, int dimensions) {
        if (batchSize != null) {
            return batchSize;
        }
        long perCluster = (long) START_ROWS_PER_CLUSTER * options.k;
        long rows = Math.max(perCluster, Math.min(MOST_BATCH_ROWS, MOST_BATCH_BYTES / precision.bytes() / dimensions));
        return (int) Math.min(Long.highestOneBit(rows), mostRows(precision, dimensions));
    }

    /** Returns what is known after one more batch, which has one chunk of finite rows of positive weight. */
    State after(@Nullable State state, Points raw) {
        Workers.checkCancelled();
        Scaling scaling = state != null ? state.scaling : options.standardize ? Scaling.of(raw, workers()) : null;
        Units units = new Units(scaling, Metric.EUCLIDEAN);
        Points batch = units.convert(raw, raw.precision(), workers()).points();
        if (state != null) {
            return new State(
                    learn(state.codebook, batch, state.rows), scaling, state.rows + raw.rows(), state.batches + 1);
        }
        double[][] start =
                options.start != null ? units.convertStart(options.start, raw.precision()) : cluster(batch, 0);
        return new State(learn(Codebook.startingAt(start), batch, 0), scaling, raw.rows(), 1);
    }

    Provenance provenance(State state, long rows, boolean weighted) {
        return new Provenance(
                Fit.VERSION,
                kohonen == null ? "minibatch" : "kohonen",
                Metric.EUCLIDEAN,
                options.start == null ? Init.KMEANS_PLUS_PLUS.toString() : "given",
                options.parallelRounds,
                options.seed,
                null,
                0,
                0,
                1,
                false,
                null,
                options.standardize,
                weighted,
                rows,
                "",
                (int) Math.min(Integer.MAX_VALUE, state.batches),
                Stop.END_OF_INPUT,
                state.codebook.loss(),
                kohonen == null ? device : "jvm",
                kohonen == null ? variant : "plain");
    }

    Workers workers() {
        return options.workers;
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    // Batches end at multiples of a power of two, so rows that arrive in such blocks are learnt from where they lie.
    private long growingRows(long before, Precision precision, int dimensions) {
        long least = Long.highestOneBit(2L * Math.max(LEAST_BATCH_ROWS, options.k) - 1);
        long step = Math.max(
                least, Long.highestOneBit(Math.min(grownRows(precision, dimensions), before / GROWTH_DIVISOR)));
        return step + Math.floorMod(-before, step);
    }

    private Codebook learn(Codebook before, Points batch, long rowsBefore) {
        if (kohonen != null) {
            return kohonen.step(before, sliceOf(batch));
        }
        if (options.start != null || rowsBefore == 0) {
            return step(before, batch);
        }
        int[] labels = label(batch, before);
        Codebook revived = Revival.apply(before, sliceOf(batch), labels, Randomness.at(options.seed, rowsBefore));
        Codebook after = MiniBatch.step(revived, sliceOf(batch), labels, workers());
        double usualLoss = before.loss() / before.weight() * (after.weight() - before.weight());
        // A small batch may be far off by chance.
        boolean mayRegroup = batch.rows() >= Math.max(LEAST_REGROUPED_ROWS, options.k);
        if (mayRegroup && after.loss() - before.loss() > SURPRISE * usualLoss) {
            Codebook regrouped = regroup(before, sliceOf(batch), rowsBefore);
            return regrouped.loss() < after.loss() ? regrouped : after;
        }
        return after;
    }

    // The STREAM algorithm (Guha, Mishra, Motwani and O'Callaghan, 2000): the centroids stand for the earlier rows.
    private Codebook regroup(Codebook before, Slice batch, long rowsBefore) {
        int stride = (int) Math.max(1, batch.rows() / startRows());
        double[][] centroids = cluster(MiniBatch.withHistory(before, batch, stride), rowsBefore);
        return step(
                new Codebook(centroids, new double[options.k], before.loss()), MiniBatch.withHistory(before, batch, 1));
    }

    private double[][] cluster(Points points, long rowsBefore) {
        return common.standardize(false)
                .init(Init.KMEANS_PLUS_PLUS)
                .seed(Randomness.at(options.seed, rowsBefore))
                .maxIterations(points.dimensions() <= FEW_COLUMNS ? NARROW_START_ITERATIONS : WIDE_START_ITERATIONS)
                .fit(points)
                .centroids();
    }

    // A batch and the centroids must fit one chunk together.
    private static int mostRows(Precision precision, int dimensions) {
        return Points.rowsPerChunk(precision, dimensions) / 2;
    }

    private long startRows() {
        return Math.max(START_ROWS, (long) START_ROWS_PER_CLUSTER * options.k);
    }

    private Codebook step(Codebook before, Points batch) {
        return MiniBatch.step(before, sliceOf(batch), label(batch, before), workers());
    }

    private static Slice sliceOf(Points batch) {
        return batch.slices(Integer.MAX_VALUE).get(0);
    }

    private int[] label(Points batch, Codebook codebook) {
        Precision precision = batch.precision();
        double[][] centroids = codebook.rounded(precision);
        return options.device.run(Device.work(batch, options.k), warnings::add, backend -> {
            device = backend.name();
            Labelling found = backend.label(batch, centroids, precision, Geometry.EUCLIDEAN, workers());
            variant = found.variant();
            warnings.addAll(found.warnings());
            return found.labels();
        });
    }

    /** What has been learnt from so many rows of positive weight. */
    record State(Codebook codebook, @Nullable Scaling scaling, long rows, long batches) {}
}
