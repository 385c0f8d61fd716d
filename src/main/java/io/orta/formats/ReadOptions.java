package io.orta.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file of points.
 *
 * @param columns the columns to take, in this order; when empty, every numeric one
 * @param expectedColumns the columns to take when {@code columns} is empty and the file has a header
 * @param weightColumn the column of weights, if any
 * @param forceHeader whether the first row of a CSV file is a header even though it holds numbers
 */
public record ReadOptions(
        List<String> columns,
        List<String> expectedColumns,
        @Nullable String weightColumn,
        boolean forceHeader) {
    /** Every numeric column, with no weights. */
    public static final ReadOptions ALL = expecting(List.of());

    /** Takes these columns from a file with a header, and every numeric column from any other. */
    public static ReadOptions expecting(List<String> columns) {
        return new ReadOptions(List.of(), columns, null, false);
    }
}
