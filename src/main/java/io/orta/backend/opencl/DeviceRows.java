package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import io.orta.backend.Workers;
import io.orta.data.Packing;
import io.orta.data.Precision;
import io.orta.data.Slice;
import java.nio.IntBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A shard's rows on a device: their values, their working values and their labels. */
final class DeviceRows {
    /** The rows of one work-item of the CPU filter. The labels are padded to a multiple of it. */
    static final int BLOCK_ROWS = 256;

    private final Slice slice;
    private final Queue queue;
    private final DeviceTraits traits;
    private final Shape shape;
    private final Workers workers;
    private final DeviceBuffer values;
    private final DeviceBuffer labels;
    private @Nullable DeviceBuffer narrowed;

    DeviceRows(Slice slice, Queue queue, DeviceTraits traits, Shape shape, Workers workers) {
        this.slice = slice;
        this.queue = queue;
        this.traits = traits;
        this.shape = shape;
        this.workers = workers;
        values = queue.adopt(slice.values().buffer(), slice.values().bytes());
        labels = allocateLabels();
    }

    Slice slice() {
        return slice;
    }

    Queue queue() {
        return queue;
    }

    DeviceTraits traits() {
        return traits;
    }

    Shape shape() {
        return shape;
    }

    Workers workers() {
        return workers;
    }

    int count() {
        return slice.rows();
    }

    int blocks() {
        return Sizes.divideUp(count(), BLOCK_ROWS);
    }

    int dimensions() {
        return slice.dimensions();
    }

    DeviceBuffer values() {
        return values;
    }

    DeviceBuffer labels() {
        return labels;
    }

    /** Returns the values, float32 once they are loaded, that distances are computed from. A job has one frame. */
    DeviceBuffer working(Frame frame) {
        if (frame.isIdentity()) {
            return values;
        }
        if (narrowed == null) {
            narrowed = Narrowing.suitsDevice(this) ? Narrowing.onDevice(this, frame) : Narrowing.onHost(this, frame);
        }
        return narrowed;
    }

    /** Returns how the {@link #working} values lie. */
    Packing packing(Frame frame) {
        return frame.isIdentity() ? slice.values().packing() : Packing.NONE;
    }

    /** Returns the type in which the {@link #working} values are stored. */
    Precision workingType(Frame frame) {
        return frame.isIdentity() ? slice.values().precision() : Precision.FLOAT32;
    }

    /** Returns a program that measures distances, specialised for the {@link #working} values. */
    Program specialise(Program program, Frame frame) {
        Program measuring = program.measuring(frame.geometry());
        return workingType(frame) == Precision.FLOAT64 ? measuring.readingDoubles() : measuring.reading(packing(frame));
    }

    /** Returns a program that includes kernels/values.cl, specialised for these rows. */
    Program valuesProgram(String file) {
        int bits = Byte.SIZE * slice.values().precision().bytes();
        return new Program(file, Map.of("VALUE_BITS", bits, "COLUMN_LANES", shape.columnLanes()))
                .reading(slice.values().packing());
    }

    /** Returns room for labels, with -1 in the padding. The rest is left for kernels to touch first, on all cores. */
    DeviceBuffer allocateLabels() {
        long bytes = (long) Integer.BYTES * BLOCK_ROWS * blocks();
        DeviceBuffer buffer = queue.allocate(bytes);
        queue.fill(buffer, bytes - Integer.BYTES * BLOCK_ROWS, -1);
        return buffer;
    }

    /** Releases the buffers that passes over these rows have allocated. */
    void releaseAllElse() {
        queue.release(queue.buffers().stream()
                .filter(buffer -> !buffer.equals(values) && !buffer.equals(labels) && !buffer.equals(narrowed))
                .toList());
    }

    /** Returns the labels for the host to change. They go back with the next call that waits. */
    IntBuffer editLabels() {
        long bytes = (long) Integer.BYTES * count();
        queue.read(labels, 0, bytes);
        return queue.write(labels, bytes).asIntBuffer();
    }

    void readLabels(int[] into, int offset) {
        queue.read(labels).asIntBuffer().get(into, offset, count());
    }
}
