package io.orta.backend.jvm;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** A row's or a centroid's least few measurements in order, and the one after them. */
final class Podium {
    // Up to so many places, walking to a measurement's own is quicker than searching for it.
    private static final int MOST_WALKED = 40;

    private final float[] measurements;
    private final int[] clusters;

    Podium(int count) {
        measurements = new float[count + 1];
        clusters = new int[count + 1];
    }

    /** Takes the least of the first k measurements, and returns that of the last place. Spare places are infinite. */
    float fill(float[] all, int k) {
        int after = clusters.length - 1;
        Arrays.fill(measurements, Float.POSITIVE_INFINITY);
        float entry = Float.POSITIVE_INFINITY;
        for (int cluster = 0; cluster < k; cluster++) {
            if (all[cluster] < entry) {
                insert(all[cluster], cluster, Math.min(cluster, after));
                entry = measurements[after];
            }
        }
        return measurements[after - 1];
    }

    /**
     * Returns whether the centroids up to a place are proven nearer than all others.
     *
     * @param reach the greatest measurement that may belong to a centroid as near as the one measured
     */
    boolean isCutAfter(int place, DoubleUnaryOperator reach) {
        double limit = reach.applyAsDouble(measurements[place]);
        return limit < Float.MAX_VALUE && measurements[place + 1] > limit;
    }

    /** Copies the clusters of some places to the start of an array, in ascending order. */
    void list(int from, int to, int[] into) {
        System.arraycopy(clusters, from, into, 0, to - from);
        Arrays.sort(into, 0, to - from);
    }

    /** Returns the clusters with measurements up to a limit, in ascending order; none if they may not all be here. */
    int[] upTo(float limit) {
        int count = 0;
        if (measurements[clusters.length - 1] > limit) {
            while (measurements[count] <= limit) {
                count++;
            }
        }
        int[] within = new int[count];
        list(0, count, within);
        return within;
    }

    int cluster(int place) {
        return clusters[place];
    }

    private void insert(float measurement, int cluster, int spare) {
        int place = spare > MOST_WALKED ? makeRoom(measurement, spare) : spare;
        for (; place > 0 && measurements[place - 1] > measurement; place--) {
            measurements[place] = measurements[place - 1];
            clusters[place] = clusters[place - 1];
        }
        measurements[place] = measurement;
        clusters[place] = cluster;
    }

    private int makeRoom(float measurement, int spare) {
        int found = Arrays.binarySearch(measurements, 0, spare, measurement);
        int place = found < 0 ? ~found : found;
        System.arraycopy(measurements, place, measurements, place + 1, spare - place);
        System.arraycopy(clusters, place, clusters, place + 1, spare - place);
        return place;
    }
}
