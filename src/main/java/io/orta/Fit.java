package io.orta;

import static java.util.Objects.requireNonNullElse;

import io.orta.backend.Backend;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Meter.Phase;
import io.orta.backend.Randomness;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Trials;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.lloyd.Lloyd;
import io.orta.lloyd.Lloyd.Run;
import io.orta.seeding.KMeansParallel;
import io.orta.seeding.KMeansPlusPlus;
import io.orta.seeding.RandomRows;
import io.orta.seeding.RowSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of {@link KMeans#fit}: seeds and runs each restart, and keeps the best. */
final class Fit {
    // For choosing a device only.
    private static final int TYPICAL_ITERATIONS = 30;

    // Restarts use the random streams from 0 up.
    private static final int SAMPLE_STREAM = -1;

    private static final String VERSION =
            requireNonNullElse(Fit.class.getPackage().getImplementationVersion(), "unknown");

    private final Options options;
    private final @Nullable Scaling scaling;
    private final Points points;
    private final double[][] givenStart;
    private final int restarts;
    private final List<String> warnings = new ArrayList<>();

    Fit(Options options, Points raw) {
        this.options = options;
        if (options.start != null && options.start.dimensions() != raw.dimensions()) {
            throw new BadInputException("The start has " + options.start.dimensions() + " columns, but the points have "
                    + raw.dimensions() + ".");
        }
        scaling = options.standardize ? Scaling.of(raw, options.workers) : null;
        points = scaling == null ? raw : scaling.apply(raw, raw.precision(), options.workers);
        givenStart = options.start == null ? new double[0][] : options.start.toArray();
        for (int cluster = 0; cluster < givenStart.length; cluster++) {
            double[] given = givenStart[cluster];
            FiniteCheck.row(given, "The start's row", cluster);
            givenStart[cluster] = scaling != null
                    ? scaling.apply(given, raw.precision())
                    : Arrays.stream(given).map(raw.precision()::round).toArray();
            FiniteCheck.row(givenStart[cluster], "Rounded to " + raw.precision() + ", the start's row", cluster);
        }
        restarts = options.start == null ? options.restarts : 1;
    }

    Clustering run() {
        int iterations = Math.min(TYPICAL_ITERATIONS, requireNonNullElse(options.maxIterations, TYPICAL_ITERATIONS));
        int seedingPasses = options.start != null || options.init == Init.RANDOM ? 0 : Trials.COUNT;
        double share = Math.min(1, (double) options.sample / points.rows());
        double passes = share * restarts * (iterations + seedingPasses) + 1;
        return options.device.run(passes * Device.work(points, options.k), warnings::add, this::runOn);
    }

    private Clustering runOn(Backend backend) {
        Site site = new Site(backend, options.workers);
        if (options.sample >= points.rows()) {
            try (Shards all = Shards.forFitting(site, points, options.k, givenStart)) {
                return result(site, all, train(site, all));
            }
        }
        Trained trained;
        try (Shards sample = Shards.forFitting(site, sample(), options.k, givenStart)) {
            trained = train(site, sample);
        }
        try (Shards all = Shards.forLabelling(site, points, trained.run().centroids(), points.precision())) {
            Run run = trained.run()
                    .extendedBy(new Lloyd(all, 0, 0).run(trained.run().centroids(), Lloyd.Observer.NONE));
            return result(site, all, new Trained(run, all.labels(), trained.init(), trained.fingerprint()));
        }
    }

    private Points sample() {
        long key = Randomness.at(options.seed, SAMPLE_STREAM);
        int[] rows = RowSample.choose((int) points.rows(), row -> points.weight(row) > 0, options.sample, key);
        Points copy = RowSample.copy(points, rows);
        return points.isWeighted()
                ? copy.withWeights(
                        Arrays.stream(rows).mapToDouble(points::weight).toArray())
                : copy;
    }

    private Trained train(Site site, Shards shards) {
        Init init = options.init.resolve(shards.points().rows(), points.dimensions(), options.k);
        long cap = options.maxIterations == null ? Long.MAX_VALUE : options.maxIterations;
        Lloyd lloyd = new Lloyd(shards, cap, options.tolerance);
        Run best = runOnce(site, shards, lloyd, init, 0);
        int[] labels = shards.labels();
        for (int restart = 1; restart < restarts; restart++) {
            Run run = runOnce(site, shards, lloyd, init, restart);
            if (run.isBetterThan(best)) {
                best = run;
                labels = shards.labels();
            }
        }
        return new Trained(best, labels, options.start == null ? init.toString() : "given", Fingerprint.of(shards));
    }

    private Run runOnce(Site site, Shards shards, Lloyd lloyd, Init init, int restart) {
        double[][] start = options.start != null
                ? givenStart
                : site.meter().time(Phase.SEEDING, () -> seed(shards, init, restart));
        return lloyd.run(start, (number, inertia, moved, centroids) -> {
            Supplier<double[][]> shown = () -> Scaling.shown(centroids, scaling, points.precision());
            options.listener.iterated(new Iteration(restart, number, inertia, moved, shown));
        });
    }

    private double[][] seed(Shards shards, Init init, int restart) {
        long key = Randomness.at(options.seed, restart);
        IntConsumer progress = chosen -> options.listener.seeded(restart, chosen);
        return switch (init) {
            case RANDOM -> RandomRows.choose(shards, key);
            case PARALLEL -> KMeansParallel.choose(shards, key, progress);
            case AUTO, KMEANS_PLUS_PLUS -> KMeansPlusPlus.choose(shards, key, progress);
        };
    }

    private Clustering result(Site site, Shards shards, Trained trained) {
        Run run = trained.run();
        warnings.addAll(shards.warnings());
        if (run.emptyClusters() > 0 && run.converged()) {
            warnings.add(run.emptyClusters() + " of the " + options.k
                    + " clusters stayed empty: there are fewer than k distinct rows of positive weight"
                    + (options.sample < points.rows() ? " in the sample. Take a larger one." : "."));
        }
        Provenance provenance = new Provenance(
                VERSION,
                trained.init(),
                options.seed,
                options.maxIterations,
                options.tolerance,
                restarts,
                options.sample < points.rows() ? options.sample : null,
                options.standardize,
                points.isWeighted(),
                points.rows(),
                trained.fingerprint(),
                run.iterations(),
                run.converged() ? Stop.CONVERGED : run.withinTolerance() ? Stop.TOLERANCE : Stop.MAX_ITERATIONS,
                run.inertia().toDouble(),
                site.backend().name(),
                shards.variant());
        KMeansModel model =
                new KMeansModel(run.centroids(), points.precision(), scaling, points.columnNames(), provenance);
        return new Clustering(model, trained.labels(), run, warnings, Statistics.of(site.meter()));
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Trained(Run run, int[] labels, String init, String fingerprint) {}
}
