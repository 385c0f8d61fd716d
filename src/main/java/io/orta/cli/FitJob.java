package io.orta.cli;

import io.orta.Clustering;
import io.orta.Device;
import io.orta.KMeans;
import io.orta.ProgressListener;
import io.orta.data.BadInputException;
import io.orta.formats.Messages;
import io.orta.formats.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What fit and bench share: their options, and all that comes before and after the fits. */
final class FitJob {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "The points: CSV or .npy.")
    private @Nullable Path file;

    @Mixin
    private FitOptions options;

    @Mixin
    private InputOptions input;

    @Mixin
    private DeviceOption device;

    @Mixin
    private FitOutputs outputs;

    @Option(names = "--json", description = "Print the result as one JSON object.")
    private boolean json;

    /** A fit that is ready to run. */
    record Prepared(KMeans kMeans, Table table, Path file) {
        Clustering run() {
            return Messages.about(file, () -> kMeans.fit(table.points()));
        }

        Prepared heardBy(ProgressListener listener) {
            return new Prepared(kMeans.listener(listener), table, file);
        }
    }

    /** Checks the options and the outputs, and only then reads the files. */
    Prepared prepare() {
        if (file == null) {
            throw new BadInputException("FILE is missing: name a CSV or .npy file of points.");
        }
        KMeans kMeans = options.kMeans().device(device.device());
        List<Path> inputs = new ArrayList<>(List.of(file));
        options.startFile().ifPresent(inputs::add);
        input.weightFile().ifPresent(inputs::add);
        outputs.check(inputs);

        Table table = input.read(file);
        return new Prepared(options.start(table.points()).map(kMeans::start).orElse(kMeans), table, file);
    }

    FitProgress progress(Console console) {
        return new FitProgress(console, options.k(), options.restarts(), options.maxIterations(), System::nanoTime);
    }

    boolean hasFile() {
        return file != null;
    }

    boolean wantsJson() {
        return json;
    }

    Device device() {
        return device.device();
    }

    void findDevices() {
        if (!device.isJvm()) {
            Device.available();
        }
    }

    /** Writes the outputs and the report. Only bench has timings: under each name, one entry a repeat. */
    void finish(Console console, Prepared fit, Clustering result, Map<String, List<Double>> timings)
            throws IOException {
        Table table = fit.table();
        outputs.write(result, table.columns());
        List<String> warnings = new ArrayList<>(table.warnings());
        warnings.addAll(result.warnings());
        console.warn(warnings);
        if (json) {
            FitJson.print(table, result, warnings, timings, console.out());
        } else {
            new FitSummary(fit.file(), table, result, options.standardizes())
                    .print(outputs.paths(), timings.getOrDefault("seconds", List.of()), console.out());
        }
    }
}
