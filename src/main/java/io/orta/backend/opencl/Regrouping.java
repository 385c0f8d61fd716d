package io.orta.backend.opencl;

import java.util.Optional;
import java.util.function.Supplier;

/** Decides when a filter seats its centroids by their {@link Norms}, which costs it the rows' lower bounds. */
final class Regrouping {
    // The first time also costs the order in which near centroids share a tile. So bounds must leave more than this
    // share of the tiles, and norms must promise so much less.
    private static final double POOR_SHARE = 0.6;
    private static final double MARGIN = 0.1;

    private double lastShare;
    private boolean isOutward;

    /** Returns a new order of the clusters, if that should leave fewer tiles to score. */
    Optional<int[]> next(Supplier<Norms> centroids, boolean afresh) {
        isOutward &= !afresh;
        double share = afresh ? 1 : lastShare;
        if (!isOutward && share <= POOR_SHARE) {
            return Optional.empty();
        }
        Norms norms = centroids.get();
        if (norms.far() < CentroidTiles.SLOTS || norms.shareInReach() + (isOutward ? 0 : MARGIN) >= share) {
            return Optional.empty();
        }
        isOutward = true;
        return Optional.of(norms.outward());
    }

    /** Takes in the share of all pairs of a row and a tile that were scored since. */
    void note(double share) {
        // A start scores some twice.
        lastShare = Math.min(1, share);
    }
}
