package io.orta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orta.backend.opencl.OpenClDevice;
import io.orta.backend.opencl.Variant;
import io.orta.data.BadInputException;
import io.orta.data.Encoding;
import io.orta.data.Packing;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Packed;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Points that stay in a narrow type, or have gaps between rows, give the bits of their float32 copy. */
class PackedPointsTest {
    private static final KMeans KMEANS = KMeans.withK(37).maxIterations(4);

    @ParameterizedTest
    @EnumSource(Encoding.class)
    void onTheJvm(Encoding encoding) {
        TestDevices.onJvm().forEach(device -> check(KMEANS, Packed.points(new Packing(encoding, 1), 700, 9), device));
    }

    @ParameterizedTest
    @CsvSource({"FLOAT32, 1", "INT8, 0", "UINT16, 0", "INT16, 0"})
    void onADevice(Encoding encoding, int gap) {
        Points points = Packed.points(new Packing(encoding, gap), 700, 9);
        check(KMEANS.init(Init.RANDOM), points, TestDevices.of("opencl", OpenClAssumptions.device()));
    }

    @ParameterizedTest
    @CsvSource({"FLOAT16, 0", "UINT8, 4"})
    void inEachFamilyOfKernels(Encoding encoding, int gap) {
        OpenClDevice device = OpenClAssumptions.device();
        for (Variant variant : List.of(
                Variant.INT16_LANES_NARROW,
                Variant.BOXES_NARROW,
                Variant.INT8_FILTER_PORTABLE,
                Variant.GPU_TILED,
                Variant.GPU_DOT_PORTABLE)) {
            for (int d : device.variants().contains(variant) ? new int[] {3, 53} : new int[0]) {
                check(
                        KMEANS,
                        Packed.points(new Packing(encoding, gap), 700, d),
                        TestDevices.of(variant.toString(), device.forcing(variant)));
            }
        }
    }

    @Test
    void whenStreamed() {
        OpenClAssumptions.device();
        Points points = Packed.points(new Packing(Encoding.UINT8, 4), 9000, 53);
        assertThat(check(KMEANS, points, Device.openCl().withMemoryLimit(600 << 10))
                        .variant())
                .contains("streamed");
    }

    @Test
    void whenTooSmallToBeTheirOwnWorkingValues() {
        Points tiny = halves(0x0001, 0x8002, 0x0003, 0x0040, 0x8011, 0x0007, 0x0000, 0x0021);
        check(KMeans.withK(2), tiny, TestDevices.of("opencl", OpenClAssumptions.device()));
    }

    @Test
    void everyFloat16IsWidenedExactly() {
        for (int bits = 0; bits < 0x7c00; bits++) {
            int exponent = bits >> 10;
            float value = Math.scalb((bits & 0x3ff) + (exponent == 0 ? 0f : 1024f), Math.max(exponent, 1) - 25);
            assertThat(Encoding.fromHalf((short) bits)).isEqualTo(value);
            assertThat(Float.valueOf(Encoding.fromHalf((short) (bits | 0x8000))))
                    .isEqualTo(Float.valueOf(-value));
        }
    }

    @ParameterizedTest
    @CsvSource({"0x7c00, Infinity", "0xfc00, -Infinity", "0x7e00, NaN"})
    void aFloat16ThatIsNotFiniteIsRefused(int bits, String shown) {
        Points points = halves(0x3c00, 0x4000, 0x4200, bits);
        for (Device device : List.of(Device.jvm(), TestDevices.of("opencl", OpenClAssumptions.device()))) {
            assertThatThrownBy(() -> KMeans.withK(1).device(device).fit(points))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageStartingWith("Row 1, column 1 (counting from 0) is " + shown);
        }
    }

    @Test
    void aDirectBufferIsNotCopiedAndAnyOtherIs() {
        ByteBuffer direct =
                ByteBuffer.allocateDirect(5).put(new byte[] {9, 1, 2, 3, -1}).position(1);
        ByteBuffer heap = ByteBuffer.wrap(new byte[] {9, 1, 2, 3, -1}).position(1);
        Points viewed = Points.of(List.of(direct), Encoding.UINT8, 2);
        Points copied = Points.of(List.of(heap), Encoding.UINT8, 2);
        direct.put(1, (byte) 7);
        heap.put(1, (byte) 7);

        assertThat(viewed.toArray()).isEqualTo(new double[][] {{7, 2}, {3, 255}});
        assertThat(copied.toArray()).isEqualTo(new double[][] {{1, 2}, {3, 255}});
    }

    private static Points halves(int... bits) {
        ByteBuffer bytes = ByteBuffer.allocateDirect(2 * bits.length).order(ByteOrder.nativeOrder());
        for (int each : bits) {
            bytes.putShort((short) each);
        }
        return Points.of(List.of(bytes.flip()), Encoding.FLOAT16, 2);
    }

    private static Clustering check(KMeans kMeans, Points packed, Device device) {
        Clustering expected = kMeans.device(Device.jvm()).fit(Points.of(packed.toArray(), Precision.FLOAT32));
        Clustering result = kMeans.device(device).fit(packed);
        assertThat(TestDevices.bits(result)).as("%s", device).isEqualTo(TestDevices.bits(expected));
        assertThat(result.warnings()).isEqualTo(expected.warnings());
        assertThat(result.model().predict(packed, device)).isEqualTo(expected.labels());
        return result;
    }
}
