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
        int[] labels = Messages.about(input.file(), () -> input.model().predict(input.points(), input.device()));
        if (labelFile == null) {
            format.writeLabels(labels, console.out());
        } else {
            AtomicFiles.write(Map.of(labelFile, out -> format.writeLabels(labels, out)));
        }
        return ExitCode.OK;
    }
}
