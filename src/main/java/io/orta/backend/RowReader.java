package io.orta.backend;

import io.orta.data.Chunk;

/** Reads rows of one width as float64, for one thread. */
@FunctionalInterface
public interface RowReader {
    /** Rows are read into arrays whose length is a multiple of this. */
    int PADDING = 8;

    /** Copies a row into an array, whose padding is zero and stays so. */
    void read(Chunk chunk, int row, double[] into);

    /** Loops that come with a reader of their own kind. */
    interface Source {
        /** Returns a reader for rows of this width. */
        default RowReader newReader(int dimensions) {
            return Chunk::read;
        }
    }
}
