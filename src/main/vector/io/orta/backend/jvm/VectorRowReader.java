package io.orta.backend.jvm;

import static io.orta.backend.jvm.VectorLoops.DOUBLES;
import static io.orta.backend.jvm.VectorLoops.FLOATS;

import io.orta.backend.RowReader;
import io.orta.data.Chunk;
import io.orta.data.Precision;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Widens float32 rows a vector at a time, which the JIT compiler does not. */
final class VectorRowReader implements RowReader {
    private static final int LEAST_DIMENSIONS = 16;

    private final int dimensions;
    private final float[] narrow;

    VectorRowReader(int dimensions) {
        this.dimensions = dimensions;
        narrow = new float[dimensions + FLOATS.length()];
    }

    @Override
    public void read(Chunk chunk, int row, double[] into) {
        if (dimensions < LEAST_DIMENSIONS || chunk.precision() != Precision.FLOAT32) {
            chunk.read(row, into);
            return;
        }
        chunk.read(row, narrow);
        for (int column = 0; column < dimensions; column += DOUBLES.length()) {
            FloatVector.fromArray(FLOATS, narrow, column)
                    .convertShape(VectorOperators.F2D, DOUBLES, 0)
                    .reinterpretAsDoubles()
                    .intoArray(into, column);
        }
    }
}
