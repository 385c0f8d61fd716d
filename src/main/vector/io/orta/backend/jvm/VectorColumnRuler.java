package io.orta.backend.jvm;

import static io.orta.backend.jvm.VectorLoops.FLOATS;
import static io.orta.backend.jvm.VectorLoops.LANES;
import static io.orta.backend.jvm.VectorLoops.addTerm;

import io.orta.backend.Sizes;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Measures with the columns in the lanes, four rows by two centroids at a time: for too few to fill the lanes. */
final class VectorColumnRuler implements Loops.Ruler {
    // Adding up a pair's lanes takes as long as so many vectors of its columns.
    private static final int REDUCTION = 12;

    private final float[][] centroids;
    private final int k;
    private final boolean squared;

    VectorColumnRuler(float[][] centroids, boolean squared) {
        k = centroids.length;
        int padded = Sizes.roundUp(centroids[0].length, LANES);
        this.centroids = new float[Sizes.roundUp(k, 2)][];
        Arrays.setAll(this.centroids, cluster -> Arrays.copyOf(centroids[Math.min(cluster, k - 1)], padded));
        this.squared = squared;
    }

    static boolean suits(int dimensions, int k) {
        return (long) k * (dimensions + REDUCTION * LANES) < (long) Sizes.roundUp(k, VectorTiles.TILE) * dimensions;
    }

    @Override
    public void measure(float[][] rows, int count, float[][] distances) {
        for (int r = 0; r < count; r += Loops.ROW_STEP) {
            for (int cluster = 0; cluster < k; cluster += 2) {
                measurePairs(rows, r, cluster, distances);
            }
        }
        for (int r = 0; r < count; r++) {
            Arrays.fill(distances[r], k, distances[r].length, Float.POSITIVE_INFINITY);
        }
    }

    private void measurePairs(float[][] rows, int r, int cluster, float[][] distances) {
        float[] a = rows[r];
        float[] b = rows[r + 1];
        float[] c = rows[r + 2];
        float[] d = rows[r + 3];
        float[] first = centroids[cluster];
        float[] second = centroids[cluster + 1];
        FloatVector evenA = FloatVector.zero(FLOATS);
        FloatVector evenB = evenA;
        FloatVector evenC = evenA;
        FloatVector evenD = evenA;
        FloatVector oddA = evenA;
        FloatVector oddB = evenA;
        FloatVector oddC = evenA;
        FloatVector oddD = evenA;
        for (int column = 0; column < first.length; column += LANES) {
            FloatVector even = FloatVector.fromArray(FLOATS, first, column);
            FloatVector odd = FloatVector.fromArray(FLOATS, second, column);
            FloatVector values = FloatVector.fromArray(FLOATS, a, column);
            evenA = addTerm(evenA, even.sub(values), squared);
            oddA = addTerm(oddA, odd.sub(values), squared);
            values = FloatVector.fromArray(FLOATS, b, column);
            evenB = addTerm(evenB, even.sub(values), squared);
            oddB = addTerm(oddB, odd.sub(values), squared);
            values = FloatVector.fromArray(FLOATS, c, column);
            evenC = addTerm(evenC, even.sub(values), squared);
            oddC = addTerm(oddC, odd.sub(values), squared);
            values = FloatVector.fromArray(FLOATS, d, column);
            evenD = addTerm(evenD, even.sub(values), squared);
            oddD = addTerm(oddD, odd.sub(values), squared);
        }
        store(evenA, oddA, distances[r], cluster);
        store(evenB, oddB, distances[r + 1], cluster);
        store(evenC, oddC, distances[r + 2], cluster);
        store(evenD, oddD, distances[r + 3], cluster);
    }

    private static void store(FloatVector even, FloatVector odd, float[] distances, int cluster) {
        distances[cluster] = even.reduceLanes(VectorOperators.ADD);
        distances[cluster + 1] = odd.reduceLanes(VectorOperators.ADD);
    }
}
