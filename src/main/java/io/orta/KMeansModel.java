package io.orta;

import io.orta.backend.Backend;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Labelling;
import io.orta.backend.Log;
import io.orta.backend.Shards;
import io.orta.backend.Site;
import io.orta.backend.Workers;
import io.orta.backend.jvm.BruteForce;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.formats.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fitted centroids that label rows exactly. Immutable and thread-safe, with nothing to close.
 *
 * <p>Rows may be of either type, and are never narrowed. Rows of another width, or that are not finite, throw {@link
 * BadInputException}.
 */
public final class KMeansModel {
    /** The label of a row of zeros under {@link Metric#COSINE}. Its distances are NaN. */
    public static final int NO_LABEL = -1;

    private final double[][] centroids;
    private final Precision precision;
    private final Units units;
    private final List<String> columnNames;
    private final Provenance provenance;
    private final Map<SearcherKey, BruteForce> searchers = new ConcurrentHashMap<>();

    /** The centroids are in the model's units: standardised, if there is a scaling. They are not copied. */
    KMeansModel(
            double[][] centroids,
            Precision precision,
            @Nullable Scaling scaling,
            List<String> columnNames,
            Provenance provenance) {
        this.centroids = centroids;
        this.precision = precision;
        units = new Units(scaling, provenance.metric());
        this.columnNames = List.copyOf(columnNames);
        this.provenance = provenance;
    }

    /**
     * Reads a model to the end of a stream, which is left open.
     *
     * @throws BadInputException if it is not a model, is damaged, or has a newer format
     */
    public static KMeansModel load(InputStream in) throws IOException {
        return ModelFile.read(in);
    }

