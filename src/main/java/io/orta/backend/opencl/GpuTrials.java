package io.orta.backend.opencl;

import io.orta.backend.Masses;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Trials;
import io.orta.data.Slice;
import java.util.List;

/** Runs kernels/gpu_trials.cl. It finds the rows that are drawn itself, so little is read back. */
final class GpuTrials extends DeviceTrials {
    /** Beside those of any device. */
    static final int ROW_BYTES = Float.BYTES * COUNT;

    private static final int MOST_BLOCKS = 256;

    private final DeviceBuffer rowMasses;
    private final DeviceBuffer found;

    GpuTrials(DeviceRows rows, Plan plan) {
        super(rows, plan);
        rowMasses = rows.queue().allocate((long) ROW_BYTES * rows.count());
        found = rows.queue().allocate(Integer.BYTES * COUNT);
    }

    @Override
    public long[] measure(Round round) {
        return measure(round, Trials.blockRows(rows.dimensions()));
    }

    @Override
    public Masses weigh(Round round, Slice slice, Plan plan) {
        int blockRows = Math.max(Trials.blockRows(rows.dimensions()), Sizes.divideUp(rows.count(), MOST_BLOCKS));
        return new Masses(measure(round, blockRows), blockRows, (trial, spots) -> locate(trial, spots, blockRows));
    }

    private long[] measure(Round round, int blockRows) {
        int blocks = Sizes.divideUp(rows.count(), blockRows);
        upload(round);
        launch("measure", round, rows.count(), 1, 1, rowMasses);
        rows.queue()
                .run(kernel("total"), groups(blocks * COUNT), blockRows, rowMasses, rows.count(), blockRows, masses);
        return readMasses(blocks);
    }

    private int[] locate(int trial, List<Masses.Spot> spots, int blockRows) {
        long[] pairs = new long[2 * COUNT];
        for (int i = 0; i < spots.size(); i++) {
            pairs[2 * i] = spots.get(i).firstRow();
            pairs[2 * i + 1] = spots.get(i).before();
        }
        int items = groups(spots.size());
        rows.queue().run(kernel("locate"), items, blockRows, rowMasses, rows.count(), blockRows, trial, pairs, found);
        int[] located = new int[spots.size()];
        rows.queue().read(found).asIntBuffer().get(located);
        return located;
    }

    private int groups(int count) {
        return Math.multiplyExact(count, rows.shape().groupSize());
    }
}
