package io.orta.cli;

import io.orta.Device;
import io.orta.DeviceInfo;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "devices", description = "List the values of --device.")
final class DevicesCommand implements Runnable {
    private final Console console;

    DevicesCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        TextTable table = TextTable.alignedLeft(List.of("device", "type", "units", "memory", "name", "runtime"));
        List<DeviceInfo> devices = Device.available();
        for (DeviceInfo device : devices) {
            table.add(List.of(
                    Integer.toString(device.index()),
                    device.gpu() ? "GPU" : "CPU",
                    Integer.toString(device.computeUnits()),
                    gibibytes(device.memoryBytes()),
                    device.name(),
                    device.platform() + " " + device.driver()));
        }
        Runtime jvm = Runtime.getRuntime();
        table.add(List.of(
                "jvm",
                "CPU",
                Integer.toString(jvm.availableProcessors()),
                gibibytes(jvm.maxMemory()),
                System.getProperty("java.vm.name"),
                "Java " + System.getProperty("java.version")));
        table.print(console.out());
        if (devices.isEmpty()) {
            console.out().flush();
            console.say(Device.whyNoOpenCl());
        }
    }

    private static String gibibytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f GiB", bytes / (double) (1 << 30));
    }
}
