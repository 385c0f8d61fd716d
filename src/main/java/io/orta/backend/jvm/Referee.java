package io.orta.backend.jvm;

import io.orta.exact.Distances;
import io.orta.exact.Geometry;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds the exactly nearest centroid of rows that float32 could not decide. A centroid can only beat a likely one from
 * within twice the row's distance of it (Elkan, 2003), so usually a few neighbours are all that is measured.
 * Thread-safe.
 */
public final class Referee {
    private static final int NEIGHBOURS = 32;

    // Listing a centroid's neighbours costs as much as settling one or two rows without them.
    private static final int ROWS_BEFORE_LISTING = 3;

    private final double[][] centroids;
    private final Geometry geometry;
    private final AtomicIntegerArray rowsSoFar;
    private final AtomicReferenceArray<@Nullable Podium> neighbours;

    /** Takes the centroids of one assignment. */
    public Referee(double[][] centroids, Geometry geometry) {
        this.centroids = centroids;
        this.geometry = geometry;
        rowsSoFar = new AtomicIntegerArray(centroids.length);
        neighbours = new AtomicReferenceArray<>(centroids.length);
    }

    /** Returns the nearest centroid of a finite row; the lowest on a tie. Any {@code likely} one gives the same. */
    public int nearest(double[] row, int likely) {
        int[] candidates = candidates(row, likely);
        return candidates.length == 0
                ? geometry.nearest(row, centroids)
                : geometry.ranked(row, centroids, candidates, candidates.length, 1)[0];
    }

    /** Returns, in ascending order, the centroids that may be as near as the likely one; none if any may be. */
    int[] candidates(double[] row, int likely) {
        Podium near = neighboursOf(likely);
        if (near == null) {
            return new int[0];
        }
        double cost = Distances.reach(geometry.estimate(row, centroids[likely]), row.length);
        // Rounding keeps the order, so what is beyond this as a float32 was beyond it before.
        return near.upTo((float) Distances.reach((geometry.isSquared() ? 4 : 2) * cost, row.length));
    }

    private @Nullable Podium neighboursOf(int cluster) {
        if (neighbours.get(cluster) == null && rowsSoFar.getAndIncrement(cluster) == ROWS_BEFORE_LISTING) {
            float[] costs = new float[centroids.length];
            for (int other = 0; other < costs.length; other++) {
                costs[other] = (float) geometry.estimate(centroids[cluster], centroids[other]);
            }
            Podium near = new Podium(NEIGHBOURS);
            near.fill(costs, costs.length);
            neighbours.set(cluster, near);
        }
        return neighbours.get(cluster);
    }
}
