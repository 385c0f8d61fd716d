package io.orta.backend.opencl;

import io.orta.backend.Frame;
import java.util.Arrays;

/**
 * The centroids' distances from the centre. Heavy tails draw many centroids far out, and keep them jumping so that no
 * bound lasts. But a row can skip those whose norms exceed its own by more than its distance to another (Drake, 2013).
 */
final class Norms {
    // In usual distances from the centre. Few rows reach farther.
    private static final double FAR = 1.5;

    private final float[] norms;
    private final Centre centre;

    Norms(double[][] centroids, DeviceRows rows, Frame frame, Centre centre) {
        this.centre = centre;
        norms = new float[centroids.length];
        rows.workers().forEach(norms.length, 2L * rows.dimensions(), (from, to) -> {
            float[] working = new float[rows.dimensions()];
            for (int cluster = from; cluster < to; cluster++) {
                frame.toWorking(centroids[cluster], working);
                norms[cluster] = (float) Math.sqrt(Frame.squaredDistance(working, centre.values()));
            }
        });
    }

    /** Returns the norm of a centroid's working values less the centre, to within 2^-22 of it. */
    float of(int cluster) {
        return norms[cluster];
    }

    /** Counts the centroids that few rows reach. */
    int far() {
        return norms.length - countWithin(FAR * centre.usualDistance());
    }

    /** Returns the share that a row has to measure, on average, if its nearest is about as far as the centre. */
    double shareInReach() {
        return Arrays.stream(centre.distances())
                        .map(distance -> countWithin(2 * distance))
                        .average()
                        .orElse(norms.length)
                / norms.length;
    }

    /** Returns the clusters, the innermost first. */
    int[] outward() {
        long[] keys = new long[norms.length];
        Arrays.setAll(keys, cluster -> (long) Float.floatToRawIntBits(norms[cluster]) << Integer.SIZE | cluster);
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    private int countWithin(double distance) {
        int count = 0;
        for (float norm : norms) {
            count += norm > distance ? 0 : 1;
        }
        return count;
    }
}
