package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import io.orta.data.Precision;
import java.nio.FloatBuffer;
import java.util.Map;

/** Makes the working values of rows that are not their own: by kernels/narrow.cl, or else on the host. */
final class Narrowing {
    static final Program PROGRAM = new Program("narrow.cl", Map.of());

    // The host is done with fewer before the program is loaded.
    private static final long LEAST_DEVICE_VALUES = 1 << 20;

    private static final int SCALES = 2;
    private static final int LANES = 8;
    private static final int CPU_SPAN = 1 << 14;

    private Narrowing() {}

    static boolean suitsDevice(DeviceRows rows) {
        return rows.traits().hasDoubles()
                && rows.slice().values().precision() == Precision.FLOAT64
                && (long) rows.count() * rows.dimensions() >= LEAST_DEVICE_VALUES;
    }

    /** Returns the memory that this takes for so many rows. */
    static long bytes(int rows, int dimensions) {
        return (long) Float.BYTES * rows * dimensions + termBytes(dimensions);
    }

    static DeviceBuffer onDevice(DeviceRows rows, Frame frame) {
        int dimensions = rows.dimensions();
        int count = rows.count() * dimensions;
        int span = rows.shape().cpu() ? CPU_SPAN : 1;
        DeviceBuffer terms = rows.queue().upload(termBytes(dimensions), bytes -> {
            bytes.putDouble(frame.firstScale()).putDouble(frame.secondScale());
            for (int column = 0; bytes.hasRemaining(); column++) {
                bytes.putDouble(frame.origin(column % dimensions));
            }
        });
        DeviceBuffer working = rows.queue().allocate((long) Float.BYTES * count);
        Kernel kernel = new Kernel(PROGRAM, "narrow", rows.shape().groupSize());
        rows.queue()
                .run(
                        kernel,
                        Sizes.divideUp(count, span),
                        32L * span,
                        rows.values(),
                        count,
                        dimensions,
                        span,
                        terms,
                        working);
        return working;
    }

    static DeviceBuffer onHost(DeviceRows rows, Frame frame) {
        int dimensions = rows.dimensions();
        return rows.queue().upload((long) Float.BYTES * rows.count() * dimensions, bytes -> {
            FloatBuffer floats = bytes.asFloatBuffer();
            rows.workers().forEach(rows.count(), 4L * dimensions, (from, to) -> {
                double[] row = new double[dimensions];
                float[] working = new float[dimensions];
                for (int index = from; index < to; index++) {
                    frame.readWorking(rows.slice().values(), index, row, working);
                    floats.put(index * dimensions, working);
                }
            });
        });
    }

    private static long termBytes(int dimensions) {
        return (long) Double.BYTES * (SCALES + dimensions + LANES);
    }
}
