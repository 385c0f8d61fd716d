package io.orta;

import static io.orta.KMeans.require;

import io.orta.StreamSteps.State;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.BadInputException;
import io.orta.data.Chunk;
import io.orta.data.Packing;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.methods.RowBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Learns centroids from a stream, as an {@link OnlineKMeans} says. It holds the centroids and at most one batch of
 * rows, and has nothing to close. Not thread-safe; the models that it gives are.
 */
public final class Learner {
    private final StreamSteps steps;
    private @Nullable Stream stream;
    private @Nullable State state;
    private @Nullable State flushed;
    private long rows;
    private double weight;
    private boolean weighted;

    Learner(StreamSteps steps) {
        this.steps = steps;
    }

    /**
     * Takes the next rows, however few or many, with their weights. They are not needed after the call.
     *
     * @throws BadInputException if a value is not finite, or the width or type is not that of the first rows; the
     *     learner is then as it was
     */
    public Learner partialFit(Points points) {
        Stream known =
                stream != null ? stream : Stream.of(points, steps.grownRows(points.precision(), points.dimensions()));
        require(
                points.dimensions() == known.dimensions && points.precision() == known.precision,
                "These rows have " + points.dimensions() + " " + points.precision() + " columns, but the first had "
                        + known.dimensions + " " + known.precision + " columns.");
        steps.check(points);
        List<Slice> slices = points.slices(Integer.MAX_VALUE);
        slices.forEach(slice -> checkFinite(slice, steps.workers()));
        weight = weightWith(points);
        stream = known;
        flushed = null;
        rows += points.rows();
        weighted |= points.isWeighted();
        for (Slice slice : slices) {
            for (int next = 0; next < slice.rows(); ) {
                int limit = steps.batchRows(state, known.precision, known.dimensions);
                if (known.buffer.rows() == 0 && slice.rows() - next >= limit && isLikeBuffered(slice)) {
                    state = steps.after(
                            state, Points.ofChunks(List.of(slice.values().slice(next, limit))));
                    next += limit;
                    continue;
                }
                next = known.buffer.fill(slice, next, limit, steps.workers());
                if (known.buffer.rows() == limit) {
                    state = steps.after(state, known.buffer.points());
                    known.buffer.clear();
                }
            }
        }
        return this;
    }

    /**
     * Returns the model of all rows so far. Asking changes nothing of what is learnt later. Its provenance has an
     * estimate of the inertia: each row counts with its distance when it was met.
     *
     * @throws BadInputException if there have been fewer than k rows, and no start was given
     */
    public KMeansModel model() {
        State current = current();
        Stream known = requireRows();
        return new KMeansModel(
                current.codebook().rounded(known.precision),
                known.precision,
                current.scaling(),
                known.columnNames,
                steps.provenance(current, rows, weighted));
    }

    /** Returns the weight of the rows that each centroid has won, of shape [k]; without weights, their number. */
    public double[] wins() {
        return current().codebook().weights().clone();
    }

    /** Returns how many rows it has been given. */
    public long rows() {
        return rows;
    }

    /** Returns what the user should know, one line each. */
    public List<String> warnings() {
        return steps.warnings();
    }

    // The rows that wait for a full batch are learnt on the side.
    private State current() {
        RowBuffer waiting = requireRows().buffer;
        if (flushed == null) {
            flushed = state != null && waiting.rows() == 0 ? state : steps.after(state, waiting.points());
        }
        return flushed;
    }

    private Stream requireRows() {
        if (stream == null) {
            throw new BadInputException("There have been no rows to learn from.");
        }
        return stream;
    }

    private double weightWith(Points points) {
        double total = points.isWeighted() ? weight : weight + (double) points.rows();
        for (long row = 0; points.isWeighted() && row < points.rows(); row++) {
            total += points.weight(row);
        }
        require(total < Double.MAX_VALUE / 2, "The weights add up to more than a float64 holds. Scale them down.");
        return total;
    }

    // Such rows need no copy, and no second set of kernels.
    private static boolean isLikeBuffered(Slice slice) {
        return !slice.isWeighted() && slice.values().packing().equals(Packing.NONE);
    }

    private static void checkFinite(Slice slice, Workers workers) {
        Chunk values = slice.values();
        if (workers.map(
                        slice.rows(),
                        slice.dimensions(),
                        (from, to) -> values.slice(from, to - from).isFinite())
                .contains(false)) {
            FiniteCheck.rows(slice, Survey.of(values, workers));
        }
    }

    private record Stream(Precision precision, int dimensions, List<String> columnNames, RowBuffer buffer) {
        static Stream of(Points first, int batchRows) {
            RowBuffer buffer = new RowBuffer(first.precision(), first.dimensions(), batchRows);
            return new Stream(first.precision(), first.dimensions(), first.columnNames(), buffer);
        }
    }
}
