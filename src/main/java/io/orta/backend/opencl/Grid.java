package io.orta.backend.opencl;

import io.orta.backend.Sizes;

/** Cuts the values into blocks of rows and spans of columns, one work-item each, as kernels/values.cl expects. */
record Grid(int blocks, int blockRows, int spans, int spanColumns, int paddedColumns) {
    /**
     * Cuts lines of so many values, which a CPU takes {@code lanes} at a time. Blocks may have results of their own, so
     * their number is capped. A CPU splits columns only to make up for that.
     */
    static Grid of(DeviceRows rows, long maxBlocks, int dimensions, int lanes) {
        Shape shape = rows.shape();
        int units = rows.traits().computeUnits();
        long wanted = (long) units * shape.itemsPerUnit() / (!shape.cpu() ? dimensions : 1);
        int blockCount = (int) Math.max(1, Math.min(wanted, maxBlocks));
        if (shape.cpu() && blockCount > units) {
            blockCount -= blockCount % units;
        }
        int blockRows = Sizes.roundUp(Sizes.divideUp(rows.count(), blockCount), 16);
        int blocks = Sizes.divideUp(rows.count(), blockRows);
        int spanColumns =
                !shape.cpu() ? 1 : Sizes.roundUp(Sizes.divideUp(dimensions, Sizes.divideUp(units, blocks)), lanes);
        int padded = Sizes.roundUp(dimensions, lanes);
        return new Grid(blocks, blockRows, Sizes.divideUp(dimensions, spanColumns), spanColumns, padded);
    }

    int items() {
        return blocks * spans;
    }

    /** Integer work on a value takes about as long as this many multiply-adds. */
    long itemCost() {
        return 32L * blockRows * spanColumns;
    }

    int[] asArgument() {
        return new int[] {blockRows, spanColumns, spans, paddedColumns};
    }
}
