package io.orta.backend;

/** Where a job runs: its backend, its host threads, and the meter that its work is counted on. */
public record Site(Backend backend, Workers workers, Meter meter) {
    /** Starts a job with a fresh meter. */
    public Site(Backend backend, Workers workers) {
        this(backend, workers, new Meter());
    }
}
