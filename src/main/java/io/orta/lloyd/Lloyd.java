package io.orta.lloyd;

import io.orta.backend.Shards;
import io.orta.exact.Dyadic;
import java.util.ArrayList;
import java.util.List;

/** Lloyd's algorithm (1982) over shards: the one loop of every backend. docs/exactness.md proves that it ends. */
public final class Lloyd {
    private final Shards shards;
    private final long maxIterations;
    private final double tolerance;

    /** Prepares for any number of runs. A tolerance of 0 is never met. */
    public Lloyd(Shards shards, long maxIterations, double tolerance) {
        this.shards = shards;
        this.maxIterations = maxIterations;
        this.tolerance = tolerance;
    }

    /** Iterates from a start until a rule stops it. The shards are left with the labels of the result. */
    public Run run(double[][] start, Observer observer) {
        Clusters clusters = new Clusters(shards);
        List<Dyadic> history = new ArrayList<>();
        double[][] centroids = start;
        boolean converged = assign(clusters, centroids, history, observer) == 0;
        Tolerance shiftLimit = tolerance > 0 ? new Tolerance(tolerance, shards) : null;
        boolean withinTolerance = false;
        while (!converged && !withinTolerance && history.size() <= maxIterations) {
            double[][] previous = centroids;
            centroids = clusters.update();
            converged = assign(clusters, centroids, history, observer) == 0;
            withinTolerance = !converged && shiftLimit != null && shiftLimit.isMet(previous, centroids);
        }
        return new Run(
                centroids,
                clusters.sizes(),
                clusters.emptyCount(),
                history,
                history.size() - 1,
                converged,
                withinTolerance);
    }

    private static long assign(Clusters clusters, double[][] centroids, List<Dyadic> history, Observer observer) {
        long moved = clusters.assign(centroids);
        Dyadic inertia = clusters.inertia(centroids);
        observer.assigned(history.size(), inertia.toDouble(), moved, centroids);
        history.add(inertia);
        return moved;
    }

    /** Hears of each assignment. */
    @FunctionalInterface
    public interface Observer {
        /** Hears nothing. */
        Observer NONE = (iteration, inertia, moved, centroids) -> {};

        /** Called with 0 for the start's assignment, then with each iteration's number. It must change no centroid. */
        void assigned(int iteration, double inertia, long moved, double[][] centroids);
    }

    /** How a run ended. The history has the inertia after each assignment. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and never seen by users
    public record Run(
            double[][] centroids,
            long[] sizes,
            int emptyClusters,
            List<Dyadic> history,
            int iterations,
            boolean converged,
            boolean withinTolerance) {

        /** Returns this run on a sample, followed by the assignment of all rows to its centroids. */
        public Run extendedBy(Run all) {
            List<Dyadic> longer = new ArrayList<>(history);
            longer.add(all.inertia());
            return new Run(centroids, all.sizes, all.emptyClusters, longer, iterations, converged, withinTolerance);
        }

        /** Compares inertias to the 53 bits that results show, but with no overflow or underflow. */
        public boolean isBetterThan(Run other) {
            int scale = -other.inertia().ceilingExponent();
            return inertia().scaled(scale).toDouble()
                    < other.inertia().scaled(scale).toDouble();
        }

        /** Returns the last inertia. */
        public Dyadic inertia() {
            return history.get(history.size() - 1);
        }
    }
}
