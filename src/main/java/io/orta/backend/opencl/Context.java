package io.orta.backend.opencl;

import io.orta.backend.DeviceException;
import java.util.HashMap;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/**
 * A device's OpenCL context and compiled programs, which last until they are released. They are made and released on
 * driver threads only, and used between {@link #enter} and {@link #leave}.
 */
final class Context {
    static final String LAST_FINISH = "clFinish before release";

    private final cl_platform_id platform;
    private final cl_device_id device;
    private final Map<Program, cl_program> programs = new HashMap<>();
    private final Map<Program, DeviceException> unbuildable = new HashMap<>();
    private final Staging staging = new Staging(this);
    private @Nullable cl_context context;
    private int users;
    private boolean builtSinceSeal;
    private boolean releaseIsDue;

    Context(cl_platform_id platform, cl_device_id device) {
        this.platform = platform;
        this.device = device;
    }

    synchronized void enter() {
        users++;
    }

    synchronized void leave() {
        users--;
        if (users == 0 && builtSinceSeal) {
            builtSinceSeal = false;
            PoclCache.seal();
        }
        if (releaseIsDue) {
            release();
        }
    }

    /** Releases everything, as soon as nobody uses it. The next user starts afresh. */
    synchronized void release() {
        releaseIsDue = users > 0;
        cl_context created = context;
        if (!releaseIsDue && created != null) {
            staging.release();
            programs.values().forEach(Context::release);
            programs.clear();
            unbuildable.clear();
            Status.ignore("clReleaseContext", () -> CL.clReleaseContext(created));
            context = null;
        }
    }

    synchronized cl_context handle() {
        if (context == null) {
            cl_context_properties properties = new cl_context_properties();
            properties.addProperty(CL.CL_CONTEXT_PLATFORM, platform);
            context = Status.create(
                    "clCreateContext",
                    status -> CL.clCreateContext(properties, 1, new cl_device_id[] {device}, null, null, status));
        }
        return context;
    }

    @SuppressWarnings("deprecation") // its successor needs OpenCL 2.0
    cl_command_queue newQueue() {
        return Status.create("clCreateCommandQueue", status -> CL.clCreateCommandQueue(handle(), device, 0, status));
    }

    Staging staging() {
        return staging;
    }

    /** Waits for a queue's commands, and releases it. */
    static void release(cl_command_queue queue) {
        Status.ignore(LAST_FINISH, () -> CL.clFinish(queue));
        Status.ignore("clReleaseCommandQueue", () -> CL.clReleaseCommandQueue(queue));
    }

    synchronized cl_program built(Program program) {
        DeviceException known = unbuildable.get(program);
        if (known != null) {
            throw known;
        }
        return programs.computeIfAbsent(program, this::build);
    }

    private cl_program build(Program program) {
        builtSinceSeal = true;
        String[] source = {program.source()};
        cl_program handle = Status.create(
                "clCreateProgramWithSource", error -> CL.clCreateProgramWithSource(handle(), 1, source, null, error));
        cl_device_id[] target = {device};
        int status =
                Status.of("clBuildProgram", () -> CL.clBuildProgram(handle, 1, target, program.options(), null, null));
        if (status == CL.CL_SUCCESS) {
            return handle;
        }
        try {
            // Other failures, such as a lack of memory, may pass.
            throw status == CL.CL_BUILD_PROGRAM_FAILURE
                    ? reject(program, handle)
                    : Status.failed("clBuildProgram", status);
        } finally {
            release(handle);
        }
    }

    private DeviceException reject(Program program, cl_program handle) {
        Info info = (key, size, value, needed) -> CL.clGetProgramBuildInfo(handle, device, key, size, value, needed);
        String log = info.text(CL.CL_PROGRAM_BUILD_LOG);
        String reason =
                log.lines().filter(line -> line.contains("error")).findFirst().orElse("no reason given");
        DeviceException failure =
                new DeviceException(program.file() + " did not build: " + reason, new DeviceException(log));
        unbuildable.put(program, failure);
        return failure;
    }

    private static void release(cl_program program) {
        Status.ignore("clReleaseProgram", () -> CL.clReleaseProgram(program));
    }
}
