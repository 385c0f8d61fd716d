package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/** Runs kernels/assign_filter.cl. The buffers' layouts are given there and in kernels/filter_layout.cl. */
final class FilterAssigner implements Assigner {
    /** The centroids of one tile. */
    static final int TILE_SLOTS = 16;

    // The size of a window, for each compute unit.
    private static final int WINDOW_VALUES = 1 << 21;
    private static final int LEAST_WINDOW_BLOCKS = 8;

    private static final int BLOCK_TERMS_BYTES = 5 * Float.BYTES * DeviceRows.BLOCK_ROWS;
    private static final int TILE_TERMS_BYTES = 5 * Float.BYTES * TILE_SLOTS;

    // Tests read these.
    final Centre centre;
    final DeviceBuffer sketches;
    final DeviceBuffer blockTerms;
    final DeviceBuffer lower;
    final DeviceBuffer slotOfCluster;

    private final DeviceRows rows;
    private final Queue queue;
    private final Variant variant;
    private final Frame frame;
    private final float[] errors;
    private final int words;
    private final int tiles;
    private final int groupShift;
    private final int window;

    private final List<DeviceBuffer> buffers = new ArrayList<>();
    private final DeviceBuffer points;

    private final DeviceBuffer drifts;
    private final DeviceBuffer slotSketches;
    private final DeviceBuffer tileSketches;
    private final DeviceBuffer tileTerms;
    private final DeviceBuffer clusterInSlot;
    private boolean sketched;

    FilterAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        queue = rows.queue();
        this.variant = variant;
        frame = plan.frame();
        int dimensions = rows.dimensions();
        errors = ErrorBounds.filtering(dimensions, variant.sketchBits() < Float.SIZE, plan.frame())
                .asArgument();
        words = Sizes.roundUp(variant.words(dimensions), 2);
        tiles = Sizes.divideUp(plan.k(), TILE_SLOTS);
        groupShift = groupShift(plan.k(), dimensions);
        int slots = tiles * TILE_SLOTS;
        long groups = Sizes.divideUp(slots, 1 << groupShift);

        points = rows.working(plan.frame());
        window = window(rows.blocks(), dimensions, plan, rows.traits());
        sketches = allocateWords(window * ((long) DeviceRows.BLOCK_ROWS * words + 16));
        blockTerms = allocateWords((long) window * BLOCK_TERMS_BYTES / Float.BYTES);
        lower = allocateWords(groups * window * DeviceRows.BLOCK_ROWS);
        drifts = allocateWords(plan.k());
        slotSketches = allocateWords((long) slots * Sizes.roundUp(words, 16));
        tileSketches = allocateWords((long) slots * words);
        tileTerms = allocateWords((long) tiles * TILE_TERMS_BYTES / Float.BYTES);
        clusterInSlot = allocateWords(slots);
        slotOfCluster = allocateWords(plan.k());
        centre = variant.sketchBits() == Byte.SIZE ? Centre.forBytes(rows, frame) : Centre.of(rows, frame);
    }

    /** Returns at least the memory that an assigner for so many rows takes. */
    static long bytes(int rows, int dimensions, Plan plan, Variant variant, DeviceTraits traits) {
        int words = Sizes.roundUp(variant.words(dimensions), 2);
        int slots = Sizes.roundUp(plan.k(), TILE_SLOTS);
        long groups = Sizes.divideUp(slots, 1 << groupShift(plan.k(), dimensions));
        long blockBytes = Integer.BYTES * (DeviceRows.BLOCK_ROWS * (words + groups) + 16) + BLOCK_TERMS_BYTES;
        return blockBytes * window(Sizes.divideUp(rows, DeviceRows.BLOCK_ROWS), dimensions, plan, traits)
                + Integer.BYTES * (2L * words + 24) * slots;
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
        int shift = Integer.numberOfTrailingZeros(TILE_SLOTS);
        while (Sizes.divideUp(k, 1 << shift) > maxGroups(dimensions)) {
            shift++;
        }
        return shift;
    }

    @Override
    public void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
        if (afresh) {
            seat(Seating.order(centroids.values(), TILE_SLOTS));
        }
        int dimensions = rows.dimensions();
        queue.write(drifts).asFloatBuffer().put(centroids.drifts());
        queue.run(
                variant.centroidKernel("sketch_centroids"),
                tiles,
                32L * TILE_SLOTS * dimensions,
                centroids.buffer(),
                drifts,
                clusterInSlot,
                dimensions,
                words,
                centre.buffer(),
                centre.norm(),
                errors,
                slotSketches,
                tileSketches,
                tileTerms);
        boolean keepsState = window == rows.blocks();
        long blockCost = (long) DeviceRows.BLOCK_ROWS * tiles * TILE_SLOTS * (words + 8);
        for (int first = 0; first < rows.blocks(); first += window) {
            int end = Math.min(rows.blocks(), first + window);
            if (!sketched) {
                queue.runRange(
                        variant.kernel("sketch_points", rows, frame),
                        first,
                        end,
                        16L * DeviceRows.BLOCK_ROWS * dimensions,
                        points,
                        rows.count(),
                        dimensions,
                        words,
                        window,
                        centre.buffer(),
                        centre.norm(),
                        centre.step(),
                        errors,
                        sketches,
                        blockTerms,
                        doubts);
            }
            queue.runRange(
                    variant.kernel("assign", rows, frame),
                    first,
                    end,
                    blockCost,
                    points,
                    rows.count(),
                    dimensions,
                    centroids.buffer(),
                    errors,
                    rows.labels(),
                    doubts,
                    words,
                    window,
                    sketches,
                    blockTerms,
                    centre.norm(),
                    tiles,
                    slotSketches,
                    tileSketches,
                    tileTerms,
                    clusterInSlot,
                    slotOfCluster,
                    groupShift,
                    lower,
                    keepsState && !afresh ? 1 : 0);
        }
        sketched = keepsState;
    }

    @Override
    public Work work(Doubts.Counts counts) {
        return new Work(counts.measured() * TILE_SLOTS, counts.rechecks(), counts.doubts());
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return buffers;
    }

    private void seat(int[] order) {
        IntBuffer clusters = queue.write(clusterInSlot).asIntBuffer().put(order);
        while (clusters.hasRemaining()) {
            clusters.put(-1);
        }
        IntBuffer slots = queue.write(slotOfCluster).asIntBuffer();
        for (int slot = 0; slot < order.length; slot++) {
            slots.put(order[slot], slot);
        }
    }

    private DeviceBuffer allocateWords(long count) {
        DeviceBuffer buffer = queue.allocate(Integer.BYTES * count);
        buffers.add(buffer);
        return buffer;
    }
}
