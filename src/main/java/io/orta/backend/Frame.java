package io.orta.backend;

import io.orta.data.Chunk;
import io.orta.data.Precision;
import io.orta.exact.Bits;
import io.orta.exact.Geometry;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Maps points and centroids to the float32 <em>working values</em> that devices and seeding compute with: moved towards
 * zero, scaled by a power of two so that no squared distance overflows, and rounded. Ordinary float32 points are their
 * own working values, and so, once rounded, are float64 points in an {@link #unmoved} frame.
 */
public final class Frame implements Serializable {
    private static final long serialVersionUID = 1;

    /** Working values are at most {@code 2^CEILING} in magnitude. */
    public static final int CEILING = 48;

    // Below this magnitude, squares of differences come too close to underflow to be left unscaled.
    private static final int FLOOR = -16;

    private static final int LINE_VALUES = 128;

    private final int dimensions;

    // Repeated to fill a line, so that narrow rows need no loop each.
    private final double[] origins;

    private final double firstScale;
    private final double secondScale;
    private final boolean identity;
    private final boolean rounds;
    private final Precision centroidType;
    private final int scaleExponent;
    private final int ceiling;
    private final Geometry geometry;

    /** Makes the frame for a box that holds all points and centroids. */
    public Frame(Survey box, Precision points, Precision centroids, Geometry geometry) {
        this(box, points, centroids, geometry, points == Precision.FLOAT32);
    }

    private Frame(Survey box, Precision points, Precision centroids, Geometry geometry, boolean mayStay) {
        this.geometry = geometry;
        dimensions = box.dimensions();
        double[] origin = new double[dimensions];
        double magnitude = 0;
        double extent = 0;
        for (int column = 0; column < origin.length; column++) {
            // The value nearest zero: unlike a midpoint, an outlier cannot drag it away from small values.
            origin[column] = Math.max(box.least(column), Math.min(0, box.greatest(column))) + 0.0;
            magnitude = Math.max(magnitude, Math.max(-box.least(column), box.greatest(column)));
            extent = Math.max(
                    extent, Math.max(origin[column] - box.least(column), box.greatest(column) - origin[column]));
        }
        origins = new double[Sizes.roundUp(LINE_VALUES, dimensions)];
        Arrays.setAll(origins, place -> origin[place % origin.length]);
        identity = mayStay && Bits.ceiling(magnitude) > FLOOR && Bits.ceiling(magnitude) <= CEILING;
        rounds = !identity || points != Precision.FLOAT32 || centroids != Precision.FLOAT32;
        centroidType = centroids;
        // The scale may exceed the range of doubles, so it is applied in two halves.
        scaleExponent = identity ? 0 : CEILING - Bits.ceiling(extent);
        ceiling = identity ? Bits.ceiling(magnitude) : CEILING;
        firstScale = Math.scalb(1.0, scaleExponent / 2);
        secondScale = Math.scalb(1.0, scaleExponent - scaleExponent / 2);
    }

    /** Returns a frame in which ordinary float64 points stay where they are too, and are only rounded. */
    public static Frame unmoved(Survey box, Precision points, Precision centroids, Geometry geometry) {
        return new Frame(box, points, centroids, geometry, true);
    }

    /** Returns about the squared distance of two rows of working values: the same bits on every JVM. */
    public static double squaredDistance(float[] a, float[] b) {
        // In the plane, the loop would cost more than its body.
        if (a.length == 2) {
            return square(a[0] - b[0]) + square(a[1] - b[1]);
        }
        double sum = 0;
        for (int column = 0; column < a.length; column++) {
            sum += square(a[column] - b[column]);
        }
        return sum;
    }

    /** Returns about the mean of some rows of working values. */
    public static float[] mean(List<float[]> rows) {
        float[] mean = new float[rows.get(0).length];
        float share = 1f / rows.size();
        for (float[] row : rows) {
            for (int column = 0; column < mean.length; column++) {
                mean[column] += row[column] * share;
            }
        }
        return mean;
    }

    /** Returns about the cost of one row of working values at another: the same bits on every JVM. */
    public double cost(float[] a, float[] b) {
        if (geometry.isSquared()) {
            return squaredDistance(a, b);
        }
        double sum = 0;
        for (int column = 0; column < a.length; column++) {
            sum += Math.abs(a[column] - b[column]);
        }
        return sum;
    }

    /** Returns how distances are measured. */
    public Geometry geometry() {
        return geometry;
    }

    /** Returns whether the points, as float32, are their own working values. */
    public boolean isIdentity() {
        return identity;
    }

    /** Returns a bound on a working value's rounding error, relative to its magnitude. */
    public float relativeError() {
        return rounds ? 0x1.01p-24f : 0;
    }

    /** Returns log2 of a bound on the magnitude of these working values. */
    public int ceiling() {
        return ceiling;
    }

    /** Returns the type of the centroids. */
    public Precision centroidType() {
        return centroidType;
    }

    /** Returns log2 of the ratio of a working distance to the true one. */
    public int scaleExponent() {
        return scaleExponent;
    }

    /** Returns what is taken from a column's values before they are scaled. */
    public double origin(int column) {
        return origins[column];
    }

    /** Returns the first of the two powers of two that values are scaled by. */
    public double firstScale() {
        return firstScale;
    }

    /** Returns the second. */
    public double secondScale() {
        return secondScale;
    }

    /** Reads a row's working values. The scratch array is as long as a row. */
    public void readWorking(Chunk chunk, int row, double[] scratch, float[] into) {
        readWorking(chunk, row, 1, scratch, into);
    }

    /** The same for several rows, one after another. The scratch array has room for all. */
    public void readWorking(Chunk chunk, int first, int count, double[] scratch, float[] into) {
        if (identity) {
            chunk.read(first, count, into);
        } else {
            chunk.read(first, count, scratch);
            moveAndScale(scratch, count * dimensions, into);
        }
    }

    /** Writes a row's working values into the array, and returns the array. */
    public float[] toWorking(double[] row, float[] into) {
        if (identity) {
            for (int column = 0; column < row.length; column++) {
                into[column] = (float) row[column];
            }
        } else {
            moveAndScale(row, dimensions, into);
        }
        return into;
    }

    private void moveAndScale(double[] rows, int length, float[] into) {
        for (int start = 0; start < length; start += origins.length) {
            int width = Math.min(origins.length, length - start);
            for (int place = 0; place < width; place++) {
                into[start + place] = (float) ((rows[start + place] - origins[place]) * firstScale * secondScale);
            }
        }
    }

    private static double square(double value) {
        return value * value;
    }
}
