package io.orta.backend.opencl;

import io.orta.backend.Workers;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
 * <p>Commands are collected, and go to a driver thread together when the host needs a result. So a failure may surface
 * later than the call that caused it, and a mapped buffer stays valid only until the next call that waits.
 */
final class Queue implements AutoCloseable {
    // The multiply-adds of one launch, for each compute unit: a fraction of a second, so that an interrupt is heard
    // and a display GPU is not reset.
    private static final long CPU_LAUNCH_COST = 1L << 34;
    private static final long GPU_LAUNCH_COST = 1L << 30;

    private final Context context;
    private final DeviceTraits traits;
    private final List<Runnable> pending = new ArrayList<>();
    private final List<DeviceBuffer> buffers = new ArrayList<>();
    private final Map<Kernel, cl_kernel> kernels = new HashMap<>();
    private @Nullable cl_command_queue queue;
    private @Nullable Mapping mapping;

    Queue(Context context, DeviceTraits traits) {
        this.context = context;
        this.traits = traits;
    }

    DeviceBuffer allocate(long bytes) {
        return own(bytes, buffer -> buffer.allocate(context.handle(), traits.cpu()));
    }

    /** Allocates a buffer with every 32-bit word set. */
    DeviceBuffer allocate(long bytes, int word) {
        DeviceBuffer buffer = allocate(bytes);
        fill(buffer, bytes, word);
        return buffer;
    }

    /** Makes a direct buffer readable by kernels. The caller keeps it reachable and unchanged. */
    DeviceBuffer adopt(Buffer values, long bytes) {
        return own(bytes, buffer -> buffer.adopt(context.handle(), traits.cpu(), values));
    }

    /** Allocates a buffer and lets the host fill it. Waits. */
    DeviceBuffer upload(long bytes, Consumer<ByteBuffer> writer) {
        DeviceBuffer buffer = allocate(bytes);
        writer.accept(overwrite(buffer));
        return buffer;
    }

    void fill(DeviceBuffer buffer, long bytes, int word) {
        // Some drivers copy the pattern once for each repeat, so a long one is much faster.
        int[] pattern = new int[(int) Math.min(32, Long.lowestOneBit(bytes / Integer.BYTES))];
        Arrays.fill(pattern, word);
        long size = (long) Integer.BYTES * pattern.length;
        pending.add(() -> Status.check(
                "clEnqueueFillBuffer",
                () -> CL.clEnqueueFillBuffer(
                        handle(), buffer.handle(), Pointer.to(pattern), size, 0, bytes, 0, null, null)));
    }

    void copy(DeviceBuffer from, DeviceBuffer to) {
        pending.add(() -> Status.check(
                "clEnqueueCopyBuffer",
                () -> CL.clEnqueueCopyBuffer(handle(), from.handle(), to.handle(), 0, 0, to.bytes(), 0, null, null)));
    }

    /** Runs a kernel for each item, where one item takes about {@code itemCost} multiply-adds. May wait. */
    void run(Kernel kernel, int items, long itemCost, Object... arguments) {
        long unitCost = traits.cpu() ? CPU_LAUNCH_COST : GPU_LAUNCH_COST;
        long groupsPerUnit = Math.max(1, unitCost / itemCost / kernel.groupSize());
        long step = groupsPerUnit * traits.computeUnits() * kernel.groupSize();
        for (long first = 0; first < items; first += step) {
            if (first > 0) {
                finish();
            }
            int from = (int) first;
            int to = (int) Math.min(items, first + step);
            pending.add(() -> launch(kernel, from, to, arguments));
        }
    }

    /** Waits, and shows the host a part of a buffer. */
    ByteBuffer read(DeviceBuffer buffer, long offset, long bytes) {
        return map(buffer, offset, bytes, CL.CL_MAP_READ);
    }

    ByteBuffer read(DeviceBuffer buffer) {
        return read(buffer, 0, buffer.bytes());
    }

    /** Waits, and lets the host read and change the start of a buffer. */
    ByteBuffer edit(DeviceBuffer buffer, long bytes) {
        return map(buffer, 0, bytes, CL.CL_MAP_READ | CL.CL_MAP_WRITE);
    }

    /** Waits, and lets the host replace all of a buffer. */
    ByteBuffer overwrite(DeviceBuffer buffer) {
        return map(buffer, 0, buffer.bytes(), CL.CL_MAP_WRITE_INVALIDATE_REGION);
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
                Status.ignore(this::unmap);
                Status.ignore(() -> CL.clFinish(created));
                Status.ignore(() -> CL.clReleaseCommandQueue(created));
                queue = null;
            }
            kernels.values().forEach(kernel -> Status.ignore(() -> CL.clReleaseKernel(kernel)));
            kernels.clear();
            buffers.forEach(DeviceBuffer::release);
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
        submit(() -> {
            Status.check("clFinish", () -> CL.clFinish(handle()));
            return true;
        });
    }

    private ByteBuffer map(DeviceBuffer buffer, long offset, long bytes, long access) {
        return submit(() -> {
            ByteBuffer mapped = Status.create(
                    "clEnqueueMapBuffer",
                    status -> CL.clEnqueueMapBuffer(
                            handle(), buffer.handle(), true, access, offset, bytes, 0, null, null, status));
            mapping = new Mapping(buffer, mapped);
            return mapped.order(ByteOrder.nativeOrder());
        });
    }

    private int unmap() {
        Mapping open = mapping;
        mapping = null;
        return open == null
                ? CL.CL_SUCCESS
                : CL.clEnqueueUnmapMemObject(handle(), open.buffer().handle(), open.view(), 0, null, null);
    }

    private <T> T submit(Supplier<T> last) {
        Workers.checkCancelled();
        List<Runnable> commands = List.copyOf(pending);
        pending.clear();
        return DriverThreads.call(() -> {
            Status.check("clEnqueueUnmapMemObject", this::unmap);
            commands.forEach(Runnable::run);
            return last.get();
        });
    }

    private void launch(Kernel kernel, int first, int end, Object[] arguments) {
        cl_kernel created = kernels.computeIfAbsent(
                kernel,
                key -> Status.create(
                        "clCreateKernel",
                        status -> CL.clCreateKernel(context.built(key.program()), key.name(), status)));
        Kernel.setArgument(created, 0, first);
        Kernel.setArgument(created, 1, end);
        for (int index = 0; index < arguments.length; index++) {
            Kernel.setArgument(created, index + 2, arguments[index]);
        }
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

    private record Mapping(DeviceBuffer buffer, ByteBuffer view) {}
}
