package io.orta.formats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Writes numbers that read back to the same bits. Unlike {@link Double#toString}, it is the same on every JDK. */
public final class Decimals {
    private static final int MOST_PLAIN_DIGITS = 17;

    private Decimals() {}

    /** Returns a finite value in at most 17 digits, always with a point or an exponent. */
    public static String exact(double value) {
        if (value == 0) {
            return Double.toString(value);
        }
        // Every shorter form is the 15-digit one less its trailing zeros, except among subnormal numbers.
        BigDecimal decimal = rounded(value, 15);
        for (int digits = 16; Double.parseDouble(decimal.toString()) != value; digits++) {
            decimal = rounded(value, digits);
        }
        boolean isWhole = decimal.scale() <= 0 && decimal.precision() - decimal.scale() <= MOST_PLAIN_DIGITS;
        return (isWhole ? decimal.setScale(1) : decimal).toString();
    }

    /** Returns a JSON number. JSON has no word for infinity, so that is written as a number that overflows to it. */
    public static String json(double value) {
        return Double.isInfinite(value) ? (value > 0 ? "1e999" : "-1e999") : exact(value);
    }

    private static BigDecimal rounded(double value, int digits) {
        return new BigDecimal(value, new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    }
}
