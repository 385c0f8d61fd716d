package io.orta.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.orta.data.Precision;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes NumPy's .npy format: version 1, little-endian, in C order. Streams are left open. */
public final class NpyWriter {
    private static final int PREAMBLE_BYTES = 10;
    private static final int ALIGNMENT = 64;
    private static final int BLOCK_VALUES = 1 << 14;

    private NpyWriter() {}

    /** Writes int32 values of shape [n]. */
    public static void write(int[] values, OutputStream out) throws IOException {
        writeHeader(NpyType.INT32, values.length + ",", out);
        writeInts(values, out);
    }

    /** Writes int32 rows of shape [n][count]. */
    public static void write(int[][] rows, OutputStream out) throws IOException {
        writeHeader(NpyType.INT32, rows.length + ", " + rows[0].length, out);
        writeInts(Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray(), out);
    }

    /** Writes float64 values of shape [n]. */
    public static void write(double[] values, OutputStream out) throws IOException {
        writeHeader(NpyType.FLOAT64, values.length + ",", out);
        writeRow(values, Precision.FLOAT64, out);
    }

    /** Writes rows of shape [n][d], rounded to the given type. */
    public static void write(double[][] rows, Precision precision, OutputStream out) throws IOException {
        NpyType type = precision == Precision.FLOAT32 ? NpyType.FLOAT32 : NpyType.FLOAT64;
        writeHeader(type, rows.length + ", " + rows[0].length, out);
        for (double[] row : rows) {
            writeRow(row, precision, out);
        }
    }

    private static void writeInts(int[] values, OutputStream out) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(BLOCK_VALUES * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (long first = 0; first < values.length; first += BLOCK_VALUES) {
            int count = (int) Math.min(BLOCK_VALUES, values.length - first);
            block.asIntBuffer().put(values, (int) first, count);
            out.write(block.array(), 0, count * Integer.BYTES);
        }
    }

    private static void writeRow(double[] row, Precision precision, OutputStream out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(row.length * precision.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        for (double value : row) {
            if (precision == Precision.FLOAT32) {
                bytes.putFloat((float) value);
            } else {
                bytes.putDouble(value);
            }
        }
        out.write(bytes.array());
    }

    private static void writeHeader(NpyType type, String shape, OutputStream out) throws IOException {
        String dictionary = "{'descr': '<" + type.code() + "', 'fortran_order': False, 'shape': (" + shape + "), }";
        int padding = Math.floorMod(-(PREAMBLE_BYTES + dictionary.length() + 1), ALIGNMENT);
        byte[] text = (dictionary + " ".repeat(padding) + "\n").getBytes(ISO_8859_1);
        out.write(ByteBuffer.allocate(PREAMBLE_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(NpyHeader.MAGIC.getBytes(ISO_8859_1))
                .put(new byte[] {1, 0})
                .putShort((short) text.length)
                .array());
        out.write(text);
    }
}
