package io.orta.methods;

import io.orta.backend.MixtureLoops;
import io.orta.backend.RowReader;
import io.orta.backend.Sizes;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Slice;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A few consecutive rows in float64, padded for {@link MixtureLoops}, and few enough to stay in the cache. */
final class RowBlock {
    private static final int VALUES = 1 << 13;
    private static final int LEAST_ROWS = 16;
    private static final int MOST_ROWS = 128;

    // A thread's work between hand-backs: it bounds how many readers, with their sums, are alive at once.
    private static final long SLICE_COST = 1L << 31;

    private final double[][] rows;
    private final RowReader reader;
    private int first;
    private int count;

    private RowBlock(int size, int dimensions, MixtureLoops loops) {
        reader = loops.newReader(dimensions);
        rows = new double[size][Sizes.roundUp(dimensions, MixtureLoops.PADDING)];
    }

    /** Returns the rows of a full block. */
    static int size(int k, int dimensions) {
        int fitting = Math.max(LEAST_ROWS, Math.min(MOST_ROWS, VALUES / Math.max(k, dimensions)));
        return Sizes.roundUp(fitting, MixtureLoops.ROW_STEP);
    }

    /** Shows every row to a reader. Each range of rows has its own, and they are handed back in order. */
    static <R extends Consumer<RowBlock>> void scan(
            Points points, int k, Workers workers, MixtureLoops loops, Supplier<R> readers, Consumer<R> done) {
        int size = size(k, points.dimensions());
        long cost = size * (k + 8L) * (points.dimensions() + 16) / 8;
        long sliceRows = size * Math.max(1, SLICE_COST / cost) * workers.threads();
        for (Slice slice : points.slices((int) Math.min(Integer.MAX_VALUE, sliceRows))) {
            workers.map(Sizes.divideUp(slice.rows(), size), cost, (from, to) -> {
                        R reader = readers.get();
                        RowBlock block = new RowBlock(size, slice.dimensions(), loops);
                        for (int index = from; index < to; index++) {
                            block.read(slice, index * size);
                            reader.accept(block);
                        }
                        return reader;
                    })
                    .forEach(done);
        }
    }

    /** Returns the rows. Those past the count are finite, and mean nothing. */
    double[][] rows() {
        return rows;
    }

    /** Returns the number of its first row among all points. */
    int first() {
        return first;
    }

    int count() {
        return count;
    }

    private void read(Slice slice, int start) {
        first = slice.firstRow() + start;
        count = Math.min(rows.length, slice.rows() - start);
        for (int r = 0; r < count; r++) {
            reader.read(slice.values(), start + r, rows[r]);
        }
    }
}
