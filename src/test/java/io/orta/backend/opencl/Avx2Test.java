package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.orta.Device;
import io.orta.KMeans;
import io.orta.Refine;
import io.orta.TestDevices;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.Fork;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has PoCL build for AVX2 on a processor with AVX-512, where the kernels' code for AVX2 would otherwise never run. */
class Avx2Test {
    @TempDir
    Path folder;

    @Test
    void theNarrowKernelsGiveTheBitsOfTheJvm() throws Exception {
        Assumptions.assumeTrue(OpenClAssumptions.device().variants().contains(Variant.INT16_LANES));
        String device = Fork.run(folder, Map.of("POCL_KERNELLIB_NAME", "avx2"), Avx2Test.class);
        Assumptions.assumeTrue(device.contains("haswell"), "This PoCL builds for one processor alone.");
    }

    public static void main(String[] arguments) {
        OpenClDevice device = OpenClAssumptions.device();
        KMeans kMeans = KMeans.withK(40).maxIterations(8).refine(Refine.OFF);
        for (Variant variant : List.of(Variant.BOXES_NARROW, Variant.INT16_LANES_NARROW, Variant.INT16_FILTER_NARROW)) {
            Points points = Terrain.BLOBS.points(Precision.FLOAT32, 5003, variant == Variant.BOXES_NARROW ? 3 : 37, 1);
            Device forced = TestDevices.of(variant.toString(), device.forcing(variant));
            assertThat(TestDevices.bits(kMeans.device(forced).fit(points)))
                    .isEqualTo(TestDevices.bits(kMeans.device(Device.jvm()).fit(points)));
        }
        System.out.println(device.name());
    }
}
