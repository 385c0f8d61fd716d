package io.orta.methods;

import io.orta.backend.MixtureLoops;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.methods.Expectation.Posterior;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Expectation-maximisation (Dempster, Laird and Rubin, 1977) for Gaussians, with scikit-learn's rule for stopping. */
public final class Em {
    private final Points points;
    private final Workers workers;
    private final MixtureLoops loops;
    private final Variances rule;

    // Weights are taken relative to this, so that no sum overflows.
    private final double greatestWeight;

    /** Prepares for rows within {@link Gaussians#GREATEST_VALUE}. */
    public Em(Points points, Workers workers, MixtureLoops loops, Variances rule) {
        this.loops = loops;
        this.points = points;
        this.workers = workers;
        this.rule = rule;
        greatestWeight = LongStream.range(0, points.isWeighted() ? points.rows() : 1)
                .mapToDouble(points::weight)
                .max()
                .orElseThrow();
    }

    /** Returns the components that fit hard clusters best. */
    public Gaussians fromClusters(double[][] centroids, int[] labels) {
        WeightedMoments all = new WeightedMoments(centroids, loops);
        RowBlock.scan(
                points,
                centroids.length,
                workers,
                loops,
                () -> new HardPass(centroids, labels),
                part -> all.include(part.moments));
        return rule.apply(all.estimate());
    }

    /** Iterates until the mean log-likelihood changes by less than the tolerance, and then once more. */
    public Run run(Gaussians start, int maxIterations, double tolerance) {
        int[] labels = new int[(int) points.rows()];
        List<Double> history = new ArrayList<>();
        Gaussians current = start;
        boolean converged = false;
        double previousMean = Double.NEGATIVE_INFINITY;
        while (true) {
            double[][] means = current.means();
            Expectation expectation = new Expectation(current, loops);
            boolean last = converged || history.size() >= maxIterations;
            Pass pass = new Pass(expectation, means, labels, last);
            RowBlock.scan(
                    points,
                    means.length,
                    workers,
                    loops,
                    () -> new Pass(expectation, means, labels, last),
                    pass::include);
            history.add(pass.logLikelihood * greatestWeight);
            if (last) {
                return new Run(current, labels, history, converged);
            }
            double mean = pass.logLikelihood / pass.weight;
            converged = Math.abs(mean - previousMean) < tolerance;
            previousMean = mean;
            current = rule.apply(pass.moments.estimate());
        }
    }

    private double weight(int row) {
        return points.isWeighted() ? points.weight(row) / greatestWeight : 1;
    }

    /** How a run ended. The history has the log-likelihood of the start and after each iteration. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and never seen by users
    public record Run(Gaussians gaussians, int[] labels, List<Double> history, boolean converged) {}

    /**
     * How the variances of the rows become those of a component.
     *
     * @param spherical whether a component has one variance for all columns
     * @param regularization what is added to each, so that a component that collapses keeps a finite density
     * @param units of shape [d]: the variance that counts as 1 in each column, for both of those
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and never seen by users
    public record Variances(boolean spherical, double regularization, double[] units) {
        /** Returns whether the regularisation makes up most of some variance of a component. */
        public boolean dominates(double[] variances) {
            return IntStream.range(0, units.length).anyMatch(column -> variances[column] < 2 * finish(0, column));
        }

        // The estimate is fresh, so it is changed in place.
        private Gaussians apply(Gaussians estimate) {
            for (double[] variances : estimate.variances()) {
                double pooled = 0;
                for (int column = 0; column < units.length; column++) {
                    pooled += variances[column] / units[column] / units.length;
                }
                for (int column = 0; column < units.length; column++) {
                    variances[column] = finish(spherical ? pooled * units[column] : variances[column], column);
                }
            }
            return estimate;
        }

        private double finish(double variance, int column) {
            return Math.max(Gaussians.LEAST_VARIANCE, variance + regularization * units[column]);
        }
    }

    /** Sums rows under the labels that they have. */
    private final class HardPass implements Consumer<RowBlock> {
        private final WeightedMoments moments;
        private final int[] labels;

        HardPass(double[][] centroids, int[] labels) {
            moments = new WeightedMoments(centroids, loops);
            this.labels = labels;
        }

        @Override
        public void accept(RowBlock block) {
            for (int r = 0; r < block.count(); r++) {
                moments.note(labels[block.first() + r], r, weight(block.first() + r));
            }
            moments.add(block);
        }
    }

    /** The E step and the sums of the M step in one, so that no table of memberships is kept. The last sums none. */
    private final class Pass implements Consumer<RowBlock> {
        private final Posterior scratch;
        private final WeightedMoments moments;
        private final int[] labels;
        private final boolean last;
        private double logLikelihood;
        private double weight;

        Pass(Expectation expectation, double[][] means, int[] labels, boolean last) {
            this.last = last;
            scratch = expectation.newPosterior();
            moments = new WeightedMoments(means, loops);
            this.labels = labels;
        }

        @Override
        public void accept(RowBlock block) {
            scratch.visit(block, (number, posterior) -> {
                double rowWeight = weight(number);
                labels[number] = posterior.likeliest();
                logLikelihood += rowWeight * posterior.logDensity();
                weight += rowWeight;
                if (!last) {
                    posterior.noteIn(moments, number - block.first(), rowWeight);
                }
            });
            moments.add(block);
        }

        void include(Pass other) {
            moments.include(other.moments);
            logLikelihood += other.logLikelihood;
            weight += other.weight;
        }
    }
}
