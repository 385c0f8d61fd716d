package io.orta.backend.jvm;

import static io.orta.backend.jvm.VectorLoops.FLOATS;
import static io.orta.backend.jvm.VectorLoops.INTS;
import static io.orta.backend.jvm.VectorLoops.LANES;

import io.orta.backend.Sizes;
import io.orta.backend.Survey;
import io.orta.data.Chunk;
import io.orta.exact.Bits;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** Surveys float32 rows. Narrow ones are joined into lines, of which the last overlaps the one before. */
final class VectorSurvey {
    private static final int MAGNITUDE = Integer.MAX_VALUE;
    private static final int FRACTION = (1 << 23) - 1;

    private final float[] line;

    // The bits of the extremes, with negative magnitudes complemented: they order as the values do, with NaN outermost.
    private final int[] least;
    private final int[] greatest;

    // The bits of a float whose lowest bit is the lowest so far, less 1, so that zero comes last.
    private final int[] finest;

    private VectorSurvey(int values) {
        line = new float[Sizes.roundUp(values, LANES)];
        least = new int[line.length];
        greatest = new int[line.length];
        finest = new int[line.length];
        Arrays.fill(least, Integer.MAX_VALUE);
        Arrays.fill(greatest, Integer.MIN_VALUE);
        Arrays.fill(finest, MAGNITUDE);
    }

    static Survey of(Chunk chunk) {
        int dimensions = chunk.dimensions();
        int lineRows = chunk.lineRows();
        VectorSurvey found = new VectorSurvey(lineRows * dimensions);
        for (int row = 0; row < chunk.rows(); row += lineRows) {
            chunk.read(Math.min(row, chunk.rows() - lineRows), lineRows, found.line);
            found.includeLine();
        }
        Survey survey = new Survey(dimensions);
        for (int place = 0; place < lineRows * dimensions; place++) {
            int bit = Bits.lowest(Float.intBitsToFloat(found.finest[place] + 1));
            survey.include(place % dimensions, valueOf(found.least[place]), valueOf(found.greatest[place]), bit);
        }
        return survey;
    }

    private void includeLine() {
        for (int place = 0; place < line.length; place += LANES) {
            IntVector bits = FloatVector.fromArray(FLOATS, line, place).reinterpretAsInts();
            IntVector key = bits.lanewise(
                    VectorOperators.XOR, bits.lanewise(VectorOperators.ASHR, 31).and(MAGNITUDE));
            key.min(IntVector.fromArray(INTS, least, place)).intoArray(least, place);
            key.max(IntVector.fromArray(INTS, greatest, place)).intoArray(greatest, place);
            // Clearing the fraction's lowest bit takes off that bit's value. A power of two stands for itself.
            FloatVector cleared = bits.sub(bits.and(bits.neg()).and(FRACTION)).reinterpretAsFloats();
            IntVector lowest = bits.reinterpretAsFloats().sub(cleared).reinterpretAsInts();
            lowest.sub(1)
                    .and(MAGNITUDE)
                    .min(bits.sub(1).and(MAGNITUDE))
                    .min(IntVector.fromArray(INTS, finest, place))
                    .intoArray(finest, place);
        }
    }

    private static float valueOf(int key) {
        return Float.intBitsToFloat(key ^ ((key >> 31) & MAGNITUDE));
    }
}
