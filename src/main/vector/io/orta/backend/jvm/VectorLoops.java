package io.orta.backend.jvm;

import io.orta.backend.MixtureLoops;
import io.orta.backend.RowReader;
import io.orta.backend.Survey;
import io.orta.backend.Trials;
import io.orta.data.Chunk;
import io.orta.data.Precision;
import io.orta.exact.SumLayout;
import java.util.Optional;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Loops on the Vector API. */
final class VectorLoops implements Loops {
    // One width only: after seeing a second, the JIT compiler keeps vectors on the heap, at a tenth of the speed.
    static final VectorSpecies<Float> FLOATS =
            FloatVector.SPECIES_PREFERRED.length() > 16 ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    static final VectorSpecies<Double> DOUBLES = FLOATS.withLanes(double.class);
    private static final VectorSpecies<Long> LONGS = FLOATS.withLanes(long.class);

    private static final int LEAST_SURVEYED_VALUES = 4096;

    private static final IntVector LANE_INDEXES = IntVector.zero(INTS).addIndex(1);
    static final int LANES = FLOATS.length();

    @Override
    public String variant() {
        return "vector";
    }

    @Override
    public MixtureLoops forMixtures() {
        return new VectorMixtureLoops();
    }

    @Override
    public Optional<ProductLoops> forProducts() {
        return Optional.of(new VectorProductLoops());
    }

    @Override
    public RowReader newReader(int dimensions) {
        return new VectorRowReader(dimensions);
    }

    @Override
    public Survey survey(Chunk chunk) {
        return chunk.precision() == Precision.FLOAT32
                        && (long) chunk.rows() * chunk.dimensions() >= LEAST_SURVEYED_VALUES
                ? VectorSurvey.of(chunk)
                : Survey.of(chunk);
    }

    @Override
    public Ruler ruler(float[][] centroids, boolean squared) {
        return VectorColumnRuler.suits(centroids[0].length, centroids.length)
                ? new VectorColumnRuler(centroids, squared)
                : new VectorTiles(VectorTiles.pack(centroids, Float.POSITIVE_INFINITY), squared);
    }

    @Override
    public int mostCentroidsForLanes(int dimensions) {
        return dimensions <= 32 ? 128 : dimensions <= 100 ? 32 : 0;
    }

    @Override
    public Lanes newLanes(int rows, int dimensions, boolean squared) {
        return new VectorTiles(new float[rows / VectorTiles.TILE][dimensions * VectorTiles.TILE], squared);
    }

    @Override
    public float least(float[] distances, int k) {
        // The bits of floats that are not negative order as the floats do, and their minimum is one instruction.
        IntVector least = FloatVector.fromArray(FLOATS, distances, 0).reinterpretAsInts();
        for (int start = LANES; start < k; start += LANES) {
            least = least.min(FloatVector.fromArray(FLOATS, distances, start).reinterpretAsInts());
        }
        return Float.intBitsToFloat(least.reduceLanes(VectorOperators.MIN));
    }

    @Override
    public int collect(float[] distances, int k, float limit, int[] into) {
        // Nearly always there is just one, so count them and add their indexes, without a branch.
        IntVector above = IntVector.broadcast(INTS, Float.floatToRawIntBits(limit) + 1);
        IntVector indexes = LANE_INDEXES.add(k);
        IntVector sum = IntVector.zero(INTS);
        for (int start = 0; start < k; start += LANES) {
            IntVector bits = FloatVector.fromArray(FLOATS, distances, start).reinterpretAsInts();
            sum = sum.add(bits.sub(above).lanewise(VectorOperators.ASHR, 31).and(indexes));
            indexes = indexes.add(LANES);
        }
        // Each counts k more than its index. With more centroids than this the sum could wrap.
        into[0] = sum.reduceLanes(VectorOperators.ADD) - k;
        boolean single = into[0] >= 0 && into[0] < k && distances[into[0]] <= limit && k <= 1 << 15;
        return single ? 1 : PlainLoops.listAtMost(distances, k, limit, into);
    }

