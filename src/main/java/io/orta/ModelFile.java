package io.orta;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.orta.data.BadInputException;
import io.orta.data.Points;
import io.orta.formats.AtomicFiles.Content;
import io.orta.formats.NpyReader;
import io.orta.formats.NpyWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** A model as a zip of model.json and .npy arrays, which {@code numpy.load} opens. docs/files.md has the format. */
final class ModelFile {
    private static final String DESCRIPTION = "model.json";
    private static final String CENTROIDS = "centroids.npy";
    private static final String MEAN = "mean.npy";
    private static final String SCALE = "scale.npy";

    private static final byte[] ZIP_START = {'P', 'K', 3, 4};
    private static final String ZIP_END = "PK\5\6";
    private static final int ZIP_END_BYTES = 22;
    private static final int MAX_ZIP_COMMENT_BYTES = 0xffff;
    private static final int MAX_DESCRIPTION_BYTES = 1 << 27;
    private static final int MAX_NPY_HEADER_BYTES = 1 << 16;

    // With a fixed time and no compression, equal models give equal bytes.
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final byte[] zip;

    private ModelFile(byte[] zip) {
        this.zip = zip;
    }

    static void write(KMeansModel model, OutputStream out) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            store(
                    zip,
                    DESCRIPTION,
                    entry -> entry.write(ModelDescription.of(model).toJson().getBytes(UTF_8)));
            store(zip, CENTROIDS, entry -> NpyWriter.write(model.modelCentroids(), model.precision(), entry));
            Scaling scaling = model.scaling();
            if (scaling != null) {
                store(zip, MEAN, entry -> NpyWriter.write(scaling.mean(), entry));
                store(zip, SCALE, entry -> NpyWriter.write(scaling.scale(), entry));
            }
        }
        bytes.writeTo(out);
        out.flush();
    }

    static KMeansModel read(InputStream in) throws IOException {
        // A large file of points, given in a model's place, is refused before it is read.
        PushbackInputStream stream = new PushbackInputStream(in, ZIP_START.length);
        byte[] start = stream.readNBytes(ZIP_START.length);
        if (!Arrays.equals(start, ZIP_START)) {
            throw new BadInputException("This is not an Orta model. Write one with 'orta fit --model'.");
        }
        stream.unread(start);
        return new ModelFile(stream.readAllBytes()).model();
    }

    static BadInputException damaged(String cause, @Nullable Exception failure) {
        String message = "The model is damaged: " + cause + ".";
        return failure == null ? new BadInputException(message) : new BadInputException(message, failure);
    }

    private static void store(ZipOutputStream zip, String name, Content content) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        content.writeTo(buffer);
        byte[] bytes = buffer.toByteArray();
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setTimeLocal(ENTRY_TIME);
        entry.setSize(bytes.length);
        entry.setCrc(checksum.getValue());
        zip.putNextEntry(entry);
        zip.write(bytes);
    }

    private KMeansModel model() throws IOException {
        require(hasEnd(), "the file is truncated");
        ModelDescription about =
                ModelDescription.fromJson(new String(entry(DESCRIPTION, MAX_DESCRIPTION_BYTES), UTF_8));
        int dimensions = about.dimensions();
        require(
                about.columns().isEmpty() || about.columns().size() == dimensions,
                "it has " + about.columns().size() + " names for " + dimensions + " columns");
        Points centroids = array(CENTROIDS, about.k(), dimensions);
        require(centroids.precision() == about.precision(), CENTROIDS + " is not " + about.precision());
        Scaling scaling = about.provenance().standardized() ? scaling(dimensions) : null;
        return new KMeansModel(
                finite(CENTROIDS, centroids), about.precision(), scaling, about.columns(), about.provenance());
    }

    // ZipInputStream never looks at the directory that ends a zip, and takes a cut between entries for the end.
    private boolean hasEnd() {
        int length = Math.min(zip.length, ZIP_END_BYTES + MAX_ZIP_COMMENT_BYTES);
        return new String(zip, zip.length - length, length, ISO_8859_1).lastIndexOf(ZIP_END, length - ZIP_END_BYTES)
                >= 0;
    }

    private Scaling scaling(int dimensions) throws IOException {
        double[] scale = vector(SCALE, dimensions);
        require(Arrays.stream(scale).allMatch(value -> value > 0), SCALE + " holds a value that is not positive");
        return new Scaling(vector(MEAN, dimensions), scale);
    }

    private double[] vector(String name, int length) throws IOException {
        return Arrays.stream(finite(name, array(name, length, 1)))
                .mapToDouble(row -> row[0])
                .toArray();
    }

    private Points array(String name, int rows, int columns) throws IOException {
        double limit = (double) rows * columns * Double.BYTES + MAX_NPY_HEADER_BYTES;
        Points array = NpyReader.read(entry(name, (int) limit), "The model is damaged: " + name);
        require(
                array.rows() == rows && array.dimensions() == columns,
                name + " is " + array.rows() + " x " + array.dimensions() + ", not " + rows + " x " + columns);
        return array;
    }

    private static double[][] finite(String name, Points array) {
        double[][] rows = array.toArray();
        require(
                Arrays.stream(rows).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite),
                name + " holds a value that is not finite");
        return rows;
    }

    private byte[] entry(String name, int limit) {
        byte[] content = null;
        boolean whole = true;
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip))) {
            ZipEntry entry = in.getNextEntry();
            while (entry != null && !entry.getName().equals(name)) {
                entry = in.getNextEntry();
            }
            if (entry != null) {
                content = in.readNBytes(limit);
                whole = in.read() < 0;
            }
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(name + " cannot be unpacked", e);
        }
        if (content == null) {
            throw damaged("it has no " + name, null);
        }
        require(whole, name + " is too large");
        return content;
    }

    private static void require(boolean holds, String cause) {
        if (!holds) {
            throw damaged(cause, null);
        }
    }
}
