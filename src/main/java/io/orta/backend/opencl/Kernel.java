package io.orta.backend.opencl;

import java.util.Arrays;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;

/** A kernel of a program, and the size of its work-groups. */
record Kernel(Program program, String name, int groupSize) {
    /** Returns one list of arguments and then another. */
    static Object[] join(Object[] first, Object... more) {
        Object[] all = Arrays.copyOf(first, first.length + more.length);
        System.arraycopy(more, 0, all, first.length, more.length);
        return all;
    }

    /** Sets an argument: a buffer, an int, a float, or an array that stands for a vector. */
    static void setArgument(cl_kernel kernel, int index, Object value) {
        if (value instanceof DeviceBuffer buffer) {
            set(kernel, index, Sizeof.cl_mem, Pointer.to(buffer.handle()));
        } else if (value instanceof Integer number) {
            setArgument(kernel, index, new int[] {number});
        } else if (value instanceof Float number) {
            setArgument(kernel, index, new float[] {number});
        } else if (value instanceof long[] numbers) {
            set(kernel, index, Long.BYTES * numbers.length, Pointer.to(numbers));
        } else if (value instanceof int[] numbers) {
            set(kernel, index, Integer.BYTES * numbers.length, Pointer.to(numbers));
        } else {
            float[] numbers = (float[]) value;
            set(kernel, index, Float.BYTES * numbers.length, Pointer.to(numbers));
        }
    }

    private static void set(cl_kernel kernel, int index, int bytes, Pointer value) {
        Status.check("clSetKernelArg", () -> CL.clSetKernelArg(kernel, index, bytes, value));
    }
}
