package io.orta.backend.jvm;

import io.orta.backend.ErrorBounds;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Workers;
import io.orta.data.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * {@link BruteForce} with the roles swapped, for few centroids or few columns: a copy of the rows lies in the vector
 * lanes, so that choosing the nearest takes no step across lanes.
 */
final class RowLanes {
    private static final int BLOCK_ROWS = 256;
    private static final int MOST_KEPT_VALUES = 1 << 22;

    // With more columns, copying the rows for each assignment costs more than it saves.
    private static final int MOST_UNKEPT_DIMENSIONS = 8;

    private final Slice slice;
    private final Frame frame;
    private final Loops loops;
    private final ErrorBounds errors;
    private final int blocks;
    private final List<Block> kept = new ArrayList<>();

    /** Rows may lie outside the frame, or not be finite, as for {@link BruteForce}. */
    RowLanes(Slice slice, Frame frame, Loops loops) {
        this.slice = slice;
        this.frame = frame;
        this.loops = loops;
        errors = ErrorBounds.sequential(slice.dimensions(), frame);
        blocks = Sizes.divideUp(slice.rows(), BLOCK_ROWS);
    }

    /** Whether this is the faster way even if no copy is kept. */
    static boolean suitsOnce(Slice slice, int k) {
        return suits(slice, k) && slice.dimensions() <= MOST_UNKEPT_DIMENSIONS;
    }

    /** Whether this is the faster way with a copy that is kept, and the heap can spare that. */
    static boolean isWorthKeeping(Slice slice, Plan plan) {
        return !plan.assignsOnce()
                && suits(slice, plan.k())
                && (long) slice.rows() * (slice.dimensions() + 1)
                        <= Math.min(MOST_KEPT_VALUES, Runtime.getRuntime().maxMemory() / 32);
    }

    /** Copies the rows once for all assignments, and returns this. */
    RowLanes keeping(Workers workers) {
        workers.map(blocks, 8L * BLOCK_ROWS * slice.dimensions(), (from, to) -> {
                    float[][] rows = new float[BLOCK_ROWS][slice.dimensions()];
                    return IntStream.range(from, to)
                            .mapToObj(block -> copy(block, rows))
                            .toList();
                })
                .forEach(kept::addAll);
        return this;
    }

    /** Labels the rows into an array, from an offset on, and returns how many needed exact comparison. */
    long assign(double[][] centroids, int[] labels, int offset, Workers workers) {
        int k = centroids.length;
        float[][] working = new float[Sizes.roundUp(k, Loops.ROW_STEP)][slice.dimensions()];
        for (int cluster = 0; cluster < k; cluster++) {
            frame.toWorking(centroids[cluster], working[cluster]);
        }
        long blockCost = (long) BLOCK_ROWS * (k + 8) * (slice.dimensions() + 4) / 8;
        return workers
                .map(blocks, blockCost, (from, to) -> {
                    float[][] distances = new float[working.length][BLOCK_ROWS];
                    Loops.Standings standings = new Loops.Standings(BLOCK_ROWS);
                    float[][] rows = new float[kept.isEmpty() ? BLOCK_ROWS : 0][slice.dimensions()];
                    long exactRows = 0;
                    for (int block = from; block < to; block++) {
                        Block copy = kept.isEmpty() ? copy(block, rows) : kept.get(block);
                        copy.ruler.measure(working, working.length, distances);
                        loops.rank(distances, k, standings);
                        exactRows += conclude(block * BLOCK_ROWS, copy.norms, standings, centroids, labels, offset);
                    }
                    return exactRows;
                })
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static boolean suits(Slice slice, int k) {
        return k <= (slice.dimensions() <= 8 ? 128 : 32) && slice.rows() >= BLOCK_ROWS;
    }

    private int conclude(
            int first, float[] norms, Loops.Standings standings, double[][] centroids, int[] labels, int offset) {
        int count = Math.min(BLOCK_ROWS, slice.rows() - first);
        System.arraycopy(standings.winner, 0, labels, offset + first, count);
        int exactRows = 0;
        for (int r = 0; r < count; r++) {
            if (!(standings.second[r] > errors.reach(standings.best[r], norms[r]))) {
                double[] values = slice.values().read(first + r, new double[slice.dimensions()]);
                FiniteCheck.row(values, "Row", (long) slice.firstRow() + first + r);
                labels[offset + first + r] = frame.geometry().nearest(values, centroids);
                exactRows++;
            }
        }
        return exactRows;
    }

    private Block copy(int block, float[][] rows) {
        double[] scratch = new double[slice.dimensions()];
        float[] norms = new float[BLOCK_ROWS];
        for (int r = 0; r < Math.min(BLOCK_ROWS, slice.rows() - block * BLOCK_ROWS); r++) {
            frame.readWorking(slice.values(), block * BLOCK_ROWS + r, scratch, rows[r]);
            norms[r] = BruteForce.norm(rows[r], errors);
        }
        return new Block(loops.ruler(rows, errors.squared()), norms);
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Block(Loops.Ruler ruler, float[] norms) {}
}
