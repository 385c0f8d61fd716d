package io.orta.backend.opencl;

import io.orta.backend.Backend;
import io.orta.backend.DeviceException;
import io.orta.backend.Stages;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Slice;

/** One OpenCL device, as a backend. */
public final class OpenClDevice implements Backend {
    private final Context context;
    private final DeviceTraits traits;

    OpenClDevice(Context context, DeviceTraits traits) {
        this.context = context;
        this.traits = traits;
    }

    /** Returns what the device reports of itself. */
    public DeviceTraits traits() {
        return traits;
    }

    @Override
    public String name() {
        return traits.name();
    }

    @Override
    public int maxShardRows(Points points) {
        return Integer.MAX_VALUE;
    }

    @Override
    public Stages open(Slice slice, Workers workers) {
        throw new DeviceException("There are no kernels for " + name() + " yet.");
    }

    Context context() {
        return context;
    }
}
