package io.orta.backend;

import java.io.Serializable;
import java.util.Arrays;

/** A row's values as a key: rows that are numerically equal are equal, so 0 equals -0. */
public final class Row implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[] values;

    /** Wraps values that will not change. */
    public Row(double[] values) {
        this.values = values;
    }

    /** Returns the values, which must not be changed. */
    public double[] values() {
        return values;
    }

    static boolean equal(double[] a, double[] b) {
        for (int column = 0; column < a.length; column++) {
            if (a[column] != b[column]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Row row && equal(values, row.values);
    }

    @Override
    public int hashCode() {
        // A sum, so that no column waits for the one before.
        long hash = 0;
        for (int column = 0; column < values.length; column++) {
            hash += Randomness.at(0, Double.doubleToRawLongBits(values[column] + 0.0) + column);
        }
        return Long.hashCode(hash);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
