package io.orta.backend.opencl;

import io.orta.backend.Randomness;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Orders centroids so that near ones share a tile, and near tiles a group, by halving them along their principal axis
 * again and again. Any order gives the same labels; a good one lets the bounds skip more.
 */
final class Seating {
    // Wider centroids are first folded to this many columns, with random signs, which roughly keeps their distances.
    private static final int FOLDED_COLUMNS = 48;
    private static final int POWER_ITERATIONS = 3;

    private final double[][] folded;
    private final Integer[] order;
    private final double[] position;
    private final int tile;

    private Seating(double[][] folded, int tile) {
        this.folded = folded;
        this.tile = tile;
        order = IntStream.range(0, folded.length).boxed().toArray(Integer[]::new);
        position = new double[folded.length];
    }

    /** Returns the clusters in the order of their slots. */
    static int[] order(double[][] centroids, int tile) {
        double[] signs = new double[centroids[0].length];
        Arrays.setAll(signs, column -> Randomness.at(0, column) < 0 ? -1 : 1);
        Seating seating = new Seating(
                Arrays.stream(centroids).map(row -> fold(row, signs)).toArray(double[][]::new), tile);
        seating.halve(0, centroids.length);
        return Arrays.stream(seating.order).mapToInt(Integer::intValue).toArray();
    }

    private static double[] fold(double[] row, double[] signs) {
        double[] sums = new double[Math.min(FOLDED_COLUMNS, row.length)];
        for (int start = 0; start < row.length; start += sums.length) {
            for (int column = 0; column < Math.min(sums.length, row.length - start); column++) {
                sums[column] += signs[start + column] * row[start + column];
            }
        }
        return sums;
    }

    private void halve(int from, int to) {
        if (to - from <= tile) {
            return;
        }
        double[] mean = new double[folded[0].length];
        for (int i = from; i < to; i++) {
            addScaled(mean, folded[order[i]], 1.0 / (to - from));
        }
        for (int i = from; i < to; i++) {
            addScaled(folded[order[i]], mean, -1);
        }
        double[] axis = folded[order[from]];
        for (int round = 0; round < POWER_ITERATIONS; round++) {
            double[] next = new double[axis.length];
            double length = Math.sqrt(dot(axis, axis));
            for (int i = from; i < to; i++) {
                position[order[i]] = dot(folded[order[i]], axis) / length;
                addScaled(next, folded[order[i]], position[order[i]]);
            }
            axis = next;
        }
        Arrays.sort(order, from, to, Comparator.comparingDouble(cluster -> position[cluster]));
        // A power of two, so that no group of tiles straddles the cut.
        int middle = from + Integer.highestOneBit(to - from - 1);
        halve(from, middle);
        halve(middle, to);
    }

    private static void addScaled(double[] sums, double[] values, double factor) {
        for (int column = 0; column < sums.length; column++) {
            sums[column] += factor * values[column];
        }
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int column = 0; column < a.length; column++) {
            sum += a[column] * b[column];
        }
        return sum;
    }
}
