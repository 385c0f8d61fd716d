package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import io.orta.backend.StrayRowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The point that sketches are taken from, on the device and padded with zeros to a multiple of 16. Any centre gives the
 * same labels, and a central one the tightest bounds.
 *
 * @param values its working values, without the padding
 * @param buffer the same on the device
 * @param norm at least their norm
 * @param distances how far a sample of the rows lie from it, but for outliers
 * @param step the scale at which bytes hold most rows without loss, or 0
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Centre(float[] values, DeviceBuffer buffer, float norm, double[] distances, float step) {
    private static final int SAMPLE_ROWS = 127;

    // Twice the norm of any row within a frame. Up to here, the centroids' sketches cannot overflow.
    private static final float GREATEST_NORM = 0x1p59f;

    /** Takes the mean of a sample, without the rows farthest from its middle, which may be outliers. */
    static Centre of(DeviceRows rows, Frame frame) {
        return of(rows, frame, false);
    }

    /** The same, moved onto the rows' {@link Levels} if they have any. */
    static Centre forBytes(DeviceRows rows, Frame frame) {
        return of(rows, frame, true);
    }

    /** Returns the origin, from which differences lose nothing. */
    static Centre atZero(DeviceRows rows) {
        return new Centre(
                new float[rows.dimensions()],
                rows.queue().allocate((long) Float.BYTES * Sizes.roundUp(rows.dimensions(), 16), 0),
                0,
                new double[0],
                0);
    }

    private static Centre of(DeviceRows rows, Frame frame, boolean seeksLevels) {
        int count = Math.min(SAMPLE_ROWS, rows.count());
        int dimensions = rows.dimensions();
        float[][] sample = new float[count][dimensions];
        double[] scratch = new double[dimensions];
        for (int i = 0; i < count; i++) {
            frame.readWorking(rows.slice().values(), (int) ((long) i * rows.count() / count), scratch, sample[i]);
        }
        List<float[]> usual = withoutOutliers(List.of(sample));
        float[] mean = Arrays.copyOf(Frame.mean(usual), Sizes.roundUp(dimensions, 16));
        Optional<Levels> levels = seeksLevels ? Levels.of(sample) : Optional.empty();
        levels.ifPresent(found -> found.moveToMiddle(mean, dimensions));
        float norm = Math.nextUp((float) distance(mean, new float[mean.length]));
        if (!(norm <= GREATEST_NORM)) {
            throw new StrayRowException();
        }
        DeviceBuffer buffer = rows.queue()
                .upload(
                        (long) Float.BYTES * mean.length,
                        bytes -> bytes.asFloatBuffer().put(mean));
        return new Centre(
                Arrays.copyOf(mean, dimensions),
                buffer,
                norm,
                distances(usual, mean),
                levels.map(Levels::step).orElse(0f));
    }

    /** Returns about the farthest that rows lie from it, but for outliers. */
    double usualDistance() {
        return Arrays.stream(distances).max().orElse(0);
    }

    // Rows that are not finite all stay, and spoil the mean.
    private static List<float[]> withoutOutliers(List<float[]> sample) {
        double[] distances = distances(sample, Frame.mean(sample));
        double[] sorted = distances.clone();
        Arrays.sort(sorted);
        double limit = sorted[sorted.length - sorted.length / 16 - 1];
        List<float[]> usual = new ArrayList<>();
        for (int i = 0; i < distances.length; i++) {
            if (!(distances[i] > limit)) {
                usual.add(sample.get(i));
            }
        }
        return usual;
    }

    private static double[] distances(List<float[]> rows, float[] point) {
        double[] distances = new double[rows.size()];
        Arrays.setAll(distances, i -> distance(rows.get(i), point));
        return distances;
    }

    private static double distance(float[] a, float[] b) {
        return Math.sqrt(Frame.squaredDistance(a, b));
    }
}
