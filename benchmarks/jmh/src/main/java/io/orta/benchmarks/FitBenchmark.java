package io.orta.benchmarks;

import io.orta.Init;
import io.orta.KMeans;
import org.openjdk.jmh.annotations.Benchmark;

/** Whole fits, from points in host memory to labels in host memory. */
public class FitBenchmark extends Defaults {
    /** Twenty iterations from a given start. */
    @Benchmark
    public int[] iterate(Data data, Target target) {
        return data.fromStart()
                .maxIterations(20)
                .device(target.device())
                .fit(data.points)
                .labels();
    }

    /** Seeding by k-means++, and one assignment. */
    @Benchmark
    public int[] seed(Data data, Target target) {
        return KMeans.withK(data.k)
                .init(Init.KMEANS_PLUS_PLUS)
                .maxIterations(0)
                .device(target.device())
                .fit(data.points)
                .labels();
    }
}
