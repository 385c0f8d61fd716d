package io.orta.formats;

import io.orta.data.Precision;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** NumPy's plain numeric types. */
enum NpyType {
    BOOL("b1"),
    INT8("i1"),
    UINT8("u1"),
    INT16("i2"),
    UINT16("u2"),
    INT32("i4"),
    UINT32("u4"),
    INT64("i8"),
    UINT64("u8"),
    FLOAT16("f2"),
    FLOAT32("f4"),
    FLOAT64("f8");

    private final String code;
    private final int bytes;

    NpyType(String code) {
        this.code = code;
        bytes = Integer.parseInt(code.substring(1));
    }

    static Optional<NpyType> withCode(String code) {
        return Arrays.stream(values()).filter(type -> type.code.equals(code)).findFirst();
    }

    String code() {
        return code;
    }

    int bytes() {
        return bytes;
    }

    /** Returns float32 where that holds every value of this type. */
    Precision precision() {
        return bytes <= 2 || this == FLOAT32 ? Precision.FLOAT32 : Precision.FLOAT64;
    }

    double get(ByteBuffer buffer, int offset) {
        return switch (this) {
            case BOOL -> buffer.get(offset) == 0 ? 0 : 1;
            case INT8 -> buffer.get(offset);
            case UINT8 -> Byte.toUnsignedInt(buffer.get(offset));
            case INT16 -> buffer.getShort(offset);
            case UINT16 -> Short.toUnsignedInt(buffer.getShort(offset));
            case INT32 -> buffer.getInt(offset);
            case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt(offset));
            case INT64 -> (double) buffer.getLong(offset);
            case UINT64 -> fromUnsigned(buffer.getLong(offset));
            case FLOAT16 -> fromHalf(buffer.getShort(offset));
            case FLOAT32 -> buffer.getFloat(offset);
            case FLOAT64 -> buffer.getDouble(offset);
        };
    }

    // The bit that halving drops is kept in the lowest place, so that the value is rounded only once.
    private static double fromUnsigned(long bits) {
        return bits >= 0 ? (double) bits : 2 * (double) ((bits >>> 1) | (bits & 1));
    }

    // Float.float16ToFloat needs Java 20.
    private static double fromHalf(short bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        double magnitude =
                switch (exponent) {
                    case 0 -> Math.scalb((double) fraction, -24);
                    case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
                    default -> Math.scalb((double) (0x400 + fraction), exponent - 25);
                };
        return bits < 0 ? -magnitude : magnitude;
    }
}
