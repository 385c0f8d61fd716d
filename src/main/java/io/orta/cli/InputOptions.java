package io.orta.cli;

import io.orta.KMeansModel;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.formats.InputFiles;
import io.orta.formats.Messages;
import io.orta.formats.ReadOptions;
import io.orta.formats.Table;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read the file of points. */
final class InputOptions {
    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "NAME",
            description = "The columns to use. Those of a file with no header are x0, x1, ...")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--weights", paramLabel = "COLUMN|FILE", description = "One weight for each row.")
    private @Nullable String weights;

    @Option(names = "--header", description = "The first row of the CSV file holds names, though they are numbers.")
    private boolean header;

    /** Reads every numeric column, or those that were chosen. */
    Table read(Path file) {
        return read(file, List.of());
    }

    /** Reads the columns that a model needs: by name where both have names, unless others were chosen. */
    Table read(Path file, KMeansModel model) {
        Table table = read(file, model.columnNames());
        if (table.points().dimensions() != model.dimensions()) {
            throw new BadInputException(
                    file + " has " + Messages.count(table.points().dimensions(), "numeric column")
                            + ", but the model has " + model.dimensions() + ". Choose columns with --columns.");
        }
        return table;
    }

    private Table read(Path file, List<String> expectedColumns) {
        Optional<Path> weightFile = weightFile();
        String weightColumn = weightFile.isPresent() ? null : weights;
        Table table = InputFiles.read(file, new ReadOptions(columns, expectedColumns, weightColumn, header));
        return weightFile.map(path -> weighted(table, path)).orElse(table);
    }

    Optional<Path> weightFile() {
        return Optional.ofNullable(weights)
                .filter(name -> name.matches("(?i).*\\.(csv|npy)") || isFile(name))
                .map(Path::of);
    }

    // Unlike Path, File takes any text, as the name of a column may be.
    private static boolean isFile(String name) {
        return new File(name).isFile();
    }

    private static Table weighted(Table table, Path weightFile) {
        double[] values = InputFiles.readColumn(weightFile);
        Points points = Messages.about(weightFile, () -> table.points().withWeights(values));
        return new Table(points, table.columns(), table.leftOut(), table.warnings());
    }
}
