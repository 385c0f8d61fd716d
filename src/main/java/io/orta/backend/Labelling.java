package io.orta.backend;

import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Bits;
import io.orta.exact.Distances;
import io.orta.exact.Geometry;
import io.orta.exact.SumLayout;
import java.util.List;
import java.util.stream.IntStream;

/** The labels of some rows from one assignment, the kernels that gave them, and what the user should know. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Labelling(int[] labels, String variant, List<String> warnings) {
    // In usual distances between two centroids.
    private static final int NEAR = 16;

    /**
     * Checks and labels rows. Where the backend vets them as it assigns, they are read once: they are presumed to fit
     * the centroids' frame, and surveyed only if one does not.
     */
    public static Labelling of(Site site, Points points, double[][] centroids, Precision type, Geometry geometry) {
        if (site.backend().vetsRows(points.precision())) {
            Survey box = Survey.around(centroids);
            Frame frame = Frame.unmoved(box, points.precision(), type, geometry);
            try {
                if (frame.isIdentity() && (points.precision() == Precision.FLOAT32 || lieNearZero(centroids, frame))) {
                    SumLayout unused = new Extent(box, 1, Bits.NONE).layout(false);
                    return unsurveyed(site, points, centroids, new Plan(centroids.length, frame, unused, 1, true));
                }
            } catch (StrayRowException stray) {
                Log.debug("A row lies outside the centroids' frame, so all are surveyed.");
            }
        }
        try (Shards shards = Shards.forLabelling(site, points, centroids, type, geometry)) {
            return new Labelling(shards.predict(centroids), shards.variant(), shards.warnings());
        }
    }

    /** Labels a slice into an array, from an offset on, in stages that last for this one assignment. */
    static Account once(Site site, Slice slice, Plan plan, double[][] centroids, int[] into, int offset) {
        try (Stages stages = site.backend().open(slice, site.workers())) {
            stages.prepare(plan);
            site.meter().assign(stages, centroids, true);
            stages.readLabels(into, offset);
            return Account.of(site.backend(), stages);
        }
    }

    // Far from zero, rounding float64 rows where they lie would leave many in doubt.
    private static boolean lieNearZero(double[][] centroids, Frame frame) {
        double offset = IntStream.range(0, centroids[0].length)
                .mapToDouble(column -> frame.origin(column) * frame.origin(column))
                .sum();
        long apart = IntStream.range(1, centroids.length)
                .filter(i -> Distances.estimate(centroids[i - 1], centroids[i]) * NEAR * NEAR >= offset)
                .count();
        return 2 * apart >= centroids.length - 1;
    }

    private static Labelling unsurveyed(Site site, Points points, double[][] centroids, Plan plan) {
        int[] labels = new int[(int) points.rows()];
        Account account = points.slices(site.backend().maxShardRows(points)).stream()
                .map(slice -> once(site, slice, plan, centroids, labels, slice.firstRow()))
                .reduce(Account::plus)
                .orElseThrow();
        return new Labelling(labels, String.join(", ", account.variants()), account.warnings());
    }
}
