package io.orta.data;

import java.util.Locale;

/** The floating-point type of points, and so of their centroids. */
public enum Precision {
    /** IEEE 754 binary32, Java's {@code float}. */
    FLOAT32(Float.BYTES),
    /** IEEE 754 binary64, Java's {@code double}. */
    FLOAT64(Double.BYTES);

    private final int bytes;

    Precision(int bytes) {
        this.bytes = bytes;
    }

    /** Returns the size of one value. */
    public int bytes() {
        return bytes;
    }

    /** Returns the nearest value of this type, ties to even. */
    public double round(double value) {
        return this == FLOAT32 ? (float) value : value;
    }

    /** Returns NumPy's name for the type. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
