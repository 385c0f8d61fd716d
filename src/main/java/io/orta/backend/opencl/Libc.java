package io.orta.backend.opencl;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;

/** Calls functions of the C library. */
final class Libc {
    private static final NativeLibrary LIBRARY = NativeLibrary.getInstance(Platform.C_LIBRARY_NAME);

    private Libc() {}

    static int call(String function, Object... arguments) {
        return LIBRARY.getFunction(function).invokeInt(arguments);
    }
}
