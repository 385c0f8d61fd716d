package io.orta.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** The seconds that each repeat of a job took, and the result of the fastest. */
record Timed<T>(List<Double> seconds, T result) {
    /** Runs a job at least once, and no more after {@code budgetSeconds} have gone. */
    static <T> Timed<T> of(int repeats, double budgetSeconds, Supplier<T> job) {
        List<Double> seconds = new ArrayList<>();
        T fastest = time(job, seconds);
        double spent = seconds.get(0);
        while (seconds.size() < repeats && spent < budgetSeconds) {
            double best = Collections.min(seconds);
            T result = time(job, seconds);
            double last = seconds.get(seconds.size() - 1);
            fastest = last < best ? result : fastest;
            spent += last;
        }
        return new Timed<>(seconds, fastest);
    }

    double best() {
        return Collections.min(seconds);
    }

    private static <T> T time(Supplier<T> job, List<Double> seconds) {
        long began = System.nanoTime();
        T result = job.get();
        seconds.add((System.nanoTime() - began) / 1e9);
        return result;
    }
}
