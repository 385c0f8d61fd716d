package io.orta.backend.opencl;

import io.orta.backend.Stages.Work;
import java.util.List;

/** Launches one variant's kernels. They label what they can prove, and record the other rows as doubts. */
interface Assigner {
    /** Labels the rows. With {@code afresh}, the centroids bear no relation to those of the last call. */
    void launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh);

    /** Returns how many rows the last launch took as a pilot, leaving the others to {@link #followUp}; or else 0. */
    default int pilotRows() {
        return 0;
    }

    /** Takes in the kernels' counts, launches what they call for, and returns whether there was anything. */
    default boolean followUp(Doubts.Counts counts, DeviceCentroids centroids, DeviceBuffer doubts) {
        return false;
    }

    /** Returns the work of the last launch, given what its kernels counted. */
    Work work(Doubts.Counts counts);

    /** Returns the buffers that only this variant needs. */
    List<DeviceBuffer> buffers();
}
