package io.orta.exact;

/** Takes a finite double apart: its magnitude is {@code significand * 2^unitExponent}. */
public final class Bits {
    /** What {@link #lowest} gives for zero: above every real bit, so that a minimum ignores it. */
    public static final int NONE = 1 << 16;

    private static final int FRACTION_BITS = 52;
    private static final int UNIT_BIAS = 1075;

    private Bits() {}

    static long significand(double value) {
        long fraction = Double.doubleToRawLongBits(value) & ((1L << FRACTION_BITS) - 1);
        return biasedExponent(value) == 0 ? fraction : fraction | (1L << FRACTION_BITS);
    }

    static int unitExponent(double value) {
        return Math.max(biasedExponent(value), 1) - UNIT_BIAS;
    }

    /** Returns the greatest {@code e} for which the value is a multiple of {@code 2^e}. */
    public static int lowest(double value) {
        return value == 0 ? NONE : unitExponent(value) + Long.numberOfTrailingZeros(significand(value));
    }

    /** Returns the least {@code e} for which a nonzero value's magnitude is below {@code 2^e}. */
    public static int ceiling(double value) {
        return unitExponent(value) + Long.SIZE - Long.numberOfLeadingZeros(significand(value));
    }

    private static int biasedExponent(double value) {
        return (int) (Double.doubleToRawLongBits(value) >>> FRACTION_BITS) & 0x7ff;
    }
}
