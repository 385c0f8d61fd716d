package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;

/** Orders centroids by their {@link Norms}, so that a sweep can stop short of those beyond its rows' reach. */
final class Rings {
    // With fewer far out, a sweep would skip no tile.
    private static final int LEAST_FAR = 8;

    // Covers the rounding of a norm, and the part of a working value's error that grows with it.
    private static final double ROUND_DOWN = 1 - 0x1p-20;

    // In steps, far beyond the lattice. Its square is a float32.
    private static final double GREATEST_FLOOR = 0x1p40;

    final DeviceBuffer clusters;
    final DeviceBuffer floors;
    private final DeviceBuffer ordered;
    private final DeviceRows rows;
    private final Frame frame;
    private final Centre centre;
    private final float density;
    private int firstFar = Integer.MAX_VALUE;

    Rings(DeviceRows rows, Frame frame, Centre centre, Lattice lattice, int k) {
        this.rows = rows;
        Queue queue = rows.queue();
        this.frame = frame;
        this.centre = centre;
        density = lattice.density();
        clusters = queue.allocateWords(Sizes.roundUp(k, 16));
        floors = queue.allocateWords(k);
        ordered = queue.allocateWords((long) k * rows.dimensions());
    }

    /** Returns at least the memory for so many centroids. */
    static long bytes(int k, int dimensions) {
        return Float.BYTES * (k * (dimensions + 2L) + 16);
    }

    /** Returns the working values in the order of the next sweep. */
    DeviceBuffer arrange(DeviceCentroids centroids) {
        double[][] values = centroids.values();
        firstFar = values.length;
        if (values.length <= LEAST_FAR) {
            return centroids.buffer();
        }
        Norms norms = new Norms(values, rows, frame, centre);
        int far = norms.far();
        if (far < LEAST_FAR) {
            return centroids.buffer();
        }
        firstFar -= far;
        Queue queue = rows.queue();
        float[] working = new float[rows.dimensions()];
        IntBuffer places = queue.write(clusters).asIntBuffer();
        FloatBuffer steps = queue.write(floors).asFloatBuffer();
        FloatBuffer floats = queue.write(ordered).asFloatBuffer();
        for (int cluster : norms.outward()) {
            places.put(cluster);
            steps.put((float) Math.min(GREATEST_FLOOR, norms.of(cluster) * ROUND_DOWN * density));
            floats.put(frame.toWorking(values[cluster], working));
        }
        return ordered;
    }

    /** Returns the place from which a sweep may stop; beyond all if the centroids are in their own order. */
    int firstFar() {
        return firstFar;
    }

    List<DeviceBuffer> buffers() {
        return List.of(clusters, floors, ordered);
    }
}
