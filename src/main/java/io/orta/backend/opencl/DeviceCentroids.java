package io.orta.backend.opencl;

import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import java.nio.FloatBuffer;

/** The centroids' working values on a device, of shape [k][d], followed by infinite rows that fill the last tile. */
final class DeviceCentroids {
    private static final int TILE_CENTROIDS = 4;

    // No two working values lie so far apart. It stands in where the distance overflows, and keeps bounds from NaN.
    private static final double LONGEST_DRIFT = 0x1p62;
    private static final double LONGEST_MANHATTAN_DRIFT = 0x1p70;

    private final DeviceRows rows;
    private final Plan plan;
    private final DeviceBuffer buffer;
    private final float[] drifts;
    private double[][] values;

    DeviceCentroids(DeviceRows rows, Plan plan) {
        this.rows = rows;
        this.plan = plan;
        long bytes = (long) Float.BYTES * Sizes.roundUp(plan.k(), TILE_CENTROIDS) * rows.dimensions();
        buffer = rows.queue().allocate(bytes);
        values = new double[plan.k()][];
        drifts = new float[plan.k()];
    }

    DeviceBuffer buffer() {
        return buffer;
    }

    /** Returns at least how far each centroid moved in the last upload, in working units. Only CPUs keep bounds. */
    float[] drifts() {
        return drifts;
    }

    double[][] values() {
        return values;
    }

    @SuppressWarnings("ArrayEquals") // a centroid that stays where it is keeps its array
    void upload(double[][] next) {
        int dimensions = rows.dimensions();
        FloatBuffer floats = rows.queue().write(buffer).asFloatBuffer();
        for (int index = next.length * dimensions; index < floats.capacity(); index++) {
            floats.put(index, Float.POSITIVE_INFINITY);
        }
        rows.workers().forEach(next.length, 2L * dimensions, (from, to) -> {
            float[] working = new float[dimensions];
            for (int cluster = from; cluster < to; cluster++) {
                drifts[cluster] = 0;
                if (next[cluster] != values[cluster]) {
                    drifts[cluster] =
                            values[cluster] == null || !rows.shape().cpu() ? 0 : drift(values[cluster], next[cluster]);
                    floats.put(cluster * dimensions, plan.frame().toWorking(next[cluster], working));
                }
            }
        });
        values = next;
    }

    private float drift(double[] from, double[] to) {
        double distance = Math.nextUp(plan.geometry().distance(from, to)) * (1 + 0x1p-20);
        double longest = plan.geometry().isSquared() ? LONGEST_DRIFT : LONGEST_MANHATTAN_DRIFT;
        // The least normal float, since a device may flush anything less to 0.
        return (float) Math.min(longest, Math.scalb(distance, plan.frame().scaleExponent())) + Float.MIN_NORMAL;
    }
}
