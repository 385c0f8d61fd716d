package io.orta.backend.jvm;

import io.orta.backend.DistinctCentroids;
import io.orta.backend.ErrorBounds;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import io.orta.backend.Survey;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Geometry;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the exactly nearest centroids of rows. It measures every pair in float32, by products or directly, and
 * compares exactly the centroids that come within the error bound of the nearest. Immutable and thread-safe.
 */
public final class BruteForce {
    private static final int MOST_BLOCK_ROWS = 120;
    private static final int BLOCK_VALUES = 1 << 18;

    // Comparing one candidate exactly takes about as long as measuring this many centroids directly.
    private static final int CENTROIDS_PER_COMPARISON = 24;

    // Looking for repeated centroids takes as long as labelling about a twentieth of this many rows.
    private static final int ROWS_WORTH_SEEKING_REPEATS = 1024;

    private final double[][] centroids;
    private final Loops loops;
    private final Frame frame;
    private final ErrorBounds errors;
    private final Loops.Ruler ruler;
    private final @Nullable ProductScreen screen;

    BruteForce(double[][] centroids, Precision centroidType, Precision rowType, Geometry geometry, Loops loops) {
        this.centroids = centroids;
        this.loops = loops;
        int dimensions = centroids[0].length;
        // The frame holds the centroids alone. A row too far outside overflows, and is then compared with all exactly.
        frame = new Frame(Survey.around(centroids), rowType, centroidType, geometry);
        errors = ErrorBounds.sequential(dimensions, frame);
        float[][] working = Arrays.stream(centroids)
                .map(row -> frame.toWorking(row, new float[dimensions]))
                .toArray(float[][]::new);
        ruler = loops.ruler(working, geometry.isSquared());
        screen = loops.forProducts()
                .filter(any -> geometry.isSquared() && ProductScreen.suits(dimensions, centroids.length))
                .map(products -> new ProductScreen(working, errors, products))
                .orElse(null);
    }

    /** Returns each row's nearest centroids, the nearest first, of shape [n][count]. */
    public int[] search(Points points, int count, Workers workers) {
        DistinctCentroids distinct = count == 1 && points.rows() >= ROWS_WORTH_SEEKING_REPEATS
                ? DistinctCentroids.of(centroids)
                : DistinctCentroids.presuming(centroids);
        BruteForce searcher = distinct.omitsAny()
                ? new BruteForce(distinct.values(), frame.centroidType(), points.precision(), frame.geometry(), loops)
                : this;
        int[] nearest = new int[(int) points.rows() * count];
        for (Slice slice : points.slices(Integer.MAX_VALUE)) {
            searcher.search(slice, count, nearest, slice.firstRow() * count, workers);
        }
        distinct.restore(IntBuffer.wrap(nearest));
        return nearest;
    }