    @Override
    public void rank(float[][] distances, int k, Standings standings) {
        for (int column = 0; column < standings.best.length; column += LANES) {
            IntVector best = IntVector.broadcast(INTS, Float.floatToRawIntBits(Float.POSITIVE_INFINITY));
            IntVector second = best;
            IntVector winner = IntVector.zero(INTS);
            for (int cluster = 0; cluster < k; cluster++) {
                IntVector bits = FloatVector.fromArray(FLOATS, distances[cluster], column)
                        .reinterpretAsInts();
                winner = winner.max(
                        bits.sub(best).lanewise(VectorOperators.ASHR, 31).and(cluster));
                second = second.min(best.max(bits));
                best = best.min(bits);
            }
            best.reinterpretAsFloats().intoArray(standings.best, column);
            second.reinterpretAsFloats().intoArray(standings.second, column);
            winner.intoArray(standings.winner, column);
        }
    }

    @Override
    public void measureTrials(float[][] rows, float[] centres, boolean squared, float[] into) {
        for (int r = 0; r < rows.length; r += ROW_STEP) {
            for (int trial = 0; trial <= Trials.COUNT; trial += LANES) {
                measureFourRows(rows, r, centres, trial, squared, into);
            }
        }
    }

    @Override
    public void moveDigits(double[] values, double[] scales, SumLayout layout, long[] joined, long[] left) {
        int start = layout.sumsStart();
        int stride = layout.paddedDimensions();
        for (int column = 0; column < layout.dimensions(); column += DOUBLES.length()) {
            DoubleVector rest = DoubleVector.fromArray(DOUBLES, values, column)
                    .mul(DoubleVector.fromArray(DOUBLES, scales, column));
            for (int index = start + (layout.sumLimbs() - 1) * stride + column; index >= start; index -= stride) {
                DoubleVector rounded = rest.add(ROUNDER);
                LongVector digits = rounded.reinterpretAsLongs().sub(Double.doubleToRawLongBits(ROUNDER));
                LongVector.fromArray(LONGS, joined, index).add(digits).intoArray(joined, index);
                LongVector.fromArray(LONGS, left, index).sub(digits).intoArray(left, index);
                rest = rest.sub(rounded.sub(ROUNDER)).mul(0x1p32);
            }
        }
    }

    private static void measureFourRows(
            float[][] rows, int r, float[] centres, int trial, boolean squared, float[] into) {
        float[] a = rows[r];
        float[] b = rows[r + 1];
        float[] c = rows[r + 2];
        float[] d = rows[r + 3];
        FloatVector floor = FloatVector.broadcast(FLOATS, Trials.floor(squared));
        FloatVector sumA = floor;
        FloatVector sumB = floor;
        FloatVector sumC = floor;
        FloatVector sumD = floor;
        for (int column = 0; column < a.length; column++) {
            FloatVector values = FloatVector.fromArray(FLOATS, centres, column * TRIAL_STRIDE + trial);
            sumA = addTerm(sumA, values.sub(FloatVector.broadcast(FLOATS, a[column])), squared);
            sumB = addTerm(sumB, values.sub(FloatVector.broadcast(FLOATS, b[column])), squared);
            sumC = addTerm(sumC, values.sub(FloatVector.broadcast(FLOATS, c[column])), squared);
            sumD = addTerm(sumD, values.sub(FloatVector.broadcast(FLOATS, d[column])), squared);
        }
        int offset = r * TRIAL_STRIDE + trial;
        sumA.sub(floor).intoArray(into, offset);
        sumB.sub(floor).intoArray(into, offset + TRIAL_STRIDE);
        sumC.sub(floor).intoArray(into, offset + 2 * TRIAL_STRIDE);
        sumD.sub(floor).intoArray(into, offset + 3 * TRIAL_STRIDE);
    }

    static FloatVector addTerm(FloatVector sum, FloatVector difference, boolean squared) {
        return squared ? difference.fma(difference, sum) : sum.add(difference.abs());
    }
}
