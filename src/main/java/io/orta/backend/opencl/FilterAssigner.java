package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Plan;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Runs kernels/assign_filter.cl. The buffers' layouts are given there and in kernels/filter_layout.cl. */
final class FilterAssigner implements Assigner {
    /** The centroids of one tile. */
    static final int TILE_SLOTS = 16;

    private static final int BLOCK_TERMS_BYTES = 5 * Float.BYTES * DeviceRows.BLOCK_ROWS;
    private static final int TILE_TERMS_BYTES = 5 * Float.BYTES * TILE_SLOTS;
    private static final int CENTRE_SAMPLE_ROWS = 255;

    private final DeviceRows rows;
    private final Queue queue;
    private final Kernel assign;
    private final Kernel sketchCentroids;
    private final float[] errors;
    private final int words;
    private final int tiles;
    private final int groupShift;
    private final float centreNorm;
    private final List<DeviceBuffer> buffers = new ArrayList<>();
    private final DeviceBuffer points;
    private final DeviceBuffer centre;
    private final DeviceBuffer sketches;
    private final DeviceBuffer blockTerms;
    private final DeviceBuffer lower;
    private final DeviceBuffer previous;
    private final DeviceBuffer slotSketches;
    private final DeviceBuffer tileSketches;
    private final DeviceBuffer tileTerms;
    private final DeviceBuffer clusterInSlot;
    private final DeviceBuffer slotOfCluster;

    FilterAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        queue = rows.queue();
        assign = variant.kernel("assign");
        sketchCentroids = variant.kernel("sketch_centroids");
        int dimensions = rows.dimensions();
        errors = ErrorBounds.of(variant, dimensions, plan.frame()).asArgument();
        words = variant.isInt8() ? Sizes.divideUp(dimensions, 4) : dimensions;
        tiles = Sizes.divideUp(plan.k(), TILE_SLOTS);
        groupShift = groupShift(plan.k(), dimensions);
        int slots = tiles * TILE_SLOTS;
        long groups = Sizes.divideUp(slots, 1 << groupShift);

        points = rows.working(plan.frame());
        sketches = allocateWords((long) rows.count() * words + 16);
        blockTerms = allocateWords((long) rows.blocks() * BLOCK_TERMS_BYTES / Float.BYTES);
        lower = allocateWords(groups * rows.blocks() * DeviceRows.BLOCK_ROWS);
        previous = allocateWords((long) plan.k() * dimensions);
        slotSketches = allocateWords((long) slots * Sizes.roundUp(words, 16));
        tileSketches = allocateWords((long) slots * words);
        tileTerms = allocateWords((long) tiles * TILE_TERMS_BYTES / Float.BYTES);
        clusterInSlot = allocateWords(slots);
        slotOfCluster = allocateWords(plan.k());
        centre = allocateWords(Sizes.roundUp(dimensions, 16));

        float[] middle = middle(rows, plan.frame());
        double squaredNorm = 0;
        for (float value : middle) {
            squaredNorm += (double) value * value;
        }
        centreNorm = Math.nextUp((float) Math.sqrt(squaredNorm));
        queue.fill(previous, previous.bytes(), 0);
        queue.overwrite(centre).asFloatBuffer().put(Arrays.copyOf(middle, Sizes.roundUp(dimensions, 16)));
        queue.run(
                variant.kernel("sketch_points"),
                rows.blocks(),
                16L * DeviceRows.BLOCK_ROWS * dimensions,
                points,
                rows.count(),
                dimensions,
                words,
                centre,
                centreNorm,
                errors,
                sketches,
                blockTerms);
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
        queue.run(
                sketchCentroids,
                tiles,
                32L * TILE_SLOTS * dimensions,
                centroids.buffer(),
                previous,
                clusterInSlot,
                dimensions,
                words,
                centre,
                centreNorm,
                errors,
                slotSketches,
                tileSketches,
                tileTerms);
        long blockCost = (long) DeviceRows.BLOCK_ROWS * tiles * TILE_SLOTS * (words + 8);
        queue.run(
                assign,
                rows.blocks(),
                blockCost,
                points,
                rows.count(),
                dimensions,
                centroids.buffer(),
                errors,
                rows.labels(),
                doubts,
                words,
                sketches,
                blockTerms,
                centreNorm,
                tiles,
                slotSketches,
                tileSketches,
                tileTerms,
                clusterInSlot,
                slotOfCluster,
                groupShift,
                lower,
                afresh ? 0 : 1);
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return buffers;
    }

    private void seat(int[] order) {
        IntBuffer clusters = queue.overwrite(clusterInSlot).asIntBuffer().put(order);
        while (clusters.hasRemaining()) {
            clusters.put(-1);
        }
        IntBuffer slots = queue.overwrite(slotOfCluster).asIntBuffer();
        for (int slot = 0; slot < order.length; slot++) {
            slots.put(order[slot], slot);
        }
    }

    private DeviceBuffer allocateWords(long count) {
        DeviceBuffer buffer = queue.allocate(Integer.BYTES * count);
        buffers.add(buffer);
        return buffer;
    }

    // Any centre gives the same labels, and a central one the tightest bounds. Outliers are left out of this mean.
    private static float[] middle(DeviceRows rows, Frame frame) {
        int count = Math.min(CENTRE_SAMPLE_ROWS, rows.count());
        int dimensions = rows.dimensions();
        float[][] sample = new float[count][dimensions];
        double[] squaredNorms = new double[count];
        double[] values = new double[dimensions];
        for (int i = 0; i < count; i++) {
            rows.slice().values().read((int) ((long) i * rows.count() / count), values);
            for (float value : frame.toWorking(values, sample[i])) {
                squaredNorms[i] += (double) value * value;
            }
        }
        double[] sorted = squaredNorms.clone();
        Arrays.sort(sorted);
        int kept = count - count / 16;
        float[] mean = new float[dimensions];
        int[] usual = IntStream.range(0, count)
                .filter(i -> squaredNorms[i] <= sorted[kept - 1])
                .toArray();
        for (int i : usual) {
            for (int column = 0; column < dimensions; column++) {
                mean[column] += sample[i][column] / usual.length;
            }
        }
        return mean;
    }
}
