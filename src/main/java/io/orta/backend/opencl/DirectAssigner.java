package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Plan;
import java.util.List;

/** Runs kernels/assign_lanes.cl or kernels/assign_tiled.cl, which measure every distance directly. */
final class DirectAssigner implements Assigner {
    private final DeviceRows rows;
    private final Kernel assign;
    private final int k;
    private final float[] errors;
    private final int itemRows;
    private final DeviceBuffer points;
    private final List<DeviceBuffer> buffers;

    DirectAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        assign = variant.kernel("assign");
        k = plan.k();
        errors = ErrorBounds.sequential(rows.dimensions(), plan.frame()).asArgument();
        DeviceBuffer working = rows.working(plan.frame());
        if (variant.family() == Variant.Family.LANES) {
            itemRows = DeviceRows.BLOCK_ROWS;
            long blockValues = (long) itemRows * rows.dimensions();
            points = rows.queue().allocate(Float.BYTES * blockValues * rows.blocks());
            rows.queue()
                    .run(
                            variant.kernel("transpose"),
                            rows.blocks(),
                            32 * blockValues,
                            working,
                            rows.count(),
                            rows.dimensions(),
                            points);
            buffers = List.of(points);
        } else {
            itemRows = 1;
            points = working;
            buffers = List.of();
        }
    }

    @Override
    public long launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
        long itemCost = 2L * itemRows * k * (rows.dimensions() + 2);
        rows.queue()
                .run(
                        assign,
                        Sizes.divideUp(rows.count(), itemRows),
                        itemCost,
                        points,
                        rows.count(),
                        rows.dimensions(),
                        centroids.buffer(),
                        k,
                        errors,
                        rows.labels(),
                        doubts);
        return 0;
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return buffers;
    }
}
