package io.orta.exact;

import java.math.BigInteger;

/**
 * Long integers kept as limbs: limb {@code l}, at {@code base + l * stride}, counts units of {@code 2^(32 l)}.
 *
 * <p>A term adds at most 2^32 to each limb and nothing is carried, so 2^31 - 1 terms add and subtract in any order.
 */
public final class Limbs {
    /** The width of the digit that one term adds to a limb. */
    public static final int BITS = 32;

    static final long DIGIT = (1L << BITS) - 1;

    private Limbs() {}

    /** Adds {@code a * b / 2^unit}, which must be an integer that the limbs have room for. */
    static void addProduct(long[] limbs, int base, int stride, double a, double b, int unit) {
        if (a == 0 || b == 0) {
            return;
        }
        long left = Bits.significand(a);
        long right = Bits.significand(b);
        int leftZeros = Long.numberOfTrailingZeros(left);
        int rightZeros = Long.numberOfTrailingZeros(right);
        left >>>= leftZeros;
        right >>>= rightZeros;
        long low = left * right;
        long high = Math.multiplyHigh(left, right);
        long sign = (Double.doubleToRawLongBits(a) ^ Double.doubleToRawLongBits(b)) >> 63 | 1;

        int position = Bits.unitExponent(a) + leftZeros + Bits.unitExponent(b) + rightZeros - unit;
        int index = base + position / BITS * stride;
        int taken = BITS - position % BITS;
        long digit = (low << (position % BITS)) & DIGIT;
        while (true) {
            limbs[index] += sign * digit;
            low = low >>> taken | high << (Long.SIZE - taken);
            high >>>= taken;
            if ((low | high) == 0) {
                return;
            }
            index += stride;
            digit = low & DIGIT;
            taken = BITS;
        }
    }

    /** Returns the value of {@code count} limbs whose first counts units of {@code 2^unit}. */
    public static Dyadic value(long[] limbs, int base, int stride, int count, int unit) {
        int first = 0;
        while (first < count && limbs[base + first * stride] == 0) {
            first++;
        }
        BigInteger total = BigInteger.ZERO;
        for (int limb = count - 1; limb >= first; limb--) {
            long value = limbs[base + limb * stride];
            total = total.shiftLeft(BITS);
            if (value != 0) {
                total = total.add(BigInteger.valueOf(value));
            }
        }
        return new Dyadic(total, unit + first * BITS);
    }
}
