package io.orta.benchmarks;

import io.orta.KMeans;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import java.util.Arrays;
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

    /** One round of k-means++. */
    @Benchmark
    public long[] measure(Opened job) {
        return job.shards.measure(job.round);
    }

    private static Shards openShards(Data data, Target target) {
        return Shards.forFitting(new Site(target.backend(), Workers.all()), data.points, data.k, data.start);
    }

    /** Shards that have made one step. */
    @State(Scope.Benchmark)
    public static class Opened {
        Shards shards;
        double[][] current;
        double[][] other;
        Trials.Round round;

        /** Finds the centroids of two successive iterations, and steps to the first. */
        @Setup
        public void open(Data data, Target target) {
            KMeans kMeans = data.fromStart().device(target.device());
            current = kMeans.maxIterations(SETTLED_ITERATIONS).fit(data.points).centroids();
            other = kMeans.maxIterations(SETTLED_ITERATIONS + 1)
                    .fit(data.points)
                    .centroids();
            shards = openShards(data, target);
            float[][] candidates = new float[Trials.COUNT][];
            Arrays.setAll(
                    candidates,
                    trial -> shards.plan()
                            .frame()
                            .toWorking(data.points.row(trial), new float[data.points.dimensions()]));
            round = new Trials.Round(true, candidates[0], candidates, 1);
            shards.step(null, current);
        }

        /** Frees the device's memory. */
        @TearDown
        public void close() {
            shards.close();
        }
    }
}
