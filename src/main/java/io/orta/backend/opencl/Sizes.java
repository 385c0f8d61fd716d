package io.orta.backend.opencl;

/** Arithmetic on positive counts. */
final class Sizes {
    private Sizes() {}

    static int divideUp(int count, int divisor) {
        return (count - 1) / divisor + 1;
    }

    static int roundUp(int count, int multiple) {
        return divideUp(count, multiple) * multiple;
    }
}
