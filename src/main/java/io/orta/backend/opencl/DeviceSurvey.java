package io.orta.backend.opencl;

import io.orta.backend.Survey;
import io.orta.data.Precision;
import java.nio.ByteBuffer;
import java.util.function.IntToLongFunction;

/** Runs kernels/survey.cl. */
final class DeviceSurvey {
    static final int LEAST_BLOCK_ROWS = 256;

    // Narrow rows are joined into lines of about so many values, and a CPU's vector holds at most so many.
    private static final int LINE_VALUES = 64;
    private static final int LANES = 16;

    private DeviceSurvey() {}

    static Survey of(DeviceRows rows) {
        int dimensions = rows.dimensions();
        boolean joinsRows = rows.slice().values().packing().gap() == 0;
        int lineRows = joinsRows ? Math.min(rows.count(), Math.max(1, LINE_VALUES / dimensions)) : 1;
        Grid grid = Grid.of(rows, rows.count() / LEAST_BLOCK_ROWS, lineRows * dimensions, LANES);
        int padded = grid.paddedColumns();
        Precision precision = rows.slice().values().precision();
        DeviceBuffer found = rows.queue().allocate(3L * precision.bytes() * grid.blocks() * padded);
        Kernel kernel = new Kernel(
                rows.valuesProgram("survey.cl"), "survey", rows.shape().groupSize());
        rows.queue()
                .run(
                        kernel,
                        grid.items(),
                        grid.itemCost() / lineRows,
                        rows.values(),
                        rows.count(),
                        dimensions,
                        lineRows,
                        grid.asArgument(),
                        found);

        ByteBuffer results = rows.queue().read(found);
        IntToLongFunction word = index -> precision == Precision.FLOAT32
                ? results.getInt(Integer.BYTES * index)
                : results.getLong(Long.BYTES * index);
        Survey survey = new Survey(dimensions);
        for (int block = 0; block < grid.blocks(); block++) {
            for (int place = 0; place < lineRows * dimensions; place++) {
                int index = 3 * block * padded + place;
                double least = valueOf(word.applyAsLong(index), precision);
                double greatest = valueOf(word.applyAsLong(index + padded), precision);
                survey.include(place % dimensions, least, greatest, (int) word.applyAsLong(index + 2 * padded));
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
