package io.orta.backend.opencl;

import io.orta.backend.Survey;
import io.orta.data.Precision;
import java.nio.LongBuffer;

/** Runs kernels/survey.cl. */
final class DeviceSurvey {
    private static final int LEAST_BLOCK_ROWS = 256;

    private DeviceSurvey() {}

    static Survey of(DeviceRows rows) {
        Grid grid = Grid.of(rows, rows.count() / LEAST_BLOCK_ROWS);
        int padded = grid.paddedColumns();
        DeviceBuffer found = rows.queue().allocate(3L * Long.BYTES * grid.blocks() * padded);
        Kernel kernel = new Kernel(
                rows.digitsProgram("survey.cl"), "survey", rows.shape().groupSize());
        rows.queue()
                .run(
                        kernel,
                        grid.items(),
                        grid.itemCost(),
                        rows.values(),
                        rows.count(),
                        rows.dimensions(),
                        grid.asArgument(),
                        found);

        LongBuffer results = rows.queue().read(found).asLongBuffer();
        Precision precision = rows.slice().values().precision();
        Survey survey = new Survey(rows.dimensions());
        for (int block = 0; block < grid.blocks(); block++) {
            for (int column = 0; column < rows.dimensions(); column++) {
                int index = 3 * block * padded + column;
                double least = valueOf(results.get(index), precision);
                double greatest = valueOf(results.get(index + padded), precision);
                survey.include(column, least, greatest, (int) results.get(index + 2 * padded));
            }
        }
        return survey;
    }

    private static double valueOf(long key, Precision precision) {
        long bits = key < 0 ? ~key : key;
        double magnitude =
                precision == Precision.FLOAT32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        return key < 0 ? -magnitude : magnitude;
    }
}
