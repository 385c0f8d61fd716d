package io.orta.backend;

import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Geometry;

/** A place where shards compute: the JVM, or one OpenCL device. Implementations are thread-safe. */
public interface Backend {
    /** Returns the device's OpenCL name, or {@code jvm}. */
    String name();

    /** Returns how many of these rows one shard may hold. */
    int maxShardRows(Points points);

    /** Returns whether assigning throws {@link StrayRowException} for any such row that a survey would find. */
    default boolean vetsRows(Precision type) {
        return false;
    }

    /** Takes up some rows. */
    Stages open(Slice slice, Workers workers);

    /** Checks rows, and labels them once by centroids of a type. */
    default Labelling label(Points points, double[][] centroids, Precision type, Geometry geometry, Workers workers) {
        return Labelling.of(new Site(this, workers), points, centroids, type, geometry);
    }

    /** Measures every row against every other, for the silhouette. Backends agree to about float32's precision. */
    Groups.Separations separate(Groups groups, Workers workers);
}
