package io.orta.backend.opencl;

import io.orta.backend.Daemons;
import io.orta.backend.DeviceException;
import io.orta.backend.Workers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * The threads that call OpenCL, but for a {@link Queue}'s routine commands. Each is under the {@link SignalGuard},
 * where the system has one.
 */
final class DriverThreads {
    // Compilers inside the drivers recurse deeply.
    private static final long STACK_BYTES = 16 << 20;

    private static final ThreadLocal<Boolean> GUARDED = ThreadLocal.withInitial(SignalGuard::install);

    private static final Executor THREADS = Daemons.pool("orta-opencl", STACK_BYTES);

    // Set once a runtime that needs the guard may have been loaded.
    private static volatile boolean guardRequired;

    private DriverThreads() {}

    /** Returns whether the current driver thread is guarded. */
    static boolean isGuarded() {
        return GUARDED.get();
    }

    /** Runs calls of OpenCL and waits for them, even if interrupted: a driver cannot be stopped halfway. */
    static <T> T call(Supplier<T> calls) {
        return await(CompletableFuture.supplyAsync(() -> guarded(calls), THREADS));
    }

    /** Runs numbered tasks on as many driver threads, this one among them. All end before it throws for any. */
    static void together(int count, IntConsumer task) {
        CompletableFuture<?>[] all = new CompletableFuture<?>[count];
        for (int lane = count - 1; lane >= 0; lane--) {
            int number = lane;
            Supplier<Boolean> calls = () -> {
                task.accept(number);
                return true;
            };
            all[lane] = CompletableFuture.supplyAsync(() -> guarded(calls), lane == 0 ? Runnable::run : THREADS);
        }
        await(CompletableFuture.allOf(all).thenApply(done -> true));
    }

    private static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException wrapped) {
            Workers.rethrow(wrapped.getCause());
            throw wrapped;
        }
    }

    private static <T> T guarded(Supplier<T> calls) {
        if (isGuarded()) {
            guardRequired = true;
        } else if (guardRequired) {
            throw new DeviceException("The system no longer lets Orta keep OpenCL from the JVM's signal handlers.");
        }
        return calls.get();
    }
}
