package io.orta.backend.jvm;

import io.orta.backend.MixtureLoops;
import io.orta.backend.Trials;
import io.orta.exact.SumLayout;
import java.util.Arrays;
import java.util.Optional;

/** Loops that any JVM runs. The innermost goes over centroids, in a form that the JIT compiler vectorises. */
final class PlainLoops implements Loops {
    private static final int COLUMNS_AT_ONCE = 4;

    @Override
    public String variant() {
        return "plain";
    }

    @Override
    public MixtureLoops forMixtures() {
        return new PlainMixtureLoops();
    }

    @Override
    public Optional<ProductLoops> forProducts() {
        return Optional.empty();
    }

    @Override
    public Ruler ruler(float[][] centroids, boolean squared) {
        float[][] columns = new float[centroids[0].length][centroids.length];
        for (int cluster = 0; cluster < centroids.length; cluster++) {
            for (int column = 0; column < columns.length; column++) {
                columns[column][cluster] = centroids[cluster][column];
            }
        }
        return (rows, count, distances) -> measure(columns, rows, count, squared, distances);
    }

    // A loop over few centroids ends before its vectorised part begins. At 1,024 columns, lanes take 2 MiB a thread.
    @Override
    public int mostCentroidsForLanes(int dimensions) {
        return dimensions <= 32 ? 1024 : dimensions <= 1024 ? 160 : 0;
    }

    @Override
    public Lanes newLanes(int rows, int dimensions, boolean squared) {
        float[][] columns = new float[dimensions][rows];
        return new Lanes() {
            @Override
            public void load(float[] values) {
                for (int column = 0; column < dimensions; column++) {
                    float[] lanes = columns[column];
                    for (int r = 0; r < rows; r++) {
                        lanes[r] = values[r * dimensions + column];
                    }
                }
            }

            @Override
            public void measure(float[][] centroids, int count, float[][] distances) {
                PlainLoops.measure(columns, centroids, count, squared, distances);
            }
        };
    }

    @Override
    public float least(float[] distances, int k) {
        // The bits of floats that are not negative order as the floats do, and their minimum needs no branch.
        int least = Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
        for (int cluster = 0; cluster < k; cluster++) {
            least = Math.min(least, Float.floatToRawIntBits(distances[cluster]));
        }
        return Float.intBitsToFloat(least);
    }

    @Override
    public int collect(float[] distances, int k, float limit, int[] into) {
        return listAtMost(distances, k, limit, into);
    }

    static int listAtMost(float[] distances, int k, float limit, int[] into) {
        int count = 0;
        for (int cluster = 0; cluster < k; cluster++) {
            if (distances[cluster] <= limit) {
                into[count++] = cluster;
            }
        }
        return count;
    }

    @Override
    public void rank(float[][] distances, int k, Standings standings) {
        float[] winners = standings.scratch;
        Arrays.fill(standings.best, Float.MAX_VALUE);
        Arrays.fill(standings.second, Float.MAX_VALUE);
        Arrays.fill(winners, 0);
        for (int cluster = 0; cluster < k; cluster++) {
            noteWins(distances[cluster], cluster, standings.best, winners);
            place(distances[cluster], standings.best, standings.second);
        }
        for (int column = 0; column < winners.length; column++) {
            standings.winner[column] = Float.floatToRawIntBits(winners[column] + 0x1p23f) & 0x7fffff;
        }
    }

    @Override
    public void measureTrials(float[][] rows, float[] centres, boolean squared, float[] into) {
        for (int r = 0; r < rows.length; r += ROW_STEP) {
            for (int centre = 0; centre <= Trials.COUNT; centre++) {
                measureFourRows(rows, r, centres, centre, squared, into);
            }
        }
    }

