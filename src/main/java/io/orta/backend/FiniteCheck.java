package io.orta.backend;

import io.orta.data.BadInputException;
import io.orta.data.Slice;

/** Refuses NaN and infinities, and names the first. */
public final class FiniteCheck {
    private FiniteCheck() {}

    /** Checks rows whose survey is at hand, and returns the survey. */
    public static Survey rows(Slice slice, Survey survey) {
        if (!survey.isFinite()) {
            rows(slice);
            throw new DeviceException("The device reported a NaN or an infinity that the points do not hold.");
        }
        return survey;
    }

    /** Checks rows one by one. */
    public static void rows(Slice slice) {
        double[] values = new double[slice.dimensions()];
        for (int row = 0; row < slice.rows(); row++) {
            row(slice.values().read(row, values), "Row", slice.firstRow() + (long) row);
        }
    }

    /** Checks one row. The message calls it by {@code noun} and its number. */
    public static void row(double[] values, String noun, long number) {
        for (int column = 0; column < values.length; column++) {
            if (!Double.isFinite(values[column])) {
                throw new BadInputException(noun + " " + number + ", column " + column + " (counting from 0) is "
                        + values[column] + ". Values must be finite.");
            }
        }
    }
}
