package io.orta.backend.jvm;

import io.orta.backend.MixtureLoops;
import io.orta.backend.RowReader;
import io.orta.backend.Sizes;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A mixture's loops on the Vector API. Measuring has components in the lanes, packed as [tile][d][means, factors];
 * summing has columns in them, and keeps its sums in registers.
 */
final class VectorMixtureLoops implements MixtureLoops {
    private static final VectorSpecies<Double> DOUBLES = VectorLoops.DOUBLES;
    private static final int LANES = DOUBLES.length();

    @Override
    public RowReader newReader(int dimensions) {
        return new VectorRowReader(dimensions);
    }

    @Override
    public Ruler ruler(double[][] means, double[][] factors) {
        int dimensions = means[0].length;
        double[][] tiles = new double[Sizes.divideUp(means.length, LANES)][dimensions * 2 * LANES];
        for (int component = 0; component < means.length; component++) {
            for (int column = 0; column < dimensions; column++) {
                int place = column * 2 * LANES + component % LANES;
                tiles[component / LANES][place] = means[component][column];
                tiles[component / LANES][place + LANES] = factors[component][column];
            }
        }
        return (rows, into) -> {
            for (int tile = 0; tile < tiles.length; tile++) {
                for (int r = 0; r < rows.length; r += ROW_STEP) {
                    measureTile(tiles[tile], dimensions, rows, r, into, tile * LANES);
                }
            }
        };
    }

    @Override
    public void addMoments(
            double[][] rows,
            int[] members,
            double[] weights,
            int count,
            double[] centre,
            double[] firsts,
            double[] seconds) {
        // Two vectors share the fetching of a row. The last two may be the same one.
        for (int low = 0; low < centre.length; low += 2 * LANES) {
            int high = Math.min(low + LANES, centre.length - LANES);
            DoubleVector lowMiddle = DoubleVector.fromArray(DOUBLES, centre, low);
            DoubleVector lowFirst = DoubleVector.fromArray(DOUBLES, firsts, low);
            DoubleVector lowSecond = DoubleVector.fromArray(DOUBLES, seconds, low);
            DoubleVector highMiddle = DoubleVector.fromArray(DOUBLES, centre, high);
            DoubleVector highFirst = DoubleVector.fromArray(DOUBLES, firsts, high);
            DoubleVector highSecond = DoubleVector.fromArray(DOUBLES, seconds, high);
            for (int i = 0; i < count; i++) {
                double[] row = rows[members[i]];
                DoubleVector weight = DoubleVector.broadcast(DOUBLES, weights[i]);
                DoubleVector offset = DoubleVector.fromArray(DOUBLES, row, low).sub(lowMiddle);
                DoubleVector weighted = offset.mul(weight);
                lowFirst = lowFirst.add(weighted);
                lowSecond = weighted.fma(offset, lowSecond);
                offset = DoubleVector.fromArray(DOUBLES, row, high).sub(highMiddle);
                weighted = offset.mul(weight);
                highFirst = highFirst.add(weighted);
                highSecond = weighted.fma(offset, highSecond);
            }
            lowFirst.intoArray(firsts, low);
            lowSecond.intoArray(seconds, low);
            highFirst.intoArray(firsts, high);
            highSecond.intoArray(seconds, high);
        }
    }

    private static void measureTile(double[] tile, int dimensions, double[][] rows, int r, double[][] into, int start) {
        double[] a = rows[r];
        double[] b = rows[r + 1];
        double[] c = rows[r + 2];
        double[] d = rows[r + 3];
        double[] e = rows[r + 4];
        double[] f = rows[r + 5];
        double[] g = rows[r + 6];
        double[] h = rows[r + 7];
        DoubleVector sumA = DoubleVector.zero(DOUBLES);
        DoubleVector sumB = sumA;
        DoubleVector sumC = sumA;
        DoubleVector sumD = sumA;
        DoubleVector sumE = sumA;
        DoubleVector sumF = sumA;
        DoubleVector sumG = sumA;
        DoubleVector sumH = sumA;
        for (int column = 0; column < dimensions; column++) {
            DoubleVector means = DoubleVector.fromArray(DOUBLES, tile, column * 2 * LANES);
            DoubleVector factors = DoubleVector.fromArray(DOUBLES, tile, column * 2 * LANES + LANES);
            sumA = addSquare(sumA, means.sub(DoubleVector.broadcast(DOUBLES, a[column])), factors);
            sumB = addSquare(sumB, means.sub(DoubleVector.broadcast(DOUBLES, b[column])), factors);
            sumC = addSquare(sumC, means.sub(DoubleVector.broadcast(DOUBLES, c[column])), factors);
            sumD = addSquare(sumD, means.sub(DoubleVector.broadcast(DOUBLES, d[column])), factors);
            sumE = addSquare(sumE, means.sub(DoubleVector.broadcast(DOUBLES, e[column])), factors);
            sumF = addSquare(sumF, means.sub(DoubleVector.broadcast(DOUBLES, f[column])), factors);
            sumG = addSquare(sumG, means.sub(DoubleVector.broadcast(DOUBLES, g[column])), factors);
            sumH = addSquare(sumH, means.sub(DoubleVector.broadcast(DOUBLES, h[column])), factors);
        }
        sumA.intoArray(into[r], start);
        sumB.intoArray(into[r + 1], start);
        sumC.intoArray(into[r + 2], start);
        sumD.intoArray(into[r + 3], start);
        sumE.intoArray(into[r + 4], start);
        sumF.intoArray(into[r + 5], start);
        sumG.intoArray(into[r + 6], start);
        sumH.intoArray(into[r + 7], start);
    }

    private static DoubleVector addSquare(DoubleVector sum, DoubleVector offset, DoubleVector factors) {
        return offset.mul(factors).fma(offset, sum);
    }
}
