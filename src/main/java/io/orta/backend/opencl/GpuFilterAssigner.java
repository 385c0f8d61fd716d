package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;
import java.util.List;

/** Runs kernels/assign_gpu_filter.cl. The buffers' layouts are given there and in kernels/gpu_recheck.cl. */
final class GpuFilterAssigner implements Assigner {
    /** The bytes of a row's part of a list of candidates. */
    static final int LIST_BYTES = 128;

    /** A candidate's cluster shares a word with its row. */
    static final int MAX_K = 1 << 24;

    private static final int GROUP_ROWS = Shape.GPU.groupSize();
    private static final int SLAB_BYTES = 64;
    private static final int TERMS_BYTES = 16;
    private static final int SHARES = 4;

    private final DeviceRows rows;
    private final Queue queue;
    private final Variant variant;
    private final Frame frame;
    private final int k;
    private final int tile;
    private final int tiles;
    private final int slabs;
    private final float[] errors;
    private final Centre centre;
    private final DeviceBuffer points;
    private final DeviceBuffer sketches;
    private final DeviceBuffer rowTerms;
    private final DeviceBuffer centroidSketches;
    private final DeviceBuffer centroidTerms;
    private final DeviceBuffer tileTerms;
    private final DeviceBuffer lists;
    private final DeviceBuffer lengths;
    private final DeviceBuffer uppers;
    private final DeviceBuffer crowded;

    GpuFilterAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        this.variant = variant;
        frame = plan.frame();
        queue = rows.queue();
        k = plan.k();
        tile = tileCentroids(variant);
        tiles = Sizes.divideUp(k, tile);
        slabs = slabs(rows.dimensions(), variant);
        errors = (variant.sketchBits() == Byte.SIZE
                        ? ErrorBounds.filtering(rows.dimensions(), true, frame)
                        : ErrorBounds.filteringHalves(rows.dimensions(), frame))
                .asArgument();
        centre = Centre.of(rows, frame);
        points = rows.working(frame);
        long groups = Sizes.divideUp(rows.count(), GROUP_ROWS);
        sketches = queue.allocate(groups * GROUP_ROWS * slabs * SLAB_BYTES, 0);
        rowTerms = queue.allocate(groups * GROUP_ROWS * TERMS_BYTES);
        centroidSketches = queue.allocate((long) tiles * tile * slabs * SLAB_BYTES, 0);
        centroidTerms = queue.allocate((long) tiles * tile * TERMS_BYTES);
        tileTerms = queue.allocate((long) tiles * (tile / 2 + SHARES) * TERMS_BYTES);
        lists = queue.allocate(groups * GROUP_ROWS * LIST_BYTES);
        lengths = queue.allocate(groups * Integer.BYTES);
        uppers = queue.allocate(groups * GROUP_ROWS * Float.BYTES);
        crowded = queue.allocate(groups * Integer.BYTES);
        sketch(variant.kernel("sketch_rows", rows, frame), points, rows.count(), GROUP_ROWS, sketches, rowTerms);
    }

    /** Returns at least the memory that an assigner for so many rows, in whole groups, takes. */
    static long bytes(int rows, int dimensions, Plan plan, Variant variant) {
        long sketchBytes = (long) slabs(dimensions, variant) * SLAB_BYTES + TERMS_BYTES;
        return rows * (sketchBytes + LIST_BYTES + Float.BYTES + 1)
                + Sizes.roundUp(plan.k(), tileCentroids(variant)) * (sketchBytes + TERMS_BYTES);
    }

    static int tileCentroids(Variant variant) {
        return variant.program().macro("TILE_CENTROIDS");
    }

    static int slabs(int dimensions, Variant variant) {
        return Sizes.divideUp(Integer.BYTES * variant.words(dimensions), SLAB_BYTES);
    }

    @Override
    public void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
        sketch(
                variant.centroidKernel("sketch_rows", frame),
                centroids.buffer(),
                k,
                tile,
                centroidSketches,
                centroidTerms);
        queue.run(
                variant.centroidKernel("arrange_terms", frame), SHARES * tiles, tile, centroidTerms, errors, tileTerms);
        queue.run(
                variant.kernel("assign", rows, frame),
                rows.count(),
                (long) new GpuCosts(rows.dimensions(), k).pass(variant),
                sketches,
                rowTerms,
                slabs,
                centroidSketches,
                tileTerms,
                tiles,
                errors,
                lists,
                lengths,
                uppers);
        queue.run(
                variant.kernel("recheck", rows, frame),
                rows.count(),
                32L * rows.dimensions(),
                points,
                rows.dimensions(),
                centroids.buffer(),
                rowTerms,
                centre.norm(),
                errors,
                lists,
                lengths,
                uppers,
                crowded,
                rows.labels(),
                doubts);
    }

    @Override
    public boolean followUp(Doubts.Counts counts, DeviceCentroids centroids, DeviceBuffer doubts) {
        if (counts.measured() == 0) {
            return false;
        }
        Kernel rescan = variant.kernel("rescan", rows, frame);
        TiledAssigner.run(rescan, (int) counts.measured() * GROUP_ROWS, rows, frame, centroids, doubts, crowded);
        return true;
    }

    @Override
    public Work work(Doubts.Counts counts) {
        return new Work((rows.count() + counts.measured() * GROUP_ROWS) * k, counts.rechecks(), counts.doubts());
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return List.of(
                sketches,
                rowTerms,
                centroidSketches,
                centroidTerms,
                tileTerms,
                lists,
                lengths,
                uppers,
                crowded,
                centre.buffer());
    }

    private void sketch(
            Kernel kernel, DeviceBuffer values, int count, int block, DeviceBuffer into, DeviceBuffer terms) {
        queue.run(
                kernel,
                (int) (terms.bytes() / TERMS_BYTES),
                16L * rows.dimensions(),
                values,
                count,
                rows.dimensions(),
                slabs,
                block,
                centre.buffer(),
                centre.norm(),
                errors,
                into,
                terms);
    }
}
