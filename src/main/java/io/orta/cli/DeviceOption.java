package io.orta.cli;

import io.orta.Device;
import io.orta.data.BadInputException;
import picocli.CommandLine.Option;

/** The choice of a device. */
final class DeviceOption {
    @Option(
            names = "--device",
            paramLabel = "auto|jvm|opencl|INDEX",
            description = "Where to run; 'orta devices' gives each INDEX. Default: auto.")
    private String name = "auto";

    Device device() {
        if (name.matches("\\d{1,9}")) {
            int index = Integer.parseInt(name);
            int count = Device.available().size();
            // With no device at all, the engine says why.
            if (count > 0 && index >= count) {
                throw new BadInputException("There is no device " + index + ". See 'orta devices'.");
            }
            return Device.openCl(index);
        }
        return switch (name) {
            case "auto" -> Device.auto();
            case "jvm" -> Device.jvm();
            case "opencl" -> Device.openCl();
            default ->
                throw new BadInputException(
                        "--device is \"" + name + "\", and must be auto, jvm, opencl or an index from 'orta devices'.");
        };
    }

    boolean isJvm() {
        return name.equals("jvm");
    }
}
