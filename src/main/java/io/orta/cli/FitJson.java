package io.orta.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import io.orta.Clustering;
import io.orta.formats.Decimals;
import io.orta.formats.Table;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** The result of a fit, for scripts. */
final class FitJson {
    private FitJson() {}

    static void print(
            Table table, Clustering result, List<String> warnings, Map<String, List<Double>> timings, OutputStream out)
            throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        JsonWriter json = new JsonWriter(text).beginObject();
        json.name("rows").value(table.points().rows());
        strings(json.name("columns"), table.columns());
        strings(json.name("ignored"), table.leftOut());
        json.name("k").value(result.model().k());
        json.name("inertia").jsonValue(Decimals.json(result.inertia()));
        json.name("iterations").value(result.iterations());
        json.name("stop").value(result.stop().toString());
        json.name("sizes").beginArray();
        for (long size : result.sizes()) {
            json.value(size);
        }
        json.endArray();
        json.name("empty").value(result.emptyClusters());
        json.name("centroids").beginArray();
        for (double[] centroid : result.centroids()) {
            numbers(json, centroid);
        }
        json.endArray();
        numbers(json.name("history"), result.history());
        json.name("device").value(result.device());
        json.name("variant").value(result.variant());
        strings(json.name("warnings"), warnings);
        for (Map.Entry<String, List<Double>> timing : timings.entrySet()) {
            numbers(
                    json.name(timing.getKey()),
                    timing.getValue().stream().mapToDouble(Double::doubleValue).toArray());
        }
        json.endObject();
        text.append('\n').flush();
    }

    private static void numbers(JsonWriter json, double[] values) throws IOException {
        json.beginArray();
        for (double value : values) {
            json.jsonValue(Decimals.json(value));
        }
        json.endArray();
    }

    private static void strings(JsonWriter json, List<String> values) throws IOException {
        json.beginArray();
        for (String value : values) {
            json.value(value);
        }
        json.endArray();
    }
}
