package io.orta.formats;

import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;

/** Copies the used columns and the weights of a file's rows. */
final class TableBuilder {
    private final String source;
    private final Columns columns;
    private final int[] used;
    private final double[] values;
    private final Points.Builder rows;
    private final DoubleStream.Builder weights = DoubleStream.builder();

    TableBuilder(String source, Columns columns, int[] used, Precision precision) {
        if (used.length == 0) {
            throw new BadInputException(source + ": there is no column besides the weights.");
        }
        this.source = source;
        this.columns = columns;
        this.used = used;
        values = new double[used.length];
        rows = Messages.about(source, () -> Points.builder(precision, used.length));
    }

    void expect(long rowCount) {
        rows.expect(rowCount);
    }

    /** Appends the row whose cells the function gives, by their place in the file. */
    void add(IntToDoubleFunction cells) {
        for (int i = 0; i < used.length; i++) {
            values[i] = cells.applyAsDouble(used[i]);
        }
        rows.add(values);
        if (columns.weightIndex() != Columns.NONE) {
            weights.add(cells.applyAsDouble(columns.weightIndex()));
        }
    }

    Table build(List<String> leftOut, List<String> warnings) {
        List<String> names = columns.namesOfUsed(used);
        return new Table(Messages.about(source, () -> points(names)), names, leftOut, warnings);
    }

    private Points points(List<String> names) {
        Points points = columns.hasHeader() ? rows.build().withColumnNames(names) : rows.build();
        return columns.weightIndex() == Columns.NONE
                ? points
                : points.withWeights(weights.build().toArray());
    }
}
