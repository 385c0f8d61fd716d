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
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * {@link BruteForce} with the roles swapped, for few centroids or few columns: a copy of the rows lies in the vector
 * lanes, so that choosing the nearest takes no step across lanes.
 */
final class RowLanes {
    private static final int BLOCK_ROWS = 256;
    private static final int MOST_KEPT_VALUES = 1 << 22;

    private final Slice slice;
    private final Frame frame;
    private final Loops loops;
    private final ErrorBounds errors;
    private final ErrorBounds.Margin margin;
    private final int blocks;
    private final List<Block> kept = new ArrayList<>();

    /** Rows may lie outside the frame, or not be finite, as for {@link BruteForce}. */
    RowLanes(Slice slice, Frame frame, Loops loops) {
        this.slice = slice;
        this.frame = frame;
        this.loops = loops;
        errors = ErrorBounds.sequential(slice.dimensions(), frame);
        margin = errors.margin();
        blocks = Sizes.divideUp(slice.rows(), BLOCK_ROWS);
    }

    /** Whether this is the faster way. */
    static boolean suits(Slice slice, int k, Loops loops) {
        return k <= loops.mostCentroidsForLanes(slice.dimensions()) && slice.rows() >= BLOCK_ROWS;
    }

    /** Whether a copy would be used again, and the heap can spare it. */
    static boolean isWorthKeeping(Slice slice, Plan plan, Loops loops) {
        return !plan.assignsOnce()
                && suits(slice, plan.k(), loops)
                && (long) slice.rows() * (slice.dimensions() + 1)
                        <= Math.min(MOST_KEPT_VALUES, Runtime.getRuntime().maxMemory() / 32);
    }

    /** Copies the rows once for all assignments, and returns this. */
    RowLanes keeping(Workers workers) {
        workers.map(blocks, 8L * BLOCK_ROWS * slice.dimensions(), (from, to) -> {
                    Loader loader = new Loader();
                    return IntStream.range(from, to)
                            .mapToObj(block -> loader.load(block, newBlock()))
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
        Referee referee = new Referee(centroids, frame.geometry());
        long blockCost = (long) BLOCK_ROWS * (k + 8) * (slice.dimensions() + 4) / 8;
        return workers
                .map(blocks, blockCost, (from, to) -> {
                    float[][] distances = new float[working.length][BLOCK_ROWS];
                    Loops.Standings standings = new Loops.Standings(BLOCK_ROWS);
                    int[] doubtful = new int[BLOCK_ROWS];
                    IntFunction<Block> source = kept.isEmpty() ? passingBlocks() : kept::get;
                    long exactRows = 0;
                    for (int block = from; block < to; block++) {
                        Block copy = source.apply(block);
                        copy.lanes.measure(working, working.length, distances);
                        loops.rank(distances, k, standings);
                        int first = block * BLOCK_ROWS;
                        int count = Math.min(BLOCK_ROWS, slice.rows() - first);
                        System.arraycopy(standings.winner, 0, labels, offset + first, count);
                        int doubts = listDoubts(standings, copy.norms, count, doubtful);
                        for (int i = 0; i < doubts; i++) {
                            int r = doubtful[i];
                            labels[offset + first + r] = referee.nearest(read(first + r), standings.winner[r]);
                        }
                        exactRows += doubts;
                    }
                    return exactRows;
                })
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    // Nearly all rows are clear by a wide margin, which takes no root to see.
    private int listDoubts(Loops.Standings standings, float[] norms, int count, int[] into) {
        int doubts = 0;
        for (int r = 0; r < count; r++) {
            if (!(standings.second[r] > margin.reach(standings.best[r], norms[r]))
                    && !(standings.second[r]
                            > errors.reach(standings.best[r], errors.squared() ? Math.sqrt(norms[r]) : norms[r]))) {
                into[doubts++] = r;
            }
        }
        return doubts;
    }

    private double[] read(int row) {
        double[] values = slice.values().read(row, new double[slice.dimensions()]);
        FiniteCheck.row(values, "Row", (long) slice.firstRow() + row);
        return values;
    }

    /** Returns blocks that each last until the next is asked for. */
    private IntFunction<Block> passingBlocks() {
        Loader loader = new Loader();
        Block only = newBlock();
        return block -> loader.load(block, only);
    }

    private Block newBlock() {
        return new Block(loops.newLanes(BLOCK_ROWS, slice.dimensions(), errors.squared()), new float[BLOCK_ROWS]);
    }

    /** One thread's scratch space for copying rows. */
    private final class Loader {
        private final float[] rows = new float[BLOCK_ROWS * slice.dimensions()];
        private final double[] scratch = new double[frame.isIdentity() ? 0 : rows.length];
        private final float[][] origins = new float[Loops.ROW_STEP][slice.dimensions()];
        private final float[][] fromOrigin = new float[Loops.ROW_STEP][BLOCK_ROWS];

        Block load(int block, Block into) {
            int first = block * BLOCK_ROWS;
            frame.readWorking(slice.values(), first, Math.min(BLOCK_ROWS, slice.rows() - first), scratch, rows);
            into.lanes.load(rows);
            if (errors.storage() > 0) {
                into.lanes.measure(origins, origins.length, fromOrigin);
                System.arraycopy(fromOrigin[0], 0, into.norms, 0, BLOCK_ROWS);
            }
            return into;
        }
    }

    /** The norms are sums of terms, as distances are; or 0 where the error bounds do not depend on them. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Block(Loops.Lanes lanes, float[] norms) {}
}
