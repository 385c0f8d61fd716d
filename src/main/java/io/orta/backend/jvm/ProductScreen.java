package io.orta.backend.jvm;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import java.util.Arrays;
import java.util.List;

/**
 * Bounds squared distances by dot products about the centroids' mean, in half the operations of direct sums. The error
 * grows with the distances from that mean, and not with the distance measured. See docs/exactness.md.
 */
final class ProductScreen {
    // With fewer columns or centroids, centring a row costs more than the products save.
    private static final int LEAST_DIMENSIONS = 48;
    private static final int LEAST_CENTROIDS = 15;

    // With more columns, the error is too wide to tell centroids apart.
    private static final int MOST_DIMENSIONS = 1 << 13;

    private final float[] centre;
    private final float centreNorm;
    private final float error;
    private final ErrorBounds direct;
    private final ProductLoops loops;
    private final ProductLoops.Multiplier multiplier;

    /** Takes the centroids' working values, of shape [k][d], and overwrites them. */
    ProductScreen(float[][] centroids, ErrorBounds direct, ProductLoops loops) {
        this.direct = direct;
        this.loops = loops;
        error = ErrorBounds.ofFloatProducts(centroids[0].length);
        centre = Frame.mean(List.of(centroids));
        centreNorm = BruteForce.norm(centre, centre.length, direct);
        float[] bases = new float[Sizes.roundUp(centroids.length, Loops.DISTANCE_STEP)];
        Arrays.fill(bases, Float.POSITIVE_INFINITY);
        for (int cluster = 0; cluster < centroids.length; cluster++) {
            bases[cluster] = recentre(centroids[cluster]);
        }
        multiplier = loops.multiplier(centroids, bases);
    }

    static boolean suits(int dimensions, int k) {
        return dimensions >= LEAST_DIMENSIONS && dimensions <= MOST_DIMENSIONS && k >= LEAST_CENTROIDS;
    }

    /** Takes the centre off a row's working values, and returns its base: its term in the scores. */
    float recentre(float[] row) {
        return loops.subtract(row, centre) * (1 - error);
    }

    /**
     * Writes scores, each at most the squared distance between the working values.
     *
     * @param rows recentred, with room for a multiple of {@link ProductLoops#ROW_STEP}
     */
    void score(float[][] rows, int count, float[] bases, float[][] scores) {
        multiplier.score(rows, bases, Sizes.roundUp(count, ProductLoops.ROW_STEP), scores);
    }

    /** Returns the greatest score that may belong to a centroid as near as the one scored. It may overflow. */
    float reach(float score, float base) {
        float farthest = (score + 6 * error * base) / (1 - 4 * error) + Float.MIN_NORMAL;
        return direct.reach(farthest, Math.sqrt(base) + centreNorm);
    }
}
