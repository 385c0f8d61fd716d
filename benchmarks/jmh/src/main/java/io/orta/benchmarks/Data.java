package io.orta.benchmarks;

import io.orta.KMeans;
import io.orta.data.Points;
import io.orta.data.Precision;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Uniform noise. It has no clusters, so no engine converges within a few dozen iterations. */
@State(Scope.Benchmark)
public class Data {
    /** ROWSxCOLUMNSxK. */
    @Param({"200000x4x64", "50000x64x256"})
    public String shape;

    int k;
    double[][] rows;
    double[][] start;
    Points points;

    /** Draws the rows. They are float32 values, so that both precisions hold the same points. */
    @Setup
    public void generate() {
        int[] sizes =
                Arrays.stream(shape.split("x")).mapToInt(Integer::parseInt).toArray();
        SplittableRandom random = new SplittableRandom(0);
        rows = new double[sizes[0]][sizes[1]];
        for (double[] row : rows) {
            Arrays.setAll(row, column -> random.nextFloat());
        }
        k = sizes[2];
        start = Arrays.copyOf(rows, k);
        points = Points.of(rows, Precision.FLOAT32);
    }

    KMeans fromStart() {
        return KMeans.withK(k).start(Points.of(start));
    }
}
