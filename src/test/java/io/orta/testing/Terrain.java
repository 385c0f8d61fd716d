package io.orta.testing;

import io.orta.data.Points;
import io.orta.data.Precision;
import java.util.Random;

/** Kinds of data that are hard on k-means in different ways. */
public enum Terrain {
    BLOBS,
    /** Small integers, full of ties. */
    GRID,
    DUPLICATES,
    /** Differences of a few ulps. */
    LARGE_OFFSET,
    /** The same with one row at the origin, so that moving the data does not help. */
    OFFSET_AND_ZERO,
    MIXED_MAGNITUDES,
    /** One row near the type's greatest value. */
    SENTINEL,
    HUGE,
    SUBNORMAL,
    /** Many values whose squares underflow float32, beside one ordinary row. */
    TINY_AND_ONE,
    HEAVY_TAILS;

    public Points points(Precision precision, int n, int d, long seed) {
        Random random = new Random(seed);
        boolean single = precision == Precision.FLOAT32;
        double[][] rows = new double[n][d];
        for (int row = 0; row < n; row++) {
            Random mode = new Random(seed ^ 0x9e3779b97f4a7c15L * (1 + random.nextInt(7)));
            double tail = 1 / Math.max(1e-4, Math.abs(random.nextGaussian()));
            for (int column = 0; column < d; column++) {
                double centre = 3 * mode.nextGaussian();
                double value = centre + random.nextGaussian();
                double offset = single ? 1e6 : 1e14;
                rows[row][column] = switch (this) {
                    case BLOBS -> value;
                    case GRID -> random.nextInt(3) * (random.nextBoolean() ? -1.0 : 1.0);
                    case DUPLICATES -> centre;
                    case LARGE_OFFSET -> offset + value;
                    case OFFSET_AND_ZERO -> row == n / 2 ? 0 : (single ? offset : 1e7) + value;
                    case MIXED_MAGNITUDES -> Math.scalb(value, random.nextInt(60) - 30);
                    case SENTINEL -> row == n / 2 ? (single ? 3e38 : 1e308) : value;
                    case HUGE -> value * (single ? 1e37 : 1e306);
                    case SUBNORMAL -> value * (single ? 1e-43 : 1e-321);
                    case TINY_AND_ONE -> row == n / 2 ? 1 : value * 1e-23;
                    case HEAVY_TAILS -> value * tail;
                };
            }
        }
        return Points.of(rows, precision);
    }
}
