package io.orta.cli;

import io.orta.formats.AtomicFiles;
import io.orta.formats.Messages;
import io.orta.formats.OutputFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "predict", description = "Label the rows of a file with a model's nearest centroids.")
final class PredictCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    private ModelJob job;

    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description = "Write the labels as .csv or .npy. Default: print them.")
    private @Nullable Path labelFile;

    @Option(
            names = "--nearest",
            paramLabel = "N",
            description = "Give each row's N nearest centroids, the nearest first. It runs on the JVM.")
    private @Nullable Integer nearest;

    PredictCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        OutputFormat format = labelFile == null ? OutputFormat.CSV : OutputFormat.of(labelFile);
        if (labelFile != null) {
            AtomicFiles.check(List.of(labelFile), job.inputs());
        }
        ModelJob.Prepared input = job.prepare(console);
        AtomicFiles.Content content = Messages.about(input.file(), () -> label(input, format));
        if (labelFile == null) {
            content.writeTo(console.out());
        } else {
            AtomicFiles.write(Map.of(labelFile, content));
        }
        return ExitCode.OK;
    }

    private AtomicFiles.Content label(ModelJob.Prepared input, OutputFormat format) {
        if (nearest != null) {
            int[][] ranked = input.model().nearest(input.points(), nearest);
            return out -> format.writeNearest(ranked, out);
        }
        int[] labels = input.model().predict(input.points(), input.device(), warning -> console.warn(List.of(warning)));
        return out -> format.writeLabels(labels, out);
    }
}
