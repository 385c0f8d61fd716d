package io.orta.backend.jvm;

import io.orta.backend.MixtureLoops;
import io.orta.backend.RowReader;
import io.orta.backend.Survey;
import io.orta.backend.Trials;
import io.orta.data.Chunk;
import io.orta.exact.SumLayout;
import java.util.Optional;

/** The inner loops of the JVM path: plain, or on the Vector API. Implementations are immutable. */
interface Loops extends RowReader.Source {
    /** The rows that {@link Ruler#measure} takes come in multiples of this. */
    int ROW_STEP = 4;

    /** The rows that a {@link #ruler} measures are padded with zeros to a multiple of this length. */
    int COLUMN_STEP = 16;

    /** The arrays that distances are written to have a multiple of this length. */
    int DISTANCE_STEP = 32;

    /** The centres of a round of seeding are padded to this many: whole vectors of any width. */
    int TRIAL_STRIDE = 16;

    /** Adding this rounds a small double to an integer, and leaves that in the low bits: quicker than a cast. */
    double ROUNDER = 0x1.8p52;

    /** Returns the name that results give. */
    String variant();

    /** Returns loops of the same kind for mixtures. */
    MixtureLoops forMixtures();

    /** Returns loops of the same kind for dot products, if those are faster than its direct sums. */
    Optional<ProductLoops> forProducts();

    /** Surveys some rows on this thread. */
    default Survey survey(Chunk chunk) {
        return Survey.of(chunk);
    }

    /** Lays out centroids' working values, of shape [k][d], for measuring. */
    Ruler ruler(float[][] centroids, boolean squared);

    /** Returns up to how many centroids turning rows of this width into {@link Lanes} repays itself, as measured. */
    int mostCentroidsForLanes(int dimensions);

    /** Returns room for a multiple of {@link #DISTANCE_STEP} rows, to measure centroids against. */
    Lanes newLanes(int rows, int dimensions, boolean squared);

    /** Returns the least of the first k distances, or anything that is not finite if they are NaN. */
    float least(float[] distances, int k);

    /** Lists, in order, which of the first k distances are at most a finite limit, and returns how many. */
    int collect(float[] distances, int k, float limit, int[] into);

    /**
     * Finds the two least in each column of the first k rows of distances, and the row of the least. That row may be
     * wrong if they differ by less than k 2^-127, and infinity may come back as the greatest float.
     */
    void rank(float[][] distances, int k, Standings standings);

    /** Writes each {@link Trials#distance} to {@linkplain Trials#interleave centres}, as [rows][TRIAL_STRIDE]. */
    void measureTrials(float[][] rows, float[] centres, boolean squared, float[] into);

    /**
     * Adds values to some sums and takes them from others, by peeling off their digits from the top, each rounded to
     * the nearest integer. All of that is exact, where the layout {@linkplain SumLayout#allowsPeeling allows} it.
     *
     * @param values a row, padded as the layout's columns are; it may be overwritten
     * @param scales each column's {@link SumLayout#topLimbScale}
     */
    void moveDigits(double[] values, double[] scales, SumLayout layout, long[] joined, long[] left);

    /** The results of {@link #rank}, one entry for each column. */
    final class Standings {
        final float[] best;
        final float[] second;
        final int[] winner;
        final float[] scratch;

        Standings(int columns) {
            best = new float[columns];
            second = new float[columns];
            winner = new int[columns];
            scratch = new float[columns];
        }
    }

    /** Centroids that rows can be measured against, from several threads at once. */
    interface Ruler {
        /** Writes the squared or Manhattan distances of the first {@code count} rows, summed in any order. */
        void measure(float[][] rows, int count, float[][] distances);
    }

    /** A ruler with the roles swapped: it holds rows, and can be filled again. */
    interface Lanes extends Ruler {
        /** Takes the working values of all its rows, one row after another. */
        void load(float[] rows);
    }
}
