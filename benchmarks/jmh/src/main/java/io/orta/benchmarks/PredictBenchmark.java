package io.orta.benchmarks;

import io.orta.Device;
import io.orta.KMeansModel;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;

/** Labels under a fitted model. */
public class PredictBenchmark extends Defaults {
    private KMeansModel model;
    private double[][] rows;
    private int next;

    /** Makes a model of the start. */
    @Setup
    public void fit(Data data) {
        model = data.fromStart()
                .maxIterations(0)
                .device(Device.jvm())
                .fit(data.points)
                .model();
        rows = data.rows;
    }

    /** All rows at once. */
    @Benchmark
    public int[] manyRows(Data data, Target target) {
        return model.predict(data.points, target.device());
    }

    /** A single row, another each time. It never visits a device. */
    @Benchmark
    @OutputTimeUnit(TimeUnit.MICROSECONDS)
    public int oneRow() {
        next = (next + 1) % rows.length;
        return model.predict(rows[next]);
    }
}
