package io.orta.backend;

/** The inner loops of a Gaussian mixture, in float64: plain, or on the Vector API. Implementations are immutable. */
public interface MixtureLoops extends RowReader.Source {
    /** Rows come in multiples of this. */
    int ROW_STEP = 8;

    /** Arrays over columns or components are padded to a multiple of this. */
    int PADDING = RowReader.PADDING;

    /** Lays out components for measuring. Both arrays are of shape [k][d], with no padding. */
    Ruler ruler(double[][] means, double[][] factors);

    /**
     * Adds the weighted offsets of some rows from a centre to {@code firsts}, and their weighted squares to {@code
     * seconds}. The first {@code count} members name the rows, and have one weight each.
     */
    void addMoments(
            double[][] rows,
            int[] members,
            double[] weights,
            int count,
            double[] centre,
            double[] firsts,
            double[] seconds);

    /** Components that rows can be measured against, from several threads at once. */
    interface Ruler {
        /** Writes, for each row and component, the sum over the columns of factor times squared offset. */
        void measure(double[][] rows, double[][] into);
    }
}
