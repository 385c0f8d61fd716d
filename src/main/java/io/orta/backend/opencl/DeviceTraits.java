package io.orta.backend.opencl;

import java.util.Comparator;
import org.jocl.CL;
import org.jocl.cl_device_id;

/**
 * What a device reports of itself.
 *
 * @param name its OpenCL name
 * @param platform its platform's name
 * @param driver the driver's version
 * @param cpu whether it is a CPU
 * @param sharesHostMemory whether its memory is the host's
 * @param computeUnits its cores or multiprocessors
 * @param vectorFloats the floats in one of its vector registers
 * @param memoryBytes the size of its memory
 * @param maxBufferBytes the size of its largest buffer
 * @param nvidiaCapability NVIDIA's compute capability times 10, or 0
 * @param integerDot whether it has cl_khr_integer_dot_product
 * @param hasDoubles whether it has cl_khr_fp64
 * @param keepsSubnormals whether it computes with subnormal floats, and does not flush them
 */
public record DeviceTraits(
        String name,
        String platform,
        String driver,
        boolean cpu,
        boolean sharesHostMemory,
        int computeUnits,
        int vectorFloats,
        long memoryBytes,
        long maxBufferBytes,
        int nvidiaCapability,
        boolean integerDot,
        boolean hasDoubles,
        boolean keepsSubnormals) {
    /** Discrete GPUs, then integrated ones, then CPUs, where PoCL leads because it can run the int8 filter. */
    public static final Comparator<DeviceTraits> BY_EXPECTED_SPEED = Comparator.comparing(
                    (DeviceTraits traits) -> !traits.cpu())
            .thenComparing(traits -> !traits.sharesHostMemory())
            .thenComparing(DeviceTraits::isPocl)
            .thenComparingInt(DeviceTraits::computeUnits);

    static final String POCL = "Portable Computing Language";

    private static final int CAPABILITY_MAJOR_NV = 0x4000;
    private static final int CAPABILITY_MINOR_NV = 0x4001;

    @SuppressWarnings("deprecation") // OpenCL 2.0 dropped the query for unified memory, and drivers still answer it
    static DeviceTraits of(String platform, cl_device_id id) {
        Info info = (parameter, size, value, needed) -> CL.clGetDeviceInfo(id, parameter, size, value, needed);
        String extensions = info.text(CL.CL_DEVICE_EXTENSIONS);
        boolean nvidia = platform.startsWith("NVIDIA") && extensions.contains("cl_nv_device_attribute_query");
        return new DeviceTraits(
                info.text(CL.CL_DEVICE_NAME),
                platform,
                info.text(CL.CL_DRIVER_VERSION),
                (info.number(CL.CL_DEVICE_TYPE) & CL.CL_DEVICE_TYPE_CPU) != 0,
                info.number(CL.CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
                (int) info.number(CL.CL_DEVICE_MAX_COMPUTE_UNITS),
                (int) info.number(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
                info.number(CL.CL_DEVICE_GLOBAL_MEM_SIZE),
                info.number(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                nvidia ? (int) (10 * info.number(CAPABILITY_MAJOR_NV) + info.number(CAPABILITY_MINOR_NV)) : 0,
                extensions.contains("cl_khr_integer_dot_product"),
                extensions.contains("cl_khr_fp64"),
                (info.number(CL.CL_DEVICE_SINGLE_FP_CONFIG) & CL.CL_FP_DENORM) != 0);
    }

    /** Whether a launch only hands a kernel to a pool, which compiles and runs it. PoCL's basic device has no pool. */
    boolean worksOnItsOwnThreads() {
        return isPocl() && cpu && computeUnits > 1;
    }

    boolean isPocl() {
        return platform.equals(POCL);
    }
}
