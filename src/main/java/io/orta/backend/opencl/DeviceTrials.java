package io.orta.backend.opencl;

import io.orta.backend.Plan;
import io.orta.backend.Trials;
import java.util.Map;

/** Runs kernels/trials.cl. */
final class DeviceTrials implements Trials {
    private static final long ROW_BYTES = Float.BYTES * COUNT;

    private final DeviceRows rows;
    private final Queue queue;
    private final Kernel kernel;
    private final int blocks;
    private final DeviceBuffer points;
    private final DeviceBuffer weights;
    private final DeviceBuffer candidates;
    private final DeviceBuffer distances;
    private final DeviceBuffer masses;

    DeviceTrials(DeviceRows rows, Plan plan) {
        this.rows = rows;
        queue = rows.queue();
        kernel = new Kernel(program(rows.shape()), "measure", rows.shape().groupSize());
        blocks = Sizes.divideUp(rows.count(), rows.shape().trialBlockRows());
        points = rows.working(plan.frame());
        int weighted = rows.slice().isWeighted() ? rows.count() : 1;
        weights = queue.upload((long) Float.BYTES * weighted, bytes -> {
            for (int row = 0; row < weighted; row++) {
                bytes.putFloat(plan.seedingWeight(rows.slice().weight(row)));
            }
        });
        candidates = queue.allocate(ROW_BYTES * rows.dimensions());
        distances = queue.allocate(ROW_BYTES * rows.count());
        masses = queue.allocate((long) Long.BYTES * COUNT * blocks);
    }

    static Program program(Shape shape) {
        return new Program(
                "trials.cl", Map.of("BLOCK_ROWS", shape.trialBlockRows(), "TILE_ROWS", shape.trialTileRows()));
    }

    @Override
    public int blockRows() {
        return rows.shape().trialBlockRows();
    }

    @Override
    public long[] measure(int winner, float[] values, float scale) {
        queue.write(candidates).asFloatBuffer().put(values);
        long blockCost = 2L * COUNT * blockRows() * rows.dimensions();
        queue.run(
                kernel,
                blocks,
                blockCost,
                points,
                rows.count(),
                rows.dimensions(),
                weights,
                rows.slice().isWeighted() ? 1 : 0,
                candidates,
                winner,
                scale,
                distances,
                masses);
        long[] totals = new long[blocks * COUNT];
        queue.read(masses).asLongBuffer().get(totals);
        return totals;
    }

    @Override
    public float[] distances(int block) {
        int first = block * blockRows();
        int count = Math.min(blockRows(), rows.count() - first);
        float[] values = new float[count * COUNT];
        queue.read(distances, ROW_BYTES * first, ROW_BYTES * count)
                .asFloatBuffer()
                .get(values);
        return values;
    }
}
