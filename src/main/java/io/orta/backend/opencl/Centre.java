package io.orta.backend.opencl;

import io.orta.backend.Frame;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The point that sketches are taken from, on the device and padded with zeros to a multiple of 16. Any centre gives the
 * same labels, and a central one the tightest bounds.
 *
 * @param buffer its working values
 * @param norm at least their norm
 */
record Centre(DeviceBuffer buffer, float norm) {
    private static final int SAMPLE_ROWS = 255;

    /** Takes the mean of a sample, without its largest rows, which may be outliers. */
    static Centre of(DeviceRows rows, Frame frame) {
        int count = Math.min(SAMPLE_ROWS, rows.count());
        int dimensions = rows.dimensions();
        float[][] sample = new float[count][dimensions];
        double[] scratch = new double[dimensions];
        for (int i = 0; i < count; i++) {
            frame.readWorking(rows.slice().values(), (int) ((long) i * rows.count() / count), scratch, sample[i]);
        }
        double[] norms = Arrays.stream(sample).mapToDouble(Centre::norm).toArray();
        double usual = Arrays.stream(norms).sorted().toArray()[count - count / 16 - 1];
        int[] kept = IntStream.range(0, count).filter(i -> norms[i] <= usual).toArray();
        float[] mean = new float[Sizes.roundUp(dimensions, 16)];
        for (int i : kept) {
            for (int column = 0; column < dimensions; column++) {
                mean[column] += sample[i][column] / kept.length;
            }
        }
        DeviceBuffer buffer = rows.queue()
                .upload(
                        (long) Float.BYTES * mean.length,
                        bytes -> bytes.asFloatBuffer().put(mean));
        return new Centre(buffer, Math.nextUp((float) norm(mean)));
    }

    private static double norm(float[] values) {
        double sum = 0;
        for (float value : values) {
            sum += (double) value * value;
        }
        return Math.sqrt(sum);
    }
}
