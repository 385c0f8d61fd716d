package io.orta.backend;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spreads ranges of host work over the caller and helper threads, and stops when the caller is interrupted. */
public record Workers(int threads) {
    // Ranges cost between these many simple operations: enough to repay a thread, few enough to cancel promptly.
    private static final long LEAST_COST = 1 << 18;
    private static final long GREATEST_COST = 1 << 28;
    private static final int RANGES_PER_THREAD = 8;

    private static final Executor HELPERS = Daemons.pool("orta-worker", 0);

    /** Returns workers for every processor. */
    public static Workers all() {
        return new Workers(Runtime.getRuntime().availableProcessors());
    }

    /** Throws if the current thread is interrupted, and leaves it interrupted. */
    public static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The thread was interrupted.");
        }
    }

    /** Covers {@code [0, count)} with ranges, where one item takes about {@code itemCost} simple operations. */
    public void forEach(int count, long itemCost, RangeAction action) {
        map(count, itemCost, (from, to) -> {
            action.run(from, to);
            return true;
        });
    }

    /** Like {@link #forEach}, and hands over each range's result as it comes, one at a time, so that few are held. */
    public <T> void collect(int count, long itemCost, RangeFunction<T> function, Consumer<T> collector) {
        Object turn = new Object();
        forEach(count, itemCost, (from, to) -> {
            T result = function.apply(from, to);
            synchronized (turn) {
                collector.accept(result);
            }
        });
    }

    /** Like {@link #forEach}, and returns each range's result, in order. */
    public <T> List<T> map(int count, long itemCost, RangeFunction<T> function) {
        long even = count * itemCost / ((long) threads * RANGES_PER_THREAD);
        long size = Math.max(1, Math.min(Math.max(even, LEAST_COST), GREATEST_COST) / itemCost);
        int ranges = (int) ((count + size - 1) / size);
        AtomicReferenceArray<@Nullable T> results = new AtomicReferenceArray<>(ranges);
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Semaphore finished = new Semaphore(0);
        Runnable drain = () -> {
            for (int range = next.getAndIncrement(); range < ranges; range = next.getAndIncrement()) {
                try {
                    if (failure.get() == null) {
                        checkCancelled();
                        long from = range * size;
                        results.set(range, function.apply((int) from, (int) Math.min(count, from + size)));
                    }
                } catch (RuntimeException | Error thrown) {
                    failure.compareAndSet(null, thrown);
                }
                finished.release();
            }
        };
        for (int helper = 1; helper < Math.min(threads, ranges); helper++) {
            HELPERS.execute(drain);
        }
        drain.run();
        // Even a cancelled caller waits: the ranges under way may use memory that it is about to release.
        finished.acquireUninterruptibly(ranges);
        rethrow(failure.get());
        List<T> ordered = new ArrayList<>(ranges);
        for (int range = 0; range < ranges; range++) {
            ordered.add(Objects.requireNonNull(results.get(range)));
        }
        return ordered;
    }

    /** Throws an unchecked failure that another thread caught, if there is one. */
    public static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw (RuntimeException) failure;
        }
    }

    /** Work on the items from {@code from} up to {@code to}. */
    @FunctionalInterface
    public interface RangeAction {
        /** Does the work. */
        void run(int from, int to);
    }

    /** Work with a result on the items from {@code from} up to {@code to}. */
    @FunctionalInterface
    public interface RangeFunction<T> {
        /** Does the work. */
        T apply(int from, int to);
    }
}