    /**
     * Writes each row's nearest centroids, the nearest first, and returns how often it had to compare exactly.
     *
     * @param into of shape [rows][count], from the offset on
     */
    public long search(Slice slice, int count, int[] into, int offset, Workers workers) {
        if (count == 1 && RowLanes.suits(slice, centroids.length, loops)) {
            return new RowLanes(slice, frame, loops).assign(centroids, into, offset, workers);
        }
        long rowCost = (centroids.length + 16L) * (slice.dimensions() + 8) / 8;
        return workers
                .map(slice.rows(), rowCost, (from, to) -> {
                    Block block = new Block(to - from, count, screen);
                    for (int first = from; first < to; first += block.rows.length) {
                        block.search(
                                slice, first, Math.min(block.rows.length, to - first), into, offset + first * count);
                    }
                    return block.comparisons;
                })
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Returns the nearest centroids of one finite row, whose values are of the type that this was made for. */
    public int[] search(double[] row, int count) {
        Block block = new Block(1, count, null);
        frame.toWorking(row, block.rows[0]);
        ruler.measure(block.rows, Loops.ROW_STEP, block.distances);
        return frame.geometry().ranked(row, centroids, block.candidates, block.shortlist(0, block.limit(0)), count);
    }

    /** One thread's scratch space. */
    private final class Block {
        private final int count;
        private final float[][] rows;
        private final float[][] distances;

        // What each row's error bounds depend on: its base in the screen, and then its norm.
        private final float[] bases;

        private final float[] limits;
        private final Podium[] podiums;
        private final int[] places;
        private final double[] values = new double[centroids[0].length];
        private final int[] candidates = new int[centroids.length];
        private @Nullable ProductScreen payingScreen;
        private long comparisons;

        Block(int wantedRows, int count, @Nullable ProductScreen screen) {
            this.count = count;
            payingScreen = screen;
            int fitting = Math.max(16, BLOCK_VALUES / Math.max(centroids.length, values.length));
            int step = screen == null ? Loops.ROW_STEP : 2 * ProductLoops.ROW_STEP;
            int size = Sizes.roundUp(Math.min(wantedRows, Math.min(MOST_BLOCK_ROWS, fitting)), step);
            rows = new float[size][Sizes.roundUp(values.length, Loops.COLUMN_STEP)];
            bases = new float[size];
            limits = new float[size];
            podiums = Stream.generate(() -> new Podium(count))
                    .limit(count > 1 ? size : 0)
                    .toArray(Podium[]::new);
            places = new int[size];
            distances = new float[size][Sizes.roundUp(centroids.length, Loops.DISTANCE_STEP)];
        }

        void search(Slice slice, int first, int size, int[] into, int offset) {
            int left = payingScreen == null
                    ? readAll(slice, first, size)
                    : screen(payingScreen, slice, first, size, into, offset);
            ruler.measure(rows, Sizes.roundUp(left, Loops.ROW_STEP), distances);
            // In a loop of their own, the rows' long chains of dependent operations overlap.
            for (int r = 0; r < left; r++) {
                limits[r] = limit(r);
            }
            for (int r = 0; r < left; r++) {
                float norm = bases[r];
                if (count > 1
                        && order(
                                podiums[r],
                                sum -> errors.reach((float) sum, norm),
                                slice,
                                first + places[r],
                                into,
                                offset + places[r] * count)) {
                    continue;
                }
                int listed = shortlist(r, limits[r]);
                if (listed == 1 && limits[r] < Float.MAX_VALUE) {
                    into[offset + places[r]] = candidates[0];
                } else {
                    compare(slice, first + places[r], listed, into, offset + places[r] * count);
                }
            }
        }

        /** Reads all rows, each to its own place, and counts them. */
        private int readAll(Slice slice, int first, int size) {
            for (int r = 0; r < size; r++) {
                frame.readWorking(slice.values(), first + r, values, rows[r]);
                places[r] = r;
            }
            return size;
        }

        /** Concludes the rows that products leave few candidates, reads the others to the front, and counts those. */
        private int screen(ProductScreen products, Slice slice, int first, int size, int[] into, int offset) {
            for (int r = 0; r < size; r++) {
                frame.readWorking(slice.values(), first + r, values, rows[r]);
                bases[r] = products.recentre(rows[r]);
            }
            products.score(rows, size, bases, distances);
            for (int r = 0; r < size; r++) {
                limits[r] = products.reach(last(r), bases[r]);
            }
            int left = 0;
            for (int r = 0; r < size; r++) {
                float base = bases[r];
                if (count > 1
                        && order(
                                podiums[r],
                                score -> products.reach((float) score, base),
                                slice,
                                first + r,
                                into,
                                offset + r * count)) {
                    continue;
                }
                int listed = shortlist(r, limits[r]);
                if (listed == 1) {
                    into[offset + r] = candidates[0];
                } else if (listed <= count + centroids.length / CENTROIDS_PER_COMPARISON) {
                    compare(slice, first + r, listed, into, offset + r * count);
                } else {
                    frame.readWorking(slice.values(), first + r, values, rows[left]);
                    places[left++] = r;
                }
            }
            // Tight clusters far from the centre defeat it.
            payingScreen = 2 * left > size ? null : products;
            return left;
        }

        /** Writes a row's nearest centroids and returns true, if its podium is proven to have them all. */
        private boolean order(Podium podium, DoubleUnaryOperator reach, Slice slice, int row, int[] into, int offset) {
            if (!podium.isCutAfter(count - 1, reach)) {
                return false;
            }
            for (int from = 0, to = 1; to <= count; to++) {
                if (podium.isCutAfter(to - 1, reach)) {
                    into[offset + from] = podium.cluster(from);
                    if (to - from > 1) {
                        podium.list(from, to, candidates);
                        compare(slice, row, to - from, into, offset + from);
                    }
                    from = to;
                }
            }
            return true;
        }

        private void compare(Slice slice, int row, int listed, int[] into, int offset) {
            FiniteCheck.row(slice.values().read(row, values), "Row", (long) slice.firstRow() + row);
            int[] ranked = frame.geometry().ranked(values, centroids, candidates, listed, count);
            System.arraycopy(ranked, 0, into, offset, ranked.length);
            comparisons++;
        }

        /** Returns the least of a row's measurements that {@code count} are at or below. */
        private float last(int r) {
            return count == 1
                    ? loops.least(distances[r], centroids.length)
                    : podiums[r].fill(distances[r], centroids.length);
        }

        /** Returns the cost beyond which a centroid cannot be among a row's nearest. */
        float limit(int r) {
            bases[r] = norm(rows[r], values.length, errors);
            return errors.reach(last(r), bases[r]);
        }

        /** Lists the centroids within a limit, or all if it overflowed, and returns how many. */
        int shortlist(int r, float limit) {
            if (limit < Float.MAX_VALUE) {
                return loops.collect(distances[r], centroids.length, limit, candidates);
            }
            Arrays.setAll(candidates, cluster -> cluster);
            return candidates.length;
        }
    }

    /** Returns a row's norm where the error bounds depend on it, and else 0. */
    static float norm(float[] row, int dimensions, ErrorBounds errors) {
        if (errors.storage() == 0) {
            return 0;
        }
        // This is at least the sum of the absolute values, by Cauchy-Schwarz. Squares that underflow do not matter.
        return errors.squared() ? norm(row, dimensions) : norm(row, dimensions) * (float) Math.sqrt(dimensions);
    }

    // Four sums, since each addition waits for the one before.
    private static float norm(float[] row, int dimensions) {
        float first = 0;
        float second = 0;
        float third = 0;
        float fourth = 0;
        int column = 0;
        for (; column + 4 <= dimensions; column += 4) {
            first += row[column] * row[column];
            second += row[column + 1] * row[column + 1];
            third += row[column + 2] * row[column + 2];
            fourth += row[column + 3] * row[column + 3];
        }
        for (; column < dimensions; column++) {
            first += row[column] * row[column];
        }
        return (float) Math.sqrt(first + second + third + fourth);
    }
}
