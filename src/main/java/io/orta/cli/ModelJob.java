package io.orta.cli;

import io.orta.Device;
import io.orta.KMeansModel;
import io.orta.data.Points;
import io.orta.formats.Messages;
import io.orta.formats.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What predict and verify share: a model, and points to go with it. */
final class ModelJob {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A file from 'orta fit --model'.")
    private Path modelFile;

    @Parameters(index = "1", paramLabel = "FILE", description = "The points: CSV or .npy.")
    private Path file;

    @Mixin
    private InputOptions input;

    @Mixin
    private DeviceOption device;

    /** The model, and points that have its columns. */
    record Prepared(KMeansModel model, Points points, Path file, Device device) {}

    Prepared prepare(Console console) {
        Device chosen = device.device();
        KMeansModel model = loadModel();
        Table table = input.read(file, model);
        console.warn(table.warnings());
        return new Prepared(model, table.points(), file, chosen);
    }

    List<Path> inputs() {
        List<Path> inputs = new ArrayList<>(List.of(modelFile, file));
        input.weightFile().ifPresent(inputs::add);
        return inputs;
    }

    private KMeansModel loadModel() {
        try {
            return KMeansModel.load(modelFile);
        } catch (IOException e) {
            throw Messages.unreadable(modelFile, e);
        }
    }
}
