package io.orta.cli;

import com.google.gson.JsonObject;
import io.orta.Clustering;
import io.orta.Statistics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One line of the hardware benchmark: the fastest repeat of a shape on a device. */
record SuiteRun(SuiteShape shape, String device, String driver, Timed<Clustering> fit, boolean sameBits) {
    static final List<String> HEADER = List.of(
            "shape",
            "device",
            "variant",
            "ms/iteration",
            "GFLOPS",
            "GB/s",
            "prepare",
            "assign",
            "sum",
            "update",
            "same bits");

    List<String> cells() {
        List<String> cells =
                new ArrayList<>(List.of(shape.toString(), device, fit.result().variant()));
        cells.add(String.format(Locale.ROOT, "%.2f", 1e3 * secondsPerIteration()));
        cells.add(String.format(Locale.ROOT, "%.0f", gflops()));
        cells.add(String.format(Locale.ROOT, "%.1f", gigabytesPerSecond()));
        stages().values().forEach(spent -> cells.add(spent.toMillis() + " ms"));
        cells.add(sameBits ? "yes" : "NO");
        return cells;
    }

    JsonObject json() {
        JsonObject json = new JsonObject();
        json.addProperty("rows", shape.rows());
        json.addProperty("columns", shape.columns());
        json.addProperty("k", shape.k());
        json.addProperty("device", fit.result().device());
        json.addProperty("driver", driver);
        json.addProperty("variant", fit.result().variant());
        json.addProperty("iterations", fit.result().iterations());
        json.addProperty("inertia", fit.result().inertia());
        json.addProperty("seconds", fit.best());
        json.addProperty("secondsPerIteration", secondsPerIteration());
        json.addProperty("gflops", gflops());
        json.addProperty("gigabytesPerSecond", gigabytesPerSecond());
        JsonObject seconds = new JsonObject();
        stages().forEach((stage, spent) -> seconds.addProperty(stage, spent.toNanos() / 1e9));
        json.add("stageSeconds", seconds);
        json.addProperty("sameBits", sameBits);
        return json;
    }

    private double secondsPerIteration() {
        return fit.best() / fit.result().history().length;
    }

    // What brute force would need to keep up: it takes no account of pruning or of bytes in place of floats.
    private double gflops() {
        return 2.0 * shape.rows() * shape.columns() * shape.k() / secondsPerIteration() / 1e9;
    }

    private double gigabytesPerSecond() {
        return (double) Float.BYTES * shape.rows() * shape.columns() / secondsPerIteration() / 1e9;
    }

    private Map<String, Duration> stages() {
        Statistics statistics = fit.result().statistics();
        Map<String, Duration> stages = new LinkedHashMap<>();
        stages.put("prepare", statistics.preparing());
        stages.put("assign", statistics.assigning());
        stages.put("sum", statistics.summing());
        stages.put("update", statistics.updating());
        return stages;
    }
}
