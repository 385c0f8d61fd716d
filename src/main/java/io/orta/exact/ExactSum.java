package io.orta.exact;

import java.util.Arrays;

/** An exact sum of up to 2^31 finite doubles and products of two. Not thread-safe. */
public final class ExactSum {
    private static final int UNIT = -2 * 1074;
    private static final int LIMB_COUNT = (2 * 1024 - UNIT) / Limbs.BITS + 1;

    private final long[] limbs = new long[LIMB_COUNT];

    /** Adds a value. */
    public void add(double value) {
        addProduct(value, 1);
    }

    /** Adds {@code a * b}. */
    public void addProduct(double a, double b) {
        Limbs.addProduct(limbs, 0, 1, a, b, UNIT);
    }

    /** Starts again from 0. */
    public void clear() {
        Arrays.fill(limbs, 0);
    }

    /** Returns -1, 0 or 1, the sign of the sum so far. */
    public int signum() {
        long carry = 0;
        long digits = 0;
        for (long limb : limbs) {
            carry += limb;
            digits |= carry & Limbs.DIGIT;
            carry >>= Limbs.BITS;
        }
        return Long.signum(carry != 0 ? carry : digits);
    }

    /** Returns the sum so far. */
    public Dyadic value() {
        return Limbs.value(limbs, 0, 1, LIMB_COUNT, UNIT);
    }
}
