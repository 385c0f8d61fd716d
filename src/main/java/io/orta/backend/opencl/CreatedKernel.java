package io.orta.backend.opencl;

import java.util.Objects;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** A {@link Kernel} in a driver, with the arguments that it was last given. Not thread-safe. */
final class CreatedKernel {
    private final cl_kernel handle;
    private @Nullable Object[] given = {};

    CreatedKernel(Context context, Kernel kernel) {
        cl_program program = context.built(kernel.program());
        handle = Status.create("clCreateKernel", status -> CL.clCreateKernel(program, kernel.name(), status));
    }

    /**
     * Returns the handle with these arguments: buffers, ints, floats, or arrays that stand for vectors and are never
     * changed. Few differ from the last launch's, and setting all would take as long as a small kernel runs.
     */
    cl_kernel with(Object[] arguments) {
        given = given.length == arguments.length ? given : new Object[arguments.length];
        for (int index = 0; index < arguments.length; index++) {
            if (!Objects.deepEquals(given[index], arguments[index])) {
                set(index, arguments[index]);
                given[index] = arguments[index];
            }
        }
        return handle;
    }

    void release() {
        Status.ignore("clReleaseKernel", () -> CL.clReleaseKernel(handle));
    }

    private void set(int index, Object value) {
        if (value instanceof DeviceBuffer buffer) {
            set(index, Sizeof.cl_mem, Pointer.to(buffer.handle()));
        } else if (value instanceof Integer number) {
            set(index, new int[] {number});
        } else if (value instanceof Float number) {
            set(index, new float[] {number});
        } else if (value instanceof long[] numbers) {
            set(index, Long.BYTES * numbers.length, Pointer.to(numbers));
        } else if (value instanceof int[] numbers) {
            set(index, Integer.BYTES * numbers.length, Pointer.to(numbers));
        } else {
            float[] numbers = (float[]) value;
            set(index, Float.BYTES * numbers.length, Pointer.to(numbers));
        }
    }

    private void set(int index, int bytes, Pointer value) {
        Status.check("clSetKernelArg", () -> CL.clSetKernelArg(handle, index, bytes, value));
    }
}
