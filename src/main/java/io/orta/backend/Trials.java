package io.orta.backend;

import io.orta.data.Slice;

/**
 * The pass of greedy k-means++. It keeps each row's cost at its nearest centre. A round brings that up to
 * date with the newest centre, and totals what it would become with each of {@link #COUNT} candidates added.
 *
 * <p>So that all devices agree, a distance is defined by its operations on float32 working values: see {@link
 * #distance}. The {@link #floor} keeps the sum so far above the subnormals that flushing them changes nothing.
 */
public interface Trials {
    /** The number of candidates in a round. */
    int COUNT = 8;

    /** Returns where a sum of squares starts, or one of absolute values. */
    static float floor(boolean squared) {
        return squared ? 0x1p-100f : 0x1p-60f;
    }

    /** Returns the sum with one column's term added. */
    static float addTerm(float sum, float difference, boolean squared) {
        return squared ? Math.fma(difference, difference, sum) : sum + Math.abs(difference);
    }

    /** Returns the cost of one row of working values at another. */
    static float distance(float[] a, float[] b, boolean squared) {
        float sum = floor(squared);
        for (int column = 0; column < a.length; column++) {
            sum = addTerm(sum, a[column] - b[column], squared);
        }
        return sum - floor(squared);
    }

    /** Returns a row's chance of being drawn, as an integer, so that chances add in any order. */
    static long mass(float distance, float weight, float scale) {
        return (long) (distance * weight * scale);
    }

    /** Returns how many consecutive rows make a block: few enough for the host to measure again when it draws one. */
    static int blockRows(int dimensions) {
        return 16 * Math.max(1, Math.min(32, 256 / dimensions));
    }

    /** Returns how many masses the blocks of so many rows have, which is also where those of the next rows start. */
    static int massIndex(int rows, int dimensions) {
        return (rows + blockRows(dimensions) - 1) / blockRows(dimensions) * COUNT;
    }

    /** Returns the centres of a round as [d][stride]: the candidates, the newest centre, and then zeros. */
    static float[] interleave(Round round, int stride) {
        float[] interleaved = new float[round.newest().length * stride];
        for (int centre = 0; centre <= COUNT; centre++) {
            float[] values = centre < COUNT ? round.candidates()[centre] : round.newest();
            for (int column = 0; column < values.length; column++) {
                interleaved[column * stride + centre] = values[column];
            }
        }
        return interleaved;
    }

    /** Runs a round, and returns the total mass under each candidate, of shape [blocks][COUNT]. */
    long[] measure(Round round);

    /** Runs a round on the rows of this slice, and returns their masses, to draw from until the next. */
    default Masses weigh(Round round, Slice slice, Plan plan) {
        int blockRows = blockRows(slice.dimensions());
        return new Masses(measure(round), blockRows, new Remeasuring(this, round, slice, plan, blockRows));
    }

    /** Returns the distances of some rows to their nearest centre, without the last round's candidates. */
    float[] nearest(int firstRow, int count);

    /**
     * One round, in working values.
     *
     * @param first whether the newest centre is the only one
     * @param newest the centre that was chosen last
     * @param candidates of shape [COUNT][d]
     * @param scale a power of two that keeps the total mass within a long
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Round(boolean first, float[] newest, float[][] candidates, float scale) {}
}
