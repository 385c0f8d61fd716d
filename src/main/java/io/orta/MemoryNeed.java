package io.orta;

import io.orta.data.Points;
import io.orta.data.Precision;

/**
 * An estimate of the large arrays that a job holds on the host at one time, in bytes.
 *
 * @param heap on the heap, wherever the job runs
 * @param rowState on the heap too, for rows that do not stay on a device
 * @param copies of points, off the heap
 */
record MemoryNeed(long heap, long rowState, long copies) {
    // A label, the label that it is summed under, a place in the list of moves, and a seeding distance. Weighted
    // rows have a seeding weight too.
    private static final int ROW_STATE_BYTES = 16;

    // For each row: k-means||'s nearest candidate, cost and chance; the lists of refinement; those of the medians.
    private static final int PARALLEL_BYTES = 24;
    private static final int REFINING_BYTES = 24;
    private static final int MEDIANS_BYTES = 8;

    /** Returns the need of labelling points by k centroids, which the caller holds already. */
    static MemoryNeed ofLabelling(Points points, int k) {
        return new MemoryNeed(Integer.BYTES * points.rows() + 2L * Float.BYTES * k * points.dimensions(), 0, 0);
    }

    static MemoryNeed ofFit(Options options, Points points) {
        int dimensions = points.dimensions();
        long trained = Math.min(options.sample, points.rows());
        long sampled = trained < points.rows() ? trained : 0;
        long labels = Integer.BYTES * (points.rows() + sampled + (options.runs() > 1 ? trained : 0))
                + (options.refines(trained, dimensions, options.k) ? REFINING_BYTES * trained : 0)
                + (options.metric == Metric.MANHATTAN ? MEDIANS_BYTES * trained : 0);
        boolean parallel =
                options.start == null && options.init.resolve(trained, dimensions, options.k) == Init.PARALLEL;

        // Each shard has sums of its own, in at least so many limbs for usual data. Two sets of centroids are alive.
        int limbs = (points.precision() == Precision.FLOAT64 ? 2 : 1) + (points.isWeighted() ? 1 : 0);
        long shards = 1 + (points.rows() - 1) / Points.rowsPerChunk(points.precision(), dimensions);
        long clusters = Long.BYTES * (shards * limbs + 2) * options.k * dimensions;

        boolean converts = options.standardize || options.metric == Metric.COSINE;
        long copiedRows = (converts ? points.rows() : 0) + sampled;
        return new MemoryNeed(
                Math.max(labels + clusters, parallel ? PARALLEL_BYTES * trained : 0),
                (ROW_STATE_BYTES + (points.isWeighted() ? Float.BYTES : 0)) * points.rows(),
                copiedRows * dimensions * points.precision().bytes());
    }
}
