package io.orta.cli;

import io.orta.Clustering;
import io.orta.data.Points;
import io.orta.formats.Messages;
import io.orta.formats.Table;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;

/** The result of a fit, for people. */
record FitSummary(Path file, Table table, Clustering result, boolean standardized) {
    private static final int MOST_CLUSTERS_LISTED = 20;
    private static final int MOST_COLUMNS_SHOWN = 6;

    void print(List<Path> written, List<Double> repeats, PrintStream out) {
        Points points = table.points();
        field(
                out,
                "Read",
                file + ": " + Messages.count(points.rows(), points.isWeighted() ? "weighted row" : "row") + ", "
                        + Messages.count(points.dimensions(), points.precision() + " column"));
        field(out, "Columns", Messages.list(table.columns()));
        if (!table.leftOut().isEmpty()) {
            field(out, "Left out", Messages.list(table.leftOut()) + " (no numbers)");
        }
        Long sample = result.model().provenance().sample();
        if (sample != null) {
            field(out, "Trained", "on a sample of " + Messages.count(sample, "row"));
        }
        field(out, "Ran on", result.device() + " (" + result.variant() + ")");
        field(out, "Stopped", result.stop() + ", after " + Messages.count(result.iterations(), "iteration"));
        field(out, "Inertia", rounded(result.inertia(), 9) + (standardized ? " (in standardized units)" : ""));
        if (!written.isEmpty()) {
            field(
                    out,
                    "Wrote",
                    String.join(", ", written.stream().map(Path::toString).toList()));
        }
        if (!repeats.isEmpty()) {
            List<String> times =
                    repeats.stream().map(seconds -> rounded(seconds, 4)).toList();
            field(out, "Seconds", String.join(", ", times) + " (best " + rounded(Collections.min(repeats), 4) + ")");
        } else if (result.model().k() > MOST_CLUSTERS_LISTED) {
            LongSummaryStatistics sizes = Arrays.stream(result.sizes()).summaryStatistics();
            field(out, "Clusters", sizes.getCount() + ", of " + sizes.getMin() + " to " + sizes.getMax() + " rows");
        } else {
            out.println();
            clusters().print(out);
        }
    }

    private TextTable clusters() {
        int shown =
                table.columns().size() <= MOST_COLUMNS_SHOWN ? table.columns().size() : 0;
        List<String> header = new ArrayList<>(List.of("cluster", "rows"));
        table.columns().stream().limit(shown).map(Messages::printable).forEach(header::add);
        TextTable clusters = TextTable.alignedRight(header);
        long[] sizes = result.sizes();
        double[][] centroids = result.centroids();
        for (int cluster = 0; cluster < sizes.length; cluster++) {
            List<String> row = new ArrayList<>(List.of(Integer.toString(cluster), Long.toString(sizes[cluster])));
            Arrays.stream(centroids[cluster], 0, shown).forEach(value -> row.add(rounded(value, 6)));
            clusters.add(row);
        }
        return clusters;
    }

    private static void field(PrintStream out, String name, String value) {
        out.printf("%-10s%s%n", name, value);
    }

    private static String rounded(double value, int digits) {
        return String.format(Locale.ROOT, "%." + digits + "g", value);
    }
}
