package io.orta.testing;

import static org.assertj.core.api.Assertions.fail;

import io.orta.backend.opencl.OpenCl;
import io.orta.backend.opencl.OpenClDevice;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Assumptions;

/** Skips tests that need OpenCL where there is none, and says which. With -Dorta.requireOpenCl=true they fail. */
public final class OpenClAssumptions {
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    private OpenClAssumptions() {}

    public static OpenClDevice device() {
        require(!OpenCl.devices().isEmpty(), "OpenCL");
        return OpenCl.devices().get(0);
    }

    public static Path oclgrindDriver() {
        Path driver = Path.of("/usr/lib/oclgrind/liboclgrind-rt-icd.so");
        require(Files.exists(driver), "Oclgrind");
        return driver;
    }

    public static Path poclEntry() {
        Path entry = Path.of("/etc/OpenCL/vendors/pocl.icd");
        require(Files.exists(entry) && !OpenCl.devices().isEmpty(), "PoCL");
        return entry;
    }

    private static void require(boolean present, String what) {
        if (present) {
            return;
        }
        String test = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().matches("io\\.orta\\..*Test(\\$.*)?"))
                        .reduce((inner, outer) -> outer))
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .orElse("a test");
        if (Boolean.getBoolean("orta.requireOpenCl")) {
            fail(test + " needs " + what + ". " + OpenCl.whyNone());
        }
        if (REPORTED.add(test)) {
            System.out.println("SKIPPED for want of " + what + ": " + test);
        }
        Assumptions.abort("There is no " + what + ".");
    }
}
