package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Plan;
import io.orta.backend.Stages.Work;
import java.nio.FloatBuffer;
import java.util.List;

/** Runs kernels/assign_lanes.cl. */
final class LanesAssigner implements Assigner {
    /** The rows of a work-item: so many that the few which are not skipped still fill whole vectors. */
    static final int BLOCK_ROWS = 2048;

    private final DeviceRows rows;
    private final Kernel assign;
    private final int k;
    private final float[] errors;
    private final DeviceBuffer points;
    private final DeviceBuffer gaps;
    private final DeviceBuffer closing;

    LanesAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        assign = variant.kernel("assign");
        k = plan.k();
        errors = ErrorBounds.sequential(rows.dimensions(), plan.frame()).asArgument();
        points = rows.working(plan.frame());
        gaps = rows.queue().allocate(rows.labels().bytes());
        closing = rows.queue().allocate((long) Float.BYTES * k);
    }

    @Override
    public void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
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
        long blockCost = 2L * BLOCK_ROWS * k * (rows.dimensions() + 2);
        rows.queue()
                .run(
                        assign,
                        Sizes.divideUp(rows.count(), BLOCK_ROWS),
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
                        afresh ? 0 : 1);
    }

    @Override
    public Work work(Doubts.Counts counts) {
        return new Work(counts.measured() * k, 0, counts.doubts());
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return List.of(gaps, closing);
    }
}
