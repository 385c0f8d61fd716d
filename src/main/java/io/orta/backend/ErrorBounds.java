package io.orta.backend;

/**
 * How far float32 results on working values can be from the truth. Each is derived in docs/exactness.md, and holds with
 * or without fused multiply-add and subnormals.
 *
 * @param rounding of a directly summed distance, relative
 * @param storage of a working value, relative
 * @param underflow of a distance, absolute
 * @param product of a squared distance from a dot product, relative to the two squared norms
 * @param squared whether the sums are of squares, or else of absolute values
 */
public record ErrorBounds(float rounding, float storage, float underflow, float product, boolean squared) {
    private static final float UNIT_ROUNDOFF = 0x1p-24f;

    /** Returns the bounds for terms that are added one after another, with no dot product. */
    public static ErrorBounds sequential(int dimensions, Frame frame) {
        return of(dimensions, 0, dimensions, frame);
    }

    /** Returns the bounds for squares that are added in 16 lanes, and dot products of integers or else of floats. */
    public static ErrorBounds filtering(int dimensions, boolean integers, Frame frame) {
        return inLanes(dimensions, integers ? 0 : dimensions + 4, frame);
    }

    /** The same for dot products of halves on tensor cores, which add in float32 but may round in any direction. */
    public static ErrorBounds filteringHalves(int dimensions, Frame frame) {
        return inLanes(dimensions, 3 * (dimensions + 16), frame);
    }

    /** Returns the {@link #product} bound for a float32 dot product, with norms that are added in two lanes or more. */
    public static float ofFloatProducts(int dimensions) {
        return product(dimensions + dimensions / 2 + 36);
    }

    /** Returns them as the kernels take them. */
    public float[] asArgument() {
        return new float[] {rounding, storage, underflow, product};
    }

    /** Returns the greatest sum that may belong to a centroid as near as the one measured. */
    public float reach(float sum, double rowNorm) {
        double growth = 1.0 + 2.2 * rounding;
        if (squared && storage == 0) {
            // Without a root: (a + b)^2 is at most a^2 (1 + t) + b^2 (1 + 1/t).
            return (float) ((sum * (1 + 0x1p-22) + 0x1p25 * underflow * underflow) * growth * growth);
        }
        double distance = ((squared ? Math.sqrt(sum) : sum) + 2 * (3.0 * storage * rowNorm + underflow)) * growth;
        return (float) (squared ? distance * distance : distance);
    }

    /** Returns a bound like {@link #reach} that is wider, and takes no root. */
    public Margin margin() {
        // (a + b + c)^2 is at most a^2 (1 + t) + 2 (b^2 + c^2) (1 + 1/t). The last factor covers float32's roundings.
        double t = 0x1p-12;
        double growth = Math.pow(1.0 + 2.2 * rounding, squared ? 2 : 1) * (1 + 0x1p-20);
        double perNorm = squared ? 2 * (1 + 1 / t) * Math.pow(6.0 * storage, 2) : 6.0 * storage;
        double floor = squared ? 2 * (1 + 1 / t) * Math.pow(2.0 * underflow, 2) : 2.0 * underflow;
        return new Margin((float) (growth * (1 + t)), (float) (growth * perNorm), (float) (growth * floor));
    }

    private static ErrorBounds inLanes(int dimensions, int dotDepth, Frame frame) {
        int laneDepth = dimensions / 16 + 8;
        return of(laneDepth, laneDepth + dotDepth, dimensions, frame);
    }

    // A depth counts the additions that one term passes through.
    private static ErrorBounds of(int directDepth, int productDepth, int dimensions, Frame frame) {
        boolean squared = frame.geometry().isSquared();
        return new ErrorBounds(
                // A root halves the relative error.
                ((squared ? 0.53f : 1.06f) * directDepth + 14) * UNIT_ROUNDOFF,
                frame.relativeError(),
                0x1p-59f * (float) Math.sqrt(dimensions + 8),
                product(productDepth),
                squared);
    }

    private static float product(int depth) {
        return 1.2f * (depth + 16) * UNIT_ROUNDOFF;
    }

    /** A reach that is linear in the sums of terms. */
    public record Margin(float growth, float perNorm, float floor) {
        /** The row's norm is a sum of terms too. */
        public float reach(float sum, float norm) {
            return sum * growth + (norm * perNorm + floor);
        }
    }
}