    /**
     * Reads a model from a file.
     *
     * @throws BadInputException if it is not a model, is damaged, or has a newer format
     */
    public static KMeansModel load(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return load(in);
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    /** Writes the model as a zip that NumPy opens, and leaves the stream open. Equal models give equal bytes. */
    public void save(OutputStream out) throws IOException {
        ModelFile.write(this, out);
    }

    /** Writes the model to a file, which is replaced whole or not at all. */
    public void save(Path file) throws IOException {
        AtomicFiles.write(Map.of(file, this::save));
    }

    /** Returns the number of clusters. */
    public int k() {
        return centroids.length;
    }

    /** Returns d, the number of columns. */
    public int dimensions() {
        return centroids[0].length;
    }

    /** Returns the type of the centroids, which was that of the training points. */
    public Precision precision() {
        return precision;
    }

    /** Returns the names of the training columns, or an empty list when they had none. */
    public List<String> columnNames() {
        return columnNames;
    }

    /** Returns a copy of the centroids in the user's units, of shape [k][d]. */
    public double[][] centroids() {
        return units.shown(centroids, precision);
    }

    /** Returns how distances are measured. */
    public Metric metric() {
        return units.metric();
    }

    /** Returns how the model was made. */
    public Provenance provenance() {
        return provenance;
    }

    /** Returns each row's nearest centroid, of shape [n], using {@link Device#auto}. */
    public int[] predict(Points points) {
        return predict(points, Device.auto());
    }

    /** Returns each row's nearest centroid, of shape [n]. Interrupting the thread cancels it, as it does a fit. */
    public int[] predict(Points points, Device device) {
        return predict(points, device, Log::debug);
    }

    /** Like {@link #predict(Points, Device)}, and passes on any warning, such as that the JVM stood in for a device. */
    public int[] predict(Points points, Device device, Consumer<String> warnings) {
        Units.Converted converted = convert(points);
        return converted.unlabel(label(converted.points(), device, warnings), 1);
    }

    private int[] label(Points scaled, Device device, Consumer<String> warnings) {
        return device.admit(MemoryNeed.ofLabelling(scaled, k())).run(Device.work(scaled, k()), warnings, backend -> {
            if (backend instanceof JvmBackend jvm) {
                return search(jvm, scaled, 1);
            }
            Labelling found = labelOn(backend, scaled);
            found.warnings().forEach(warnings);
            return found.labels();
        });
    }

    /** Returns the nearest centroid of one float64 row, on the calling thread. */
    public int predict(double[] row) {
        return nearest(row, 1)[0];
    }

    /** Returns the nearest centroid of one float32 row, on the calling thread. */
    public int predict(float[] row) {
        return nearest(row, 1)[0];
    }

    /** Returns each row's {@code count} nearest centroids, the nearest first, of shape [n][count], on the JVM. */
    public int[][] nearest(Points points, int count) {
        checkCount(count);
        if (points.rows() * count > Points.MAX_ROWS) {
            throw new BadInputException("That is more than " + Points.MAX_ROWS + " labels. Pass fewer rows at once.");
        }
        Units.Converted converted = convert(points);
        int[] flat = converted.unlabel(
                search(JvmBackend.forWork(Device.work(points, k())), converted.points(), count), count);
        int[][] nearest = new int[(int) points.rows()][];
        Arrays.setAll(nearest, row -> Arrays.copyOfRange(flat, row * count, (row + 1) * count));
        return nearest;
    }

    /** Returns the {@code count} nearest centroids of one float64 row, the nearest first. */
    public int[] nearest(double[] row, int count) {
        return search(row, Precision.FLOAT64, count);
    }

    /** Returns the {@code count} nearest centroids of one float32 row, the nearest first. */
    public int[] nearest(float[] row, int count) {
        return search(widen(row), Precision.FLOAT32, count);
    }

    /** Returns the distances from one float64 row to all centroids, in the model's units, of shape [k]. */
    public double[] distances(double[] row) {
        return distancesFrom(inModelUnits(row, Precision.FLOAT64));
    }

    /** Returns the distances from one float32 row to all centroids, in the model's units, of shape [k]. */
    public double[] distances(float[] row) {
        return distancesFrom(inModelUnits(widen(row), Precision.FLOAT32));
    }

    /** Returns each row's distance to its nearest centroid, in the model's units, of shape [n]. */
    public double[] nearestDistances(Points points) {
        return CentroidDistances.of(this, points, predict(points));
    }

    /** The centroids in the model's units, which must not be changed. */
    double[][] modelCentroids() {
        return centroids;
    }

    @Nullable
    Scaling scaling() {
        return units.scaling();
    }

    /** Labels points that are in the model's units. */
    Labelling labelOn(Backend backend, Points scaled) {
        return backend.label(scaled, centroids, precision, metric().geometry(), Workers.all());
    }

    /** Hands points that are in the model's units to a backend. */
    Shards open(Backend backend, Points scaled) {
        return Shards.forLabelling(new Site(backend, Workers.all()), scaled, centroids, precision, metric().geometry());
    }

    /** Returns points in the model's units. The values of rows that get {@link #NO_LABEL} stand for nothing. */
    Points inModelUnits(Points points) {
        return convert(points).points();
    }

    Units.Converted convert(Points points) {
        checkWidth(points.dimensions());
        return units.convert(points, typeInModelUnits(points.precision()), Workers.all());
    }

    /** Returns a row in the model's units, or null if it gets {@link #NO_LABEL}. */
    double @Nullable [] inModelUnits(double[] row, Precision rowPrecision) {
        checkWidth(row.length);
        FiniteCheck.row(row, "Row", 0);
        return units.convert(row, typeInModelUnits(rowPrecision));
    }

    // Converted values are rounded to the wider of the rows' type and the model's.
    private Precision typeInModelUnits(Precision rowType) {
        return !units.areUsers() && precision == Precision.FLOAT64 ? precision : rowType;
    }

    private int[] search(double[] row, Precision rowType, int count) {
        checkCount(count);
        double[] converted = inModelUnits(row, rowType);
        if (converted == null) {
            return IntStream.generate(() -> NO_LABEL).limit(count).toArray();
        }
        return searcher(JvmBackend.forWork((double) k() * dimensions()), typeInModelUnits(rowType))
                .search(converted, count);
    }

    private int[] search(JvmBackend jvm, Points scaled, int count) {
        return searcher(jvm, scaled.precision()).search(scaled, count, Workers.all());
    }

    private BruteForce searcher(JvmBackend jvm, Precision rowType) {
        return searchers.computeIfAbsent(
                new SearcherKey(jvm, rowType), key -> jvm.searcher(centroids, precision, rowType, metric().geometry()));
    }

    private void checkCount(int count) {
        if (count < 1 || count > k()) {
            throw new BadInputException(
                    "The number of nearest centroids is " + count + ", and must be 1 to " + k() + ".");
        }
    }

    private double[] distancesFrom(double @Nullable [] scaled) {
        return Arrays.stream(centroids)
                .mapToDouble(centroid -> scaled == null ? Double.NaN : metric().distance(scaled, centroid))
                .toArray();
    }

    private void checkWidth(int width) {
        if (width != dimensions()) {
            throw new BadInputException("The model has " + dimensions() + " columns, but the rows have " + width + ".");
        }
    }

    private static double[] widen(float[] row) {
        double[] wide = new double[row.length];
        Arrays.setAll(wide, column -> row[column]);
        return wide;
    }

    private record SearcherKey(JvmBackend backend, Precision rowType) {}
}
