package io.orta.data;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rows of float32 or float64 values, held off the heap, with optional weights and column names.
 *
 * <p>Instances are immutable and thread-safe, as long as a buffer that was wrapped is left unchanged. Values are
 * checked for NaN and infinities when they are used. Rows and columns are numbered from 0.
 */
public final class Points {
    /** The most rows that one instance holds: their labels must fit a Java array. */
    public static final int MAX_ROWS = Integer.MAX_VALUE - 8;

    /** The most columns that a row has. The error bounds of the kernels hold up to this width. */
    public static final int MAX_DIMENSIONS = 1 << 20;

    private static final int CHUNK_BYTES = 1 << 30;
    private static final int GATHERED_ROWS = 64;

    private final List<Chunk> chunks;
    private final long[] chunkStarts;
    private final double @Nullable [] weights;
    private final List<String> columnNames;

    private Points(List<Chunk> chunks, double @Nullable [] weights, List<String> columnNames) {
        this.chunks = List.copyOf(chunks);
        this.weights = weights;
        this.columnNames = columnNames;
        chunkStarts = new long[chunks.size() + 1];
        for (int i = 0; i < chunks.size(); i++) {
            chunkStarts[i + 1] = chunkStarts[i] + chunks.get(i).rows();
        }
        checkRows(rows());
    }

    /** Copies float32 rows, of shape [n][d]. */
    public static Points of(float[][] rows) {
        checkRows(rows.length);
        Builder builder = builder(Precision.FLOAT32, rows[0].length).expect(rows.length);
        Arrays.stream(rows).forEach(builder::add);
        return builder.build();
    }

    /** Copies float64 rows, of shape [n][d]. */
    public static Points of(double[][] rows) {
        return of(rows, Precision.FLOAT64);
    }

    /** Copies rows of shape [n][d], rounding them to the given type. */
    public static Points of(double[][] rows, Precision precision) {
        checkRows(rows.length);
        Builder builder = builder(precision, rows[0].length).expect(rows.length);
        Arrays.stream(rows).forEach(builder::add);
        return builder.build();
    }

    /** Takes the remaining values as rows. A direct buffer in native byte order is not copied. */
    public static Points of(FloatBuffer values, int dimensions) {
        checkWholeRows(values.remaining(), 1, dimensions);
        return wrap(List.of(new Chunk(values.slice(), dimensions)));
    }

    /** Takes the remaining values as rows. A direct buffer in native byte order is not copied. */
    public static Points of(DoubleBuffer values, int dimensions) {
        checkWholeRows(values.remaining(), 1, dimensions);
        return wrap(List.of(new Chunk(values.slice(), dimensions)));
    }

    /**
     * Takes the remaining bytes of several buffers, each holding whole rows in its own byte order, such as the mapped
     * windows of a large file. Direct buffers in native byte order are not copied.
     */
    public static Points of(List<ByteBuffer> buffers, Precision precision, int dimensions) {
        buffers.forEach(bytes -> checkWholeRows(bytes.remaining(), precision.bytes(), dimensions));
        return wrap(buffers.stream()
                .map(bytes -> Chunk.viewOf(bytes, precision, dimensions))
                .toList());
    }

    /**
     * Takes the remaining bytes of several buffers as float32 points, each buffer holding whole rows of a type such as
     * float16 or uint8. Direct buffers in native byte order are neither copied nor widened.
     */
    public static Points of(List<ByteBuffer> buffers, Encoding encoding, int dimensions) {
        buffers.forEach(bytes -> checkWholeRows(bytes.remaining(), encoding.bytes(), dimensions));
        return wrap(buffers.stream()
                .map(bytes -> Chunk.viewOf(bytes, new Packing(encoding, 0), dimensions))
                .toList());
    }

    /** Takes the rows of chunks of one type and width. For the file readers, not part of the API. */
    public static Points ofChunks(List<Chunk> chunks) {
        return wrap(chunks);
    }

    /** Returns how many rows the largest chunk holds. For the file readers, not part of the API. */
    public static int rowsPerChunk(Precision precision, int dimensions) {
        return CHUNK_BYTES / precision.bytes() / dimensions;
    }

    /** Starts points that are added one row at a time. */
    public static Builder builder(Precision precision, int dimensions) {
        checkDimensions(dimensions);
        return new Builder(precision, dimensions);
    }

