package io.orta.backend.opencl;

import io.orta.backend.Backend;
import io.orta.backend.Groups;
import io.orta.backend.Stages;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import java.util.function.LongFunction;

/**
 * One job's share of a device's memory, as a backend. Shards stay on the device while there is room for them, and the
 * others stream through the room that is left.
 */
public final class Allowance implements Backend {
    // Larger chunks stream no faster.
    private static final long MOST_STREAMING_BYTES = 512L << 20;

    private final OpenClDevice device;
    private final long bytes;
    private final LongFunction<RuntimeException> refusal;
    private long spare;
    private long taken;
    private long peak;
    private boolean admitted;

    /** Grants up to so many bytes. The refusal is thrown, with the least that would do, if the job needs more. */
    public Allowance(OpenClDevice device, long bytes, LongFunction<RuntimeException> refusal) {
        this.device = device;
        this.bytes = bytes;
        this.refusal = refusal;
        spare = Math.min(MOST_STREAMING_BYTES, bytes / 4);
    }

    /** Returns how much of a device's memory a job takes at most. A CPU's is also where the points are. */
    public static long usual(DeviceTraits traits) {
        return traits.sharesHostMemory() ? traits.memoryBytes() / 2 : traits.memoryBytes() / 8 * 7;
    }

    /** Returns the most that the job has asked of the device at one time. */
    public synchronized long peak() {
        return peak;
    }

    @Override
    public String name() {
        return device.name();
    }

    @Override
    public int maxShardRows(Points points) {
        return device.maxShardRows(points);
    }

    @Override
    public boolean vetsRows(Precision type) {
        return device.vetsRows(type);
    }

    @Override
    public Stages open(Slice slice, Workers workers) {
        return new PlacedStages(this, slice, workers);
    }

    @Override
    public Groups.Separations separate(Groups groups, Workers workers) {
        return device.separate(groups, workers);
    }

    OpenClDevice device() {
        return device;
    }

    /** Keeps free what streaming needs at least. A job is refused for its first plan, or not at all. */
    synchronized void keepFree(long least) {
        if (!admitted && least > bytes) {
            throw refusal.apply(least);
        }
        admitted = true;
        spare = Math.max(spare, least);
    }

    /** Changes what a resident shard holds, unless that would leave too little for streaming. */
    synchronized boolean exchange(long held, long wanted) {
        if (wanted > held && taken - held + wanted > bytes - spare) {
            return false;
        }
        taken += wanted - held;
        peak = Math.max(peak, taken);
        return true;
    }

    /** Returns the memory that one streamed pass may use. A job's shards take their passes in turn. */
    synchronized long streamingRoom() {
        return Math.max(spare, Math.min(MOST_STREAMING_BYTES, bytes - taken));
    }

    synchronized void noteStreaming(long used) {
        peak = Math.max(peak, taken + used);
    }
}
