package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs kernels/assign_filter.cl. The buffers' layouts are given there and in kernels/filter_layout.cl. */
final class FilterAssigner implements Assigner {
    // The size of a window, for each compute unit.
    private static final int WINDOW_VALUES = 1 << 21;
    private static final int LEAST_WINDOW_BLOCKS = 8;

    // Sketches may prove too coarse for the start, or for the first means, which lie much closer together.
    private static final int PILOTED_LAUNCHES = 2;

    // A pilot is one block for each compute unit, and at most this share of all.
    private static final int BLOCKS_PER_PILOT = 12;

    private static final int BLOCK_TERMS_BYTES = 7 * Float.BYTES * DeviceRows.BLOCK_ROWS;

    // Tests read these.
    final Centre centre;
    final DeviceBuffer sketches;
    final DeviceBuffer blockTerms;
    final DeviceBuffer lower;
    final CentroidTiles tiles;

    private final DeviceRows rows;
    private final Queue queue;
    private final Variant variant;
    private final Frame frame;
    private final float[] errors;
    private final int words;
    private final int groupShift;
    private final int window;

    private final DeviceBuffer points;
    private final Regrouping regrouping = new Regrouping();
    private int[] seating = {};
    private boolean sketched;
    private Task task = Task.START;
    private long launches;
    private int pilotBlocks;

    /** Its groups are as large as those for {@code mostK} centroids, so that it takes no more memory than they do. */
    FilterAssigner(DeviceRows rows, Plan plan, Variant variant, int mostK) {
        this(rows, plan, variant, groupShift(mostK, rows.dimensions()), null);
    }

    private FilterAssigner(
            DeviceRows rows, Plan plan, Variant variant, int groupShift, @Nullable FilterAssigner before) {
        this.rows = rows;
        queue = rows.queue();
        this.variant = variant;
        frame = plan.frame();
        int dimensions = rows.dimensions();
        errors = ErrorBounds.filtering(dimensions, variant.sketchBits() < Float.SIZE, plan.frame())
                .asArgument();
        words = words(variant, dimensions);
        this.groupShift = groupShift;
        long groups = Sizes.divideUp(plan.k(), 1 << groupShift);

        points = rows.working(plan.frame());
        window = window(rows.blocks(), dimensions, plan, rows.traits());
        sketches = queue.allocateWords(window * ((long) DeviceRows.BLOCK_ROWS * words + 16));
        blockTerms = before != null
                ? before.blockTerms
                : queue.allocateWords((long) window * BLOCK_TERMS_BYTES / Float.BYTES);
        lower = before != null ? before.lower : queue.allocateWords(groups * window * DeviceRows.BLOCK_ROWS);
        tiles = newTiles(plan.k());
        centre = variant.isDirect()
                ? Centre.atZero(rows)
                : variant.sketchBits() == Byte.SIZE ? Centre.forBytes(rows, frame) : Centre.of(rows, frame);
        if (before != null) {
            seat(before.seating);
        }
    }

    /** Returns whether one variant can go on from the other's bounds, which hold whatever the sketches are. */
    static boolean handsOver(Variant current, Variant other) {
        return current.family() == Variant.Family.FILTER && other.family() == Variant.Family.FILTER;
    }

    /** Returns at least the memory that an assigner for so many rows takes. */
    static long bytes(int rows, int dimensions, Plan plan, Variant variant, DeviceTraits traits) {
        int words = words(variant, dimensions);
        long groups = Sizes.divideUp(plan.k(), 1 << groupShift(plan.k(), dimensions));
        long blockBytes = Integer.BYTES * (DeviceRows.BLOCK_ROWS * (words + groups) + 16) + BLOCK_TERMS_BYTES;
        return blockBytes * window(Sizes.divideUp(rows, DeviceRows.BLOCK_ROWS), dimensions, plan, traits)
                + CentroidTiles.bytes(plan.k(), words);
    }

    /** Returns the words of a sketch. */
    static int words(Variant variant, int dimensions) {
        return Sizes.roundUp(variant.words(dimensions), 2);
    }

    // The blocks that have sketches at one time. Nothing is worth keeping after an only assignment.
    private static int window(int blocks, int dimensions, Plan plan, DeviceTraits traits) {
        int perUnit = Math.max(LEAST_WINDOW_BLOCKS, WINDOW_VALUES / DeviceRows.BLOCK_ROWS / dimensions);
        return plan.assignsOnce() ? Math.min(blocks, perUnit * traits.computeUnits()) : blocks;
    }

    /** Returns the most lower bounds that a row keeps: they take 48 bytes, and a quarter of the row's float32 size. */
    static int maxGroups(int dimensions) {
        return 12 + dimensions / 4;
    }

    /** Returns log2 of the slots in a group: as few as the memory for bounds allows. */
    static int groupShift(int k, int dimensions) {
        int shift = Integer.numberOfTrailingZeros(CentroidTiles.SLOTS);
        while (Sizes.divideUp(k, 1 << shift) > maxGroups(dimensions)) {
            shift++;
        }
        return shift;
    }

