package io.orta.backend.jvm;

import io.orta.backend.Stages.Tally;
import io.orta.backend.Workers;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.ClusterSum;
import io.orta.exact.Dyadic;
import io.orta.exact.ExactSum;
import io.orta.exact.SumLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Keeps the clusters' exact sums on the host, by moving only the rows whose label changed. */
public final class HostSums {
    private static final int UNLABELLED = -1;
    private static final int COST_PER_VALUE = 16;

    private final Slice slice;
    private final SumLayout layout;
    private final Workers workers;
    private final int[] summed;

    /** Starts with no row in any cluster. */
    public HostSums(Slice slice, SumLayout layout, Workers workers) {
        this.slice = slice;
        this.layout = layout;
        this.workers = workers;
        summed = new int[slice.rows()];
        Arrays.fill(summed, UNLABELLED);
    }

    /** Returns the weighted sum of the rows' squared norms. */
    public static Dyadic sumOfSquares(Slice slice, SumLayout layout, Workers workers) {
        boolean squaresAreDoubles = slice.values().precision() == Precision.FLOAT32 && !slice.isWeighted();
        return workers
                .map(
                        slice.rows(),
                        (long) COST_PER_VALUE * slice.dimensions(),
                        (from, to) -> squaresAreDoubles
                                ? plainSquares(slice, layout.squared(), from, to)
                                : squares(slice, from, to))
                .stream()
                .reduce(Dyadic.ZERO, Dyadic::plus);
    }

    /** Brings the sums of each cluster, as the last call left them, into line with the labels. */
    public Tally update(int[] labels, long[][] sums) {
        int[] moved = new int[64];
        int count = 0;
        BitSet changed = new BitSet();
        for (int row = 0; row < labels.length; row++) {
            if (labels[row] != summed[row]) {
                moved = count < moved.length ? moved : Arrays.copyOf(moved, 2 * count);
                moved[count++] = row;
                changed.set(labels[row]);
                changed.set(summed[row] == UNLABELLED ? labels[row] : summed[row]);
            }
        }
        int[] rows = Arrays.copyOf(moved, count);
        // Each range of clusters has one writer.
        long clusterCost = 1 + (long) COST_PER_VALUE * count * slice.dimensions() / sums.length;
        workers.forEach(sums.length, clusterCost, (from, to) -> {
            double[] values = new double[slice.dimensions()];
            for (int row : rows) {
                if (summed[row] >= from && summed[row] < to) {
                    layout.move(sums[summed[row]], slice.values().read(row, values), slice.weight(row), false);
                }
                if (labels[row] >= from && labels[row] < to) {
                    layout.move(sums[labels[row]], slice.values().read(row, values), slice.weight(row), true);
                }
            }
        });
        System.arraycopy(labels, 0, summed, 0, labels.length);
        return new Tally(count, changed);
    }

    private static Dyadic plainSquares(Slice slice, SumLayout layout, int from, int to) {
        long[] sums = new long[layout.length()];
        double[] values = new double[slice.dimensions()];
        for (int row = from; row < to; row++) {
            slice.values().read(row, values);
            for (int column = 0; column < values.length; column++) {
                values[column] *= values[column];
            }
            layout.move(sums, values, 1, true);
        }
        return IntStream.range(0, values.length)
                .mapToObj(new ClusterSum(layout, sums)::sum)
                .reduce(Dyadic.ZERO, Dyadic::plus);
    }

    // Rows of equal weight in a run share one multiplication; without weights that is the whole range.
    private static Dyadic squares(Slice slice, int from, int to) {
        Dyadic total = Dyadic.ZERO;
        ExactSum run = new ExactSum();
        double[] values = new double[slice.dimensions()];
        for (int row = from; row < to; row++) {
            for (double value : slice.values().read(row, values)) {
                run.addProduct(value, value);
            }
            if (row + 1 == to || slice.weight(row + 1) != slice.weight(row)) {
                total = total.plus(run.value().times(Dyadic.of(slice.weight(row))));
                run.clear();
            }
        }
        return total;
    }
}
