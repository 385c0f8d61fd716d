package io.orta.cli;

import io.orta.Clustering;
import io.orta.data.BadInputException;
import io.orta.formats.AtomicFiles;
import io.orta.formats.OutputFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that a fit writes. */
final class FitOutputs {
    @Option(names = "--labels", paramLabel = "FILE", description = "Write each row's cluster, as .csv or .npy.")
    private @Nullable Path labels;

    @Option(names = "--centroids", paramLabel = "FILE", description = "Write the centroids, as .csv or .npy.")
    private @Nullable Path centroids;

    @Option(names = "--model", paramLabel = "FILE", description = "Write a model, for predict and verify.")
    private @Nullable Path model;

    @Option(names = "--report", hidden = true)
    private @Nullable Path report;

    void check(List<Path> inputs) {
        if (report != null) {
            throw new BadInputException("--report is not available in this version. Use --json or --centroids.");
        }
        Stream.of(labels, centroids).filter(Objects::nonNull).forEach(OutputFormat::of);
        AtomicFiles.check(paths(), inputs);
    }

    List<Path> paths() {
        return Stream.of(labels, centroids, model).filter(Objects::nonNull).toList();
    }

    void write(Clustering result, List<String> columns) throws IOException {
        Map<Path, AtomicFiles.Content> files = new LinkedHashMap<>();
        if (labels != null) {
            OutputFormat format = OutputFormat.of(labels);
            files.put(labels, out -> format.writeLabels(result.labels(), out));
        }
        if (centroids != null) {
            OutputFormat format = OutputFormat.of(centroids);
            files.put(
                    centroids,
                    out -> format.writeCentroids(
                            result.centroids(), columns, result.model().precision(), out));
        }
        if (model != null) {
            files.put(model, result.model()::save);
        }
        AtomicFiles.write(files);
    }
}
