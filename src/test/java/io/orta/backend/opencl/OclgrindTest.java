package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.orta.Device;
import io.orta.Init;
import io.orta.KMeans;
import io.orta.Metric;
import io.orta.Scorer;
import io.orta.TestDevices;
import io.orta.backend.Workers;
import io.orta.data.Encoding;
import io.orta.data.Packing;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Geometry;
import io.orta.testing.Fork;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Packed;
import io.orta.testing.Terrain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the kernels in Oclgrind, which reports data races and accesses out of bounds on standard error. */
class OclgrindTest {
    @TempDir
    Path folder;

    @Test
    void findsNothingInAnyKernel() throws Exception {
        assertThat(simulate("kernels")).isEqualTo("done");
    }

    @Test
    void findsTheFaultsOfAFaultyKernel() throws Exception {
        assertThat(simulate("faulty")).contains("data race").contains("Invalid write");
    }

    private String simulate(String job) throws Exception {
        String vendors = Fork.vendors(folder, OpenClAssumptions.oclgrindDriver().toString());
        // Oclgrind gets some of the optimiser's vector instructions wrong, and lacks one that inlining emits.
        Map<String, String> environment = Map.of(
                "OCLGRIND_BUILD_OPTIONS",
                "-cl-opt-disable -Dalways_inline=noinline",
                "OCL_ICD_VENDORS",
                vendors,
                "OCLGRIND_DATA_RACES",
                "1",
                "OCLGRIND_UNIFORM_WRITES",
                "1",
                "OCLGRIND_CHECK_API",
                "1",
                "OCLGRIND_COMPUTE_UNITS",
                "2");
        return Fork.run(folder, environment, OclgrindTest.class, job);
    }

    public static void main(String[] arguments) {
        OpenClDevice device = OpenCl.devices().get(0);
        Points grid = Terrain.GRID.points(Precision.FLOAT32, 259, 5, 1);
        if (arguments[0].equals("faulty")) {
            DeviceRows rows = device.hold(grid.slices(1).get(0), Workers.all());
            rows.queue().run(new Kernel(new Program("faulty.cl", Map.of()), "collide", 1), 2, 1, rows.labels());
            rows.queue().read(rows.labels());
            return;
        }
        Points weighted = Terrain.BLOBS
                .points(Precision.FLOAT64, 70, 35, 2)
                .withWeights(new Random(3).doubles(70).toArray());
        for (Variant variant : device.variants()) {
            Device forced = TestDevices.of(variant.toString(), device.forcing(variant));
            compare(KMeans.withK(17).init(Init.RANDOM).maxIterations(2), grid, forced);
            compare(KMeans.withK(3).maxIterations(2), weighted, forced);
            if (variant.isDirect()) {
                compare(KMeans.withK(5).metric(Metric.MANHATTAN).maxIterations(2), grid, forced);
            }
        }
        for (Variant variant : List.of(
                device.variants().get(0),
                device.variants().get(device.variants().size() - 1))) {
            Scorer scorer =
                    Scorer.of(KMeans.withK(3).device(Device.jvm()).fit(weighted).model());
            assertThat(scorer.device(TestDevices.of("", device.forcing(variant)))
                            .score(weighted)
                            .silhouette())
                    .isCloseTo(scorer.device(Device.jvm()).score(weighted).silhouette(), within(1e-6));
        }
        Points packed = Packed.points(new Packing(Encoding.FLOAT16, 1), 70, 21);
        for (Variant variant :
                List.of(Variant.INT16_LANES_NARROW, Variant.INT8_FILTER_PORTABLE, Variant.GPU_DOT_PORTABLE)) {
            compare(
                    KMeans.withK(3).maxIterations(1),
                    packed,
                    TestDevices.of("packed " + variant, device.forcing(variant)));
        }
        new KnownAnswers(device.forcing(Variant.INT8_FILTER_PORTABLE), Packing.NONE)
                .screen(Variant.INT8_FILTER_PORTABLE);
        for (Variant variant : List.of(Variant.LANES_NARROW, Variant.GPU_TILED)) {
            new KnownAnswers(device.forcing(variant), Packing.NONE).narrowing();
        }
        for (Variant variant : List.of(Variant.INT16_LANES_NARROW, Variant.BOXES, Variant.INT8_FILTER_PORTABLE)) {
            new KnownAnswers(device.forcing(variant), Packing.NONE)
                    .assignment(variant, Geometry.EUCLIDEAN, Precision.FLOAT64);
        }
        System.out.println("done");
    }

    private static void compare(KMeans kMeans, Points points, Device device) {
        assertThat(TestDevices.bits(kMeans.device(device).fit(points)))
                .as("%s", device)
                .isEqualTo(TestDevices.bits(kMeans.device(Device.jvm()).fit(points)));
    }
}
