package io.orta;

import static io.orta.KMeans.require;
import static java.util.Objects.requireNonNull;

import io.orta.backend.Workers;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.methods.Em;
import io.orta.methods.Gaussians;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gaussian mixtures by EM, started from k-means. docs/mixtures.md says how closely they repeat.
 *
 * <pre>{@code
 * MixtureFit fit = GaussianMixture.withK(3).fit(points);
 * double[][] memberships = fit.model().memberships(points);
 * }</pre>
 *
 * <p>Instances are immutable: each option returns a new one. An option out of its range throws {@link
 * BadInputException}.
 */
public final class GaussianMixture {
    private static final double START_TOLERANCE = 1e-4;

    // For choosing the loops only.
    private static final int TYPICAL_ITERATIONS = 10;

    private final KMeans kMeans;
    private final Covariance covariance;
    private final int maxIterations;
    private final double tolerance;
    private final double regularization;

    private GaussianMixture(
            KMeans kMeans, Covariance covariance, int maxIterations, double tolerance, double regularization) {
        this.kMeans = kMeans;
        this.covariance = covariance;
        this.maxIterations = maxIterations;
        this.tolerance = tolerance;
        this.regularization = regularization;
    }

    /** Returns the default options for {@code k} components. */
    public static GaussianMixture withK(int k) {
        return from(defaultStart(k));
    }

    /** Returns the k-means that {@link #withK} starts from, to be changed and given to {@link #from}. */
    public static KMeans defaultStart(int k) {
        return KMeans.withK(k).tolerance(START_TOLERANCE);
    }

    /** Starts from the clusters of this k-means. Its k, threads and standardising hold for the mixture too. */
    public static GaussianMixture from(KMeans start) {
        require(start.options().metric == Metric.EUCLIDEAN, "A Gaussian mixture starts from Euclidean k-means.");
        return new GaussianMixture(start, Covariance.DIAGONAL, 100, 1e-3, 1e-6);
    }

    /** Sets the shape of the components. The default is {@link Covariance#DIAGONAL}. */
    public GaussianMixture covariance(Covariance shape) {
        return new GaussianMixture(kMeans, requireNonNull(shape), maxIterations, tolerance, regularization);
    }

    /** Caps the iterations of EM. With 0 the start is only scored. The default is 100. */
    public GaussianMixture maxIterations(int cap) {
        KMeans.checkCap(cap);
        return new GaussianMixture(kMeans, covariance, cap, tolerance, regularization);
    }

    /** Stops once the mean log-likelihood of a row changes by less than this. The default is 0.001. */
    public GaussianMixture tolerance(double change) {
        KMeans.checkTolerance(change);
        return new GaussianMixture(kMeans, covariance, maxIterations, change, regularization);
    }

    /** Sets what is added to every variance, so that a component can collapse safely. The default is 1e-6. */
    public GaussianMixture regularization(double variance) {
        require(
                variance >= 0 && variance <= Gaussians.GREATEST_VALUE,
                "The regularisation is " + variance + ", and must be 0 to " + Gaussians.GREATEST_VALUE + ".");
        return new GaussianMixture(kMeans, covariance, maxIterations, tolerance, variance);
    }

    /**
     * Runs k-means, and then EM from its clusters. A row of weight w counts as w rows.
     *
     * @throws BadInputException as {@link KMeans#fit} does, and for a value beyond 1e100
     */
    public MixtureFit fit(Points points) {
        MixtureModel.checkRange(points, workers());
        HardClusters clusters = HardClusters.of(kMeans, points);
        Em.Variances rule = variances(points, clusters.scaling());
        Em em = em(points, rule);
        Gaussians start = em.fromClusters(clusters.centroids(), clusters.labels());
        return result(points, em.run(start, maxIterations, tolerance), rule, clusters.warnings());
    }

    /** Runs EM from given components in place of k-means. */
    public MixtureFit fit(Points points, MixtureModel start) {
        require(start.k() == kMeans.k(), "The start has " + start.k() + " components, but k is " + kMeans.k() + ".");
        start.check(points, workers());
        Em.Variances rule = variances(points, kMeans.options().standardize ? Scaling.of(points, workers()) : null);
        Em.Run run = em(points, rule).run(start.gaussians(), maxIterations, tolerance);
        return result(points, run, rule, List.of());
    }

    private Em em(Points points, Em.Variances rule) {
        double work = Device.work(points, kMeans.k()) * (1 + Math.min(maxIterations, TYPICAL_ITERATIONS));
        return new Em(points, workers(), JvmBackend.forWork(work).mixtureLoops(), rule);
    }

    private Workers workers() {
        return kMeans.options().workers;
    }

    // Standardising the rows would change nothing else, so they stay in the user's units.
    private Em.Variances variances(Points points, @Nullable Scaling scaling) {
        double[] units = new double[points.dimensions()];
        double[] scale = scaling == null ? null : scaling.scale();
        Arrays.setAll(
                units, column -> scale == null ? 1 : Math.max(Gaussians.LEAST_VARIANCE, scale[column] * scale[column]));
        return new Em.Variances(covariance == Covariance.SPHERICAL, regularization, units);
    }

    private MixtureFit result(Points points, Em.Run run, Em.Variances rule, List<String> earlier) {
        List<String> warnings = new ArrayList<>(earlier);
        Gaussians gaussians = run.gaussians();
        long collapsed = IntStream.range(0, gaussians.k())
                .filter(component -> rule.dominates(gaussians.variances()[component]))
                .count();
        if (collapsed > 0) {
            warnings.add(collapsed + " of the " + gaussians.k() + " components have almost no spread in some column,"
                    + " so the log-likelihood and BIC depend on the regularisation. Leave out columns that repeat one"
                    + " value, lower k, or standardise small units.");
        }
        return new MixtureFit(run, covariance, points, warnings);
    }
}
