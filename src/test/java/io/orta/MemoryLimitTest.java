package io.orta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.orta.backend.DeviceException;
import io.orta.backend.opencl.Variant;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.Fork;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that do not fit: they stream with the same bits, or are refused with what they need. */
class MemoryLimitTest {
    private static final Points BLOBS = Terrain.BLOBS.points(Precision.FLOAT32, 20_011, 24, 1);
    private static final KMeans KMEANS = KMeans.withK(20).maxIterations(3);

    @ParameterizedTest
    @CsvSource({
        "BLOBS, FLOAT32, 24, KMEANS_PLUS_PLUS, EUCLIDEAN, false",
        "BLOBS, FLOAT64, 11, KMEANS_PLUS_PLUS, EUCLIDEAN, true",
        "GRID, FLOAT32, 2, PARALLEL, EUCLIDEAN, false",
        "HEAVY_TAILS, FLOAT32, 11, RANDOM, MANHATTAN, true"
    })
    void theAmountThatARefusalNamesIsEnoughToStream(
            Terrain terrain, Precision precision, int d, Init init, Metric metric, boolean weighted) {
        Points plain = terrain.points(precision, 12_007, d, 2);
        Points points =
                weighted ? plain.withWeights(new Random(3).doubles(plain.rows()).toArray()) : plain;
        KMeans kMeans = KMeans.withK(9)
                .init(init)
                .metric(metric)
                .restarts(2)
                .maxIterations(3)
                .threads(2);
        Clustering expected = kMeans.device(Device.jvm()).fit(points);
        Device cpu = TestDevices.of("opencl", OpenClAssumptions.device());
        Device gpu = TestDevices.of("gpu-tiled", OpenClAssumptions.device().forcing(Variant.GPU_TILED));
        for (Device device : new Device[] {cpu, gpu}) {
            long needed = named(kMeans, points, device, named(kMeans, points, device, 1));
            Clustering result = kMeans.device(device.withMemoryLimit(needed)).fit(points);

            assertThat(TestDevices.bits(result)).isEqualTo(TestDevices.bits(expected));
            assertThat(result.variant()).endsWith(" streamed");
            assertThat(result.warnings()).isEqualTo(expected.warnings());
            assertThat(expected.model().predict(points, device.withMemoryLimit(needed)))
                    .isEqualTo(expected.labels());
        }
    }

    @Test
    void shardsStayWhileThereIsRoomAndTheRestStream() {
        Device device = TestDevices.of("opencl", OpenClAssumptions.device());
        ByteBuffer bytes = ByteBuffer.allocateDirect(4 * 8 * 20_000).order(ByteOrder.nativeOrder());
        new Random(4).doubles(8 * 20_000).forEach(value -> bytes.putFloat((float) value));
        Points fourShards = Points.of(Collections.nCopies(4, bytes.flip()), Precision.FLOAT32, 8);

        Clustering partly = KMEANS.device(device.withMemoryLimit(5 << 20)).fit(fourShards);
        Clustering wholly = KMEANS.device(device.withMemoryLimit(50 << 20)).fit(fourShards);

        assertThat(partly.variant().split(", "))
                .anyMatch(name -> name.endsWith("streamed"))
                .anyMatch(name -> !name.endsWith("streamed"));
        assertThat(wholly.variant()).doesNotContain("streamed");
        assertThat(TestDevices.bits(partly)).isEqualTo(TestDevices.bits(wholly));
    }

    @Test
    void theJvmIsHeldToTheLimitToo() {
        long needed = named(KMEANS, BLOBS, Device.jvm(), 1000);

        assertThat(needed).isBetween(20 * BLOBS.rows(), 22 * BLOBS.rows());
        assertThat(KMEANS.device(Device.jvm().withMemoryLimit(needed))
                        .fit(BLOBS)
                        .iterations())
                .isEqualTo(3);
        assertThat(named(KMEANS.standardize(true), BLOBS, Device.jvm(), needed))
                .isGreaterThan(needed + 95 * BLOBS.rows());
    }

    @Test
    void autoTakesTheJvmWhenTheLimitLeavesNoRoomForAChunk() {
        OpenClAssumptions.device();
        Clustering result = KMEANS.device(Device.auto().withMemoryLimit(named(KMEANS, BLOBS, Device.auto(), 1)))
                .fit(BLOBS);

        assertThat(result.device()).isEqualTo("jvm");
        assertThat(result.warnings()).singleElement().asString().containsPattern("on the JVM.* needs \\d+ KiB on ");
    }

