package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.orta.KMeans;
import io.orta.TestDevices;
import io.orta.data.Precision;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jocl.CL;
import org.junit.jupiter.api.Test;

/** Which calls a job's own thread makes, which no guard keeps from the JVM's signal handlers. */
class CallingThreadsTest {
    @Test
    void itLaunchesOnPoclButBuildsNothing() {
        OpenClDevice device = OpenClAssumptions.device();
        assumeThat(device.traits().worksOnItsOwnThreads()).isTrue();
        device.release();
        assertThat(callsOfThisThread(device))
                .contains("launch of assign", "clFinish")
                .doesNotContain("clCreateContext", "clCreateCommandQueue", "clBuildProgram", "clCreateKernel");
    }

    @Test
    void itMakesNoCallForAGpusKernels() {
        assertThat(callsOfThisThread(OpenClAssumptions.device().forcing(Variant.GPU_TILED)))
                .isEmpty();
    }

    private static Set<String> callsOfThisThread(OpenClDevice device) {
        Thread own = Thread.currentThread();
        Set<String> names = new ConcurrentSkipListSet<>();
        try (Calls calls = new Calls((number, name) -> {
            if (Thread.currentThread().equals(own)) {
                names.add(name);
            }
            return CL.CL_SUCCESS;
        })) {
            KMeans.withK(9)
                    .maxIterations(4)
                    .device(TestDevices.of("heard", device))
                    .fit(Terrain.HEAVY_TAILS.points(Precision.FLOAT32, 900, 7, 1));
            assertThat(calls.names()).contains("clCreateKernel");
        }
        return names;
    }
}