    @Override
    public void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
        task = keepsSketches() && !afresh ? Task.RESUME : Task.START;
        Optional<int[]> outward = regrouping.next(() -> new Norms(centroids.values(), rows, frame, centre), afresh);
        if (outward.isPresent()) {
            seat(outward.get());
            if (task == Task.RESUME) {
                queue.fill(lower, 0, 0);
            }
        } else if (afresh) {
            seat(Seating.order(centroids.values(), CentroidTiles.SLOTS));
        }
        queue.write(tiles.drifts).asFloatBuffer().put(centroids.drifts());
        int units = rows.traits().computeUnits();
        boolean mayProveCoarse = launches++ < PILOTED_LAUNCHES && !variant.isDirect();
        pilotBlocks = mayProveCoarse && rows.blocks() >= BLOCKS_PER_PILOT * units ? units : 0;
        sketchCentroids(centroids.buffer(), tiles);
        run(task, 0, pilotBlocks > 0 ? pilotBlocks : rows.blocks(), centroids.buffer(), tiles, lower, doubts);
    }

    @Override
    public int pilotRows() {
        return pilotBlocks * DeviceRows.BLOCK_ROWS;
    }

    @Override
    public boolean followUp(Doubts.Counts counts, DeviceCentroids centroids, DeviceBuffer doubts) {
        if (pilotBlocks > 0) {
            run(task, pilotBlocks, rows.blocks(), centroids.buffer(), tiles, lower, doubts);
        }
        return pilotBlocks > 0;
    }

    /** Releases its sketches, and returns a filter of another variant that has its bounds. */
    FilterAssigner handOver(Plan plan, Variant other) {
        List<DeviceBuffer> spent = buffers();
        spent.removeAll(List.of(blockTerms, lower));
        queue.release(spent);
        return new FilterAssigner(rows, plan, other, groupShift, this);
    }

    /**
     * Bounds each row's distance to the nearest of a tile's centres, of shape [count][d], from below. The state of the
     * assignments stays as it is. The plan must not be for one assignment.
     */
    void bound(DeviceBuffer centres, CentroidTiles tile, DeviceBuffer bounds, DeviceBuffer doubts) {
        sketchCentroids(centres, tile);
        run(Task.BOUND, 0, rows.blocks(), centres, tile, bounds, doubts);
    }

    CentroidTiles newTiles(int k) {
        return new CentroidTiles(queue, k, words);
    }

    @Override
    public Work work(Doubts.Counts counts) {
        regrouping.note((double) counts.measured() / tiles.count / rows.count());
        return new Work(counts.measured() * CentroidTiles.SLOTS, counts.rechecks(), counts.doubts());
    }

    @Override
    public List<DeviceBuffer> buffers() {
        List<DeviceBuffer> all = new ArrayList<>(List.of(sketches, blockTerms, lower, centre.buffer()));
        all.addAll(tiles.buffers());
        return all;
    }

    private boolean keepsSketches() {
        return window == rows.blocks();
    }

    private void seat(int[] order) {
        seating = order;
        tiles.seat(order);
    }

    private void run(
            Task what,
            int firstBlock,
            int endBlock,
            DeviceBuffer centroids,
            CentroidTiles seated,
            DeviceBuffer bounds,
            DeviceBuffer doubts) {
        long sketching = sketched ? 0 : 16L * rows.dimensions();
        for (int first = firstBlock; first < endBlock; first += window) {
            int end = Math.min(endBlock, first + window);
            queue.runRange(
                    variant.kernel("assign", rows, frame),
                    first,
                    end,
                    DeviceRows.BLOCK_ROWS * (sketching + (long) seated.count * CentroidTiles.SLOTS * (words + 8)),
                    points,
                    rows.count(),
                    rows.dimensions(),
                    centroids,
                    errors,
                    rows.labels(),
                    doubts,
                    words,
                    window,
                    sketches,
                    blockTerms,
                    sketched ? 0 : 1,
                    centre.buffer(),
                    centre.norm(),
                    centre.step(),
                    seated.count,
                    seated.slotSketches,
                    seated.sketches,
                    seated.terms,
                    seated.clusterInSlot,
                    seated.slotOfCluster,
                    groupShift,
                    bounds,
                    what.code);
        }
        sketched |= keepsSketches() && endBlock == rows.blocks();
    }

    private void sketchCentroids(DeviceBuffer centroids, CentroidTiles seated) {
        queue.run(
                variant.centroidKernel("sketch_centroids", frame),
                seated.count,
                32L * CentroidTiles.SLOTS * rows.dimensions(),
                centroids,
                seated.drifts,
                seated.clusterInSlot,
                rows.dimensions(),
                words,
                centre.buffer(),
                centre.norm(),
                errors,
                seated.slotSketches,
                seated.sketches,
                seated.terms);
    }

    /** What the kernel is to do, with its code for that. */
    private enum Task {
        START(0),
        RESUME(1),
        BOUND(2);

        private final int code;

        Task(int code) {
            this.code = code;
        }
    }
}
