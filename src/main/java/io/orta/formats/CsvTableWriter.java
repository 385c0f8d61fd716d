package io.orta.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes comma-separated tables in UTF-8, with a header. Streams are left open. */
final class CsvTableWriter {
    private static final String FORMULA_STARTS = "=+-@\t\r'";

    private CsvTableWriter() {}

    static void write(String name, int[] values, OutputStream out) throws IOException {
        write(List.of(name), Arrays.stream(values).mapToObj(value -> List.of(Integer.toString(value))), out);
    }

    static void write(String prefix, int[][] rows, OutputStream out) throws IOException {
        List<String> names = IntStream.rangeClosed(1, rows[0].length)
                .mapToObj(rank -> prefix + rank)
                .toList();
        write(
                names,
                Arrays.stream(rows)
                        .map(row ->
                                Arrays.stream(row).mapToObj(Integer::toString).toList()),
                out);
    }

    static void write(List<String> names, double[][] rows, OutputStream out) throws IOException {
        write(
                names,
                Arrays.stream(rows)
                        .map(row -> Arrays.stream(row).mapToObj(Decimals::exact).toList()),
                out);
    }

    private static void write(List<String> names, Stream<List<String>> rows, OutputStream out) throws IOException {
        try {
            CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
            csv.writeRecord(names.stream().map(CsvTableWriter::asText).toList());
            rows.forEachOrdered(csv::writeRecord);
            csv.flush();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    // The apostrophe keeps a spreadsheet from running a name as a formula, and our reader from taking it for data.
    private static String asText(String name) {
        boolean isText = CsvCell.of(name) == CsvCell.TEXT && FORMULA_STARTS.indexOf(name.charAt(0)) < 0;
        return isText ? name : "'" + name;
    }
}