    @Test
    void autoGoesOnInSmallerChunksAndOnlyThenOnTheJvm() {
        String name = OpenClAssumptions.device().name();
        String expected = TestDevices.bits(KMEANS.device(Device.jvm()).fit(BLOBS));

        Clustering once = KMEANS.listener(failing(1)).fit(BLOBS);
        assertThat(once.device()).isEqualTo(name);
        assertThat(once.variant()).endsWith("streamed");
        assertThat(once.warnings()).singleElement().asString().contains("smaller chunks");
        assertThat(TestDevices.bits(once)).isEqualTo(expected);

        StringBuilder said = new StringBuilder();
        String last = Device.auto().run(1e12, said::append, backend -> {
            if (backend.name().equals(name)) {
                throw DeviceException.outOfMemory("No memory.");
            }
            return backend.name();
        });
        assertThat(last).isEqualTo("jvm");
        assertThat(said).containsSubsequence("smaller chunks", "ran on the JVM", "No memory.");
    }

    @Test
    void aNamedDeviceThatRunsOutOfMemoryFails() {
        OpenClAssumptions.device();
        assertThatThrownBy(() ->
                        KMEANS.device(Device.openCl()).listener(failing(1)).fit(BLOBS))
                .isInstanceOf(DeviceException.class)
                .hasMessage("No memory.");
    }

    @Test
    void aStreamedFitCanBeCancelled() {
        OpenClAssumptions.device();
        KMeans cancelled = KMEANS.threads(2)
                .device(Device.openCl().withMemoryLimit(800 << 10))
                .listener(iteration -> Thread.currentThread().interrupt());

        assertThatThrownBy(() -> cancelled.fit(BLOBS)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aJobBeyondTheHeapIsRefusedAndOneBeyondDirectMemory(@TempDir Path folder) throws Exception {
        assertThat(Fork.run(folder, Map.of("JAVA_TOOL_OPTIONS", "-Xmx32m"), MemoryLimitTest.class))
                .containsPattern("needs a heap of 5\\d MiB, and the JVM has 3\\d MiB")
                .contains("needs 64 MiB for a converted copy");
    }

    @Test
    void manyThreadsOnWideRowsKeepFewPartialResults(@TempDir Path folder) throws Exception {
        assertThat(Fork.run(folder, Map.of("JAVA_TOOL_OPTIONS", "-Xmx144m"), WideRows.class))
                .endsWith("rows 64");
    }

    static final class WideRows {
        public static void main(String[] arguments) {
            Random random = new Random(1);
            Points.Builder rows = Points.builder(Precision.FLOAT32, 100_000).expect(64);
            for (int row = 0; row < 64; row++) {
                rows.add(random.ints(100_000, 0, 1000).asDoubleStream().toArray());
            }
            KMeans kMeans = KMeans.withK(2).init(Init.RANDOM).maxIterations(1).threads(8);
            System.out.println(
                    "rows " + kMeans.device(Device.jvm()).fit(rows.build()).labels().length);
        }
    }

    public static void main(String[] arguments) {
        ByteBuffer mebibyte = ByteBuffer.allocateDirect(1 << 20).order(ByteOrder.nativeOrder());
        Points narrow = Points.of(Collections.nCopies(36, mebibyte), Precision.FLOAT32, 1);
        System.out.println(catchThrowable(() -> KMEANS.fit(narrow)));
        Points wide = Points.of(Collections.nCopies(64, mebibyte), Precision.FLOAT32, 1024);
        System.out.println(catchThrowable(() -> KMEANS.metric(Metric.COSINE).fit(wide)));
    }

    // The listener stands in for an allocation that fails in mid-fit.
    private static ProgressListener failing(int times) {
        AtomicInteger left = new AtomicInteger(times);
        return iteration -> {
            if (left.getAndDecrement() > 0) {
                throw DeviceException.outOfMemory("No memory.");
            }
        };
    }

    /** Returns the amount that the refusal under a limit names. */
    private static long named(KMeans kMeans, Points points, Device device, long limit) {
        Throwable refusal = catchThrowable(() -> kMeans.device(device.withMemoryLimit(limit))
                .listener(failing(1))
                .fit(points));
        assertThat(refusal).isInstanceOf(BadInputException.class);
        MatchResult amount = Pattern.compile("(\\d+) KiB of memory")
                .matcher(refusal.getMessage())
                .results()
                .findFirst()
                .orElseThrow();
        return Long.parseLong(amount.group(1)) << 10;
    }
}
