package io.orta.formats;

import de.siegmar.fastcsv.reader.CsvRecord;
import io.orta.data.BadInputException;
import io.orta.data.Precision;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a comma-separated table in one pass. The first data row decides which columns are numeric, and every later row
 * must agree, so that no column is dropped for one bad cell.
 */
final class CsvTableReader {
    private static final Pattern DECORATED_NUMBER =
            Pattern.compile("[-+\u2212(\"'\\p{Sc}\\h]*\\d[\\d.,'\\h]*[-)\"%\\p{Sc}]?");

    private final String source;
    private final Columns columns;
    private final long firstLine;
    private final CsvRecord firstData;
    private final int[] skipped;
    private final boolean[] holdsText;
    private final TableBuilder table;

    private CsvTableReader(String source, Columns columns, long firstLine, CsvRecord firstData) {
        this.source = source;
        this.columns = columns;
        this.firstLine = firstLine;
        this.firstData = firstData;
        checkWidth(firstData);
        int[] candidates = columns.candidates();
        int[] used = IntStream.of(candidates).filter(this::isUsed).toArray();
        skipped = IntStream.of(candidates).filter(column -> !isUsed(column)).toArray();
        holdsText = new boolean[columns.count()];
        if (used.length == 0 && skipped.length > 0) {
            throw notANumber(
                    firstData,
                    skipped[0],
                    "No column holds a number here. Cells must be separated by commas,"
                            + " under at most one row of names.");
        }
        table = new TableBuilder(source, columns, used, Precision.FLOAT64);
    }

    static Table read(Path file, ReadOptions options) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), new CsvRows(file.toString(), in), options);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static Table read(String source, CsvRows rows, ReadOptions options) {
        CsvRecord first = required(source, rows.next());
        CsvRecord second = rows.next();
        CsvHead head = new CsvHead(source, first, second == null ? first : second);
        head.requireCommas();
        boolean hasHeader = options.forceHeader() || head.startsWithNames(options.expectedColumns());
        CsvRecord firstData = hasHeader ? required(source, second) : first;
        Columns columns = hasHeader
                ? new Columns(source, head.names(), true, options)
                : Columns.unnamed(source, first.getFieldCount(), options);

        CsvTableReader reader = new CsvTableReader(source, columns, first.getStartingLineNumber(), firstData);
        if (!hasHeader) {
            reader.add(first);
        }
        for (CsvRecord row = second; row != null; row = rows.next()) {
            reader.add(row);
        }
        return reader.finish(!hasHeader && head.startsWithNumbering(), rows.emptyLineBetweenRows());
    }

    private static CsvRecord required(String source, @Nullable CsvRecord row) {
        if (row == null) {
            throw new BadInputException(source + ": there are no rows.");
        }
        return row;
    }

    private boolean isUsed(int column) {
        CsvCell cell = CsvCell.of(firstData.getField(column));
        return columns.areChosen() || cell == CsvCell.NUMBER || cell == CsvCell.INFINITY;
    }

    private void add(CsvRecord row) {
        checkWidth(row);
        table.add(column -> number(row, column));
        for (int column : skipped) {
            CsvCell cell = CsvCell.of(row.getField(column));
            if (cell == CsvCell.NUMBER) {
                throw notANumber(
                        firstData,
                        column,
                        "Line " + row.getStartingLineNumber() + " has a number in this column. "
                                + (columns.hasHeader() ? "" : "If the first row holds names, add --header. ")
                                + wayOut(column));
            }
            holdsText[column] |= cell == CsvCell.TEXT;
        }
    }

    private double number(CsvRecord row, int column) {
        double value = CsvCell.value(row.getField(column));
        if (!Double.isFinite(value)) {
            throw notANumber(row, column, wayOut(column));
        }
        if (value < 0 && column == columns.weightIndex()) {
            throw new BadInputException(
                    place(row, column) + ": the weight " + row.getField(column).strip() + " is negative.");
        }
        return value;
    }

    private void checkWidth(CsvRecord row) {
        if (row.getFieldCount() != columns.count()) {
            throw new BadInputException(source + ", line " + row.getStartingLineNumber() + ": the row has "
                    + Messages.count(row.getFieldCount(), "cell") + ", but line " + firstLine + " has "
                    + columns.count() + ". Every row needs the same number, with no title or notes around the table.");
        }
    }

    private Table finish(boolean mayHaveHeader, long emptyLine) {
        List<String> warnings = new ArrayList<>();
        if (emptyLine > 0) {
            warnings.add(
                    source + ", line " + emptyLine + " has only empty cells. Such rows are skipped, and get no label.");
        }
        if (mayHaveHeader) {
            warnings.add(source + ", line " + firstLine + " was read as data. If it holds names, add --header.");
        }
        for (int column : skipped) {
            String cell = firstData.getField(column).strip();
            if (!holdsText[column] && !cell.isEmpty()) {
                throw notANumber(firstData, column, wayOut(column));
            }
            if (DECORATED_NUMBER.matcher(cell).matches()) {
                warnings.add(source + ", " + columns.place(column) + " was left out: " + Messages.quote(cell)
                        + " is not a plain number such as -1234.5.");
            }
        }
        return table.build(IntStream.of(skipped).mapToObj(columns::name).toList(), List.copyOf(warnings));
    }

    private BadInputException notANumber(CsvRecord row, int column, String advice) {
        String cell = row.getField(column);
        String cause =
                switch (CsvCell.of(cell)) {
                    case EMPTY -> "the cell is empty, and a number is needed";
                    case INFINITY -> Messages.quote(cell) + " is not a finite number";
                    default -> Messages.quote(cell) + " is not a number";
                };
        return new BadInputException(place(row, column) + ": " + cause + ". " + advice);
    }

    private String wayOut(int column) {
        return columns.areChosen() || column == columns.weightIndex()
                ? "Fix the cell, or remove the row."
                : "Fix the cell, or choose columns with --columns.";
    }

    private String place(CsvRecord row, int column) {
        return source + ", line " + row.getStartingLineNumber() + ", " + columns.place(column);
    }
}
