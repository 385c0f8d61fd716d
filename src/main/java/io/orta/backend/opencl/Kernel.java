package io.orta.backend.opencl;

import java.util.Arrays;

/** A kernel of a program, and the size of its work-groups. */
record Kernel(Program program, String name, int groupSize) {
    /** Returns one list of arguments and then another. */
    static Object[] join(Object[] first, Object... more) {
        Object[] all = Arrays.copyOf(first, first.length + more.length);
        System.arraycopy(more, 0, all, first.length, more.length);
        return all;
    }
}
