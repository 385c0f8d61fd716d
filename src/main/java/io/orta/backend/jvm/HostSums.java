package io.orta.backend.jvm;

import io.orta.backend.ColumnMoments;
import io.orta.backend.RowReader;
import io.orta.backend.Stages.Tally;
import io.orta.backend.Workers;
import io.orta.data.Chunk;
import io.orta.data.Slice;
import io.orta.exact.Dyadic;
import io.orta.exact.LineSums;
import io.orta.exact.SumLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the clusters' exact sums on the host, by moving only the rows whose label changed. */
public final class HostSums {
    /** Summing a value takes about as long as this many multiply-adds. */
    public static final int COST_PER_VALUE = 16;

    private static final int COST_PER_LABEL = 4;
    private static final int UNLABELLED = -1;

    private static final int BATCH_ROWS = 64;
    private static final int BATCH_VALUES = 2048;

    private final Slice slice;
    private final SumLayout layout;
    private final Workers workers;
    private final Loops loops;
    private final double[] joining;
    private final double[] leaving;
    private final int[] summed;
    private final int[] moved;

    /** Starts with no row in any cluster. */
    public HostSums(Slice slice, SumLayout layout, Workers workers, JvmBackend backend) {
        this.slice = slice;
        loops = backend.loops();
        joining = scales(layout, 1);
        leaving = scales(layout, -1);
        this.layout = layout;
        this.workers = workers;
        summed = new int[slice.rows()];
        moved = new int[slice.rows()];
        Arrays.fill(summed, UNLABELLED);
    }

    /** Returns the weighted sum of the rows' squared norms. */
    public Dyadic sumOfSquares() {
        return ColumnMoments.sumOfSquares(slice, workers);
    }

    /** Brings the sums of each cluster, as the last call left them, into line with the labels. */
    public Tally update(int[] labels, long[][] sums) {
        List<Span> spans = workers.map(labels.length, COST_PER_LABEL, (from, to) -> listMoved(labels, from, to));
        long count = spans.stream().mapToLong(span -> span.end - span.first).sum();
        // Each range of clusters has one writer.
        int writers = Math.min(workers.threads(), sums.length);
        long writerCost = 1 + COST_PER_VALUE * count * (slice.dimensions() + 4) / writers;
        BitSet changed = new BitSet();
        workers.map(writers, writerCost, (from, to) -> {
                    Writer writer = new Writer(sums, (int) ((long) sums.length * from / writers), (int)
                            ((long) sums.length * to / writers));
                    for (Span span : spans) {
                        writer.move(span, labels, true);
                        writer.move(span, summed, false);
                    }
                    return writer.changed();
                })
                .forEach(changed::or);
        workers.forEach(labels.length, 1, (from, to) -> System.arraycopy(labels, from, summed, from, to - from));
        return new Tally(count, changed);
    }

    /** Lists which of some rows moved, from the first one's own place on. */
    private Span listMoved(int[] labels, int from, int to) {
        // Without a branch, which would be mispredicted at every moved row.
        int end = from;
        for (int row = from; row < to; row++) {
            int difference = labels[row] ^ summed[row];
            moved[end] = row;
            end += (difference | -difference) >>> 31;
        }
        return new Span(from, end);
    }

    private static double[] scales(SumLayout layout, int sign) {
        double[] scales = new double[layout.paddedDimensions()];
        Arrays.setAll(scales, column -> column < layout.dimensions() ? sign * layout.topLimbScale(column) : 0);
        return scales;
    }

    /** A part of {@link #moved}. */
    private record Span(int first, int end) {}

    /** Changes the sums of the clusters from {@code first} up to {@code end}. */
    private final class Writer {
        private final long[][] sums;
        private final int first;
        private final int end;
        private final boolean[] touched;
        private final RowReader reader = loops.newReader(slice.dimensions());
        private final int[] rows = new int[Math.max(1, Math.min(BATCH_ROWS, BATCH_VALUES / slice.dimensions()))];
        private final double[] values = new double[layout.paddedDimensions()];
        private final double[] factors = new double[values.length];
        private final double[] rests = new double[values.length];

        Writer(long[][] sums, int first, int end) {
            this.sums = sums;
            this.first = first;
            this.end = end;
            touched = new boolean[sums.length];
        }

        /** Adds the moved rows to their clusters in {@code owners}, or takes them out. */
        void move(Span span, int[] owners, boolean joins) {
            int gathered = 0;
            for (int i = span.first; i < span.end; i++) {
                int owner = owners[moved[i]];
                rows[gathered] = moved[i];
                gathered += (~(owner - first) & (owner - end)) >>> 31;
                if (gathered == rows.length || i + 1 == span.end) {
                    moveBatch(gathered, owners, joins);
                    gathered = 0;
                }
            }
        }

        BitSet changed() {
            BitSet changed = new BitSet();
            IntStream.range(first, end).filter(cluster -> touched[cluster]).forEach(changed::set);
            return changed;
        }

        // Java has no instruction for this, but in so short a loop the rows' cache misses overlap.
        private void prefetch(int count) {
            Chunk chunk = slice.values();
            double sum = 0;
            for (int i = 0; i < count; i++) {
                sum += chunk.get(rows[i], 0) + chunk.get(rows[i], chunk.dimensions() - 1);
            }
            values[0] = sum; // lest the reads be dropped
        }

        private void moveBatch(int count, int[] owners, boolean joins) {
            prefetch(count);
            for (int i = 0; i < count; i++) {
                int cluster = owners[rows[i]];
                touched[cluster] = true;
                reader.read(slice.values(), rows[i], values);
                double weight = slice.weight(rows[i]);
                if (layout.allowsPeeling()) {
                    layout.count(sums[cluster], weight, joins);
                    peel(weight, joins ? joining : leaving, sums[cluster]);
                } else {
                    layout.move(sums[cluster], values, weight, joins);
                }
            }
        }

        // A product is the sum of two doubles.
        private void peel(double weight, double[] scales, long[] into) {
            if (slice.isWeighted()) {
                Arrays.fill(factors, Math.scalb(weight, -layout.weightUnit()));
                LineSums.multiply(values, factors, rests);
                loops.addDigits(rests, scales, layout, into);
            }
            loops.addDigits(values, scales, layout, into);
        }
    }
}
