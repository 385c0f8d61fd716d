package io.orta.backend.opencl;

import com.sun.jna.Native;
import io.orta.backend.Workers;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jspecify.annotations.Nullable;

/**
 * One shard's commands, kernels and buffers on a device. Not thread-safe.
 *
 * <p>Commands are collected, and go to the driver together when the host needs a result. So a failure may surface later
 * than the call that caused it. Transfers block, since JOCL parks a thread for each one that does not.
 * A CPU needs no transfers: CPU runtimes use aligned host memory in place, and one that did not
 * would fail the known-answer tests.
 */
final class Queue implements AutoCloseable {
    // The multiply-adds of one launch, for each compute unit: a fraction of a second, so that an interrupt is heard
    // and a display GPU is not reset.
    private static final long CPU_LAUNCH_COST = 1L << 34;
    private static final long GPU_LAUNCH_COST = 1L << 31;

    private final Context context;
    private final boolean cpu;
    private final int computeUnits;
    private final int threads;
    private final boolean takesAnyThread;
    private final List<Runnable> pending = new ArrayList<>();
    private final List<DeviceBuffer> buffers = new ArrayList<>();
    private final Map<Kernel, CreatedKernel> kernels = new HashMap<>();
    private @Nullable cl_command_queue queue;
    private boolean entered;
    private boolean pendingUsesBuffers;
    private boolean pendingMayBuild;
    private long pendingCost;

    Queue(Context context, Shape shape, DeviceTraits traits, Workers workers) {
        threads = workers.threads();
        this.context = context;
        computeUnits = traits.computeUnits();
        cpu = shape.cpu();
        takesAnyThread = cpu && traits.worksOnItsOwnThreads();
    }

    DeviceBuffer allocate(long bytes) {
        return own(bytes, buffer -> buffer.allocate(context.handle(), cpu));
    }

    DeviceBuffer allocateWords(long count) {
        return allocate(Integer.BYTES * count);
    }

    /** Allocates a buffer with every 32-bit word set. */
    DeviceBuffer allocate(long bytes, int word) {
        DeviceBuffer buffer = allocate(bytes);
        fill(buffer, 0, word);
        return buffer;
    }

    /** Makes a direct buffer readable by kernels. The caller keeps it reachable and unchanged. */
    DeviceBuffer adopt(Buffer values, long bytes) {
        if (cpu) {
            return own(bytes, buffer -> buffer.adopt(context.handle(), values));
        }
        DeviceBuffer buffer = allocate(bytes);
        pending.add(
                () -> transfers().write(Native.getDirectBufferPointer(values).getByteBuffer(0, bytes), buffer));
        return buffer;
    }

    /** Allocates a buffer and lets the host fill it, once. */
    DeviceBuffer upload(long bytes, Consumer<ByteBuffer> writer) {
        DeviceBuffer buffer = allocate(bytes);
        writer.accept(buffer.mirror(0, bytes));
        if (!cpu) {
            pending.add(() -> {
                send(buffer, bytes);
                buffer.releaseMirror();
            });
        }
        return buffer;
    }

    /** Sets every 32-bit word from an offset on. */
    void fill(DeviceBuffer buffer, long offset, int word) {
        long bytes = buffer.bytes() - offset;
        // Some drivers copy the pattern once for each repeat, so a long one is much faster.
        int[] pattern = new int[(int) Math.min(32, Long.lowestOneBit((bytes | offset) / Integer.BYTES))];
        Arrays.fill(pattern, word);
        long size = (long) Integer.BYTES * pattern.length;
        command(() -> Status.check(
                "clEnqueueFillBuffer",
                () -> CL.clEnqueueFillBuffer(
                        handle(), buffer.handle(), Pointer.to(pattern), size, offset, bytes, 0, null, null)));
    }

    /** Runs a kernel for each item, where one item takes about {@code itemCost} multiply-adds. May wait. */
    void run(Kernel kernel, int items, long itemCost, Object... arguments) {
        runRange(kernel, 0, items, itemCost, arguments);
    }

    /** Runs a kernel for the items from {@code start} up to {@code end}. May wait. */
    void runRange(Kernel kernel, int start, int end, long itemCost, Object... arguments) {
        long unitCost = cpu ? CPU_LAUNCH_COST : GPU_LAUNCH_COST;
        long groupsPerUnit = Math.max(1, unitCost / itemCost / kernel.groupSize());
        long step = groupsPerUnit * computeUnits * kernel.groupSize();
        for (long first = start; first < end; first += step) {
            if (pendingCost >= unitCost * computeUnits / 2) {
                finish();
            }
            int from = (int) first;
            int to = (int) Math.min(end, first + step);
            pendingCost += (to - from) * itemCost;
            pendingMayBuild |= !kernels.containsKey(kernel);
            command(() -> launch(kernel, from, to, arguments));
        }
    }

