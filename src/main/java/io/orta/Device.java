package io.orta;

import io.orta.backend.Backend;
import io.orta.backend.DeviceException;
import io.orta.backend.Log;
import io.orta.backend.jvm.JvmBackend;
import io.orta.backend.opencl.DeviceTraits;
import io.orta.backend.opencl.OpenCl;
import io.orta.backend.opencl.OpenClDevice;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a job runs. The choice changes how long it takes, and never its result. Immutable. */
public final class Device {
    // Work is counted in multiply-adds. Below these amounts the JVM is done before a device has started: from cold,
    // counting the jobs that the JVM has had so far, and when this process has used OpenCL already.
    private static final double COLD_DEVICE_WORK = 1.5e9;
    private static final double WARM_DEVICE_WORK = 2e7;

    // The JVM needs several seconds for this.
    private static final double SLOW_ON_JVM_WORK = 5e10;

    // Of the jobs under auto that a running device would have taken.
    private static final DoubleAdder WORK_LEFT_TO_JVM = new DoubleAdder();

    private static final Device AUTO = new Device("auto", null, MemoryLimit.NONE);
    private static final Device JVM = new Device("jvm", JvmBackend::forWork);

    private final String label;
    // From the work of a job to its backends; absent for auto.
    private final @Nullable DoubleFunction<List<? extends Backend>> named;
    private final MemoryLimit limit;

    Device(String label, DoubleFunction<Backend> named) {
        this(label, work -> List.of(named.apply(work)), MemoryLimit.NONE);
    }

    Device(String label, @Nullable DoubleFunction<List<? extends Backend>> named, MemoryLimit limit) {
        this.label = label;
        this.named = named;
        this.limit = limit;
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

    /**
     * The devices of these indexes in {@link #available}. Several share the rows by their measured speed. A job throws
     * {@link DeviceException} if one fails.
     */
    public static Device openCl(int index, int... others) {
        int[] indexes =
                IntStream.concat(IntStream.of(index), IntStream.of(others)).toArray();
        String label = IntStream.of(indexes).mapToObj(Integer::toString).collect(Collectors.joining(","));
        if (IntStream.of(indexes).distinct().count() < indexes.length) {
            throw new BadInputException("The devices are " + label + ". Name each only once.");
        }
        return new Device(
                label, work -> IntStream.of(indexes).mapToObj(Device::withIndex).toList(), MemoryLimit.NONE);
    }

    /** Every OpenCL device, as by {@link #openCl(int, int...)}. A job fails if there is none. */
    public static Device all() {
        return new Device("all", work -> requireDevices(), MemoryLimit.NONE);
    }

    /**
     * Returns this choice with a cap on the memory that each job takes beyond its points, on the host and on devices
     * together. Rows that do not fit stream through in chunks. A job that needs more even so throws {@link
     * BadInputException} with the amount, before it starts. The default is what the devices and the heap hold.
     */
    public Device withMemoryLimit(long bytes) {
        if (bytes < 1) {
            throw new BadInputException("The memory limit is " + bytes + " bytes, and must be positive.");
        }
        return new Device(label, named, new MemoryLimit(bytes, 0));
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

    /**
     * Gives every device's context and compiled programs back to its driver: now, or when the jobs that use it have
     * ended. A later job sets the device up again. Jobs release their own buffers, so this is optional.
     */
    public static void releaseAll() {
        if (OpenCl.isLoaded()) {
            OpenCl.devices().forEach(OpenClDevice::release);
        }
    }

    /** Says why {@link #available} is empty and how to install a runtime, or returns "" when it is not empty. */
    public static String whyNoOpenCl() {
        return OpenCl.whyNone();
    }

    /** Returns {@code auto}, {@code jvm}, {@code opencl}, {@code all} or the indexes. */
    @Override
    public String toString() {
        return label;
    }

    /** Returns the work of one assignment. Choosing among the distances costs about as much as four columns. */
    static double work(Points points, int k) {
        return (double) points.rows() * k * (points.dimensions() + 4);
    }

    boolean isAuto() {
        return named == null;
    }

    /** Returns this choice for a job with these needs, or refuses the job. */
    Device admit(MemoryNeed need) {
        return new Device(label, named, limit.admit(need, label.equals(JVM.label)));
    }

    /** Runs a job of about {@code work} multiply-adds. Under auto it may be run several times. */
    <T> T run(double work, Consumer<String> warn, Function<Backend, T> job) {
        if (named != null) {
            return new Placement(limit).onAll(named.apply(work), job);
        }
        double workSoFar = work + WORK_LEFT_TO_JVM.sum();
        if (work >= WARM_DEVICE_WORK && (OpenCl.isLoaded() || workSoFar >= COLD_DEVICE_WORK)) {
            List<OpenClDevice> devices = OpenCl.devices();
            if (!devices.isEmpty()) {
                try {
                    return new Placement(limit).shrinkingOn(fastest(devices), warn, job);
                } catch (DeviceException failure) {
                    Log.debug("The device failed.", failure);
                    warn.accept("This ran on the JVM, because the device failed. " + failure.getMessage());
                }
            } else if (workSoFar >= SLOW_ON_JVM_WORK) {
                warn.accept("This ran on the JVM, and OpenCL would be much faster. " + OpenCl.whyNone());
            }
        }
        WORK_LEFT_TO_JVM.add(work >= WARM_DEVICE_WORK ? work : 0);
        return job.apply(JvmBackend.forWork(work));
    }

    private static OpenClDevice withIndex(int index) {
        List<OpenClDevice> devices = requireDevices();
        if (index < 0 || index >= devices.size()) {
            throw new BadInputException(
                    "There is no device " + index + ". The indexes run from 0 to " + (devices.size() - 1) + ".");
        }
        return devices.get(index);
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
