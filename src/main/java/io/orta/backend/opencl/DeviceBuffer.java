package io.orta.backend.opencl;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Memory;
import com.sun.jna.Platform;
import io.orta.backend.DeviceException;
import java.nio.Buffer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_context;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** Memory on a device. A {@link Queue} creates and releases it, on a driver thread. */
final class DeviceBuffer {
    private static final int HUGE_PAGE_BYTES = 2 << 20;
    private static final int MADV_HUGEPAGE = 14;

    private final long bytes;
    private @Nullable cl_mem handle;
    private @Nullable Memory hostMemory;

    DeviceBuffer(long bytes) {
        this.bytes = bytes;
    }

    long bytes() {
        return bytes;
    }

    cl_mem handle() {
        return requireNonNull(handle);
    }

    void allocate(cl_context context, boolean cpu) {
        if (cpu && Platform.isLinux() && bytes >= HUGE_PAGE_BYTES && bytes <= Integer.MAX_VALUE) {
            // With small pages, first touching a large buffer takes longer than the kernel that fills it.
            hostMemory = reserve(bytes + 2L * HUGE_PAGE_BYTES);
            Memory aligned = hostMemory.align(HUGE_PAGE_BYTES);
            Libc.call("madvise", aligned, (bytes + HUGE_PAGE_BYTES - 1) & -HUGE_PAGE_BYTES, MADV_HUGEPAGE);
            create(context, CL.CL_MEM_USE_HOST_PTR, Pointer.toBuffer(aligned.getByteBuffer(0, bytes)));
        } else {
            create(context, CL.CL_MEM_READ_WRITE, null);
        }
    }

    /** A CPU reads the values where they are. */
    void adopt(cl_context context, boolean cpu, Buffer values) {
        long placement = cpu ? CL.CL_MEM_USE_HOST_PTR : CL.CL_MEM_COPY_HOST_PTR;
        create(context, CL.CL_MEM_READ_ONLY | placement, Pointer.toBuffer(values));
    }

    /** No command that uses the buffer may still be running. */
    void release() {
        cl_mem created = handle;
        if (created != null) {
            Status.ignore(() -> CL.clReleaseMemObject(created));
            handle = null;
        }
        if (hostMemory != null) {
            hostMemory.close();
            hostMemory = null;
        }
    }

    private void create(cl_context context, long flags, @Nullable Pointer host) {
        handle = Status.create("clCreateBuffer", status -> CL.clCreateBuffer(context, flags, bytes, host, status));
    }

    private static Memory reserve(long size) {
        try {
            return new Memory(size);
        } catch (OutOfMemoryError refused) {
            throw new DeviceException("There is no memory for a buffer of " + size + " bytes.", refused);
        }
    }
}
