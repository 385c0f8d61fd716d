package io.orta.formats;

import io.orta.data.BadInputException;
import io.orta.data.Precision;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The formats of labels and centroids. Streams are left open. */
public enum OutputFormat {
    /** Comma-separated text with a header. */
    CSV,
    /** A NumPy array. */
    NPY;

    /** Returns the format that a file's extension names, or refuses the file. */
    public static OutputFormat of(Path file) {
        return Arrays.stream(values())
                .filter(format -> format.isFormatOf(file))
                .findFirst()
                .orElseThrow(() -> new BadInputException(file + ": the name must end in .csv or .npy."));
    }

    /** Writes one label a row: under the header {@code cluster}, or as int32. */
    public void writeLabels(int[] labels, OutputStream out) throws IOException {
        switch (this) {
            case CSV -> CsvTableWriter.write("cluster", labels, out);
            case NPY -> NpyWriter.write(labels, out);
        }
    }

    /** Writes several labels a row: under the headers {@code nearest1} and on, or as int32 of shape [n][count]. */
    public void writeNearest(int[][] labels, OutputStream out) throws IOException {
        switch (this) {
            case CSV -> CsvTableWriter.write("nearest", labels, out);
            case NPY -> NpyWriter.write(labels, out);
        }
    }

    /** Writes centroids of shape [k][d]: under the columns' names, or as an array of the given type. */
    public void writeCentroids(double[][] centroids, List<String> columns, Precision precision, OutputStream out)
            throws IOException {
        switch (this) {
            case CSV -> CsvTableWriter.write(columns, centroids, out);
            case NPY -> NpyWriter.write(centroids, precision, out);
        }
    }

    boolean isFormatOf(Path file) {
        return file.toString().toUpperCase(Locale.ROOT).endsWith("." + name());
    }
}
