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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Keeps the clusters' exact sums on the host, by moving only the rows whose label changed. */
public final class HostSums {
    /** Summing a value takes about as long as this many multiply-adds. */
    public static final int COST_PER_VALUE = 16;

    private static final int COST_PER_LABEL = 4;
    private static final int UNLABELLED = -1;

    // A thread has sums of its own where they fit its cache, and cost little beside the moves.
    private static final int MOST_OWN_LONGS = 1 << 16;
    private static final int COST_PER_OWN_LONG = 64;

    private static final int BATCH_ROWS = 64;
    private static final int BATCH_VALUES = 2048;

    private final Slice slice;
    private final SumLayout layout;
    private final Workers workers;
    private final Loops loops;
    private final double[] scales;
    private final int[] summed;
    private final int[] moved;

    /** Starts with no row in any cluster. */
    public HostSums(Slice slice, SumLayout layout, Workers workers, JvmBackend backend) {
        this.slice = slice;
        loops = backend.loops();
        scales = new double[layout.paddedDimensions()];
        Arrays.setAll(scales, column -> column < layout.dimensions() ? layout.topLimbScale(column) : 0);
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
        long cost = 1 + COST_PER_VALUE * count * (slice.dimensions() + 4);
        long longs = (long) sums.length * layout.length();
        List<BitSet> changes = longs <= MOST_OWN_LONGS && longs * workers.threads() * COST_PER_OWN_LONG <= cost
                ? moveByRows(spans, cost, labels, sums)
                : moveByClusters(spans, cost, labels, sums);
        workers.forEach(spans.size(), 1 + COST_PER_LABEL * count / spans.size(), (from, to) -> {
            for (Span span : spans.subList(from, to)) {
                for (int i = span.first; i < span.end; i++) {
                    summed[moved[i]] = labels[moved[i]];
                }
            }
        });
        BitSet changed = new BitSet();
        changes.forEach(changed::or);
        return new Tally(count, changed);
    }

    /** Each thread takes some rows, and has sums of its own. So it reads a row once, and no large cluster delays it. */
    private List<BitSet> moveByRows(List<Span> spans, long cost, int[] labels, long[][] sums) {
        AtomicInteger next = new AtomicInteger();
        return workers.map(workers.threads(), 1 + cost / workers.threads(), (from, to) -> {
            long[][] own = new long[sums.length][layout.length()];
            Writer writer = new Writer(labels, own, 0, own.length);
            for (int span = next.getAndIncrement(); span < spans.size(); span = next.getAndIncrement()) {
                writer.move(spans.get(span));
            }
            BitSet changed = writer.changed();
            synchronized (this) {
                changed.stream().forEach(cluster -> SumLayout.add(own[cluster], sums[cluster]));
            }
            return changed;
        });
    }

    /** Each thread takes a range of clusters. */
    private List<BitSet> moveByClusters(List<Span> spans, long cost, int[] labels, long[][] sums) {
        long writers = Math.min(workers.threads(), sums.length);
        return workers.map((int) writers, 1 + cost / writers, (from, to) -> {
            Writer writer = new Writer(labels, sums, (int) (from * (long) sums.length / writers), (int)
                    (to * (long) sums.length / writers));
            spans.forEach(writer::move);
            return writer.changed();
        });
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

    /** A part of {@link #moved}. */
    private record Span(int first, int end) {}

    /** Changes the sums of the clusters from {@code first} up to {@code end}. */
    private final class Writer {
        private final int[] labels;
        private final long[][] sums;
        private final int first;
        private final int end;
        private final boolean[] touched;
        private final RowReader reader = loops.newReader(slice.dimensions());
        private final int[] rows = new int[Math.max(1, Math.min(BATCH_ROWS, BATCH_VALUES / slice.dimensions()))];
        private final double[] values = new double[layout.paddedDimensions()];
        private final double[] factors = new double[values.length];
        private final double[] rests = new double[values.length];

        // It stands in for the sums of other writers, and for those of no cluster.
        private final long[] discarded = new long[layout.length()];

        Writer(int[] labels, long[][] sums, int first, int end) {
            this.labels = labels;
            this.sums = sums;
            this.first = first;
            this.end = end;
            touched = new boolean[sums.length];
        }

        /** Takes the moved rows out of the clusters that they left, and adds them to those that they joined. */
        void move(Span span) {
            int gathered = 0;
            for (int i = span.first; i < span.end; i++) {
                rows[gathered] = moved[i];
                gathered += owns(labels[moved[i]]) | owns(summed[moved[i]]);
                if (gathered == rows.length || i + 1 == span.end) {
                    moveBatch(gathered);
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

        /** Returns 1 for one of its clusters and else 0, without a branch. */
        private int owns(int cluster) {
            return (~(cluster - first) & (cluster - end)) >>> 31;
        }

        private long[] touch(int cluster) {
            if (owns(cluster) == 0) {
                return discarded;
            }
            touched[cluster] = true;
            return sums[cluster];
        }

        private void moveBatch(int count) {
            prefetch(count);
            for (int i = 0; i < count; i++) {
                long[] joined = touch(labels[rows[i]]);
                long[] left = touch(summed[rows[i]]);
                reader.read(slice.values(), rows[i], values);
                double weight = slice.weight(rows[i]);
                if (layout.allowsPeeling()) {
                    layout.count(joined, weight, true);
                    layout.count(left, weight, false);
                    peel(weight, joined, left);
                } else {
                    moveByBits(joined, weight, true);
                    moveByBits(left, weight, false);
                }
            }
        }

        @SuppressWarnings("ArrayEquals") // the very array is meant
        private void moveByBits(long[] target, double weight, boolean joins) {
            if (target != discarded) {
                layout.move(target, values, weight, joins);
            }
        }

        // A product is the sum of two doubles.
        private void peel(double weight, long[] joined, long[] left) {
            if (slice.isWeighted()) {
                Arrays.fill(factors, Math.scalb(weight, -layout.weightUnit()));
                LineSums.multiply(values, factors, rests);
                loops.moveDigits(rests, scales, layout, joined, left);
            }
            loops.moveDigits(values, scales, layout, joined, left);
        }
    }
}
