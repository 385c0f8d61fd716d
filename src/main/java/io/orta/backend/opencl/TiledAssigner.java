package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Stages.Work;
import java.util.List;

/** Runs kernels/assign_tiled.cl. */
final class TiledAssigner implements Assigner {
    private final DeviceRows rows;
    private final Plan plan;
    private final Kernel assign;

    TiledAssigner(DeviceRows rows, Plan plan, Variant variant) {
        this.rows = rows;
        this.plan = plan;
        assign = variant.kernel("assign", rows, plan.frame());
    }

    /** Runs a kernel that takes the arguments of kernels/gpu_tiles.cl, and then some more. */
    static void run(
            Kernel kernel,
            int items,
            DeviceRows rows,
            Frame frame,
            DeviceCentroids centroids,
            DeviceBuffer doubts,
            Object... more) {
        int k = centroids.values().length;
        Object[] common = {
            rows.working(frame),
            rows.count(),
            rows.dimensions(),
            centroids.buffer(),
            k,
            ErrorBounds.sequential(rows.dimensions(), frame).asArgument(),
            rows.labels(),
            doubts
        };
        long rowCost = (long) new GpuCosts(rows.dimensions(), k).pass(Variant.GPU_TILED);
        rows.queue().run(kernel, items, rowCost, Kernel.join(common, more));
    }

    @Override
    public void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh) {
        run(assign, rows.count(), rows, plan.frame(), centroids, doubts);
    }

    @Override
    public Work work(Doubts.Counts counts) {
        return new Work((long) rows.count() * plan.k(), 0, counts.doubts());
    }

    @Override
    public List<DeviceBuffer> buffers() {
        return List.of();
    }
}
