package io.orta.backend.opencl;

import java.util.List;

/** Launches one variant's kernels. They label what they can prove, and record the other rows as doubts. */
interface Assigner {
    /**
     * Labels the rows, and returns how many rechecks the kernels will not have counted.
     *
     * @param afresh whether the centroids bear no relation to those of the last call
     */
    long launch(DeviceCentroids centroids, DeviceBuffer doubts, boolean afresh);

    /** Returns the buffers that only this variant needs. */
    List<DeviceBuffer> buffers();
}
