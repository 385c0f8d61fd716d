package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Trials;
import java.nio.FloatBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The seeding pass on a device, laid out as in kernels/trial_terms.cl. */
abstract sealed class DeviceTrials implements Trials permits CpuTrials, GpuTrials {
    private static final int ROW_PADDING = 16;

    final DeviceRows rows;
    final DeviceBuffer masses;
    private final Queue queue;
    private final Program program;
    private final DeviceBuffer points;
    private final DeviceBuffer weights;
    private final DeviceBuffer centres;
    private final DeviceBuffer nearest;

    DeviceTrials(DeviceRows rows, Plan plan) {
        this.rows = rows;
        queue = rows.queue();
        program = program(rows, plan.frame());
        points = rows.working(plan.frame());
        int weighted = rows.slice().isWeighted() ? rows.count() : 1;
        weights = queue.upload((long) Float.BYTES * Sizes.roundUp(weighted, ROW_PADDING), bytes -> {
            for (int row = 0; bytes.hasRemaining(); row++) {
                bytes.putFloat(row < weighted ? plan.seedingWeight(rows.slice().weight(row)) : 0);
            }
        });
        centres = queue.allocate((long) Float.BYTES * (COUNT + 1) * rows.dimensions());
        nearest = queue.allocate((long) Float.BYTES * Sizes.roundUp(rows.count(), ROW_PADDING));
        masses = queue.allocate((long) Long.BYTES * Trials.massIndex(rows.count(), rows.dimensions()));
    }

    /** A CPU asks for the screen in each round that it would use one in. */
    static DeviceTrials of(DeviceRows rows, Plan plan, Supplier<Optional<Screen>> screen) {
        return rows.shape().cpu() ? new CpuTrials(rows, plan, screen) : new GpuTrials(rows, plan);
    }

    static Program program(DeviceRows rows, Frame frame) {
        Program program = rows.shape().cpu()
                ? new Program("trials.cl", Map.of("MOST_ITEM_ROWS", CpuTrials.MOST_ITEM_ROWS))
                : new Program("gpu_trials.cl", Map.of("GROUP_SIZE", rows.shape().groupSize()));
        return rows.specialise(program, frame);
    }

    /** Takes the rows' distances to their nearest centre, as earlier rounds left them, from an offset on. */
    void resume(float[] distances, int offset) {
        FloatBuffer floats = queue.write(nearest).asFloatBuffer().put(distances, offset, rows.count());
        floats.put(new float[floats.remaining()]);
    }

    /** Writes a round's centres. That waits for any kernel that was launched before. */
    void upload(Round round) {
        queue.write(centres).asFloatBuffer().put(Trials.interleave(round, COUNT + 1));
    }

    /** Launches a kernel for the uploaded round, with the arguments that all such have and then some more. */
    void launch(String name, Round round, int items, int itemRows, int blockRows, Object... more) {
        Object[] common = {
            points,
            rows.count(),
            rows.dimensions(),
            blockRows,
            weights,
            rows.slice().isWeighted() ? 1 : 0,
            centres,
            round.first() ? 0 : 1,
            round.scale(),
            nearest
        };
        queue.run(kernel(name), items, 2L * COUNT * itemRows * rows.dimensions(), Kernel.join(common, more));
    }

    long[] readMasses(int blocks) {
        long[] totals = new long[blocks * COUNT];
        queue.read(masses, 0, (long) Long.BYTES * totals.length).asLongBuffer().get(totals);
        return totals;
    }

    Kernel kernel(String name) {
        return new Kernel(program, name, rows.shape().groupSize());
    }

    @Override
    public float[] nearest(int firstRow, int count) {
        float[] values = new float[count];
        queue.read(nearest, (long) Float.BYTES * firstRow, (long) Float.BYTES * count)
                .asFloatBuffer()
                .get(values);
        return values;
    }
}
