package io.orta.formats;

import de.siegmar.fastcsv.reader.CsvRecord;
import io.orta.data.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the first two rows tell about a CSV file. In a file of one row, that row is also the second. */
record CsvHead(String source, CsvRecord first, CsvRecord second) {
    private static final List<Map.Entry<String, String>> OTHER_SEPARATORS =
            List.of(Map.entry(";", "semicolons"), Map.entry("\t", "tabs"), Map.entry("|", "vertical bars"));
    private static final int FEWEST_NUMBERED_COLUMNS = 3;

    // With decimal commas such a file splits into cells that pass for numbers, so it cannot be left to later checks.
    void requireCommas() {
        if (holds(first, "\0") || holds(second, "\0")) {
            throw new BadInputException(source + ": this is not a UTF-8 text file. Orta reads CSV, and NumPy"
                    + " arrays whose name ends in .npy.");
        }
        for (Map.Entry<String, String> separator : OTHER_SEPARATORS) {
            if (holds(first, separator.getKey()) && holds(second, separator.getKey())) {
                throw new BadInputException(source + ", line " + first.getStartingLineNumber()
                        + ": the cells are separated by " + separator.getValue()
                        + ". Save the file with commas between cells and points in numbers.");
            }
        }
    }

    boolean startsWithNames() {
        List<CsvCell> cells = first.getFields().stream().map(CsvCell::of).toList();
        return cells.contains(CsvCell.TEXT) && !cells.contains(CsvCell.NUMBER);
    }

    List<String> names() {
        return IntStream.range(0, first.getFieldCount())
                .mapToObj(i -> first.getField(i).isBlank()
                        ? Columns.nameAt(i)
                        : first.getField(i).strip())
                .toList();
    }

    /** Tells whether the first row looks like column names that are numbers, such as years or pandas' 0, 1, 2. */
    boolean startsWithNumbering() {
        return countsUp(first) && !countsUp(second);
    }

    private static boolean countsUp(CsvRecord row) {
        double[] numbers = row.getFields().stream()
                .mapToDouble(CsvCell::value)
                .filter(Double::isFinite)
                .toArray();
        return numbers.length >= FEWEST_NUMBERED_COLUMNS
                && IntStream.range(1, numbers.length).allMatch(i -> numbers[i] - numbers[i - 1] == 1);
    }

    private static boolean holds(CsvRecord row, String text) {
        return row.getFields().stream().anyMatch(cell -> cell.strip().contains(text));
    }
}
