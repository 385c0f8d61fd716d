package io.orta;

/** How a run chooses its first centroids, unless they are {@linkplain KMeans#start given}. */
public enum Init {
    /** {@link #PARALLEL} if k is 200 or more, n 10 k or more and n d k 10^11 or more; else k-means++. */
    AUTO("auto"),
    /** Greedy k-means++: the best of eight candidates at each step. */
    KMEANS_PLUS_PLUS("kmeans++"),
    /** k-means||: five passes over the rows in place of k. */
    PARALLEL("parallel"),
    /** Distinct rows at random, in proportion to their weights. */
    RANDOM("random");

    private final String label;

    Init(String label) {
        this.label = label;
    }

    /** Returns what this stands for in a job. The rule looks at no device, so that all give the same result. */
    Init resolve(long rows, int dimensions, int k) {
        boolean large = (double) rows * dimensions * k >= 1e11 && k >= 200 && rows >= 10L * k;
        return this != AUTO ? this : large ? PARALLEL : KMEANS_PLUS_PLUS;
    }

    /** Returns the name that the command line uses. */
    @Override
    public String toString() {
        return label;
    }
}