    /** Returns the same rows with one weight each: finite, not negative, and not all 0. The array is copied. */
    public Points withWeights(double[] rowWeights) {
        double[] copy = rowWeights.clone();
        if (copy.length != rows()) {
            throw new BadInputException("There are " + copy.length + " weights for " + rows() + " rows.");
        }
        for (int row = 0; row < copy.length; row++) {
            checkWeight(row, copy[row]);
        }
        if (Arrays.stream(copy).noneMatch(weight -> weight > 0)) {
            throw new BadInputException("All weights are 0. At least one must be positive.");
        }
        return new Points(chunks, copy, columnNames);
    }

    /** Refuses a weight that is not finite, or is negative. For the file readers, not part of the API. */
    public static void checkWeight(int row, double weight) {
        if (!Double.isFinite(weight) || weight < 0) {
            throw new BadInputException("The weight of row " + row + " (counting from 0) is " + weight
                    + ". Weights must be finite and not negative.");
        }
    }

    /** Returns the same rows with a name for each column. A model keeps the names. */
    public Points withColumnNames(List<String> names) {
        if (names.size() != dimensions()) {
            throw new BadInputException("There are " + names.size() + " names for " + dimensions() + " columns.");
        }
        return new Points(chunks, weights, List.copyOf(names));
    }

    /** Returns n, the number of rows: at least 1. */
    public long rows() {
        return chunkStarts[chunks.size()];
    }

    /** Returns d, the number of columns: at least 1. */
    public int dimensions() {
        return chunks.get(0).dimensions();
    }

    /** Returns the type of the values. */
    public Precision precision() {
        return chunks.get(0).precision();
    }

    /** Returns the columns' names, or an empty list when they have none. */
    public List<String> columnNames() {
        return columnNames;
    }

    /** Returns whether weights were given. */
    public boolean isWeighted() {
        return weights != null;
    }

    /** Returns a row's weight, which is 1 when none were given. */
    public double weight(long row) {
        return weights == null ? 1 : weights[Math.toIntExact(row)];
    }

    /** Returns a copy of one row, of shape [d]. */
    public double[] row(long row) {
        int chunk = chunkOf(row);
        return chunks.get(chunk).read((int) (row - chunkStarts[chunk]), new double[dimensions()]);
    }

    /**
     * Copies rows, whose numbers ascend, to {@code into[column - firstColumn][place among them]}. For the engine, not
     * part of the API.
     */
    public void gather(int[] rows, int firstColumn, double[][] into) {
        for (int from = 0, to; from < rows.length; from = to) {
            int chunk = chunkOf(rows[from]);
            to = Math.min(rows.length, from + GATHERED_ROWS);
            while (rows[to - 1] >= chunkStarts[chunk + 1]) {
                to--;
            }
            Chunk values = chunks.get(chunk);
            int start = (int) chunkStarts[chunk];
            // Column by column, so that the rows' cache misses overlap.
            for (int column = 0; column < into.length; column++) {
                double[] gathered = into[column];
                for (int place = from; place < to; place++) {
                    gathered[place] = values.get(rows[place] - start, firstColumn + column);
                }
            }
        }
    }

    /** Returns a copy of some rows, without weights or names. For the engine, not part of the API. */
    public Points copyOfRows(int[] rows) {
        Builder builder = builder(precision(), dimensions()).expect(rows.length);
        float[] narrow = new float[dimensions()];
        double[] wide = new double[dimensions()];
        for (int row : rows) {
            int chunk = chunkOf(row);
            int within = (int) (row - chunkStarts[chunk]);
            if (precision() == Precision.FLOAT32) {
                chunks.get(chunk).read(within, narrow);
                builder.add(narrow);
            } else {
                builder.add(chunks.get(chunk).read(within, wide));
            }
        }
        return builder.build();
    }

    /** Returns a copy of all rows, of shape [n][d]. */
    public double[][] toArray() {
        double[][] copy = new double[(int) rows()][];
        Arrays.setAll(copy, this::row);
        return copy;
    }

    /** Cuts the rows into views of at most {@code maxRows} each. For the engine's use, not part of the API. */
    public List<Slice> slices(int maxRows) {
        int limit = Math.min(maxRows, rowsPerChunk(precision(), dimensions()));
        List<Slice> slices = new ArrayList<>();
        for (int i = 0; i < chunks.size(); i++) {
            Chunk chunk = chunks.get(i);
            for (long first = 0; first < chunk.rows(); first += limit) {
                Chunk rows = chunk.slice((int) first, (int) Math.min(limit, chunk.rows() - first));
                slices.add(new Slice(rows, (int) (chunkStarts[i] + first), weights));
            }
        }
        return slices;
    }

