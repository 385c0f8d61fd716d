package io.orta;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.Fork;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Processes that start on a cache of kernels that is empty, damaged or out of reach. */
class ColdStartTest {
    private static final String SUCCESS = "same labels true, warnings []";

    @TempDir
    Path folder;

    @BeforeEach
    void needPocl() {
        OpenClAssumptions.poclEntry();
    }

    @Test
    void eightProcessesShareAColdCacheAndThenItIsDamaged() throws Exception {
        Path cache = folder.resolve("cache");
        startTogether(8, cache);
        List<Path> compiled;
        try (Stream<Path> files = Files.walk(cache)) {
            compiled = files.filter(file -> file.toString().matches(".*\\.(so|bc)"))
                    .toList();
        }
        assertThat(compiled).hasSizeGreaterThan(3);
        for (int index = 0; index < compiled.size(); index++) {
            byte[] bytes = Files.readAllBytes(compiled.get(index));
            Files.write(compiled.get(index), Arrays.copyOf(bytes, index % 2 * bytes.length / 3));
        }
        startTogether(2, cache);
    }

    @Test
    void aHomeThatCannotBeWrittenStillHasADevice() throws Exception {
        // Not even root can make a folder under a file.
        String home = Files.createFile(folder.resolve("file")).resolve("home").toString();
        Map<String, String> environment = Map.of("HOME", home, "XDG_CACHE_HOME", home, "POCL_CACHE_DIR", home);
        assertThat(Fork.run(folder, environment, Job.class)).isEqualTo(SUCCESS);
    }

    @Test
    void autoStartsADeviceOnceSmallJobsHaveAddedUp() throws Exception {
        assertThat(Fork.run(folder, Map.of(), SmallJobs.class))
                .isEqualTo("first on the JVM true, 20th false, many narrow rows false, tiny true");
    }

    private void startTogether(int count, Path cache) throws Exception {
        List<Fork.Running> processes = new ArrayList<>();
        for (int process = 0; process < count; process++) {
            processes.add(Fork.start(folder, Map.of("POCL_CACHE_DIR", cache.toString()), List.of(), Job.class));
        }
        for (Fork.Running process : processes) {
            assertThat(process.expect(0)).isEqualTo(SUCCESS);
        }
    }

    static final class SmallJobs {
        public static void main(String[] arguments) {
            // Each is about a tenth of what repays a device's start.
            Points points = Terrain.BLOBS.points(Precision.FLOAT32, 4000, 20, 1);
            List<Boolean> onJvm =
                    Stream.generate(() -> isOnJvm(points, 50)).limit(20).toList();
            System.out.println("first on the JVM " + onJvm.get(0) + ", 20th " + onJvm.get(19) + ", many narrow rows "
                    + isOnJvm(Terrain.BLOBS.points(Precision.FLOAT32, 60_000, 2, 1), 3) + ", tiny "
                    + isOnJvm(points, 3));
        }

        private static boolean isOnJvm(Points points, int k) {
            return KMeans.withK(k).maxIterations(20).fit(points).device().equals("jvm");
        }
    }

    static final class Job {
        public static void main(String[] arguments) {
            Points points = Terrain.BLOBS.points(Precision.FLOAT32, 200, 3, 1);
            Clustering result =
                    KMeans.withK(3).maxIterations(2).device(Device.jvm()).fit(points);
            List<String> warnings = new ArrayList<>();
            int[] labels = result.model().predict(points, Device.openCl(), warnings::add);
            System.out.println("same labels " + Arrays.equals(labels, result.labels()) + ", warnings " + warnings);
        }
    }
}
