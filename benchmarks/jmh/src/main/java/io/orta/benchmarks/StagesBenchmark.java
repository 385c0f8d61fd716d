package io.orta.benchmarks;

import io.orta.backend.Site;

import io.orta.KMeans;
import io.orta.backend.Shards;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The passes over the rows that a fit is made of. */
public class StagesBenchmark extends Defaults {
    private static final int SETTLED_ITERATIONS = 10;

    /** Checks the points and hands them to the device. */
    @Benchmark
    public void open(Data data, Target target) {
        openShards(data, target).close();
    }

    /** The first step of a run, which prunes nothing and sums every row. */
    @Benchmark
    public Object firstStep(Opened job) {
        return job.shards.step(null, job.current);
    }

    /** A later step, back and forth between the centroids of two successive iterations. */
    @Benchmark
    public Object laterStep(Opened job) {
        double[][] previous = job.current;
        job.current = job.other;
        job.other = previous;
        return job.shards.step(previous, job.current);
    }

    /** The constant from which the inertia follows. */
    @Benchmark
    public Object sumOfSquares(Opened job) {
        return job.shards.sumOfSquares();
    }

    /** One round of k-means++. */
    @Benchmark
    public long[] measure(Opened job) {
        return job.shards.measure(Trials.NO_WINNER, job.candidates, 1);
    }

    private static Shards openShards(Data data, Target target) {
        return new Shards(new Site(target.backend(), Workers.all()), data.points, data.k, data.start, data.points.precision());
    }

    /** Shards that have made one step. */
    @State(Scope.Benchmark)
    public static class Opened {
        Shards shards;
        double[][] current;
        double[][] other;
        float[] candidates;

        /** Finds the centroids of two successive iterations, and steps to the first. */
        @Setup
        public void open(Data data, Target target) {
            KMeans kMeans = data.fromStart().device(target.device());
            current = kMeans.maxIterations(SETTLED_ITERATIONS).fit(data.points).centroids();
            other = kMeans.maxIterations(SETTLED_ITERATIONS + 1)
                    .fit(data.points)
                    .centroids();
            candidates = new float[data.points.dimensions() * Trials.COUNT];
            for (int i = 0; i < candidates.length; i++) {
                candidates[i] = (float) data.rows[i % Trials.COUNT][i / Trials.COUNT];
            }
            shards = openShards(data, target);
            shards.step(null, current);
        }

        /** Frees the device's memory. */
        @TearDown
        public void close() {
            shards.close();
        }
    }
}