    /** Allocates a chunk of zeros for each of the largest {@link #slices}. For the engine, not part of the API. */
    public List<Chunk> allocateCopy(Precision precision) {
        try {
            return slices(Integer.MAX_VALUE).stream()
                    .map(slice -> Chunk.allocate(precision, slice.rows(), dimensions()))
                    .toList();
        } catch (OutOfMemoryError refused) {
            throw new BadInputException(
                    "This job needs " + Messages.bytes(rows() * dimensions() * precision.bytes())
                            + " for a converted copy of the points, which the JVM does not allow."
                            + " Raise -Xmx or -XX:MaxDirectMemorySize.",
                    refused);
        }
    }

    /** Returns other values under the weights and names of these points. For the engine, not part of the API. */
    public Points withValues(List<Chunk> values) {
        return new Points(values, weights, columnNames);
    }

    private int chunkOf(long row) {
        int found = Arrays.binarySearch(chunkStarts, Objects.checkIndex(row, rows()));
        return found >= 0 ? found : -found - 2;
    }

    private static Points wrap(List<Chunk> views) {
        List<Chunk> filled = views.stream().filter(view -> view.rows() > 0).toList();
        if (filled.stream().allMatch(Chunk::isReadableByDevices)) {
            return new Points(filled, null, List.of());
        }
        Builder builder = builder(filled.get(0).precision(), filled.get(0).dimensions());
        builder.expect(filled.stream().mapToLong(Chunk::rows).sum());
        filled.forEach(builder::addAll);
        return builder.build();
    }

    private static void checkRows(long rows) {
        if (rows < 1) {
            throw new BadInputException("There are no rows.");
        }
        if (rows > MAX_ROWS) {
            throw new BadInputException("There are " + rows + " rows, and the limit is " + MAX_ROWS + ".");
        }
    }

    private static void checkDimensions(int dimensions) {
        if (dimensions < 1 || dimensions > MAX_DIMENSIONS) {
            throw new BadInputException("Rows have " + dimensions + " columns, and need 1 to " + MAX_DIMENSIONS + ".");
        }
    }

    private static void checkWholeRows(int remaining, int unitsPerValue, int dimensions) {
        checkDimensions(dimensions);
        if (remaining % (unitsPerValue * dimensions) != 0) {
            throw new BadInputException("The buffer does not hold whole rows of " + dimensions + " values.");
        }
    }

    /** Collects rows whose number need not be known beforehand. Not thread-safe. */
    public static final class Builder {
        private static final int FIRST_CHUNK_VALUES = 1 << 14;

        private final Precision precision;
        private final int dimensions;
        private final List<Chunk> full = new ArrayList<>();
        private Chunk current;
        private int used;
        private long added;
        private long expected;

        private Builder(Precision precision, int dimensions) {
            this.precision = precision;
            this.dimensions = dimensions;
            current = Chunk.allocate(precision, 0, dimensions);
        }

        /** Says how many rows will be added in all, so that memory is allocated once. */
        public Builder expect(long rows) {
            checkRows(rows);
            expected = rows;
            return this;
        }

        /** Appends a row of shape [d], rounded to the points' type. */
        public Builder add(double[] row) {
            makeRoom(row.length);
            current.write(used++, row);
            return this;
        }

        /** Appends a row of shape [d]. */
        public Builder add(float[] row) {
            makeRoom(row.length);
            current.write(used++, row);
            return this;
        }

        /** Returns the rows added so far. */
        public Points build() {
            List<Chunk> all = new ArrayList<>(full);
            all.add(current.slice(0, used));
            return wrap(all);
        }

        private void addAll(Chunk rows) {
            for (int first = 0; first < rows.rows(); ) {
                if (used == current.rows()) {
                    grow();
                }
                int count = Math.min(rows.rows() - first, current.rows() - used);
                current.slice(used, count).copyFrom(rows.slice(first, count));
                first += count;
                used += count;
                added += count;
            }
        }

        private void makeRoom(int width) {
            if (width != dimensions) {
                throw new BadInputException(
                        "Row " + added + " (counting from 0) has " + width + " values, not " + dimensions + ".");
            }
            if (used == current.rows()) {
                grow();
            }
            added++;
        }

        // Each chunk becomes a shard with sums of its own, so one that can still grow is copied rather than kept.
        private void grow() {
            int limit = rowsPerChunk(precision, dimensions);
            if (used == limit) {
                full.add(current);
                used = 0;
            }
            long more = expected > added ? expected - added : Math.max(used, FIRST_CHUNK_VALUES / dimensions + 1);
            Chunk larger = Chunk.allocate(precision, (int) Math.min(limit, used + more), dimensions);
            larger.copyFrom(current.slice(0, used));
            current = larger;
        }
    }
}
