package io.orta.backend.opencl;

import io.orta.backend.Plan;

/** Runs kernels/sums.cl. */
final class CpuSums extends DeviceSums {
    // Every block's sums are read in every iteration. A block has enough rows to make that cheap beside them.
    private static final int BLOCK_ROWS_PER_CLUSTER = 256;
    private static final long MAX_PARTIAL_BYTES = 256L << 20;

    private final Grid grid;

    CpuSums(DeviceRows rows, Plan plan) {
        this(rows, plan, Grid.of(rows, maxBlocks(rows.count(), plan, rows.traits())));
    }

    private CpuSums(DeviceRows rows, Plan plan, Grid grid) {
        super(rows, plan, grid.blocks());
        this.grid = grid;
    }

    static int maxBlocks(int rows, Plan plan, DeviceTraits traits) {
        long budget = Math.min(MAX_PARTIAL_BYTES, traits.maxBufferBytes());
        long blocks = Math.min(rows / ((long) BLOCK_ROWS_PER_CLUSTER * plan.k()), budget / blockBytes(plan));
        return (int) Math.max(1, Math.min(blocks, (long) traits.computeUnits() * Shape.CPU.itemsPerUnit()));
    }

    @Override
    void moveRows() {
        rows.queue()
                .run(
                        kernel("move_rows"),
                        grid.items(),
                        grid.itemCost() + grid.blockRows(),
                        rows.values(),
                        rows.count(),
                        rows.dimensions(),
                        grid.asArgument(),
                        units,
                        weights,
                        layout.weightUnit(),
                        rows.labels(),
                        summed,
                        k,
                        layout.length(),
                        partial,
                        squares);
        if (grid.spans() > 1) {
            rows.queue().copy(rows.labels(), summed);
        }
    }
}
