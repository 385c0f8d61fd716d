package io.orta.backend.opencl;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Memory;
import com.sun.jna.Platform;
import io.orta.backend.DeviceException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_context;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * Memory on a device, and its mirror on the host. A CPU works in the mirror itself, so that transfers copy nothing. A
 * {@link Queue} creates and releases it.
 */
final class DeviceBuffer {
    private static final int LINE_BYTES = 128;
    private static final int HUGE_PAGE_BYTES = 2 << 20;
    private static final int MADV_HUGEPAGE = 14;

    private final long bytes;
    private @Nullable cl_mem handle;
    private @Nullable Memory allocation;
    private @Nullable ByteBuffer mirror;

    DeviceBuffer(long bytes) {
        this.bytes = bytes;
    }

    long bytes() {
        return bytes;
    }

    cl_mem handle() {
        return requireNonNull(handle);
    }

    /** Returns a part of the mirror, which is allocated on first use. */
    ByteBuffer mirror(long offset, long length) {
        if (mirror == null) {
            // With small pages, first touching a large buffer takes longer than the kernel that fills it.
            boolean huge = Platform.isLinux() && bytes >= HUGE_PAGE_BYTES;
            int alignment = huge ? HUGE_PAGE_BYTES : LINE_BYTES;
            long padded = (bytes + alignment - 1) & -alignment;
            allocation = reserve(padded + alignment);
            Memory aligned = allocation.align(alignment);
            if (huge) {
                Libc.call("madvise", aligned, padded, MADV_HUGEPAGE);
            }
            mirror = aligned.getByteBuffer(0, bytes);
        }
        return mirror.slice((int) offset, (int) length).order(ByteOrder.nativeOrder());
    }

    void allocate(cl_context context, boolean cpu) {
        create(
                context,
                cpu ? CL.CL_MEM_USE_HOST_PTR : CL.CL_MEM_READ_WRITE,
                cpu ? Pointer.toBuffer(mirror(0, bytes)) : null);
    }

    /** A CPU reads the values where they are. */
    void adopt(cl_context context, Buffer values) {
        create(context, CL.CL_MEM_READ_ONLY | CL.CL_MEM_USE_HOST_PTR, Pointer.toBuffer(values));
    }

    /** No command that uses the buffer may still be running. */
    void release() {
        cl_mem created = handle;
        if (created != null) {
            Status.ignore("clReleaseMemObject", () -> CL.clReleaseMemObject(created));
            handle = null;
        }
        releaseMirror();
    }

    void releaseMirror() {
        if (allocation != null) {
            allocation.close();
            allocation = null;
            mirror = null;
        }
    }

    private void create(cl_context context, long flags, @Nullable Pointer host) {
        handle = Status.create("clCreateBuffer", status -> CL.clCreateBuffer(context, flags, bytes, host, status));
    }

    private Memory reserve(long size) {
        if (bytes > Integer.MAX_VALUE) {
            throw new DeviceException("The job needs a buffer of " + bytes + " bytes, and the limit is 2 GiB.");
        }
        try {
            return new Memory(size);
        } catch (OutOfMemoryError refused) {
            throw DeviceException.outOfMemory("There is no memory for a buffer of " + bytes + " bytes.");
        }
    }
}
