package io.orta;

import io.orta.backend.Backend;
import io.orta.backend.FiniteCheck;
import io.orta.backend.Shards;
import io.orta.backend.Workers;
import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.Distances;
import io.orta.formats.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fitted centroids that label rows exactly. Immutable and thread-safe, with nothing to close.
 *
 * <p>Rows may be of either type, and are never narrowed. Rows of another width, or that are not finite, throw {@link
 * BadInputException}.
 */
public final class KMeansModel {
    private static final System.Logger LOG = System.getLogger(KMeansModel.class.getName());

    private final double[][] centroids;
    private final Precision precision;
    private final @Nullable Scaling scaling;
    private final List<String> columnNames;
    private final Provenance provenance;

    /** The centroids are in the model's units: standardised, if there is a scaling. They are not copied. */
    KMeansModel(
            double[][] centroids,
            Precision precision,
            @Nullable Scaling scaling,
            List<String> columnNames,
            Provenance provenance) {
        this.centroids = centroids;
        this.precision = precision;
        this.scaling = scaling;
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
        return Scaling.shown(centroids, scaling, precision);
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
        Points scaled = inModelUnits(points);
        return device.run(Device.work(points, k()), warning -> LOG.log(System.Logger.Level.DEBUG, warning), backend -> {
            try (Shards shards = open(backend, scaled)) {
                return shards.predict(centroids);
            }
        });
    }

    /** Returns the nearest centroid of one float64 row, on the calling thread. */
    public int predict(double[] row) {
        return Distances.nearest(inModelUnits(row, Precision.FLOAT64), centroids);
    }

    /** Returns the nearest centroid of one float32 row, on the calling thread. */
    public int predict(float[] row) {
        return Distances.nearest(inModelUnits(widen(row), Precision.FLOAT32), centroids);
    }

    /** Returns the Euclidean distances from one float64 row to all centroids, in the model's units, of shape [k]. */
    public double[] distances(double[] row) {
        return distancesFrom(inModelUnits(row, Precision.FLOAT64));
    }

    /** Returns the Euclidean distances from one float32 row to all centroids, in the model's units, of shape [k]. */
    public double[] distances(float[] row) {
        return distancesFrom(inModelUnits(widen(row), Precision.FLOAT32));
    }

    /** Returns each row's Euclidean distance to its nearest centroid, in the model's units, of shape [n]. */
    public double[] nearestDistances(Points points) {
        int[] labels = predict(points);
        double[] distances = new double[labels.length];
        Workers.all().forEach(labels.length, 8L * dimensions(), (from, to) -> {
            for (int row = from; row < to; row++) {
                double[] values = inModelUnits(points.row(row), points.precision());
                distances[row] = Distances.euclidean(values, centroids[labels[row]]);
            }
        });
        return distances;
    }

    /** The centroids in the model's units, which must not be changed. */
    double[][] modelCentroids() {
        return centroids;
    }

    @Nullable
    Scaling scaling() {
        return scaling;
    }

    /** Hands points that are in the model's units to a backend. */
    Shards open(Backend backend, Points scaled) {
        return new Shards(backend, scaled, k(), centroids, precision, Workers.all());
    }

    Points inModelUnits(Points points) {
        checkWidth(points.dimensions());
        return scaling == null ? points : scaling.apply(points, Workers.all());
    }

    private double[] inModelUnits(double[] row, Precision rowPrecision) {
        checkWidth(row.length);
        FiniteCheck.row(row, "Row", 0);
        return scaling == null ? row : scaling.apply(row, rowPrecision);
    }

    private double[] distancesFrom(double[] scaled) {
        return Arrays.stream(centroids)
                .mapToDouble(centroid -> Distances.euclidean(scaled, centroid))
                .toArray();
    }

    private void checkWidth(int width) {
        if (width != dimensions()) {
            throw new BadInputException("The model has " + dimensions() + " columns, but the rows have " + width + ".");
        }
    }

    private static double[] widen(float[] row) {
        return IntStream.range(0, row.length).mapToDouble(column -> row[column]).toArray();
    }
}
