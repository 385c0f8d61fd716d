package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.orta.Device;
import io.orta.KMeans;
import io.orta.TestDevices;
import io.orta.backend.Frame;
import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Geometry;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NarrowingTest {
    @BeforeEach
    void needsDoubles() {
        assumeTrue(OpenClAssumptions.device().traits().hasDoubles());
    }

    @ParameterizedTest
    @EnumSource
    void aDeviceGivesTheHostsValues(Terrain terrain) {
        OpenClDevice usual = OpenClAssumptions.device();
        for (int dimensions : new int[] {1, 3, 8, 21}) {
            Slice slice = terrain.points(Precision.FLOAT64, 6001, dimensions, 1)
                    .slices(6001)
                    .get(0);
            Survey box = Survey.of(slice.values(), Workers.all());
            Frame frame = new Frame(box, Precision.FLOAT64, Precision.FLOAT64, Geometry.EUCLIDEAN);
            for (OpenClDevice device : List.of(usual, usual.forcing(Variant.GPU_TILED))) {
                DeviceRows rows = device.hold(slice, Workers.all());
                try (Queue queue = rows.queue()) {
                    assertThat(queue.read(Narrowing.onDevice(rows, frame)))
                            .isEqualTo(queue.read(Narrowing.onHost(rows, frame)));
                }
            }
        }
    }

    @Test
    void aLargeFitTakesTheKernelAndGivesTheSameBits() {
        Points points = Terrain.OFFSET_AND_ZERO.points(Precision.FLOAT64, 30_000, 37, 1);
        KMeans kMeans = KMeans.withK(5).maxIterations(2);
        try (Calls calls = Calls.heard()) {
            assertThat(TestDevices.bits(kMeans.device(Device.openCl()).fit(points)))
                    .isEqualTo(TestDevices.bits(kMeans.device(Device.jvm()).fit(points)));
            assertThat(calls.names()).contains("launch of narrow");
        }
    }
}
