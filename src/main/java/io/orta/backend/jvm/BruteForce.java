package io.orta.backend.jvm;

import io.orta.backend.Workers;
import io.orta.data.Chunk;
import io.orta.exact.Distances;
import java.util.Arrays;

/**
 * Measures every row against every centroid in doubles, and compares exactly where the two nearest are too close to
 * call. Rows are taken in transposed blocks, so that the inner loop is one that the JIT compiler vectorises.
 */
final class BruteForce {
    private static final int BLOCK_ROWS = 512;
    private static final int BLOCK_VALUES = 1 << 20;
    private static final int TILE_CENTROIDS = 8;
    private static final int COLUMN_STEP = 4;

    private final Chunk rows;
    private final double[][] centroids;
    private final double[] row;
    private final double[][] columns;
    private final double[][] distances;
    private final double[] nearest;
    private final double[] runnerUp;

    private BruteForce(Chunk rows, double[][] centroids, int blockRows) {
        this.rows = rows;
        this.centroids = centroids;
        row = new double[rows.dimensions()];
        columns = new double[row.length][blockRows];
        distances = new double[TILE_CENTROIDS][blockRows];
        nearest = new double[blockRows];
        runnerUp = new double[blockRows];
    }

    static void assign(Chunk rows, double[][] centroids, int[] labels, Workers workers) {
        int blockRows = Math.min(rows.rows(), Math.min(BLOCK_ROWS, BLOCK_VALUES / rows.dimensions()));
        int blocks = (rows.rows() - 1) / blockRows + 1;
        long blockCost = (long) blockRows * centroids.length * (rows.dimensions() + 4);
        workers.forEach(blocks, blockCost, (from, to) -> {
            BruteForce worker = new BruteForce(rows, centroids, blockRows);
            for (int block = from; block < to; block++) {
                int first = block * blockRows;
                worker.assignBlock(first, Math.min(blockRows, rows.rows() - first), labels);
            }
        });
    }

    private void assignBlock(int first, int count, int[] labels) {
        for (int r = 0; r < count; r++) {
            rows.read(first + r, row);
            for (int column = 0; column < row.length; column++) {
                columns[column][r] = row[column];
            }
        }
        Arrays.fill(nearest, Double.POSITIVE_INFINITY);
        Arrays.fill(runnerUp, Double.POSITIVE_INFINITY);
        for (int tile = 0; tile < centroids.length; tile += TILE_CENTROIDS) {
            int size = Math.min(TILE_CENTROIDS, centroids.length - tile);
            measureTile(tile, size, count);
            for (int c = 0; c < size; c++) {
                keepTwoNearest(distances[c], tile + c, count, labels, first);
            }
        }
        for (int r = 0; r < count; r++) {
            if (runnerUp[r] <= Distances.reach(nearest[r], row.length)) {
                labels[first + r] = Distances.nearest(rows.read(first + r, row), centroids);
            }
        }
    }

    private void measureTile(int tile, int size, int count) {
        for (int c = 0; c < size; c++) {
            Arrays.fill(distances[c], 0);
        }
        int column = 0;
        for (; column + COLUMN_STEP <= row.length; column += COLUMN_STEP) {
            for (int c = 0; c < size; c++) {
                addFourColumns(distances[c], centroids[tile + c], column, count);
            }
        }
        for (; column < row.length; column++) {
            for (int c = 0; c < size; c++) {
                addColumn(distances[c], columns[column], centroids[tile + c][column], count);
            }
        }
    }

    private void addFourColumns(double[] sums, double[] centroid, int column, int count) {
        addSquares(sums, columns[column], centroid[column], columns[column + 1], centroid[column + 1], count);
        addSquares(sums, columns[column + 2], centroid[column + 2], columns[column + 3], centroid[column + 3], count);
    }

    private static void addSquares(double[] sums, double[] xs, double x, double[] ys, double y, int count) {
        for (int r = 0; r < count; r++) {
            double dx = xs[r] - x;
            double dy = ys[r] - y;
            sums[r] += dx * dx + dy * dy;
        }
    }

    private static void addColumn(double[] sums, double[] xs, double x, int count) {
        for (int r = 0; r < count; r++) {
            double dx = xs[r] - x;
            sums[r] += dx * dx;
        }
    }

    private void keepTwoNearest(double[] toCluster, int cluster, int count, int[] labels, int first) {
        for (int r = 0; r < count; r++) {
            double distance = toCluster[r];
            if (distance < runnerUp[r]) {
                if (distance < nearest[r]) {
                    runnerUp[r] = nearest[r];
                    nearest[r] = distance;
                    labels[first + r] = cluster;
                } else {
                    runnerUp[r] = distance;
                }
            }
        }
    }
}
