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
    private static final int SCAN_ROWS = 512;
    private static final int BATCH_ROWS = 16;
    private static final int BATCH_VALUES = 2048;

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
        Tally tally = tally(labels, sums.length);
        // Each range of clusters has one writer, and each writer reads all labels.
        int writers = Math.min(workers.threads(), sums.length);
        long writerCost = 1 + (long) COST_PER_VALUE * tally.moved() * slice.dimensions() / writers;
        workers.forEach(writers, writerCost, (from, to) -> {
            int first = (int) ((long) sums.length * from / writers);
            int end = (int) ((long) sums.length * to / writers);
            move(labels, labels, first, end, sums, true);
            move(labels, summed, first, end, sums, false);
        });
        System.arraycopy(labels, 0, summed, 0, labels.length);
        return tally;
    }

    private Tally tally(int[] labels, int k) {
        int[] moved = new int[SCAN_ROWS];
        long count = 0;
        BitSet changed = new BitSet(k);
        for (int start = 0; start < labels.length; start += Math.min(SCAN_ROWS, labels.length - start)) {
            int listed = listMoved(labels, labels, 0, k, start, moved);
            for (int i = 0; i < listed; i++) {
                changed.set(labels[moved[i]]);
                changed.set(summed[moved[i]] == UNLABELLED ? labels[moved[i]] : summed[moved[i]]);
            }
            count += listed;
        }
        return new Tally(count, changed);
    }

    // Adds the moved rows to, or takes them from, their clusters in `owners` that lie from `first` up to `end`.
    private void move(int[] labels, int[] owners, int first, int end, long[][] sums, boolean joins) {
        int[] moved = new int[SCAN_ROWS];
        double[][] batch =
                new double[Math.max(1, Math.min(BATCH_ROWS, BATCH_VALUES / slice.dimensions()))][slice.dimensions()];
        for (int start = 0; start < labels.length; start += Math.min(SCAN_ROWS, labels.length - start)) {
            int listed = listMoved(labels, owners, first, end, start, moved);
            for (int done = 0; done < listed; done += batch.length) {
                // Reading several rows before summing any lets their cache misses overlap.
                int count = Math.min(batch.length, listed - done);
                for (int i = 0; i < count; i++) {
                    slice.values().read(moved[done + i], batch[i]);
                }
                for (int i = 0; i < count; i++) {
                    int row = moved[done + i];
                    layout.move(sums[owners[row]], batch[i], slice.weight(row), joins);
                }
            }
        }
    }

    // Without a branch, which would be mispredicted at every moved row.
    private int listMoved(int[] labels, int[] owners, int first, int end, int start, int[] into) {
        int count = 0;
        int stop = start + Math.min(SCAN_ROWS, labels.length - start);
        for (int row = start; row < stop; row++) {
            int difference = labels[row] ^ summed[row];
            into[count] = row;
            count += ((difference | -difference) & ~(owners[row] - first) & (owners[row] - end)) >>> 31;
        }
        return count;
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
