package io.orta;

import java.util.function.Supplier;

/** The state of a run after one assignment of the rows. Immutable. */
public final class Iteration {
    private final int restart;
    private final int number;
    private final double inertia;
    private final long moved;
    private final Supplier<double[][]> centroids;

    Iteration(int restart, int number, double inertia, long moved, Supplier<double[][]> centroids) {
        this.restart = restart;
        this.number = number;
        this.inertia = inertia;
        this.moved = moved;
        this.centroids = centroids;
    }

    /** Returns which run this is, from 0. */
    public int restart() {
        return restart;
    }

    /** Returns the number of updates made, which is 0 for the start's assignment. */
    public int number() {
        return number;
    }

    /** Returns the weighted sum of squared distances from the rows to their centroids. */
    public double inertia() {
        return inertia;
    }

    /** Returns how many rows changed their label; at the start, all. */
    public long moved() {
        return moved;
    }

    /** Returns a copy of the centroids that the rows were assigned to, in the user's units, of shape [k][d]. */
    public double[][] centroids() {
        return centroids.get();
    }
}
