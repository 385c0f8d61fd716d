package io.orta.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.orta.data.BadInputException;
import java.io.InputStream;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that are not blank. */
final class CsvRows {
    private final String source;
    private final Iterator<CsvRecord> records;
    private boolean hasRows;
    private long emptyLineBetweenRows;
    private long lastLine;

    CsvRows(String source, InputStream in) {
        this.source = source;
        records = CsvReader.builder()
                .detectBomHeader(true)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .ofCsvRecord(in)
                .iterator();
    }

    /** Returns the next row, or null after the last. */
    @Nullable
    CsvRecord next() {
        long emptyLine = 0;
        try {
            while (records.hasNext()) {
                CsvRecord row = records.next();
                lastLine = row.getStartingLineNumber();
                if (!isBlank(row)) {
                    emptyLineBetweenRows = emptyLineBetweenRows == 0 && hasRows ? emptyLine : emptyLineBetweenRows;
                    hasRows = true;
                    return row;
                }
                emptyLine = emptyLine == 0 && row.getFieldCount() > 1 ? lastLine : emptyLine;
            }
            return null;
        } catch (CsvParseException e) {
            throw new BadInputException(
                    source + ", line " + (lastLine + 1) + ": a quoted cell does not end at a comma or at the end"
                            + " of a line. Check the quotes, and that no semicolons or tabs separate the cells.",
                    e);
        }
    }

    /** Returns the first line of empty cells that stood between two rows, as a row of missing values would; or 0. */
    long emptyLineBetweenRows() {
        return emptyLineBetweenRows;
    }

    private static boolean isBlank(CsvRecord row) {
        for (int i = 0; i < row.getFieldCount(); i++) {
            if (!row.getField(i).isBlank()) {
                return false;
            }
        }
        return true;
    }
}
