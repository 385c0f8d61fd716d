package io.orta.formats;

import de.siegmar.fastcsv.reader.CsvRecord;
import io.orta.data.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What the first two rows tell about a CSV file. In a file of one row, that row is also the second. */
record CsvHead(String source, CsvRecord first, CsvRecord second) {
    private static final List<Map.Entry<String, String>> OTHER_SEPARATORS =
            List.of(Map.entry(";", "semicolons"), Map.entry("\t", "tabs"), Map.entry("|", "vertical bars"));
    private static final int FEWEST_NUMBERED_COLUMNS = 3;
    private static final int FIRST_YEAR = 1800;
    private static final int LAST_YEAR = 2100;

    // With decimal commas such a file splits into cells that pass for numbers, so it cannot be left to later checks.
    void requireCommas() {
        if (holds(first, "\0") || holds(second, "\0")) {
            throw new BadInputException(source + ": this is not a UTF-8 text file. Orta reads CSV, and NumPy"
                    + " arrays whose name ends in .npy.");
        }
        for (Map.Entry<String, String> separator : OTHER_SEPARATORS) {
            if (holds(first, separator.getKey()) && joinsNumbers(second, separator.getKey())) {
                throw new BadInputException(source + ", line " + first.getStartingLineNumber()
                        + ": the cells are separated by " + separator.getValue()
                        + ". Save the file with commas between cells and points in numbers.");
            }
        }
    }

    boolean startsWithNames(List<String> expectedNames) {
        List<CsvCell> cells = first.getFields().stream().map(CsvCell::of).toList();
        boolean yearsOverOtherValues =
                holdsRisingYears(first) && numbers(second).noneMatch(CsvHead::isYear);
        return (cells.contains(CsvCell.TEXT) && !cells.contains(CsvCell.NUMBER))
                || yearsOverOtherValues
                || (!expectedNames.isEmpty() && names().containsAll(expectedNames));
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
        return (countsUp(first) && !countsUp(second)) || (holdsRisingYears(first) && !holdsRisingYears(second));
    }

    private static boolean countsUp(CsvRecord row) {
        double[] numbers = numbers(row).toArray();
        return numbers.length >= FEWEST_NUMBERED_COLUMNS
                && IntStream.range(1, numbers.length).allMatch(i -> numbers[i] - numbers[i - 1] == 1);
    }

    private static boolean holdsRisingYears(CsvRecord row) {
        double[] numbers = numbers(row).toArray();
        return numbers.length >= 2
                && numbers(row).allMatch(CsvHead::isYear)
                && IntStream.range(1, numbers.length).allMatch(i -> numbers[i] > numbers[i - 1]);
    }

    private static boolean isYear(double value) {
        return value == Math.rint(value) && value >= FIRST_YEAR && value <= LAST_YEAR;
    }

    private static DoubleStream numbers(CsvRecord row) {
        return row.getFields().stream().mapToDouble(CsvCell::value).filter(Double::isFinite);
    }

    // A list of tags such as Action|Drama is only text.
    private static boolean joinsNumbers(CsvRecord row, String separator) {
        return row.getFields().stream()
                .anyMatch(
                        cell -> cell.strip().contains(separator) && cell.chars().anyMatch(Character::isDigit));
    }

    private static boolean holds(CsvRecord row, String text) {
        return row.getFields().stream().anyMatch(cell -> cell.strip().contains(text));
    }
}
