package io.orta.data;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;

/** Consecutive rows in one direct buffer of native byte order. For the engine's use, not part of the API. */
public sealed class Chunk permits PackedChunk {
    private static final int CHECKED_VALUES = 1024;
    private static final int LINE_VALUES = 512;

    // A bulk copy costs as much as fetching about this many values one by one.
    private static final int LEAST_BULK_VALUES = 8;

    private final Buffer values;
    private final int dimensions;

    Chunk(Buffer values, int dimensions) {
        this.values = values;
        this.dimensions = dimensions;
    }

    /** Allocates rows of zeros. */
    public static Chunk allocate(Precision precision, int rows, int dimensions) {
        int size = Math.toIntExact((long) rows * dimensions * precision.bytes());
        return viewOf(ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder()), precision, dimensions);
    }

    /** Returns a view of the first rows of an array. It is on the heap, so points cannot hold it without a copy. */
    public static Chunk viewOf(double[] values, int rows, int dimensions) {
        return new Chunk(DoubleBuffer.wrap(values, 0, rows * dimensions).slice(), dimensions);
    }

    /** Returns a view of the remaining bytes, in their own byte order. */
    public static Chunk viewOf(ByteBuffer bytes, Precision precision, int dimensions) {
        return new Chunk(precision == Precision.FLOAT32 ? bytes.asFloatBuffer() : bytes.asDoubleBuffer(), dimensions);
    }

    /** Returns a view of float32 rows. The remaining bytes run from the first row's first value to the last's last. */
    public static Chunk viewOf(ByteBuffer bytes, Packing packing, int dimensions) {
        return packing.equals(Packing.NONE)
                ? viewOf(bytes, Precision.FLOAT32, dimensions)
                : new PackedChunk(bytes.slice().order(bytes.order()), packing, dimensions);
    }

    /** Returns the number of rows. */
    public int rows() {
        return values.capacity() / dimensions;
    }

    /** Returns the number of columns. */
    public int dimensions() {
        return dimensions;
    }

    /** Returns how many rows to take as one line, so that loops over narrow ones fill whole vectors. */
    public int lineRows() {
        return Math.max(1, Math.min(rows(), LINE_VALUES / dimensions));
    }

    /** Returns the type of the values. */
    public Precision precision() {
        return values instanceof FloatBuffer ? Precision.FLOAT32 : Precision.FLOAT64;
    }

    /** Returns how the values lie in the {@link #buffer}. */
    public Packing packing() {
        return Packing.NONE;
    }

    /** Returns the size of the {@link #buffer}. */
    public long bytes() {
        return (long) values.capacity() * precision().bytes();
    }

    /** Returns the values, row after row. */
    public Buffer buffer() {
        return values.duplicate();
    }

    /** Returns one value. */
    public double get(int row, int column) {
        int index = row * dimensions + column;
        return values instanceof FloatBuffer floats ? floats.get(index) : ((DoubleBuffer) values).get(index);
    }

    /** Copies a row into the array, and returns the array. */
    public double[] read(int row, double[] into) {
        read(row, 1, into);
        return into;
    }

    /** Copies rows into the array, one after another. */
    public void read(int first, int count, double[] into) {
        int start = first * dimensions;
        int length = count * dimensions;
        if (values instanceof FloatBuffer floats) {
            for (int index = 0; index < length; index++) {
                into[index] = floats.get(start + index);
            }
        } else {
            ((DoubleBuffer) values).get(start, into, 0, length);
        }
    }

    /** Copies a row into the array, as float32. */
    public void read(int row, float[] into) {
        read(row, 1, into);
    }

    /** Copies rows into the array, as float32, one after another. */
    public void read(int first, int count, float[] into) {
        int start = first * dimensions;
        if (!(values instanceof FloatBuffer floats)) {
            for (int index = 0; index < count * dimensions; index++) {
                into[index] = (float) ((DoubleBuffer) values).get(start + index);
            }
        } else if (count * dimensions > LEAST_BULK_VALUES) {
            floats.get(start, into, 0, count * dimensions);
        } else {
            for (int index = 0; index < count * dimensions; index++) {
                into[index] = floats.get(start + index);
            }
        }
    }

    /** Overwrites a row, rounding to this chunk's type. */
    public void write(int row, double[] from) {
        write(row, 1, from);
    }

    /** Overwrites rows, which lie in the array one after another. */
    public void write(int first, int count, double[] from) {
        int start = first * dimensions;
        int length = count * dimensions;
        if (values instanceof FloatBuffer floats) {
            for (int index = 0; index < length; index++) {
                floats.put(start + index, (float) from[index]);
            }
        } else {
            ((DoubleBuffer) values).put(start, from, 0, length);
        }
    }

    void write(int row, float[] from) {
        if (values instanceof FloatBuffer floats) {
            floats.put(row * dimensions, from);
        } else {
            for (int column = 0; column < dimensions; column++) {
                ((DoubleBuffer) values).put(row * dimensions + column, from[column]);
            }
        }
    }

    /** Overwrites the first rows with those of a chunk of the same width, rounding to this chunk's type. */
    public void copyFrom(Chunk source) {
        if (source.precision() != precision() || source instanceof PackedChunk) {
            double[] row = new double[dimensions];
            for (int i = 0; i < source.rows(); i++) {
                write(i, source.read(i, row));
            }
        } else if (values instanceof FloatBuffer floats) {
            floats.put(0, (FloatBuffer) source.values, 0, source.values.capacity());
        } else {
            ((DoubleBuffer) values).put(0, (DoubleBuffer) source.values, 0, source.values.capacity());
        }
    }

    /** Returns a view of {@code count} rows. */
    public Chunk slice(int first, int count) {
        return new Chunk(values.slice(first * dimensions, count * dimensions), dimensions);
    }

    /** Returns the same memory, which is not packed, as rows of another width. */
    public Chunk withDimensions(int width) {
        return new Chunk(values, width);
    }

    /** Returns whether no value is NaN or infinite. */
    public boolean isFinite() {
        return values instanceof FloatBuffer floats ? isFinite(floats) : isFinite((DoubleBuffer) values);
    }

    /** Returns whether the memory is off the heap and in native byte order. */
    public boolean isReadableByDevices() {
        ByteOrder order = values instanceof FloatBuffer floats ? floats.order() : ((DoubleBuffer) values).order();
        return values.isDirect() && order == ByteOrder.nativeOrder();
    }

    // Zero times a value is NaN unless the value is finite. Unlike a loop with a branch, this one is vectorised.
    private static boolean isFinite(FloatBuffer values) {
        float[] block = new float[Math.min(CHECKED_VALUES, values.capacity())];
        float[] zeros = new float[block.length];
        for (int first = 0; first < values.capacity(); first += block.length) {
            values.get(Math.min(first, values.capacity() - block.length), block);
            for (int i = 0; i < block.length; i++) {
                zeros[i] += block[i] * 0;
            }
        }
        return Arrays.equals(zeros, new float[block.length]);
    }

    private static boolean isFinite(DoubleBuffer values) {
        double[] block = new double[Math.min(CHECKED_VALUES, values.capacity())];
        double[] zeros = new double[block.length];
        for (int first = 0; first < values.capacity(); first += block.length) {
            values.get(Math.min(first, values.capacity() - block.length), block);
            for (int i = 0; i < block.length; i++) {
                zeros[i] += block[i] * 0;
            }
        }
        return Arrays.equals(zeros, new double[block.length]);
    }
}
