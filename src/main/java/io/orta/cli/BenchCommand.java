package io.orta.cli;

import io.orta.Clustering;
import io.orta.data.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "bench", description = "Time whole fits, from points in memory to labels in memory.")
final class BenchCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    private FitJob job;

    @Option(names = "--repeats", paramLabel = "N", description = "How many fits to time. Default: 3.")
    private int repeats = 3;

    BenchCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (repeats < 1) {
            throw new BadInputException("--repeats is " + repeats + ", and must be at least 1.");
        }
        FitJob.Prepared fit = job.prepare();
        job.findDevices();
        List<Double> seconds = new ArrayList<>();
        Clustering result;
        do {
            long began = System.nanoTime();
            result = fit.run();
            result.labels(); // The caller's copy is part of the job that is timed.
            seconds.add((System.nanoTime() - began) / 1e9);
        } while (seconds.size() < repeats);
        job.finish(console, fit.table(), result, seconds);
        return ExitCode.OK;
    }
}
