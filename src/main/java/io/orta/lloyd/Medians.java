package io.orta.lloyd;

import io.orta.backend.Shards;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.exact.ClusterSum;
import io.orta.exact.Dyadic;
import io.orta.exact.ExactSum;
import io.orta.exact.Geometry;
import io.orta.exact.Median;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** Each column's median, and the sum of Manhattan distances. Both take a pass over a cluster's rows, on the host. */
final class Medians implements Centres {
    private static final int COST_PER_VALUE = 32;

    // A cluster's columns are copied a few at a time: up to this many values, or one column.
    private static final int MOST_COPIED_VALUES = 1 << 19;

    private final Shards shards;
    private final Points points;
    private final Dyadic[] costs;
    private final boolean[] measured;

    // The rows of positive weight, cluster after cluster.
    private final int[] members;
    private final int[] starts;

    Medians(Shards shards) {
        this.shards = shards;
        points = shards.points();
        costs = new Dyadic[shards.plan().k()];
        measured = new boolean[costs.length];
        members = new int[(int) points.rows()];
        starts = new int[costs.length + 1];
    }

    @Override
    public long prepare() {
        int[] labels = shards.labels();
        Arrays.fill(measured, false);
        Arrays.fill(starts, 0);
        for (int row = 0; row < labels.length; row++) {
            starts[labels[row]] += points.weight(row) > 0 ? 1 : 0;
        }
        for (int cluster = 1; cluster < starts.length; cluster++) {
            starts[cluster] += starts[cluster - 1];
        }
        for (int row = labels.length - 1; row >= 0; row--) {
            if (points.weight(row) > 0) {
                members[--starts[labels[row]]] = row;
            }
        }
        return (1 + points.rows() / costs.length) * points.dimensions() * COST_PER_VALUE;
    }

    /** It measures the cluster too, while its values are at hand. */
    @Override
    public double[] centre(int cluster, ClusterSum sum, double[] centroid) {
        int[] rows = rowsOf(cluster);
        double[] scratch = new double[rows.length];
        double[] weights = points.isWeighted()
                ? Arrays.stream(rows).mapToDouble(points::weight).toArray()
                : null;
        double[] medians = new double[centroid.length];
        costs[cluster] = cost(rows, centroid, (values, column) -> {
            medians[column] = weights == null
                    ? Median.of(values, scratch, centroid[column], points.precision())
                    : Median.weighted(values, weights, centroid[column], points.precision());
        });
        measured[cluster] = true;
        return medians;
    }

    @Override
    public void measure(int cluster, ClusterSum sum, double[] centroid) {
        if (!measured[cluster]) {
            costs[cluster] = cost(rowsOf(cluster), centroid, (values, column) -> {});
        }
    }

    @Override
    public Dyadic inertia(double[][] assigned) {
        return Arrays.stream(costs).reduce(Dyadic.ZERO, Dyadic::plus);
    }

    private int[] rowsOf(int cluster) {
        return Arrays.copyOfRange(members, starts[cluster], starts[cluster + 1]);
    }

    /** Returns the rows' cost at a centroid, and hands over each column's values when it is done with them. */
    private Dyadic cost(int[] rows, double[] centroid, ObjIntConsumer<double[]> heir) {
        double[] distances = new double[rows.length];
        double[][] copied =
                new double[Math.min(centroid.length, 1 + MOST_COPIED_VALUES / (rows.length + 1))][rows.length];
        for (int first = 0; first < centroid.length; first += copied.length) {
            Workers.checkCancelled();
            double[][] columns = Arrays.copyOf(copied, Math.min(copied.length, centroid.length - first));
            points.gather(rows, first, columns);
            for (int i = 0; i < columns.length; i++) {
                addDistances(columns[i], centroid[first + i], distances);
                heir.accept(columns[i], first + i);
            }
        }
        return total(rows, centroid, distances);
    }

    // No term is negative, so the total is as accurate as one row's distance: within (d + 1) 2^-53.
    private Dyadic total(int[] rows, double[] centroid, double[] distances) {
        ExactSum total = new ExactSum();
        Dyadic beyondDoubles = Dyadic.ZERO;
        for (int i = 0; i < rows.length; i++) {
            double weight = points.weight(rows[i]);
            if (Double.isFinite(distances[i])) {
                total.addProduct(weight, distances[i]);
            } else {
                beyondDoubles = beyondDoubles.plus(
                        Geometry.MANHATTAN.exact(points.row(rows[i]), centroid).times(Dyadic.of(weight)));
            }
        }
        return total.value().plus(beyondDoubles);
    }

    private static void addDistances(double[] values, double centre, double[] distances) {
        for (int i = 0; i < values.length; i++) {
            distances[i] += Math.abs(values[i] - centre);
        }
    }
}
