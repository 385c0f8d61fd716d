package io.orta;

/** How a run chooses its first centroids, unless they are {@linkplain KMeans#start given}. */
public enum Init {
    /** Orta's choice, which is {@link #KMEANS_PLUS_PLUS}. */
    AUTO("auto"),
    /** Greedy k-means++: the best of eight candidates at each step. */
    KMEANS_PLUS_PLUS("kmeans++"),
    /** Distinct rows at random, in proportion to their weights. */
    RANDOM("random");

    private final String label;

    Init(String label) {
        this.label = label;
    }

    /** Returns the name that the command line uses. */
    @Override
    public String toString() {
        return label;
    }
}
