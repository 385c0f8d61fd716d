package io.orta.backend.jvm;

import static io.orta.backend.jvm.VectorLoops.FLOATS;
import static io.orta.backend.jvm.VectorLoops.LANES;
import static io.orta.backend.jvm.VectorTiles.TILE;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Dot products on the Vector API, with a tile of six rows by two vectors: the most that 16 registers hold. */
final class VectorProductLoops implements ProductLoops {
    @Override
    public float subtract(float[] row, float[] centre) {
        FloatVector squares = FloatVector.zero(FLOATS);
        int column = 0;
        for (; column + LANES <= centre.length; column += LANES) {
            FloatVector offset =
                    FloatVector.fromArray(FLOATS, row, column).sub(FloatVector.fromArray(FLOATS, centre, column));
            offset.intoArray(row, column);
            squares = offset.fma(offset, squares);
        }
        float sum = squares.reduceLanes(VectorOperators.ADD);
        for (; column < centre.length; column++) {
            row[column] -= centre[column];
            sum += row[column] * row[column];
        }
        return sum;
    }

    @Override
    public Multiplier multiplier(float[][] centroids, float[] centroidBases) {
        float[][] tiles = VectorTiles.pack(centroids, 0);
        int k = centroids.length;
        return (rows, bases, count, scores) -> {
            for (int tile = 0; tile < tiles.length; tile++) {
                for (int r = 0; r < count; r += ROW_STEP) {
                    if (tile * TILE + LANES < k) {
                        multiplyTile(tiles[tile], rows, r, scores, tile * TILE);
                    } else {
                        multiplyHalfTile(tiles[tile], rows, r, scores, tile * TILE);
                    }
                }
            }
            for (int r = 0; r < count; r++) {
                addBases(scores[r], bases[r], centroidBases, k);
            }
        };
    }

    private static void addBases(float[] products, float base, float[] centroidBases, int length) {
        FloatVector minusTwo = FloatVector.broadcast(FLOATS, -2f);
        for (int start = 0; start < length; start += LANES) {
            FloatVector bases =
                    FloatVector.fromArray(FLOATS, centroidBases, start).add(base);
            FloatVector scores = FloatVector.fromArray(FLOATS, products, start).fma(minusTwo, bases);
            // Negative floats are negative integers, whose maximum is one instruction.
            scores.reinterpretAsInts().max(0).reinterpretAsFloats().intoArray(products, start);
        }
    }

    private static void multiplyHalfTile(float[] tile, float[][] rows, int r, float[][] products, int start) {
        FloatVector a = FloatVector.zero(FLOATS);
        FloatVector b = a;
        FloatVector c = a;
        FloatVector d = a;
        FloatVector e = a;
        FloatVector f = a;
        for (int column = 0; column < tile.length / TILE; column++) {
            FloatVector low = FloatVector.fromArray(FLOATS, tile, column * TILE);
            a = low.fma(FloatVector.broadcast(FLOATS, rows[r][column]), a);
            b = low.fma(FloatVector.broadcast(FLOATS, rows[r + 1][column]), b);
            c = low.fma(FloatVector.broadcast(FLOATS, rows[r + 2][column]), c);
            d = low.fma(FloatVector.broadcast(FLOATS, rows[r + 3][column]), d);
            e = low.fma(FloatVector.broadcast(FLOATS, rows[r + 4][column]), e);
            f = low.fma(FloatVector.broadcast(FLOATS, rows[r + 5][column]), f);
        }
        a.intoArray(products[r], start);
        b.intoArray(products[r + 1], start);
        c.intoArray(products[r + 2], start);
        d.intoArray(products[r + 3], start);
        e.intoArray(products[r + 4], start);
        f.intoArray(products[r + 5], start);
    }

    private static void multiplyTile(float[] tile, float[][] rows, int r, float[][] products, int start) {
        float[] a = rows[r];
        float[] b = rows[r + 1];
        float[] c = rows[r + 2];
        float[] d = rows[r + 3];
        float[] e = rows[r + 4];
        float[] f = rows[r + 5];
        FloatVector lowA = FloatVector.zero(FLOATS);
        FloatVector lowB = lowA;
        FloatVector lowC = lowA;
        FloatVector lowD = lowA;
        FloatVector lowE = lowA;
        FloatVector lowF = lowA;
        FloatVector highA = lowA;
        FloatVector highB = lowA;
        FloatVector highC = lowA;
        FloatVector highD = lowA;
        FloatVector highE = lowA;
        FloatVector highF = lowA;
        for (int column = 0; column < tile.length / TILE; column++) {
            FloatVector low = FloatVector.fromArray(FLOATS, tile, column * TILE);
            FloatVector high = FloatVector.fromArray(FLOATS, tile, column * TILE + LANES);
            FloatVector value = FloatVector.broadcast(FLOATS, a[column]);
            lowA = low.fma(value, lowA);
            highA = high.fma(value, highA);
            value = FloatVector.broadcast(FLOATS, b[column]);
            lowB = low.fma(value, lowB);
            highB = high.fma(value, highB);
            value = FloatVector.broadcast(FLOATS, c[column]);
            lowC = low.fma(value, lowC);
            highC = high.fma(value, highC);
            value = FloatVector.broadcast(FLOATS, d[column]);
            lowD = low.fma(value, lowD);
            highD = high.fma(value, highD);
            value = FloatVector.broadcast(FLOATS, e[column]);
            lowE = low.fma(value, lowE);
            highE = high.fma(value, highE);
            value = FloatVector.broadcast(FLOATS, f[column]);
            lowF = low.fma(value, lowF);
            highF = high.fma(value, highF);
        }
        VectorTiles.store(lowA, highA, products[r], start);
        VectorTiles.store(lowB, highB, products[r + 1], start);
        VectorTiles.store(lowC, highC, products[r + 2], start);
        VectorTiles.store(lowD, highD, products[r + 3], start);
        VectorTiles.store(lowE, highE, products[r + 4], start);
        VectorTiles.store(lowF, highF, products[r + 5], start);
    }
}
