package io.orta.backend.opencl;

import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;

/** Blocking copies between the host and a GPU's buffers, in a queue's order. For driver threads only. */
record Transfers(cl_command_queue queue, Staging staging, int threads) {
    /** Fills the start of a buffer. */
    void write(ByteBuffer from, DeviceBuffer to) {
        if (!isStaged(from)) {
            writeAt(0, from, to);
            return;
        }
        staging.transfer(
                from.capacity(),
                threads,
                (start, pinned) -> writeAt(start, pinned.put(0, from, start, pinned.capacity()), to));
    }

    void read(DeviceBuffer from, long offset, ByteBuffer to) {
        if (!isStaged(to)) {
            readAt(offset, from, to);
            return;
        }
        staging.transfer(to.capacity(), threads, (start, pinned) -> {
            readAt(offset + start, from, pinned);
            to.put(start, pinned, 0, pinned.capacity());
        });
    }

    private boolean isStaged(ByteBuffer host) {
        return threads > 1 && host.capacity() > Staging.PIECE_BYTES;
    }

    private void writeAt(long offset, ByteBuffer from, DeviceBuffer to) {
        Status.check(
                "clEnqueueWriteBuffer",
                () -> CL.clEnqueueWriteBuffer(
                        queue, to.handle(), true, offset, from.capacity(), Pointer.toBuffer(from), 0, null, null));
    }

    private void readAt(long offset, DeviceBuffer from, ByteBuffer to) {
        Status.check(
                "clEnqueueReadBuffer",
                () -> CL.clEnqueueReadBuffer(
                        queue, from.handle(), true, offset, to.capacity(), Pointer.toBuffer(to), 0, null, null));
    }
}
