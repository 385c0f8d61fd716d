package io.orta.backend.opencl;

import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Trials;

/** Runs kernels/trials.cl. */
final class CpuTrials extends DeviceTrials {
    CpuTrials(DeviceRows rows, Plan plan) {
        super(rows, plan);
    }

    @Override
    public long[] measure(Round round) {
        int blockRows = Trials.blockRows(rows.dimensions());
        int blocks = Sizes.divideUp(rows.count(), blockRows);
        launch(round, blocks, blockRows, masses);
        return readMasses(blocks);
    }
}
