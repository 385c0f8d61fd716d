package io.orta.backend.opencl;

import java.util.Optional;

/**
 * Up to 256 evenly spaced values, which pixels and many descriptors keep to however they were scaled. Sketches of such
 * rows lose nothing. A sample may mislead, which costs time alone, since each sketch's error is measured.
 *
 * @param least the lowest level
 * @param step the distance between two
 * @param top the number of the highest
 */
record Levels(float least, float step, int top) {
    private static final int MOST_TOP = 255;
    private static final float TOLERANCE = 0.01f;

    // The inverse of a step must not overflow.
    private static final float LEAST_STEP = 0x1p-50f;

    // Wide rows show their levels in fewer than the whole sample.
    private static final int ENOUGH_VALUES = 1 << 14;

    /** Returns the levels that a sample of working values keeps to, if any. */
    static Optional<Levels> of(float[][] sample) {
        int stride = Math.max(1, sample.length * sample[0].length / ENOUGH_VALUES);
        float least = Float.POSITIVE_INFINITY;
        float second = Float.POSITIVE_INFINITY;
        float greatest = Float.NEGATIVE_INFINITY;
        for (int row = 0; row < sample.length; row += stride) {
            for (float value : sample[row]) {
                if (value < second && value != least) {
                    second = Math.max(value, least);
                    least = Math.min(value, least);
                }
                greatest = value > greatest ? value : greatest;
            }
        }
        int top = Math.round((greatest - least) / (second - least));
        float step = (greatest - least) / top;
        if (top > MOST_TOP || !(step >= LEAST_STEP && Float.isFinite(step))) {
            return Optional.empty();
        }
        for (int row = 0; row < sample.length; row += stride) {
            for (float value : sample[row]) {
                double level = (value - least) / step;
                if (Math.abs(level - Math.rint(level)) > TOLERANCE) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(new Levels(least, step, top));
    }

    /** Moves each of the first values to the nearest level from which signed bytes reach all the others. */
    void moveToMiddle(float[] values, int count) {
        for (int column = 0; column < count; column++) {
            int level = Math.round((values[column] - least) / step);
            values[column] = least + step * Math.max(top - Byte.MAX_VALUE, Math.min(-Byte.MIN_VALUE, level));
        }
    }
}
