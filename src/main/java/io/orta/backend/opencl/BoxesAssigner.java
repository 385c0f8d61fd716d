package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;
import java.util.List;

/** Runs kernels/assign_boxes.cl. The buffers' layouts are given there and in kernels/boxes.cl. */
final class BoxesAssigner implements Assigner {
    /** The most centroids whose labels fit a row's tag. */
    static final int MAX_K = 0xffff;

    /** The most rows of a work-item: as many as a tag can tell apart, since more rows make for smaller boxes. */
    static final int MOST_BLOCK_ROWS = 1 << 16;

    /** How deeply boxes are nested. */
    static final int LEVELS = 4;

    private final DeviceRows rows;
    private final Variant variant;
    private final Frame frame;
    private final Kernel assign;
    private final Layout layout;
    private final float[] errors;
    private final DeviceBuffer points;
    private final DeviceBuffer sorted;
    private final DeviceBuffer boxes;
    private final DeviceBuffer everyone;
    private final DeviceBuffer lists;
    private boolean isSorted;

    BoxesAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        this.variant = variant;
        frame = plan.frame();
        assign = variant.kernel("assign", rows, plan.frame());
        layout = new Layout(
                rows.count(), rows.dimensions(), plan.k(), rows.traits().computeUnits());
        errors = ErrorBounds.sequential(rows.dimensions(), plan.frame()).asArgument();
        points = rows.working(plan.frame());
        sorted = rows.queue().allocate(layout.sortedBytes());
        boxes = rows.queue().allocate(layout.boxBytes());
        everyone = rows.queue().allocate(layout.everyoneBytes());
        lists = rows.queue().allocate(layout.listBytes());
    }

    /** Returns the memory that an assigner for so many rows takes. */
    static long bytes(int rows, int dimensions, Plan plan, DeviceTraits traits) {
        Layout layout = new Layout(rows, dimensions, plan.k(), traits.computeUnits());
        return layout.sortedBytes() + layout.boxBytes() + layout.everyoneBytes() + layout.listBytes();
    }

    @Override
    public void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
        int dimensions = rows.dimensions();
        rows.queue()
                .run(
                        variant.centroidKernel("list_centroids", frame),
                        1,
                        16L * layout.k() * dimensions,
                        centroids.buffer(),
                        layout.k(),
                        dimensions,
                        layout.everyoneStride(),
                        everyone);
        rows.queue()
                .run(
                        assign,
                        layout.blocks(),
                        2L * layout.blockRows() * layout.k() * (dimensions + 2),
                        points,
                        rows.count(),
                        dimensions,
                        layout.k(),
                        errors,
                        rows.labels(),
                        doubts,
                        layout.blockRows(),
                        layout.stride(),
                        sorted,
                        isSorted ? 1 : 0,
                        layout.capacity(),
                        boxes,
                        layout.everyoneStride(),
                        everyone,
                        layout.listStride(),
                        lists,
                        afresh ? 1 : 0);
        isSorted = true;
    }

    @Override
    public Work work(Doubts.Counts counts) {
        return new Work(counts.measured(), 0, counts.doubts());
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return List.of(sorted, boxes, everyone, lists);
    }

    private record Layout(int rows, int dimensions, int k, int cores) {
        private static final int LEAST_BLOCK_ROWS = 1 << 12;
        private static final int LEAST_BLOCKS_PER_CORE = 2;

        // Leaves have about three times as many, unless outliers are cut off one by one.
        private static final int ROWS_PER_BOX = 64;
        private static final int BOX_WORDS = 6;
        private static final int ROWS_PER_CANDIDATE = 4;

        // Room for vectors that reach past the end. It also keeps columns out of one another's sets of the cache.
        private static final int PADDING = 48;

        int blockRows() {
            int perCore = Math.max(LEAST_BLOCKS_PER_CORE, Sizes.divideUp(Sizes.divideUp(rows, cores), MOST_BLOCK_ROWS));
            int even = Sizes.divideUp(rows, perCore * cores);
            return Sizes.roundUp(Math.max(Math.min(rows, LEAST_BLOCK_ROWS), even), 16);
        }

        int blocks() {
            return Sizes.divideUp(rows, blockRows());
        }

        int stride() {
            return blockRows() + PADDING;
        }

        int capacity() {
            return blockRows() / ROWS_PER_BOX + 2;
        }

        int everyoneStride() {
            return Sizes.roundUp(k, 16) + PADDING;
        }

        int listStride() {
            return Sizes.roundUp(Math.min(k, blockRows() / ROWS_PER_CANDIDATE), 16) + PADDING;
        }

        long sortedBytes() {
            return blocks() * columnBytes(stride());
        }

        long boxBytes() {
            return (long) Float.BYTES * blocks() * capacity() * (BOX_WORDS + 2L * dimensions);
        }

        long everyoneBytes() {
            return columnBytes(everyoneStride());
        }

        long listBytes() {
            return blocks() * columnBytes(listStride()) * LEVELS;
        }

        private long columnBytes(int length) {
            return Float.BYTES * (dimensions + 1L) * length;
        }
    }
}
