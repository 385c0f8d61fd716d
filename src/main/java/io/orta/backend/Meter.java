package io.orta.backend;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/** Counts a job's work and times its phases. Not thread-safe. */
public final class Meter {
    private final Map<Phase, Long> nanos = new EnumMap<>(Phase.class);
    private Phase current = Phase.UPDATING;
    private long since = System.nanoTime();
    private Stages.Work work = new Stages.Work(0, 0, 0);

    /** Runs a part of the job. All that happens within seeding counts as seeding. */
    public <T> T time(Phase phase, Supplier<T> part) {
        Phase outer = current;
        enter(outer == Phase.SEEDING ? outer : phase);
        try {
            return part.get();
        } finally {
            enter(outer);
        }
    }

    /** Returns the time spent in a phase so far. */
    public Duration spent(Phase phase) {
        enter(current);
        return Duration.ofNanos(nanos.getOrDefault(phase, 0L));
    }

    /** Returns the work of all assignments so far, but for seeding's. */
    public Stages.Work work() {
        return work;
    }

    void assign(Stages stages, double[][] centroids, boolean afresh) {
        Stages.Work done = time(Phase.ASSIGNING, () -> stages.assign(centroids, afresh));
        work = current == Phase.SEEDING ? work : work.plus(done);
    }

    private void enter(Phase phase) {
        long now = System.nanoTime();
        nanos.merge(current, now - since, Long::sum);
        since = now;
        current = phase;
    }

    /** The parts of a fit. What belongs to no other counts as updating. */
    public enum Phase {
        PREPARING,
        SEEDING,
        ASSIGNING,
        SUMMING,
        UPDATING
    }
}
