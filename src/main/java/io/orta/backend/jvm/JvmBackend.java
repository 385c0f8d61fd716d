package io.orta.backend.jvm;

import io.orta.backend.Backend;
import io.orta.backend.Stages;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Slice;

/** Threaded brute force with no native code: the reference for devices, and the fallback where there are none. */
public final class JvmBackend implements Backend {
    /** The name that results give this backend. */
    public static final String NAME = "jvm";

    // Seeding keeps eight floats a row in one array.
    private static final int MAX_SHARD_ROWS = 1 << 27;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public int maxShardRows(Points points) {
        return MAX_SHARD_ROWS;
    }

    @Override
    public Stages open(Slice slice, Workers workers) {
        return new JvmStages(slice, workers);
    }
}
