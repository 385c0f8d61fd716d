package io.orta.cli;

import io.orta.KMeans;
import io.orta.backend.Randomness;
import io.orta.data.Points;
import io.orta.data.Precision;
import java.util.Arrays;
import java.util.List;

/** A job of the hardware benchmark: float32 rows that are the same on every machine, and start from their first k. */
record SuiteShape(int rows, int columns, int k) {
    static final int ITERATIONS = 20;

    static final List<SuiteShape> SUITE = List.of(
            new SuiteShape(2_000_000, 3, 64),
            new SuiteShape(1_000_000, 16, 32),
            new SuiteShape(500_000, 64, 256),
            new SuiteShape(200_000, 128, 1024),
            new SuiteShape(100_000, 768, 16),
            new SuiteShape(50_000, 768, 1024));

    private static final int MODES = 300;

    /** Overlapping bumps, each column narrower than the one before, as in real features. */
    Points points() {
        Points.Builder builder = Points.builder(Precision.FLOAT32, columns).expect(rows);
        double[] values = new double[columns];
        for (int row = 0; row < rows; row++) {
            long key = Randomness.at(1, row);
            long mode = Randomness.below(0, row, MODES);
            Arrays.setAll(
                    values, column -> (bump(mode, column) + 1.5 * bump(key, column)) / Math.sqrt(1 + column / 4.0));
            builder.add(values);
        }
        return builder.build();
    }

    KMeans kMeans(Points points) {
        double[][] start = new double[k][];
        Arrays.setAll(start, points::row);
        return KMeans.withK(k).start(Points.of(start)).maxIterations(ITERATIONS);
    }

    @Override
    public String toString() {
        return rows + " x " + columns + ", k " + k;
    }

    // The difference of two uniform numbers.
    private static double bump(long key, int column) {
        long bits = Randomness.at(key, column);
        return (double) ((bits >> 32) - (int) bits) * 0x1p-32;
    }
}
