package io.orta.backend.opencl;

import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.exact.SumLayout;

/** Runs kernels/sums.cl. */
final class CpuSums extends DeviceSums {
    /** From so many columns on, a cluster's moves are summed in batches. */
    static final int LEAST_BATCHED_COLUMNS = 33;

    // Every block's sums are read in every iteration. A block has enough rows to make that cheap beside them.
    private static final int BLOCK_ROWS_PER_CLUSTER = 256;
    private static final long MAX_PARTIAL_BYTES = 256L << 20;

    private static final int BATCH_MOVES = 15;
    private static final int BATCH_BYTES = Integer.BYTES * (BATCH_MOVES + 1);

    // The inverse of a unit must be a normal double.
    private static final int GREATEST_UNIT = 1022;

    // With more, a wait for the driver's threads is nothing beside a pass, and each stage's time is worth knowing.
    private static final int MOST_VALUES_AHEAD = 1 << 22;

    private static final int NOTED_SPAN = 1024;

    private final int blockRows;
    private final int owned;
    private final DeviceBuffer waiting;
    private final DeviceBuffer noDoubts;

    CpuSums(DeviceRows rows, Plan plan) {
        super(rows, plan);
        blockRows = Sizes.roundUp(Sizes.divideUp(rows.count(), blocks), 16);
        owned = Sizes.divideUp(k, squareBlocks / blocks);
        long batches = isBatched(rows.dimensions()) ? (long) squareBlocks * owned : 1;
        waiting = rows.queue().allocate(BATCH_BYTES * batches, 0);
        noDoubts = rows.queue().allocate(Integer.BYTES, 0);
    }

    static boolean isBatched(int dimensions) {
        return dimensions >= LEAST_BATCHED_COLUMNS;
    }

    /** Returns the kernel for rows of this width. */
    static Program program(DeviceRows rows) {
        return rows.valuesProgram("sums.cl")
                .with("BATCHED", isBatched(rows.dimensions()) ? 1 : 0)
                .with("BATCH_MOVES", BATCH_MOVES);
    }

    /** Returns whether the kernel's doubles are exact for these sums. */
    static boolean canPeel(SumLayout layout, DeviceTraits traits) {
        return traits.hasDoubles()
                && layout.unitsLieWithin(traits.keepsSubnormals() ? GREATEST_UNIT : -Float.MIN_EXPONENT);
    }

    /** Returns at least the memory of the moves that wait. */
    static long waitingBytes(Copies copies, int k) {
        return BATCH_BYTES * ((long) copies.ofSums() * k + copies.ofSquares());
    }

    static Copies copies(int rows, Plan plan, DeviceTraits traits) {
        int cores = traits.computeUnits();
        long budget = Math.min(MAX_PARTIAL_BYTES, traits.maxBufferBytes());
        long cheap = rows / ((long) BLOCK_ROWS_PER_CLUSTER * plan.k());
        // A block for each core is worth twice the cost, since a few clusters may hold most rows.
        long most = Math.min(
                Math.max(cheap, Math.min(cores, 2L * rows / BLOCK_ROWS_PER_CLUSTER / plan.k())),
                budget / blockBytes(plan));
        int blocks = (int) Math.max(1, Math.min(most, (long) cores * Shape.CPU.itemsPerUnit()));
        return blocks >= cores
                ? new Copies(blocks - blocks % cores, blocks - blocks % cores)
                : new Copies(blocks, blocks * Math.min(plan.k(), cores / blocks));
    }

    @Override
    boolean launchAhead(DeviceBuffer doubts) {
        boolean isShort = (long) rows.count() * rows.dimensions() <= MOST_VALUES_AHEAD;
        if (isShort) {
            moveRows(false, doubts);
            reduceBlocks();
        }
        return isShort;
    }

    @Override
    void moveRows(boolean addsSquares) {
        moveRows(addsSquares, noDoubts);
    }

    private void moveRows(boolean addsSquares, DeviceBuffer doubts) {
        long itemCost = 32L * blockRows * rows.dimensions() * owned / k + blockRows;
        launchMoves(squareBlocks, itemCost, blockRows, owned, waiting, squares, addsSquares ? 1 : 0, doubts);
        if (owned < k) {
            int vectors = Sizes.divideUp(rows.count(), 16);
            rows.queue()
                    .run(
                            kernel("note_summed"),
                            Sizes.divideUp(vectors, NOTED_SPAN),
                            16L * NOTED_SPAN,
                            rows.labels(),
                            summed,
                            vectors,
                            NOTED_SPAN,
                            doubts);
        }
    }
}
