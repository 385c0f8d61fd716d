package io.orta.cli;

import io.orta.CrossCheck;
import io.orta.Verification;
import io.orta.data.BadInputException;
import io.orta.formats.InputFiles;
import io.orta.formats.Messages;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "verify", description = "Recheck a model's labels and centroids by brute force on the JVM.")
final class VerifyCommand implements Callable<Integer> {
    private static final int MOST_ROWS_NAMED = 20;

    private final Console console;

    @Mixin
    private ModelJob job;

    @Option(names = "--labels", paramLabel = "FILE", description = "The labels to check. Default: the device's.")
    private @Nullable Path labelFile;

    @Option(names = "--sample", paramLabel = "N", description = "Check only N rows, drawn at random.")
    private @Nullable Long sample;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the sample. Default: 0.")
    private long seed;

    VerifyCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        ModelJob.Prepared input = job.prepare(console);
        long rows = input.points().rows();
        CrossCheck check = CrossCheck.of(input.model()).device(input.device());
        if (labelFile != null) {
            check = check.labels(readLabels(labelFile, rows));
        }
        if (sample != null) {
            check = check.sample(sample, seed);
        }
        Verification found = check.run(input.points());

        printLabels(found, rows, console.out());
        boolean lacksWeights =
                input.model().provenance().weighted() && !input.points().isWeighted();
        console.out().println("Centroids: " + centroids(found, lacksWeights));
        if (labelFile == null && found.claimant().equals("jvm")) {
            console.warn(List.of("no OpenCL device took part, so the JVM's labels were checked against its own."
                    + " Give labels with --labels."));
        }
        return found.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static int[] readLabels(Path file, long rows) {
        int[] labels = InputFiles.readLabels(file);
        if (labels.length != rows) {
            throw new BadInputException(
                    file + ": " + Messages.count(labels.length, "label") + " for " + Messages.count(rows, "row") + ".");
        }
        return labels;
    }

    private void printLabels(Verification found, long rows, PrintStream out) {
        int wrong = found.mismatches().size();
        out.println("Labels from " + (labelFile == null ? found.claimant() : labelFile) + ": "
                + (found.rowsChecked() < rows ? found.rowsChecked() + " of " : "") + Messages.count(rows, "row")
                + " checked, " + (wrong == 0 ? "all exact." : wrong + " wrong (rows count from 0)."));
        found.mismatches().stream()
                .limit(MOST_ROWS_NAMED)
                .forEach(row -> out.println(
                        "  row " + row.row() + " has label " + row.claimed() + ", and should have " + row.exact()));
        if (wrong > MOST_ROWS_NAMED) {
            out.println("  and " + (wrong - MOST_ROWS_NAMED) + " more");
        }
    }

    private static String centroids(Verification found, boolean lacksWeights) {
        List<String> wrong =
                found.wrongCentroids().stream().map(String::valueOf).toList();
        return switch (found.meansCheck()) {
            case CHECKED ->
                wrong.isEmpty()
                        ? "each is its cluster's exact mean."
                        : wrong.size() + " wrong. Not the mean of its rows: cluster " + Messages.list(wrong) + ".";
            case NOT_CONVERGED -> "not checked, as the fit stopped before it converged.";
            case NOT_TRAINING_DATA ->
                lacksWeights
                        ? "not checked, as the fit had weights. Give them with --weights."
                        : "not checked, as these are not the training data.";
            case SAMPLED -> "not checked, as that takes all rows.";
        };
    }
}
