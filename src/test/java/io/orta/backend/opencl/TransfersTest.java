package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orta.Device;
import io.orta.backend.DeviceException;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.testing.OpenClAssumptions;
import io.orta.testing.Terrain;
import java.nio.FloatBuffer;
import java.util.List;
import org.jocl.CL;
import org.junit.jupiter.api.Test;

/** Transfers that are large enough to go through pinned memory. */
class TransfersTest {
    private static final Points POINTS = Terrain.BLOBS.points(Precision.FLOAT32, Staging.PIECE_BYTES / 8 + 1, 7, 1);
    private static final Slice SLICE = POINTS.slices(Integer.MAX_VALUE).get(0);
    private static final int SKIPPED_VALUES = 3;

    @Test
    void everyValueComesBackAndNothingIsLeft() {
        Device.releaseAll();
        try (Calls calls = Calls.heard()) {
            sendAndFetch();
            Device.releaseAll();
            assertThat(calls.names()).filteredOn("clEnqueueWriteBuffer"::equals).hasSize(4);
            assertThat(calls.unreleased()).isEmpty();
        }
    }

    @Test
    void anyCallMayFailAndTheNextTransferWorks() {
        Device.releaseAll();
        List<String> names;
        try (Calls calls = Calls.heard()) {
            sendAndFetch();
            names = calls.names();
        }
        for (int call = 0; call < names.size(); call++) {
            int failing = call;
            Device.releaseAll();
            try (Calls calls = new Calls((number, name) -> number == failing ? CL.CL_OUT_OF_RESOURCES : 0)) {
                assertThatThrownBy(TransfersTest::sendAndFetch).isInstanceOf(DeviceException.class);
                sendAndFetch();
                Device.releaseAll();
                assertThat(calls.unreleased()).as("%s", names.get(call)).isEmpty();
            }
        }
    }

    private static void sendAndFetch() {
        DeviceRows rows = OpenClAssumptions.device().forcing(Variant.GPU_TILED).hold(SLICE, new Workers(3));
        try (Queue queue = rows.queue()) {
            long skipped = Float.BYTES * SKIPPED_VALUES;
            FloatBuffer fetched = queue.read(
                            rows.values(), skipped, rows.values().bytes() - skipped)
                    .asFloatBuffer();
            assertThat(fetched.mismatch((FloatBuffer) SLICE.values().buffer().position(SKIPPED_VALUES)))
                    .isEqualTo(-1);
        }
    }
}
