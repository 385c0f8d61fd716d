package io.orta;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import io.orta.backend.Backend;
import io.orta.backend.DeviceException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.Fork;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What loading OpenCL does to the JVM around it, seen in JVMs of their own. */
@EnabledOnOs(OS.LINUX)
class HostSafetyTest {
    private static final Points POINTS = Terrain.BLOBS.points(Precision.FLOAT32, 2000, 48, 1);
    private static final KMeans KMEANS = KMeans.withK(150).maxIterations(5);

    @TempDir
    Path folder;

    @Test
    void aBusyJvmSurvivesTwoPlatformsAndAColdCache() throws Exception {
        String vendors = Fork.vendors(
                folder,
                Files.readString(OpenClAssumptions.poclEntry()),
                OpenClAssumptions.oclgrindDriver().toString());
        Map<String, String> environment = Map.of(
                "OCL_ICD_VENDORS",
                vendors,
                "POCL_CACHE_DIR",
                folder.resolve("cache").toString());
        assertThat(Fork.run(folder, environment, BusyHost.class).lines())
                .containsExactly(
                        "platforms 2",
                        "same bits true",
                        "same handlers true",
                        "division throws true",
                        "missed faults 0",
                        "listener guarded false");
    }

    @Test
    void withNoDriverAutoUsesTheJvmAndANamedDeviceFails() throws Exception {
        assertThat(Fork.run(folder, Map.of("OCL_ICD_VENDORS", Fork.vendors(folder)), BareHost.class)
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("native code false"),
                        line -> assertThat(line)
                                .startsWith("jvm [This ran on the JVM")
                                .contains("pocl-opencl-icd"),
                        line -> assertThat(line).startsWith("No OpenCL").contains("pocl-opencl-icd"));
    }

    static final class BusyHost {
        private static final AtomicLong MISSED_FAULTS = new AtomicLong();
        private static volatile int zero;
        private static volatile Object garbage;

        public static void main(String[] arguments) {
            List<Long> handlers = handlers();
            for (int thread = 0; thread < 3; thread++) {
                daemon(() -> {
                    garbage = new byte[1 << 12];
                    MISSED_FAULTS.addAndGet(divisionThrows() ? 0 : 1);
                    Thread.yield();
                });
            }
            daemon(() -> {
                System.gc();
                LockSupport.parkNanos(20_000_000);
            });
            List<DeviceInfo> devices = Device.available();
            int pocl = devices.stream()
                    .filter(device -> device.platform().startsWith("Portable"))
                    .findFirst()
                    .orElseThrow()
                    .index();
            String filters = seccompStatus();
            boolean[] guarded = {false};
            Clustering result = KMEANS.device(Device.openCl(pocl))
                    .listener(step -> guarded[0] |= !seccompStatus().equals(filters))
                    .fit(POINTS);
            System.out.println("platforms "
                    + devices.stream().map(DeviceInfo::platform).distinct().count());
            System.out.println("same bits "
                    + TestDevices.bits(result)
                            .equals(TestDevices.bits(KMEANS.device(Device.jvm()).fit(POINTS))));
            System.out.println("same handlers " + handlers().equals(handlers));
            System.out.println("division throws " + divisionThrows());
            System.out.println("missed faults " + MISSED_FAULTS.get());
            System.out.println("listener guarded " + guarded[0]);
        }

        private static boolean divisionThrows() {
            try {
                garbage = 1 / zero;
                return false;
            } catch (ArithmeticException expected) {
                return true;
            }
        }

        private static List<Long> handlers() {
            return IntStream.range(1, 32)
                    .mapToObj(signal -> {
                        Memory action = new Memory(256);
                        assertThat(NativeLibrary.getInstance("c")
                                        .getFunction("sigaction")
                                        .invokeInt(new Object[] {signal, null, action}))
                                .isZero();
                        return action.getLong(0);
                    })
                    .toList();
        }

        private static String seccompStatus() {
            return lines("/proc/thread-self/status").stream()
                    .filter(line -> line.startsWith("Seccomp"))
                    .toList()
                    .toString();
        }

        private static void daemon(Runnable step) {
            Thread thread = new Thread(() -> {
                while (true) {
                    step.run();
                }
            });
            thread.setDaemon(true);
            thread.start();
        }
    }

    static final class BareHost {
        public static void main(String[] arguments) {
            KMEANS.device(Device.jvm()).fit(POINTS);
            System.out.println("native code "
                    + lines("/proc/self/maps").stream().anyMatch(line -> line.matches(".*(jna\\d|JOCL|libOpenCL).*")));
            List<String> warnings = new ArrayList<>();
            System.out.println(Device.auto().run(1e12, warnings::add, Backend::name) + " " + warnings);
            try {
                KMEANS.device(Device.openCl()).fit(POINTS);
            } catch (DeviceException expected) {
                System.out.println(expected.getMessage());
            }
        }
    }

    private static List<String> lines(String file) {
        try {
            return Files.readAllLines(Path.of(file));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
