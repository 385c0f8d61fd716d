package io.orta.backend.jvm;

import static io.orta.backend.jvm.VectorLoops.FLOATS;
import static io.orta.backend.jvm.VectorLoops.LANES;
import static io.orta.backend.jvm.VectorLoops.addTerm;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** Points that lie in the lanes, as [tile][d][two vectors]. Four others are measured against a tile at a time. */
final class VectorTiles implements Loops.Lanes {
    static final int TILE = 2 * LANES;

    private final float[][] tiles;
    private final boolean squared;

    VectorTiles(float[][] tiles, boolean squared) {
        this.tiles = tiles;
        this.squared = squared;
    }

    @Override
    public void load(float[] rows) {
        for (int tile = 0; tile < tiles.length; tile++) {
            transpose(rows, tile * tiles[tile].length, tiles[tile]);
        }
    }

    @Override
    public void measure(float[][] rows, int count, float[][] distances) {
        for (int tile = 0; tile < tiles.length; tile++) {
            for (int r = 0; r < count; r += Loops.ROW_STEP) {
                measureTile(tiles[tile], rows, r, squared, distances, tile * TILE);
            }
        }
    }

    /** Returns centroids as tiles, of which the last is filled up. */
    static float[][] pack(float[][] centroids, float filler) {
        int dimensions = centroids[0].length;
        float[][] tiles = new float[(centroids.length - 1) / TILE + 1][dimensions * TILE];
        Arrays.fill(tiles[tiles.length - 1], filler);
        for (int cluster = 0; cluster < centroids.length; cluster++) {
            float[] tile = tiles[cluster / TILE];
            for (int column = 0; column < dimensions; column++) {
                tile[column * TILE + cluster % TILE] = centroids[cluster][column];
            }
        }
        return tiles;
    }

    private static void measureTile(
            float[] tile, float[][] rows, int r, boolean squared, float[][] distances, int start) {
        float[] a = rows[r];
        float[] b = rows[r + 1];
        float[] c = rows[r + 2];
        float[] d = rows[r + 3];
        FloatVector lowA = FloatVector.zero(FLOATS);
        FloatVector lowB = lowA;
        FloatVector lowC = lowA;
        FloatVector lowD = lowA;
        FloatVector highA = lowA;
        FloatVector highB = lowA;
        FloatVector highC = lowA;
        FloatVector highD = lowA;
        for (int column = 0; column < tile.length / TILE; column++) {
            FloatVector low = FloatVector.fromArray(FLOATS, tile, column * TILE);
            FloatVector high = FloatVector.fromArray(FLOATS, tile, column * TILE + LANES);
            FloatVector value = FloatVector.broadcast(FLOATS, a[column]);
            lowA = addTerm(lowA, low.sub(value), squared);
            highA = addTerm(highA, high.sub(value), squared);
            value = FloatVector.broadcast(FLOATS, b[column]);
            lowB = addTerm(lowB, low.sub(value), squared);
            highB = addTerm(highB, high.sub(value), squared);
            value = FloatVector.broadcast(FLOATS, c[column]);
            lowC = addTerm(lowC, low.sub(value), squared);
            highC = addTerm(highC, high.sub(value), squared);
            value = FloatVector.broadcast(FLOATS, d[column]);
            lowD = addTerm(lowD, low.sub(value), squared);
            highD = addTerm(highD, high.sub(value), squared);
        }
        store(lowA, highA, distances[r], start);
        store(lowB, highB, distances[r + 1], start);
        store(lowC, highC, distances[r + 2], start);
        store(lowD, highD, distances[r + 3], start);
    }

    static void store(FloatVector low, FloatVector high, float[] distances, int start) {
        low.intoArray(distances, start);
        high.intoArray(distances, start + LANES);
    }

    // Neighbouring columns share their bounds check.
    private static void transpose(float[] rows, int start, float[] tile) {
        int dimensions = tile.length / TILE;
        int column = 0;
        for (; column + 4 <= dimensions; column += 4) {
            for (int lane = 0, from = start + column; lane < TILE; lane++, from += dimensions) {
                tile[column * TILE + lane + 3 * TILE] = rows[from + 3];
                tile[column * TILE + lane] = rows[from];
                tile[column * TILE + lane + TILE] = rows[from + 1];
                tile[column * TILE + lane + 2 * TILE] = rows[from + 2];
            }
        }
        for (; column < dimensions; column++) {
            for (int lane = 0, from = start + column; lane < TILE; lane++, from += dimensions) {
                tile[column * TILE + lane] = rows[from];
            }
        }
    }
}
