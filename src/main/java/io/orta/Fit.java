package io.orta;

import static java.util.Objects.requireNonNullElse;

import io.orta.Training.Trained;
import io.orta.backend.Labelling;
import io.orta.backend.Log;
import io.orta.backend.Randomness;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Trials;
import io.orta.checkpoint.Journal;
import io.orta.data.BadInputException;
import io.orta.data.Messages;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Geometry;
import io.orta.lloyd.Lloyd;
import io.orta.lloyd.Lloyd.Run;
import io.orta.seeding.RowSample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The fits of one set of points: puts them in the model's units, hands them to a device, and makes the results. */
final class Fit {
    // For choosing a device only.
    private static final int TYPICAL_ITERATIONS = 30;
    private static final int TYPICAL_REFINING_ITERATIONS = 400;

    // A smaller iteration takes less time than a device's launches do, however often it is repeated. On the JVM,
    // reading and summing a row costs about as much as so many more centroids.
    private static final double LEAST_DEVICE_PASS = 3e6;
    private static final int ROW_OVERHEAD_CENTROIDS = 12;

    private static final int SAMPLE_STREAM = -1;

    static final String VERSION = requireNonNullElse(Fit.class.getPackage().getImplementationVersion(), "unknown");

    private final Options options;
    private final Device device;
    private final Units units;
    private final Units.Converted converted;
    private final Points points;
    private final double[][] givenStart;
    private final boolean sampled;
    private final Journal journal;
    private final List<String> commonWarnings = new ArrayList<>();

    private Fit(Options options, Points raw) {
        this.options = options;
        requireRows(raw.rows(), "");
        options.checkStart(raw);
        device = options.device.admit(MemoryNeed.ofFit(options, raw));
        units = new Units(options.standardize ? Scaling.of(raw, options.workers) : null, options.metric);
        converted = units.convert(raw, raw.precision(), options.workers);
        points = converted.used();
        requireRows(points.rows(), " that are not all zeros");
        if (points.rows() < raw.rows()) {
            commonWarnings.add("Left out, with no label: " + Messages.count(raw.rows() - points.rows(), "row")
                    + " of zeros, in which the cosine finds no direction.");
        }
        givenStart = options.start == null ? new double[0][] : units.convertStart(options.start, points.precision());
        sampled = options.sample < points.rows();
        journal = options.journal == null || options.journal.isClosed() ? Journal.inMemory() : options.journal;
    }

    /**
     * Hands the points to a device once, for a job that makes about so many fits, none with a greater k than the
     * options'. If the device fails under auto, the job is run again, and its fit goes on from where it stood.
     */
    static <T> T session(Options options, Points raw, double fits, Function<Session, T> job) {
        Fit fit = new Fit(options, raw);
        Device device = fit.isSmall(fit.points.rows()) && fit.device.isAuto() ? Device.jvm() : fit.device;
        return device.run(fits * fit.work(), fit.commonWarnings::add, backend -> {
            Site site = new Site(backend, options.workers);
            Points training = fit.sampled ? fit.sample() : fit.points;
            try (Shards shards = Shards.forFitting(site, training, options.k, fit.givenStart, fit.geometry())) {
                return job.apply(k -> fit.fit(shards, k));
            }
        });
    }

    /** Checks the points as a fit does, and labels them by the given start. */
    static HardClusters labelByStart(Options options, Points raw) {
        Fit fit = new Fit(options, raw);
        Precision type = fit.points.precision();
        List<String> warnings = fit.commonWarnings;
        int[] labels = fit.device.run(Device.work(fit.points, options.k), warnings::add, backend -> {
            Labelling found = backend.label(fit.points, fit.givenStart, type, fit.geometry(), options.workers);
            warnings.addAll(found.warnings());
            return found.labels();
        });
        return new HardClusters(
                fit.units.shown(fit.givenStart, type), fit.converted.spread(labels), fit.units.scaling(), warnings);
    }

    private void requireRows(long rows, String which) {
        if (options.k > rows) {
            throw new BadInputException("k is " + options.k + ", but there are only " + rows + " rows" + which + ".");
        }
    }

