package io.orta.backend.opencl;

import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.exact.SumLayout;

/** Runs kernels/gpu_sums.cl. */
final class GpuSums extends DeviceSums {
    // Atomics that are spread over so much seldom meet.
    private static final long SPREAD_BYTES = 512 << 10;
    private static final int MOST_BLOCKS = 64;
    private static final int LEAST_BLOCK_ROWS = 256;

    // Wide rows go to more work-groups.
    private static final int GROUP_VALUES = 1 << 13;
    private static final int COST_PER_VALUE = 128;

    GpuSums(DeviceRows rows, Plan plan) {
        super(rows, plan);
        rows.queue().fill(summed, 0, -1);
    }

    static Copies copies(int rows, Plan plan) {
        int most = Math.min(MOST_BLOCKS, rows / LEAST_BLOCK_ROWS);
        int blocks = (int) Math.max(1, Math.min(most, SPREAD_BYTES / blockBytes(plan)));
        return new Copies(blocks, blocks);
    }

    @Override
    void moveRows(boolean addsSquares) {
        int groupSize = rows.shape().groupSize();
        int groupRows = Math.min(groupSize, Sizes.divideUp(GROUP_VALUES, rows.dimensions()));
        int items = Math.multiplyExact(Sizes.divideUp(rows.count(), groupRows), groupSize);
        launchMoves(items, (long) COST_PER_VALUE * Sizes.divideUp(groupRows * rows.dimensions(), groupSize), groupRows);
        if (addsSquares) {
            addSquares();
        }
    }

    private void addSquares() {
        Grid grid = Grid.of(rows, rows.count(), rows.dimensions(), SumLayout.COLUMN_GROUP);
        rows.queue()
                .run(
                        kernel("add_squares"),
                        grid.items(),
                        grid.itemCost(),
                        rows.values(),
                        rows.count(),
                        rows.dimensions(),
                        grid.asArgument(),
                        units,
                        weights,
                        layout.weightUnit(),
                        blocks,
                        squares);
    }
}
