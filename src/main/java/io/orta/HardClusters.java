package io.orta;

import io.orta.data.Points;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a mixture needs of k-means. The centroids are in the user's units. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never seen by users
record HardClusters(
        double[][] centroids, int[] labels, @Nullable Scaling scaling, List<String> warnings) {
    /** Centroids that are to stay where they are need labels alone, and no exact sums. */
    static HardClusters of(KMeans kMeans, Points points) {
        if (kMeans.options().keepsStart(points)) {
            return Fit.labelByStart(kMeans.options(), points);
        }
        Clustering fit = kMeans.fit(points);
        return new HardClusters(fit.centroids(), fit.labels(), fit.model().scaling(), fit.warnings());
    }
}