    private boolean isSmall(long rows) {
        return Device.work(points, options.k + ROW_OVERHEAD_CENTROIDS) / points.rows() * rows < LEAST_DEVICE_PASS;
    }

    private double work() {
        long trainingRows = Math.min(options.sample, points.rows());
        double pass = Device.work(points, options.k);
        double trainingPass = pass * trainingRows / points.rows();
        int iterations = Math.min(TYPICAL_ITERATIONS, requireNonNullElse(options.maxIterations, TYPICAL_ITERATIONS));
        int seedingPasses = options.start != null || options.init == Init.RANDOM ? 0 : Trials.COUNT;
        boolean refinesOnDevice =
                !isSmall(trainingRows) && options.refines(trainingRows, points.dimensions(), options.k);
        double passes = (double) options.runs() * (iterations + seedingPasses);
        return pass + trainingPass * (passes + (refinesOnDevice ? TYPICAL_REFINING_ITERATIONS : 0));
    }

    private Points sample() {
        long key = Randomness.at(options.seed, SAMPLE_STREAM);
        int[] rows = RowSample.choose((int) points.rows(), row -> points.weight(row) > 0, options.sample, key);
        return RowSample.copyWithWeights(points, rows);
    }

    private Geometry geometry() {
        return options.metric.geometry();
    }

    private Clustering fit(Shards shards, int k) {
        shards.resize(k);
        Trained trained = new Training(options, units, shards, givenStart, journal).run();
        if (!sampled) {
            return result(shards, trained, trained.run(), trained.labels());
        }
        double[][] centroids = trained.run().centroids();
        try (Shards all = Shards.forLabelling(shards.site(), points, centroids, points.precision(), geometry())) {
            Run run = trained.run().extendedBy(new Lloyd(all, 0, 0).run(centroids, Lloyd.Observer.NONE));
            return result(all, trained, run, all.labels());
        }
    }

    private Clustering result(Shards shards, Trained trained, Run run, int[] labels) {
        List<String> warnings = new ArrayList<>(commonWarnings);
        warnings.addAll(warnings(options, shards, run, sampled));
        warnings.addAll(journal.warnings());
        warnings.forEach(Log::debug);
        Provenance provenance = provenance(options, shards, trained, run, sampled);
        KMeansModel model = new KMeansModel(
                run.centroids(),
                points.precision(),
                units.scaling(),
                converted.points().columnNames(),
                provenance);
        Statistics statistics = Statistics.of(shards.site().meter());
        return new Clustering(model, converted.spread(labels), run, trained.refinementGain(), warnings, statistics);
    }

    static List<String> warnings(Options options, Shards shards, Run run, boolean sampled) {
        List<String> warnings = new ArrayList<>(shards.warnings());
        if (run.emptyClusters() > 0 && run.ending() == Lloyd.Ending.CONVERGED) {
            warnings.add(run.emptyClusters() + " of the " + run.centroids().length
                    + " clusters stayed empty: there are fewer than k distinct "
                    + (options.metric == Metric.COSINE ? "directions" : "rows") + " of positive weight"
                    + (sampled ? " in the sample. Take a larger one." : "."));
        }
        return warnings;
    }

    /** The shards hold all rows. */
    static Provenance provenance(Options options, Shards shards, Trained trained, Run run, boolean sampled) {
        return new Provenance(
                VERSION,
                Provenance.LLOYD,
                options.metric,
                trained.init(),
                options.parallelRounds,
                options.seed,
                options.maxIterations,
                options.tolerance,
                options.shiftLimit,
                options.runs(),
                trained.refinementGain().isPresent(),
                sampled ? options.sample : null,
                options.standardize,
                shards.outline().weighted(),
                shards.outline().rows(),
                trained.fingerprint(),
                run.iterations(),
                Stop.valueOf(run.ending().name()),
                run.inertia().toDouble(),
                shards.device(),
                shards.variant());
    }

    /** Points that are on a device. The statistics of a result cover the fits before it, too. */
    interface Session {
        /** Returns what {@link KMeans#fit} would for this k. */
        Clustering fit(int k);
    }
}
