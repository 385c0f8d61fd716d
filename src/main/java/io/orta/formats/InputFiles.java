package io.orta.formats;

import io.orta.data.BadInputException;
import io.orta.data.Points;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;

/**
 * Reads files of numbers: a NumPy array when the name ends in .npy, and CSV otherwise. A file that is missing or
 * malformed gives a {@link BadInputException} that names it.
 */
public final class InputFiles {
    private InputFiles() {}

    /** Reads points. A float32 or float64 array in C order is mapped, so its file must not change while in use. */
    public static Table read(Path file, ReadOptions options) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": this is a folder, not a file.");
        }
        try {
            return OutputFormat.NPY.isFormatOf(file)
                    ? NpyReader.read(file, options)
                    : CsvTableReader.read(file, options);
        } catch (IOException e) {
            throw Messages.unreadable(file, e);
        }
    }

    /** Reads a file with one numeric column. */
    public static double[] readColumn(Path file) {
        Points points = read(file, ReadOptions.ALL).points();
        if (points.dimensions() != 1) {
            throw new BadInputException(file + ": there are " + points.dimensions() + " numeric columns, not 1.");
        }
        return LongStream.range(0, points.rows())
                .mapToDouble(row -> points.row(row)[0])
                .toArray();
    }

    /** Reads a column of whole numbers. */
    public static int[] readLabels(Path file) {
        double[] values = readColumn(file);
        int[] labels = new int[values.length];
        for (int row = 0; row < values.length; row++) {
            labels[row] = (int) values[row];
            if (labels[row] != values[row]) {
                throw new BadInputException(
                        file + ", row " + row + " (counting from 0): " + values[row] + " is not a label.");
            }
        }
        return labels;
    }
}
