package io.orta.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** Read-only float32 rows that stay in a narrower type, or with gaps between them. A value is widened when read. */
final class PackedChunk extends Chunk {
    private final ByteBuffer bytes;
    private final FloatBuffer floats;
    private final Packing packing;
    private final Encoding encoding;
    private final int rowBytes;

    /** The bytes run from the first row's first value to the last row's last. */
    PackedChunk(ByteBuffer bytes, Packing packing, int dimensions) {
        super(bytes.asReadOnlyBuffer(), dimensions);
        this.bytes = bytes;
        this.packing = packing;
        floats = bytes.asFloatBuffer();
        encoding = packing.encoding();
        rowBytes = packing.rowBytes(dimensions);
    }

    @Override
    public int rows() {
        return (bytes.capacity() + packing.gapBytes()) / rowBytes;
    }

    @Override
    public Precision precision() {
        return Precision.FLOAT32;
    }

    @Override
    public Packing packing() {
        return packing;
    }

    @Override
    public long bytes() {
        return bytes.capacity();
    }

    @Override
    public double get(int row, int column) {
        return encoding.get(bytes, row * rowBytes + column * encoding.bytes());
    }

    @Override
    public void read(int first, int count, double[] into) {
        for (int r = 0; r < count; r++) {
            widen((first + r) * rowBytes, into, r * dimensions());
        }
    }

    @Override
    public void read(int first, int count, float[] into) {
        for (int r = 0; r < count; r++) {
            widen((first + r) * rowBytes, into, r * dimensions());
        }
    }

    @Override
    public Chunk slice(int first, int count) {
        int length = Math.max(0, count * rowBytes - packing.gapBytes());
        ByteBuffer part = bytes.slice(count == 0 ? 0 : first * rowBytes, length);
        return new PackedChunk(part.order(bytes.order()), packing, dimensions());
    }

    @Override
    public boolean isFinite() {
        if (encoding != Encoding.FLOAT32 && encoding != Encoding.FLOAT16) {
            return true;
        }
        float[] values = new float[dimensions()];
        for (int row = 0, rows = rows(); row < rows; row++) {
            read(row, values);
            for (float value : values) {
                if (!Float.isFinite(value)) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public boolean isReadableByDevices() {
        return bytes.isDirect() && (encoding.bytes() == 1 || bytes.order() == ByteOrder.nativeOrder());
    }

    private void widen(int start, double[] into, int offset) {
        switch (encoding) {
            case UINT8 -> {
                for (int column = 0; column < dimensions(); column++) {
                    into[offset + column] = Byte.toUnsignedInt(bytes.get(start + column));
                }
            }
            case FLOAT32 -> {
                for (int column = 0; column < dimensions(); column++) {
                    into[offset + column] = floats.get(start / Float.BYTES + column);
                }
            }
            default -> {
                for (int column = 0; column < dimensions(); column++) {
                    into[offset + column] = encoding.get(bytes, start + column * encoding.bytes());
                }
            }
        }
    }

    private void widen(int start, float[] into, int offset) {
        switch (encoding) {
            case UINT8 -> {
                for (int column = 0; column < dimensions(); column++) {
                    into[offset + column] = Byte.toUnsignedInt(bytes.get(start + column));
                }
            }
            case FLOAT32 -> floats.get(start / Float.BYTES, into, offset, dimensions());
            default -> {
                for (int column = 0; column < dimensions(); column++) {
                    into[offset + column] = encoding.get(bytes, start + column * encoding.bytes());
                }
            }
        }
    }
}
