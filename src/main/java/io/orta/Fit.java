package io.orta;

import static java.util.Objects.requireNonNullElse;

import io.orta.backend.Backend;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Randomness;
import io.orta.backend.Shards;
import io.orta.backend.Trials;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.lloyd.Lloyd;
import io.orta.lloyd.Lloyd.Run;
import io.orta.seeding.KMeansPlusPlus;
import io.orta.seeding.RandomRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of {@link KMeans#fit}: seeds and runs each restart, and keeps the best. */
final class Fit {
    // For choosing a device only.
    private static final int TYPICAL_ITERATIONS = 30;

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
        points = scaling == null ? raw : scaling.apply(raw, options.workers);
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
        int seedingPasses = options.start == null && init() == Init.KMEANS_PLUS_PLUS ? Trials.COUNT : 0;
        double work = Device.work(points, options.k) * restarts * (iterations + 1 + seedingPasses);
        return options.device.run(work, warnings::add, this::runOn);
    }

    private Clustering runOn(Backend backend) {
        try (Shards shards = new Shards(backend, points, options.k, givenStart, points.precision(), options.workers)) {
            long cap = options.maxIterations == null ? Long.MAX_VALUE : options.maxIterations;
            Lloyd lloyd = new Lloyd(shards, cap, options.tolerance);
            Run best = runOnce(shards, lloyd, 0);
            int[] labels = shards.labels();
            for (int restart = 1; restart < restarts; restart++) {
                Run run = runOnce(shards, lloyd, restart);
                if (run.inertia() < best.inertia()) {
                    best = run;
                    labels = shards.labels();
                }
            }
            warnings.addAll(shards.warnings());
            if (best.emptyClusters() > 0 && best.converged()) {
                warnings.add(best.emptyClusters() + " of the " + options.k
                        + " clusters stayed empty: there are fewer than k distinct rows of positive weight.");
            }
            Provenance provenance = provenance(best, Fingerprint.of(shards, lloyd.sumOfSquares()), backend, shards);
            KMeansModel model =
                    new KMeansModel(best.centroids(), points.precision(), scaling, points.columnNames(), provenance);
            return new Clustering(model, labels, best, warnings);
        }
    }

    private Run runOnce(Shards shards, Lloyd lloyd, int restart) {
        return lloyd.run(
                start(shards, restart),
                (number, inertia, moved, centroids) -> options.listener.iterated(new Iteration(
                        restart, number, inertia, moved, () -> Scaling.shown(centroids, scaling, points.precision()))));
    }

    private double[][] start(Shards shards, int restart) {
        if (options.start != null) {
            return givenStart;
        }
        long key = Randomness.at(options.seed, restart);
        return init() == Init.RANDOM
                ? RandomRows.choose(shards, key)
                : KMeansPlusPlus.choose(shards, key, chosen -> options.listener.seeded(restart, chosen));
    }

    private Init init() {
        return options.init == Init.AUTO ? Init.KMEANS_PLUS_PLUS : options.init;
    }

    private Provenance provenance(Run run, String fingerprint, Backend backend, Shards shards) {
        return new Provenance(
                VERSION,
                options.start == null ? init().toString() : "given",
                options.seed,
                options.maxIterations,
                options.tolerance,
                restarts,
                options.standardize,
                points.isWeighted(),
                points.rows(),
                fingerprint,
                run.iterations(),
                run.converged() ? Stop.CONVERGED : run.withinTolerance() ? Stop.TOLERANCE : Stop.MAX_ITERATIONS,
                run.inertia(),
                backend.name(),
                shards.variant());
    }
}
