package io.orta.backend;

/** Arithmetic on counts. */
public final class Sizes {
    private Sizes() {}

    /** Returns how many parts of {@code divisor} hold the count. */
    public static int divideUp(int count, int divisor) {
        return Math.floorDiv(count - 1, divisor) + 1;
    }

    /** Returns the least multiple that holds the count. */
    public static int roundUp(int count, int multiple) {
        return divideUp(count, multiple) * multiple;
    }
}
