package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Stages.Work;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.Stream;

/** Runs kernels/assign_lanes.cl. */
final class LanesAssigner implements Assigner {
    /** The most rows of a work-item: so many that the few which are not skipped still fill whole vectors. */
    static final int MOST_BLOCK_ROWS = 2048;

    /** The most columns that can be swept. */
    static final int MAX_SWEPT_DIMENSIONS = 1024;

    // The buffers have room for strips of this many rows, and of any divisor.
    private static final int STRIP_ROWS = 32;

    private static final int LEAST_BLOCK_ROWS = 256;

    // What follows a centroid's words in kernels/sweep.cl.
    private static final int CENTROID_TERMS = 3;

    // A sweep that did not pay is left out of the next assignment, and then of ever more.
    private static final int PAUSE_GROWTH = 4;

    // Tests read this.
    final DeviceBuffer gaps;

    private final DeviceRows rows;
    private final Variant variant;
    private final Frame frame;
    private final Kernel assign;
    private final int k;
    private final boolean sweeps;
    private final int blockRows;
    private final int mostDirect;
    private final double mostLeft;
    private final float[] errors;
    private final Centre centre;
    private final float[] lattice;
    private final Rings rings;
    private final DeviceBuffer points;
    private final DeviceBuffer closing;
    private final DeviceBuffer roundedCentroids;
    private final DeviceBuffer roundedRows;
    private Keeping keeping;
    private int pause;
    private int nextPause = 1;

    LanesAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        this.variant = variant;
        frame = plan.frame();
        assign = variant.kernel("assign", rows, plan.frame());
        k = plan.k();
        int dimensions = rows.dimensions();
        sweeps = variant.sketchBits() == Short.SIZE && dimensions <= MAX_SWEPT_DIMENSIONS;
        keeping = sweeps && !plan.assignsOnce() ? Keeping.TO_KEEP : Keeping.UNKEPT;
        blockRows = blockRows(rows.count(), rows.traits().computeUnits());
        CpuCosts costs = new CpuCosts(dimensions, k);
        mostDirect = (int) (blockRows * costs.shareWorthSweeping(variant));
        mostLeft = costs.shareLeftAtMost(variant);
        ErrorBounds bounds = ErrorBounds.sequential(dimensions, plan.frame());
        errors = bounds.asArgument();
        points = rows.working(plan.frame());
        centre = Centre.of(rows, plan.frame());
        Lattice around = Lattice.around(centre, dimensions, bounds);
        lattice = around.asArgument();
        rings = new Rings(rows, plan.frame(), centre, around, sweeps ? k : 1);
        gaps = rows.queue().allocate(rows.labels().bytes());
        closing = rows.queue().allocate((long) Float.BYTES * Sizes.roundUp(k, 16));
        int words = variant.words(dimensions);
        roundedCentroids = allocateStrips(sweeps ? k : 1, words + CENTROID_TERMS);
        roundedRows = allocateStrips(keeping == Keeping.UNKEPT ? 1 : rows.count(), words);
    }

    /** Returns at least the memory that an assigner for so many rows takes. */
    static long bytes(int rows, int dimensions, Plan plan, Variant variant) {
        boolean sweeps = variant.sketchBits() == Short.SIZE;
        long rounded = 2L * STRIP_ROWS + (sweeps ? plan.k() : 0);
        long kept = sweeps && !plan.assignsOnce() ? rows : 0;
        return Integer.BYTES
                        * (rows
                                + plan.k()
                                + 16
                                + (rounded + kept) * variant.words(dimensions)
                                + CENTROID_TERMS * rounded)
                + Rings.bytes(sweeps ? plan.k() : 1, dimensions);
    }

    @Override
    public void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
        if (afresh) {
            pause = 0;
            nextPause = 1;
        }
        float longest = 0;
        float second = 0;
        for (float drift : centroids.drifts()) {
            second = Math.max(second, Math.min(longest, drift));
            longest = Math.max(longest, drift);
        }
        FloatBuffer closings = rows.queue().write(closing).asFloatBuffer();
        for (float drift : centroids.drifts()) {
            closings.put(Math.nextUp(drift + (drift == longest ? second : longest)) + Float.MIN_NORMAL);
        }
        if (sweeps) {
            rows.queue()
                    .run(
                            variant.centroidKernel("round_centroids", frame),
                            Sizes.divideUp(k, 16 * variant.program().macro("ROW_VECTORS")),
                            16L * STRIP_ROWS * rows.dimensions(),
                            rings.arrange(centroids),
                            k,
                            rows.dimensions(),
                            centre.buffer(),
                            lattice,
                            roundedCentroids);
        }
        long blockCost = 2L * blockRows * k * (rows.dimensions() + 2);
        rows.queue()
                .run(
                        assign,
                        Sizes.divideUp(rows.count(), blockRows),
                        blockCost,
                        points,
                        rows.count(),
                        rows.dimensions(),
                        centroids.buffer(),
                        k,
                        errors,
                        rows.labels(),
                        doubts,
                        gaps,
                        closing,
                        afresh ? 0 : 1,
                        pause > 0 ? blockRows : mostDirect,
                        centre.buffer(),
                        lattice,
                        roundedCentroids,
                        rings.clusters,
                        rings.floors,
                        rings.firstFar(),
                        roundedRows,
                        keeping.code,
                        blockRows);
        keeping = keeping == Keeping.UNKEPT ? keeping : Keeping.KEPT;
    }

    @Override
    public boolean followUp(Doubts.Counts counts, DeviceCentroids centroids, DeviceBuffer doubts) {
        if (pause > 0) {
            pause--;
        } else if (counts.rechecks() > mostLeft * counts.measured()) {
            pause = nextPause;
            nextPause *= PAUSE_GROWTH;
        }
        return false;
    }

    @Override
    public Work work(Doubts.Counts counts) {
        return new Work(counts.measured() * k - counts.spared(), counts.rechecks() * k, counts.doubts());
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return Stream.concat(
                        Stream.of(gaps, closing, centre.buffer(), roundedCentroids, roundedRows),
                        rings.buffers().stream())
                .toList();
    }

    // Each core gets as many blocks.
    private static int blockRows(int rows, int cores) {
        int blocks = Sizes.roundUp(Sizes.divideUp(rows, MOST_BLOCK_ROWS), cores);
        return Math.max(LEAST_BLOCK_ROWS, Sizes.roundUp(Sizes.divideUp(rows, blocks), STRIP_ROWS));
    }

    private DeviceBuffer allocateStrips(int count, int words) {
        return rows.queue().allocate((long) Integer.BYTES * Sizes.roundUp(count, STRIP_ROWS) * words);
    }

    /** The state of the rounded rows, with the kernel's code for it. */
    private enum Keeping {
        UNKEPT(0),
        TO_KEEP(1),
        KEPT(2);

        private final int code;

        Keeping(int code) {
            this.code = code;
        }
    }
}
