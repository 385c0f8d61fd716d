package io.orta;

import io.orta.backend.ColumnMoments;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Workers;
import io.orta.data.BadInputException;
import io.orta.data.Chunk;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Moments;
import java.util.Arrays;

/** Standardises columns: between the user's units and (x - mean) / scale. Immutable. */
final class Scaling {
    private final double[] mean;
    private final double[] scale;

    Scaling(double[] mean, double[] scale) {
        this.mean = mean.clone();
        this.scale = scale.clone();
    }

    static Scaling of(Points points, Workers workers) {
        Moments moments = ColumnMoments.of(points, workers);
        double[] mean = new double[points.dimensions()];
        double[] scale = new double[mean.length];
        for (int column = 0; column < mean.length; column++) {
            double deviation = moments.deviation(column);
            mean[column] = moments.mean(column);
            scale[column] = deviation == 0 ? 1 : deviation;
        }
        return new Scaling(mean, scale);
    }

    double[] mean() {
        return mean.clone();
    }

    double[] scale() {
        return scale.clone();
    }

    double[] apply(double[] row, Precision precision) {
        double[] scaled = new double[row.length];
        for (int column = 0; column < row.length; column++) {
            double offset = row[column] - mean[column];
            // Values of opposite signs can lie farther apart than a double reaches; their halves cannot.
            scaled[column] = precision.round(
                    Double.isFinite(offset)
                            ? offset / scale[column]
                            : (row[column] / 2 - mean[column] / 2) / scale[column] * 2);
            if (!Double.isFinite(scaled[column])) {
                throw new BadInputException("The value " + row[column] + " in column " + column
                        + " (counting from 0) is too large for " + precision + " once it is standardised.");
            }
        }
        return scaled;
    }

    /** Writes some rows of a slice, checked and standardised, to the same places of a chunk. */
    void apply(Slice slice, int from, int to, Chunk into) {
        int lineRows = slice.values().lineRows();
        double[] line = new double[lineRows * mean.length];
        double[] means = repeated(mean, line.length);
        double[] scales = repeated(scale, line.length);
        for (int first = from; first < to; first += lineRows) {
            int count = Math.min(lineRows, to - first);
            slice.values().read(first, count, line);
            standardise(line, means, scales);
            into.write(first, count, line);
        }
        if (!into.slice(from, to - from).isFinite()) {
            double[] values = new double[mean.length];
            for (int row = from; row < to; row++) {
                FiniteCheck.row(slice.values().read(row, values), "Row", slice.firstRow() + row);
                into.write(row, apply(values, into.precision()));
            }
        }
    }

    double[] undo(double[] scaled, Precision precision) {
        double[] row = new double[scaled.length];
        Arrays.setAll(row, column -> precision.round(Math.fma(scaled[column], scale[column], mean[column])));
        return row;
    }

    // On its own, the JIT compiler vectorises this.
    private static void standardise(double[] line, double[] means, double[] scales) {
        for (int place = 0; place < line.length; place++) {
            line[place] = (line[place] - means[place]) / scales[place];
        }
    }

    private static double[] repeated(double[] values, int length) {
        double[] line = new double[length];
        Arrays.setAll(line, place -> values[place % values.length]);
        return line;
    }
}