    @Override
    public void moveDigits(double[] values, double[] scales, SumLayout layout, long[] joined, long[] left) {
        int start = layout.sumsStart();
        int stride = layout.paddedDimensions();
        int dimensions = layout.dimensions();
        for (int column = 0; column < dimensions; column++) {
            values[column] *= scales[column];
        }
        for (int limb = layout.sumLimbs() - 1; limb >= 0; limb--) {
            int offset = start + limb * stride;
            for (int column = 0; column < dimensions; column++) {
                double rounded = values[column] + ROUNDER;
                long digit = Double.doubleToRawLongBits(rounded) - Double.doubleToRawLongBits(ROUNDER);
                joined[offset + column] += digit;
                left[offset + column] -= digit;
                values[column] = (values[column] - (rounded - ROUNDER)) * 0x1p32;
            }
        }
    }

    // The JIT compiler vectorises no comparison. A gain so small that this misses it leaves the row in doubt anyway.
    private static void noteWins(float[] distances, float cluster, float[] best, float[] winners) {
        for (int column = 0; column < winners.length; column++) {
            winners[column] =
                    Math.max(winners[column], Math.min(cluster, (best[column] - distances[column]) * 0x1p127f));
        }
    }

    private static void place(float[] distances, float[] best, float[] second) {
        for (int column = 0; column < best.length; column++) {
            second[column] = Math.min(second[column], Math.max(best[column], distances[column]));
            best[column] = Math.min(best[column], distances[column]);
        }
    }

    private static void measure(float[][] columns, float[][] rows, int count, boolean squared, float[][] distances) {
        for (int r = 0; r < count; r++) {
            Arrays.fill(distances[r], 0, columns[0].length, 0);
        }
        int column = 0;
        for (; squared && column + COLUMNS_AT_ONCE <= columns.length; column += COLUMNS_AT_ONCE) {
            for (int r = 0; r < count; r++) {
                addFourColumns(distances[r], columns, rows[r], column);
            }
        }
        for (; column < columns.length; column++) {
            for (int r = 0; r < count; r++) {
                if (squared) {
                    addColumn(distances[r], columns[column], rows[r][column]);
                } else {
                    addAbsoluteColumn(distances[r], columns[column], rows[r][column]);
                }
            }
        }
    }

    private static void addFourColumns(float[] sums, float[][] columns, float[] row, int column) {
        float[] as = columns[column];
        float[] bs = columns[column + 1];
        float[] cs = columns[column + 2];
        float[] ds = columns[column + 3];
        float a = row[column];
        float b = row[column + 1];
        float c = row[column + 2];
        float d = row[column + 3];
        for (int cluster = 0; cluster < as.length; cluster++) {
            sums[cluster] += (square(as[cluster] - a) + square(bs[cluster] - b))
                    + (square(cs[cluster] - c) + square(ds[cluster] - d));
        }
    }

    private static void addColumn(float[] sums, float[] values, float value) {
        for (int cluster = 0; cluster < values.length; cluster++) {
            sums[cluster] += square(values[cluster] - value);
        }
    }

    private static void addAbsoluteColumn(float[] sums, float[] values, float value) {
        for (int cluster = 0; cluster < values.length; cluster++) {
            sums[cluster] += Math.abs(values[cluster] - value);
        }
    }

    // The order of each sum is fixed, so speed comes from running several side by side.
    private static void measureFourRows(
            float[][] rows, int r, float[] centres, int centre, boolean squared, float[] into) {
        float floor = Trials.floor(squared);
        int stride = TRIAL_STRIDE;
        float[] a = rows[r];
        float[] b = rows[r + 1];
        float[] c = rows[r + 2];
        float[] d = rows[r + 3];
        float sumA = floor;
        float sumB = floor;
        float sumC = floor;
        float sumD = floor;
        for (int column = 0; column < a.length; column++) {
            float value = centres[column * stride + centre];
            sumA = Trials.addTerm(sumA, a[column] - value, squared);
            sumB = Trials.addTerm(sumB, b[column] - value, squared);
            sumC = Trials.addTerm(sumC, c[column] - value, squared);
            sumD = Trials.addTerm(sumD, d[column] - value, squared);
        }
        into[r * stride + centre] = sumA - floor;
        into[(r + 1) * stride + centre] = sumB - floor;
        into[(r + 2) * stride + centre] = sumC - floor;
        into[(r + 3) * stride + centre] = sumD - floor;
    }

    private static float square(float value) {
        return value * value;
    }
}
