package io.orta.backend;

import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.BitSpan;
import io.orta.exact.Bits;
import io.orta.exact.Geometry;
import io.orta.exact.SumLayout;
import java.io.Serializable;
import java.util.Arrays;

/** The range and the bits of some rows' values and weights: all that a {@link Plan} follows from. */
record Extent(Survey values, double greatestWeight, int lowestWeightBit) implements Serializable {
    static Extent of(Slice slice, Survey values) {
        double greatestWeight = slice.isWeighted() ? 0 : 1;
        int lowestWeightBit = Bits.NONE;
        for (int row = 0; slice.isWeighted() && row < slice.rows(); row++) {
            greatestWeight = Math.max(greatestWeight, slice.weight(row));
            lowestWeightBit = Math.min(lowestWeightBit, Bits.lowest(slice.weight(row)));
        }
        return new Extent(values, greatestWeight, lowestWeightBit);
    }

    Extent plus(Extent other) {
        Survey both = copyOfValues();
        both.include(other.values);
        return new Extent(
                both, Math.max(greatestWeight, other.greatestWeight), Math.min(lowestWeightBit, other.lowestWeightBit));
    }

    /** Plans for centroids that are {@code given}, rows, or centres of rows. This must be the extent of all rows. */
    Plan plan(Outline rows, int k, double[][] given, Precision centroidType, Geometry geometry, boolean assignsOnce) {
        Survey box = copyOfValues();
        Arrays.stream(given).forEach(box::includeExtremes);
        // A mean lies within the box of the rows, but its direction may not.
        for (int column = 0; geometry == Geometry.SPHERICAL && column < box.dimensions(); column++) {
            box.include(column, -1, 1, Bits.NONE);
        }
        Frame frame = new Frame(box, rows.precision(), centroidType, geometry);
        return new Plan(k, frame, layout(rows.weighted()), greatestWeight, assignsOnce);
    }

    SumLayout layout(boolean weighted) {
        BitSpan[] columns = new BitSpan[values.dimensions()];
        Arrays.setAll(columns, values::span);
        return new SumLayout(columns, weighted, BitSpan.of(lowestWeightBit, greatestWeight));
    }

    private Survey copyOfValues() {
        Survey copy = new Survey(values.dimensions());
        copy.include(values);
        return copy;
    }
}
