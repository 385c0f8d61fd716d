package io.orta.backend.opencl;

import io.orta.backend.Sizes;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * Pinned host memory that a device's large transfers pass through, on several threads. The driver would do that on
 * one, which is slower than the bus. Pinning is slow too, so the memory lasts as long as the context. For driver
 * threads only.
 */
final class Staging {
    static final int PIECE_BYTES = 4 << 20;

    private static final int LANES = 8;
    private static final int BYTES = LANES * PIECE_BYTES;

    private final Context context;
    private @Nullable cl_command_queue queue;
    private @Nullable cl_mem buffer;
    private @Nullable ByteBuffer pinned;

    Staging(Context context) {
        this.context = context;
    }

    /** Moves each piece of so many bytes, with pinned memory of the piece's size. */
    synchronized void transfer(int bytes, int threads, Mover mover) {
        ByteBuffer memory = pinned();
        int pieces = Sizes.divideUp(bytes, PIECE_BYTES);
        AtomicInteger next = new AtomicInteger();
        DriverThreads.together(Math.min(Math.min(LANES, threads), pieces), lane -> {
            for (int piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
                int start = piece * PIECE_BYTES;
                mover.move(start, memory.slice(lane * PIECE_BYTES, Math.min(PIECE_BYTES, bytes - start)));
            }
        });
    }

    /** No transfer may be under way. */
    void release() {
        cl_command_queue own = queue;
        cl_mem created = buffer;
        ByteBuffer mapped = pinned;
        if (mapped != null) {
            Status.ignore(
                    "clEnqueueUnmapMemObject", () -> CL.clEnqueueUnmapMemObject(own, created, mapped, 0, null, null));
        }
        if (own != null) {
            Context.release(own);
        }
        if (created != null) {
            Status.ignore("clReleaseMemObject", () -> CL.clReleaseMemObject(created));
        }
        queue = null;
        buffer = null;
        pinned = null;
    }

    private ByteBuffer pinned() {
        if (queue == null) {
            queue = context.newQueue();
        }
        if (buffer == null) {
            buffer = Status.create(
                    "clCreateBuffer",
                    status -> CL.clCreateBuffer(context.handle(), CL.CL_MEM_ALLOC_HOST_PTR, BYTES, null, status));
        }
        if (pinned == null) {
            long access = CL.CL_MAP_READ | CL.CL_MAP_WRITE;
            pinned = Status.create(
                    "clEnqueueMapBuffer",
                    status -> CL.clEnqueueMapBuffer(queue, buffer, true, access, 0, BYTES, 0, null, null, status));
        }
        return pinned;
    }

    /** Moves one piece. */
    interface Mover {
        void move(int start, ByteBuffer pinned);
    }
}
