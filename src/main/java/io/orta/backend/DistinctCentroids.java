package io.orta.backend;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Centroids without those that repeat an earlier one. A repeat loses every tie, so it is never the nearest, but no
 * error bound can show that: each row near it would have to be compared exactly.
 */
public final class DistinctCentroids {
    private final double[][] values;

    // Each one's index among all. It is empty if there are no repeats.
    private final int[] indexes;

    private DistinctCentroids(double[][] values, int[] indexes) {
        this.values = values;
        this.indexes = indexes;
    }

    /** Leaves out the repeats. */
    public static DistinctCentroids of(double[][] centroids) {
        Set<Row> seen = new HashSet<>(2 * centroids.length);
        int[] firsts = new int[centroids.length];
        int count = 0;
        for (int cluster = 0; cluster < centroids.length; cluster++) {
            if (seen.add(new Row(centroids[cluster]))) {
                firsts[count++] = cluster;
            }
        }
        if (count == centroids.length) {
            return presuming(centroids);
        }
        double[][] values = new double[count][];
        Arrays.setAll(values, place -> centroids[firsts[place]]);
        return new DistinctCentroids(values, firsts);
    }

    /** Takes centroids as they are. If some do repeat, that only costs time. */
    public static DistinctCentroids presuming(double[][] centroids) {
        return new DistinctCentroids(centroids, new int[0]);
    }

    /** Returns them in their order, of shape [at most k][d]. */
    public double[][] values() {
        return values;
    }

    /** Returns whether any centroid was left out. */
    public boolean omitsAny() {
        return indexes.length > 0;
    }

    /** Turns the remaining labels from indexes among these centroids into indexes among all. */
    public void restore(IntBuffer labels) {
        for (int row = labels.position(); omitsAny() && row < labels.limit(); row++) {
            labels.put(row, indexes[labels.get(row)]);
        }
    }
}
