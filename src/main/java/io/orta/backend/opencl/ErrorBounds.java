package io.orta.backend.opencl;

import io.orta.backend.Frame;

/**
 * How far the kernels' float32 results can be from the truth. Each is derived in docs/exactness.md, and holds with or
 * without fused multiply-add and subnormals.
 *
 * @param rounding of the root of a directly summed squared distance, relative
 * @param storage of a working value, relative
 * @param underflow of a distance, absolute
 * @param product of a squared distance from a dot product, relative to the two squared norms
 */
record ErrorBounds(float rounding, float storage, float underflow, float product) {
    private static final float UNIT_ROUNDOFF = 0x1p-24f;

    static ErrorBounds of(Variant variant, int dimensions, Frame frame) {
        // The additions that one term passes through: in a sum across vector lanes, and in a plain loop.
        int laneDepth = dimensions / 16 + 8;
        int directDepth = variant.family() == Variant.Family.FILTER ? laneDepth : dimensions;
        int productDepth = variant.isInt8() ? 0 : dimensions + 4;
        return new ErrorBounds(
                (0.53f * directDepth + 14) * UNIT_ROUNDOFF,
                frame.relativeError(),
                0x1p-59f * (float) Math.sqrt(dimensions + 8),
                1.2f * (productDepth + laneDepth + 16) * UNIT_ROUNDOFF);
    }

    float[] asArgument() {
        return new float[] {rounding, storage, underflow, product};
    }
}
