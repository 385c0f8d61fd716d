package io.orta.methods;

import io.orta.backend.Workers;
import io.orta.data.Chunk;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import java.util.Arrays;
import java.util.List;

/** Gathers a stream's rows of positive weight into a batch, so that it does not matter how the stream was cut. */
public final class RowBuffer {
    private static final long GROWTH = 4;

    private final int usualMost;
    private Chunk values;
    private double[] weights = {};
    private int rows;
    private boolean weighted;

    /** Starts empty. Memory is taken as rows arrive, and for over {@code usualMost} only if a batch needs it. */
    public RowBuffer(Precision precision, int dimensions, int usualMost) {
        this.usualMost = usualMost;
        values = Chunk.allocate(precision, 0, dimensions);
    }

    /** Copies rows from {@code first} on, until {@code limit} are held. Returns the first row that it left. */
    public int fill(Slice source, int first, int limit, Workers workers) {
        int next = first;
        while (next < source.rows() && rows < limit) {
            int most = Math.min(source.rows() - next, limit - rows);
            int run = source.isWeighted() ? 0 : most;
            while (run < most && source.weight(next + run) > 0) {
                run++;
            }
            if (rows + run > values.rows()) {
                grow((int) Math.min(Math.max(rows + run, GROWTH * values.rows()), Math.max(limit, usualMost)));
            }
            append(source, next, run, workers);
            next += Math.max(1, run);
        }
        return next;
    }

    /** Returns how many rows are held. */
    public int rows() {
        return rows;
    }

    /** Returns a view of the rows, of which there must be some. It is valid until {@link #clear}. */
    public Points points() {
        Points points = Points.ofChunks(List.of(values.slice(0, rows)));
        return weighted ? points.withWeights(Arrays.copyOf(weights, rows)) : points;
    }

    /** Forgets the rows, and keeps their memory. */
    public void clear() {
        Arrays.fill(weights, 0, weighted ? rows : 0, 1);
        rows = 0;
        weighted = false;
    }

    private void append(Slice source, int first, int count, Workers workers) {
        workers.forEach(
                count,
                values.dimensions(),
                (from, to) -> values.slice(rows + from, to - from)
                        .copyFrom(source.values().slice(first + from, to - from)));
        for (int row = 0; source.isWeighted() && row < count; row++) {
            weights[rows + row] = source.weight(first + row);
            weighted = true;
        }
        rows += count;
    }

    private void grow(int capacity) {
        Chunk larger = Chunk.allocate(values.precision(), capacity, values.dimensions());
        larger.copyFrom(values.slice(0, rows));
        values = larger;
        weights = Arrays.copyOf(weights, capacity);
        Arrays.fill(weights, rows, capacity, 1);
    }
}
