package io.orta;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.Fork;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole fits with seeding and restarts, too large for the oracle and long enough for the bounds to prune. */
class SameBitsTest {
    record Job(Terrain terrain, Precision precision, int n, int d, int k, Init init, boolean weighted) {
        String bitsOn(Device device, int threads) {
            Points points = terrain.points(precision, n, d, 7);
            points = weighted
                    ? points.withWeights(
                            new Random(8).doubles(n).map(w -> w < 0.1 ? 0 : w).toArray())
                    : points;
            return TestDevices.bits(KMeans.withK(k)
                    .init(init)
                    .seed(9)
                    .restarts(2)
                    .maxIterations(12)
                    .threads(threads)
                    .device(device)
                    .fit(points));
        }
    }

    static Stream<Job> jobs() {
        Stream<Job> everyTerrain = Arrays.stream(Terrain.values())
                .flatMap(terrain -> Arrays.stream(Precision.values())
                        .map(precision -> new Job(terrain, precision, 700, 11, 18, Init.KMEANS_PLUS_PLUS, false)));
        return Stream.concat(
                everyTerrain,
                Stream.of(
                        new Job(Terrain.BLOBS, Precision.FLOAT32, 30_011, 2, 5, Init.KMEANS_PLUS_PLUS, true),
                        new Job(Terrain.BLOBS, Precision.FLOAT32, 3001, 3, 529, Init.RANDOM, false),
                        new Job(Terrain.BLOBS, Precision.FLOAT64, 2003, 131, 67, Init.KMEANS_PLUS_PLUS, true),
                        new Job(Terrain.BLOBS, Precision.FLOAT32, 2500, 40, 390, Init.PARALLEL, false),
                        new Job(Terrain.HEAVY_TAILS, Precision.FLOAT32, 4099, 37, 130, Init.RANDOM, true),
                        new Job(Terrain.HUGE, Precision.FLOAT64, 600, 5, 9, Init.PARALLEL, true),
                        new Job(Terrain.DUPLICATES, Precision.FLOAT32, 5000, 9, 20, Init.PARALLEL, false),
                        new Job(Terrain.GRID, Precision.FLOAT32, 9000, 6, 40, Init.RANDOM, false)));
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void forAnyThreadsAndShardsOnTheJvm(Job job) {
        check(job, TestDevices.onJvm());
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void forEveryKernel(Job job) {
        check(job, TestDevices.onOpenCl());
    }

    @Test
    void forOneOrTwoDeviceThreads(@TempDir Path folder) throws Exception {
        String vendors = Fork.vendors(folder, Files.readString(OpenClAssumptions.poclEntry()));
        for (String threads : List.of("1", "2")) {
            Map<String, String> environment = Map.of("OCL_ICD_VENDORS", vendors, "POCL_MAX_PTHREAD_COUNT", threads);
            assertThat(Fork.run(folder, environment, SameBitsTest.class))
                    .isEqualTo(threads + " " + digest(Device.jvm()));
        }
    }

    public static void main(String[] arguments) {
        System.out.println(Device.available().get(0).computeUnits() + " " + digest(Device.openCl()));
    }

    private static int digest(Device device) {
        return jobs().filter(job -> job.n() > 2000)
                .map(job -> job.bitsOn(device, 2))
                .collect(Collectors.joining())
                .hashCode();
    }

    private static void check(Job job, List<Device> devices) {
        String expected = job.bitsOn(Device.jvm(), 1);
        devices.forEach(
                device -> assertThat(job.bitsOn(device, 2)).as("%s", device).isEqualTo(expected));
    }
}
