package io.orta.backend.jvm;

import io.orta.backend.Trials;

/** The inner loops of the JVM path: plain, or on the Vector API. Implementations are immutable. */
interface Loops {
    /** The rows that {@link Ruler#measure} takes come in multiples of this. */
    int ROW_STEP = 4;

    /** The arrays that distances are written to have a multiple of this length. */
    int DISTANCE_STEP = 32;

    /** Returns the name that results give. */
    String variant();

    /** Lays out centroids' working values, of shape [k][d], for measuring. */
    Ruler ruler(float[][] centroids);

    /** Returns the least of the first k distances, or anything that is not finite if they are NaN. */
    float least(float[] distances, int k);

    /** Lists, in order, which of the first k distances are at most a finite limit, and returns how many. */
    int collect(float[] distances, int k, float limit, int[] into);

    /** Writes the {@link Trials#distance} of rows to {@linkplain Trials#interleave centres}, as [rows][COUNT + 1]. */
    void measureTrials(float[][] rows, float[] centres, float[] into);

    /** Centroids that rows can be measured against, from several threads at once. */
    interface Ruler {
        /** Writes the squared distances of the first {@code count} rows, summed in float32 in any order. */
        void measure(float[][] rows, int count, float[][] distances);
    }
}
