package io.orta.backend;

/**
 * The pass of greedy k-means++. Each round measures every row against {@link #COUNT} candidates, and keeps for each
 * what the row's squared distance to its nearest centre would be with that candidate added.
 *
 * <p>So that all devices agree, a distance is defined by its operations on float32 working values: start from {@link
 * #FLOOR}, take {@code sum = fma(x - c, x - c, sum)} column by column, and subtract the floor. The floor keeps the sum
 * so far above the subnormals that flushing them changes nothing.
 */
public interface Trials {
    /** The number of candidates in a round: one vector of floats. */
    int COUNT = 8;

    /** Where a sum of squares starts. */
    float FLOOR = 0x1p-100f;

    /** Stands for the winner before the first round, when there is no centre. */
    int NO_WINNER = -1;

    /** Returns a row's chance of being drawn, as an integer, so that chances add in any order. */
    static long mass(float distance, float weight, float scale) {
        return (long) (distance * weight * scale);
    }

    /** Returns how many consecutive rows make a block. */
    int blockRows();

    /**
     * Runs a round.
     *
     * @param winner the candidate of the last round that became a centre
     * @param candidates working values, of shape [d][COUNT]
     * @param scale a power of two that keeps the total mass within a long
     * @return the total mass, of shape [blocks][COUNT]
     */
    long[] measure(int winner, float[] candidates, float scale);

    /** Returns the last round's distances for the rows of a block, of shape [rows][COUNT]. */
    float[] distances(int block);
}
