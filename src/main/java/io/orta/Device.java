package io.orta;

import io.orta.backend.Backend;
import io.orta.backend.DeviceException;
import io.orta.backend.jvm.JvmBackend;
import io.orta.backend.opencl.DeviceTraits;
import io.orta.backend.opencl.OpenCl;
import io.orta.backend.opencl.OpenClDevice;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a job runs. The choice changes how long it takes, and never its result. Immutable. */
public final class Device {
    // Work is counted in multiply-adds. Below these amounts the JVM is done before a device has started: from cold,
    // and when this process has used OpenCL already.
    private static final double COLD_DEVICE_WORK = 3e9;
    private static final double WARM_DEVICE_WORK = 2e7;

    // The JVM needs several seconds for this.
    private static final double SLOW_ON_JVM_WORK = 5e10;

    private static final Device AUTO = new Device("auto", null);
    private static final Device JVM = new Device("jvm", JvmBackend::forWork);

    private final String label;
    // From the work of a job to its backend; absent for auto.
    private final @Nullable DoubleFunction<Backend> named;

    Device(String label, @Nullable DoubleFunction<Backend> named) {
        this.label = label;
        this.named = named;
    }

    /** The fastest OpenCL device; the JVM for small jobs, where there is no device, and when the device fails. */
    public static Device auto() {
        return AUTO;
    }

    /** The JVM alone, which loads no native code. */
    public static Device jvm() {
        return JVM;
    }

    /** The fastest OpenCL device. A job throws {@link DeviceException} if there is none, or if it fails. */
    public static Device openCl() {
        return new Device("opencl", work -> fastest(requireDevices()));
    }

    /** The device of this index in {@link #available}. A job throws {@link DeviceException} if it fails. */
    public static Device openCl(int index) {
        return new Device(Integer.toString(index), work -> {
            List<OpenClDevice> devices = requireDevices();
            if (index < 0 || index >= devices.size()) {
                throw new BadInputException(
                        "There is no device " + index + ". The indexes run from 0 to " + (devices.size() - 1) + ".");
            }
            return devices.get(index);
        });
    }

    /** Returns a device of {@link #available} once for each kernel that it can run, held to that kernel: for checks. */
    public static List<Device> variantsOf(DeviceInfo info) {
        OpenClDevice device = OpenCl.devices().get(info.index());
        return device.variants().stream()
                .map(variant -> new Device(info.index() + " " + variant, work -> device.forcing(variant)))
                .toList();
    }

    /** Loads OpenCL and lists its usable devices. The list is empty where there is no OpenCL. */
    public static List<DeviceInfo> available() {
        List<DeviceInfo> infos = new ArrayList<>();
        for (OpenClDevice device : OpenCl.devices()) {
            DeviceTraits traits = device.traits();
            infos.add(new DeviceInfo(
                    infos.size(),
                    traits.name(),
                    traits.platform(),
                    traits.driver(),
                    !traits.cpu(),
                    traits.computeUnits(),
                    traits.memoryBytes()));
        }
        return List.copyOf(infos);
    }

    /** Says why {@link #available} is empty and how to install a runtime, or returns "" when it is not empty. */
    public static String whyNoOpenCl() {
        return OpenCl.whyNone();
    }

    /** Returns {@code auto}, {@code jvm}, {@code opencl} or the index. */
    @Override
    public String toString() {
        return label;
    }

    /** Returns the work of one assignment. Choosing among the distances costs about as much as four columns. */
    static double work(Points points, int k) {
        return (double) points.rows() * k * (points.dimensions() + 4);
    }

    /** Runs a job of about {@code work} multiply-adds. Under auto it may be run twice. */
    <T> T run(double work, Consumer<String> warn, Function<Backend, T> job) {
        if (named != null) {
            return job.apply(named.apply(work));
        }
        if (work >= (OpenCl.isLoaded() ? WARM_DEVICE_WORK : COLD_DEVICE_WORK)) {
            List<OpenClDevice> devices = OpenCl.devices();
            if (!devices.isEmpty()) {
                try {
                    return job.apply(fastest(devices));
                } catch (DeviceException failure) {
                    warn.accept("This ran on the JVM, because the device failed. " + failure.getMessage());
                }
            } else if (work >= SLOW_ON_JVM_WORK) {
                warn.accept("This ran on the JVM, and OpenCL would be much faster. " + OpenCl.whyNone());
            }
        }
        return job.apply(JvmBackend.forWork(work));
    }

    private static List<OpenClDevice> requireDevices() {
        List<OpenClDevice> devices = OpenCl.devices();
        if (devices.isEmpty()) {
            throw new DeviceException(OpenCl.whyNone());
        }
        return devices;
    }

    private static OpenClDevice fastest(List<OpenClDevice> devices) {
        return devices.stream()
                .max(Comparator.comparing(OpenClDevice::traits, DeviceTraits.BY_EXPECTED_SPEED))
                .orElseThrow();
    }
}
