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

/** A device's OpenCL context and compiled programs, which last as long as the process. For driver threads only. */
final class Context {
    private final cl_platform_id platform;
    private final cl_device_id device;
    private final Map<Program, cl_program> programs = new HashMap<>();
    private final Map<Program, DeviceException> unbuildable = new HashMap<>();
    private @Nullable cl_context context;

    Context(cl_platform_id platform, cl_device_id device) {
        this.platform = platform;
        this.device = device;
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

    synchronized cl_program built(Program program) {
        DeviceException known = unbuildable.get(program);
        if (known != null) {
            throw known;
        }
        return programs.computeIfAbsent(program, this::build);
    }

    private cl_program build(Program program) {
        String[] source = {program.source()};
        cl_program handle = Status.create(
                "clCreateProgramWithSource", status -> CL.clCreateProgramWithSource(handle(), 1, source, null, status));
        cl_device_id[] target = {device};
        if (Status.of(() -> CL.clBuildProgram(handle, 1, target, program.options(), null, null)) != CL.CL_SUCCESS) {
            Info info =
                    (key, size, value, needed) -> CL.clGetProgramBuildInfo(handle, device, key, size, value, needed);
            String log = info.text(CL.CL_PROGRAM_BUILD_LOG);
            CL.clReleaseProgram(handle);
            String reason = log.lines()
                    .filter(line -> line.contains("error"))
                    .findFirst()
                    .orElse("no reason given");
            DeviceException failure =
                    new DeviceException(program.file() + " did not build: " + reason, new DeviceException(log));
            unbuildable.put(program, failure);
            throw failure;
        }
        return handle;
    }
}
