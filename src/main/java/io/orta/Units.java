package io.orta;

import io.orta.backend.FiniteCheck;
import io.orta.backend.Workers;
import io.orta.data.BadInputException;
import io.orta.data.Chunk;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Direction;
import io.orta.seeding.RowSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model's units: the user's rows are standardised if there is a scaling, and then for the cosine normalised. */
record Units(@Nullable Scaling scaling, Metric metric) {
    /** Returns whether the user's rows are in these units already. */
    boolean areUsers() {
        return scaling == null && metric != Metric.COSINE;
    }

    /** Converts points, and rounds what changes to a type. */
    Converted convert(Points points, Precision precision, Workers workers) {
        BitSet directionless = new BitSet();
        if (areUsers()) {
            return new Converted(points, directionless);
        }
        List<Chunk> chunks = points.allocateCopy(precision);
        Iterator<Chunk> blank = chunks.iterator();
        for (Slice slice : points.slices(Integer.MAX_VALUE)) {
            Chunk converted = blank.next();
            workers.map(slice.rows(), 8L * slice.dimensions(), (from, to) -> convert(slice, from, to, converted))
                    .forEach(rows -> rows.forEach(directionless::set));
        }
        return new Converted(points.withValues(chunks), directionless);
    }

    /** Returns a finite row in these units, or null if it has no direction. */
    double @Nullable [] convert(double[] row, Precision precision) {
        double[] scaled = scaling == null ? row : scaling.apply(row, precision);
        if (metric != Metric.COSINE) {
            return scaled;
        }
        return Direction.isZero(scaled) ? null : Direction.of(scaled, precision);
    }

    /** Converts the user's centroids, and rounds them to the points' type. */
    double[][] convertStart(Points start, Precision precision) {
        double[][] rows = start.toArray();
        Arrays.setAll(rows, cluster -> convertStart(rows[cluster], cluster, precision));
        return rows;
    }

    /** Returns a copy of centroids in the user's units. */
    double[][] shown(double[][] centroids, Precision precision) {
        return Arrays.stream(centroids)
                .map(centroid -> scaling == null ? centroid.clone() : scaling.undo(centroid, precision))
                .toArray(double[][]::new);
    }

    private double[] convertStart(double[] given, int cluster, Precision precision) {
        FiniteCheck.row(given, "The start's row", cluster);
        double[] row = convert(given, precision);
        if (row == null) {
            throw new BadInputException("The start's row " + cluster
                    + " (counting from 0) is all zeros, and has no direction for the cosine to measure.");
        }
        double[] rounded = Arrays.stream(row).map(precision::round).toArray();
        FiniteCheck.row(rounded, "Rounded to " + precision + ", the start's row", cluster);
        return rounded;
    }

    private List<Integer> convert(Slice slice, int from, int to, Chunk into) {
        if (scaling != null) {
            scaling.apply(slice, from, to, into);
        }
        Chunk scaled = scaling == null ? slice.values() : into;
        List<Integer> directionless = new ArrayList<>();
        double[] values = new double[slice.dimensions()];
        for (int row = from; metric == Metric.COSINE && row < to; row++) {
            if (!Direction.normalise(scaled.read(row, values))) {
                FiniteCheck.row(values, "Row", slice.firstRow() + row);
                directionless.add(slice.firstRow() + row);
                // At the origin it would all but tie with every centroid, which is slow to settle.
                values[0] = 1;
            }
            into.write(row, values);
        }
        return directionless;
    }

    /** Points in these units. The values of the rows that have no direction stand for nothing. */
    record Converted(Points points, BitSet directionless) {
        /** Takes the labels, so many to a row, from the rows that have no direction, and returns the array. */
        int[] unlabel(int[] labels, int width) {
            directionless.stream()
                    .forEach(row -> Arrays.fill(labels, row * width, (row + 1) * width, KMeansModel.NO_LABEL));
            return labels;
        }

        /** Returns the numbers of the rows that have a direction. */
        int[] usedRows() {
            return IntStream.range(0, (int) points.rows())
                    .filter(row -> !directionless.get(row))
                    .toArray();
        }

        /** Returns those rows, with their weights. */
        Points used() {
            if (directionless.isEmpty()) {
                return points;
            }
            int[] rows = usedRows();
            if (Arrays.stream(rows).noneMatch(row -> points.weight(row) > 0)) {
                throw new BadInputException("Every row" + (points.isWeighted() ? " of positive weight" : "")
                        + " is all zeros, and has no direction for the cosine to measure.");
            }
            return RowSample.copyWithWeights(points, rows);
        }

        /** Turns labels of the used rows into labels of all. */
        int[] spread(int[] labels) {
            if (directionless.isEmpty()) {
                return labels;
            }
            int[] spread = new int[(int) points.rows()];
            int next = 0;
            for (int row = 0; row < spread.length; row++) {
                spread[row] = directionless.get(row) ? KMeansModel.NO_LABEL : labels[next++];
            }
            return spread;
        }
    }
}
