package io.orta.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.orta.Clustering;
import io.orta.Device;
import io.orta.DeviceInfo;
import io.orta.KMeans;
import io.orta.data.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Times generated shapes on the JVM and on every device, and checks that all give the JVM's bits. */
final class HardwareSuite {
    // A slow device is not given more repeats once it has taken this long on a shape.
    private static final double REPEAT_SECONDS = 3;

    private final Console console;
    private final List<Target> targets = new ArrayList<>();

    HardwareSuite(Console console, List<DeviceInfo> devices, boolean everyVariant) {
        this.console = console;
        targets.add(new Target("jvm", "jvm", "Java " + Runtime.version(), Device.jvm()));
        for (DeviceInfo info : devices) {
            for (Device device : everyVariant ? Device.variantsOf(info) : List.of(Device.openCl(info.index()))) {
                targets.add(new Target(
                        Integer.toString(info.index()), info.name(), info.platform() + " " + info.driver(), device));
            }
        }
    }

    /** Prints the results, and returns whether all had the same bits. */
    boolean run(List<SuiteShape> shapes, int repeats, boolean json) {
        List<SuiteRun> runs = new ArrayList<>();
        for (SuiteShape shape : shapes) {
            if (console.terminalWidth() > 0) {
                console.say("timing " + shape + "...");
            }
            Points points = shape.points();
            Clustering reference = null;
            for (Target target : targets) {
                KMeans kMeans = shape.kMeans(points).device(target.device());
                Timed<Clustering> fit = Timed.of(repeats, REPEAT_SECONDS, () -> kMeans.fit(points));
                reference = reference == null ? fit.result() : reference;
                console.warn(fit.result().warnings());
                runs.add(new SuiteRun(
                        shape, target.label(), target.driver(), fit, haveSameBits(reference, fit.result())));
            }
        }
        boolean sameBits = runs.stream().allMatch(SuiteRun::sameBits);
        if (json) {
            printJson(runs, sameBits);
        } else {
            printTable(runs, sameBits);
        }
        return sameBits;
    }

    static boolean haveSameBits(Clustering one, Clustering other) {
        return Arrays.equals(one.labels(), other.labels())
                && Arrays.deepEquals(one.centroids(), other.centroids())
                && Arrays.equals(one.history(), other.history());
    }

    private void printJson(List<SuiteRun> runs, boolean sameBits) {
        JsonArray array = new JsonArray();
        runs.forEach(run -> array.add(run.json()));
        JsonObject json = new JsonObject();
        json.add("runs", array);
        json.addProperty("sameBits", sameBits);
        console.out().println(json);
    }

    private void printTable(List<SuiteRun> runs, boolean sameBits) {
        targets.stream()
                .map(target -> target.label() + ": " + target.name() + ", " + target.driver())
                .distinct()
                .forEach(console.out()::println);
        console.out().println();
        TextTable table = TextTable.alignedRight(SuiteRun.HEADER);
        runs.forEach(run -> table.add(run.cells()));
        table.print(console.out());
        console.out().println();
        if (targets.size() == 1) {
            console.out().println("Only the JVM ran, so nothing was compared.");
        } else {
            console.out()
                    .println(sameBits ? "All devices gave the same bits." : "A device gave other bits than the JVM.");
        }
    }

    private record Target(String label, String name, String driver, Device device) {}
}