    /** Waits, and copies a part of a buffer to its mirror. The view is valid until the next call that waits. */
    ByteBuffer read(DeviceBuffer buffer, long offset, long bytes) {
        if (cpu) {
            finish();
            return buffer.mirror(offset, bytes);
        }
        return submit(() -> {
            ByteBuffer view = buffer.mirror(offset, bytes);
            transfers().read(buffer, offset, view);
            return view;
        });
    }

    ByteBuffer read(DeviceBuffer buffer) {
        return read(buffer, 0, buffer.bytes());
    }

    /**
     * Returns the start of a buffer's mirror, which goes to the device with the next call that waits. What the host
     * does not change keeps the values that it last read or wrote. May wait.
     */
    ByteBuffer write(DeviceBuffer buffer, long bytes) {
        if (pendingUsesBuffers) {
            finish();
        }
        if (!cpu) {
            pending.add(() -> send(buffer, bytes));
        }
        return buffer.mirror(0, bytes);
    }

    ByteBuffer write(DeviceBuffer buffer) {
        return write(buffer, buffer.bytes());
    }

    List<DeviceBuffer> buffers() {
        return List.copyOf(buffers);
    }

    /** Releases buffers before the queue is closed. Waits. */
    void release(List<DeviceBuffer> spent) {
        pending.add(() -> {
            Status.check("clFinish", () -> CL.clFinish(handle()));
            spent.forEach(DeviceBuffer::release);
            buffers.removeAll(spent);
        });
        finish();
    }

    @Override
    public void close() {
        pending.clear();
        DriverThreads.call(() -> {
            cl_command_queue created = queue;
            if (created != null) {
                Context.release(created);
                queue = null;
            }
            kernels.values().forEach(CreatedKernel::release);
            kernels.clear();
            buffers.forEach(DeviceBuffer::release);
            if (entered) {
                entered = false;
                context.leave();
            }
            return true;
        });
    }

    private DeviceBuffer own(long bytes, Consumer<DeviceBuffer> creation) {
        DeviceBuffer buffer = new DeviceBuffer(bytes);
        buffers.add(buffer);
        pending.add(() -> creation.accept(buffer));
        return buffer;
    }

    private void finish() {
        if (pending.isEmpty()) {
            Workers.checkCancelled();
            return;
        }
        submit(() -> {
            Status.check("clFinish", () -> CL.clFinish(handle()));
            return true;
        });
    }

    private void send(DeviceBuffer buffer, long bytes) {
        transfers().write(buffer.mirror(0, bytes), buffer);
    }

    private Transfers transfers() {
        return new Transfers(handle(), context.staging(), threads);
    }

    private void command(Runnable enqueue) {
        pending.add(enqueue);
        pendingUsesBuffers = true;
    }

    private <T> T submit(Supplier<T> last) {
        Workers.checkCancelled();
        List<Runnable> commands = List.copyOf(pending);
        // Waking a driver thread, and being woken by it, takes as long as a small kernel.
        boolean isRoutine = takesAnyThread && queue != null && !pendingMayBuild;
        pending.clear();
        pendingUsesBuffers = false;
        pendingMayBuild = false;
        pendingCost = 0;
        Supplier<T> calls = () -> {
            if (!entered) {
                entered = true;
                context.enter();
            }
            commands.forEach(Runnable::run);
            return last.get();
        };
        return isRoutine ? calls.get() : DriverThreads.call(calls);
    }

    private void launch(Kernel kernel, int first, int end, Object[] arguments) {
        cl_kernel created = kernels.computeIfAbsent(kernel, any -> new CreatedKernel(context, kernel))
                .with(Kernel.join(new Object[] {first, end}, arguments));
        long[] group = {kernel.groupSize()};
        long[] all = {(end - first + group[0] - 1) / group[0] * group[0]};
        Status.check(
                "launch of " + kernel.name(),
                () -> CL.clEnqueueNDRangeKernel(handle(), created, 1, null, all, group, 0, null, null));
    }

    private cl_command_queue handle() {
        if (queue == null) {
            queue = context.newQueue();
        }
        return queue;
    }
}
