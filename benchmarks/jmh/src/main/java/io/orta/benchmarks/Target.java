package io.orta.benchmarks;

import io.orta.Device;
import io.orta.backend.Backend;
import io.orta.backend.jvm.JvmBackend;
import io.orta.backend.opencl.OpenCl;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Where Orta runs. */
@State(Scope.Benchmark)
public class Target {
    /** {@code jvm}, or an index in the list of {@code orta devices}. */
    @Param({"jvm", "0"})
    public String device;

    Device device() {
        return device.equals("jvm") ? Device.jvm() : Device.openCl(Integer.parseInt(device));
    }

    Backend backend() {
        if (device.equals("jvm")) {
            return JvmBackend.everyProvider().get(0);
        }
        if (OpenCl.devices().isEmpty()) {
            throw new IllegalStateException(OpenCl.whyNone());
        }
        return OpenCl.devices().get(Integer.parseInt(device));
    }
}
