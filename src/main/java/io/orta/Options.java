package io.orta;

import io.orta.backend.Workers;
import io.orta.checkpoint.Journal;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.seeding.KMeansParallel;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings behind a {@link KMeans}, with their defaults. Only a fresh copy is ever changed. */
final class Options implements Cloneable {
    int k;
    long seed = 0;
    Init init = Init.AUTO;
    int parallelRounds = KMeansParallel.ROUNDS;

    @Nullable
    Points start;

    @Nullable
    Integer maxIterations = 300;

    double tolerance = 0;
    double shiftLimit = 0;
    boolean stopIsGiven = false;
    Refine refine = Refine.AUTO;
    Metric metric = Metric.EUCLIDEAN;
    int restarts = 1;
    long sample = Long.MAX_VALUE;
    boolean standardize = false;
    Device device = Device.auto();
    Workers workers = Workers.all();
    ProgressListener listener = iteration -> {};

    @Nullable
    Path checkpoint;

    // The checkpoint once a job has opened it.
    @Nullable
    Journal journal;

    Options(int k) {
        this.k = k;
    }

    /** Returns the number of runs. A given start is run once. */
    int runs() {
        return start == null ? restarts : 1;
    }

    /** Returns whether a job with these options refines. One cluster has no local minimum to leave. */
    boolean refines(long rows, int dimensions, int clusters) {
        return clusters > 1 && refine.holds(rows, dimensions, clusters, start != null || stopIsGiven);
    }

    /** Returns whether a fit would return the start that it was given. */
    boolean keepsStart(Points points) {
        return start != null && Objects.equals(maxIterations, 0) && !refines(points.rows(), points.dimensions(), k);
    }

    /** Refuses a start that is not as wide as the points. */
    void checkStart(Points points) {
        if (start != null && start.dimensions() != points.dimensions()) {
            throw new BadInputException("The start has " + start.dimensions() + " columns, but the points have "
                    + points.dimensions() + ".");
        }
    }

    @Override
    public Options clone() {
        try {
            return (Options) super.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
