package io.orta.backend.opencl;

import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Trials;
import io.orta.data.Chunk;
import io.orta.data.Slice;

/** Upper bounds on the buffers that a device needs for some number of a slice's rows. */
record Footprint(OpenClDevice device, Slice slice) {
    // Headers, padding and single rows, in values of a row's width and in bytes.
    private static final int SPARE_ROWS = 32;
    private static final int SPARE_BYTES = 4096;

    /** Returns the memory for holding and surveying the rows. A CPU reads them where they are. */
    long held(int rows) {
        Chunk values = slice.values();
        long rowBytes = (values.bytes() - 1) / values.rows() + 1 + Integer.BYTES;
        long survey = 3L
                * values.precision().bytes()
                * (rows / DeviceSurvey.LEAST_BLOCK_ROWS + 1)
                * (slice.dimensions() + 64);
        return (device.shape().cpu() ? 0 : rows * rowBytes) + (long) Integer.BYTES * padded(rows) + survey;
    }

    /** Returns the memory for seeding as well, and for assigning with a variant. */
    long assigned(int rows, Plan plan, Variant variant) {
        int dimensions = slice.dimensions();
        long working = plan.frame().isIdentity() ? 0 : Narrowing.bytes(rows, dimensions);
        long seeding = (slice.isWeighted() ? 2L : 1L) * Float.BYTES * padded(rows)
                + (long) Long.BYTES * Trials.massIndex(rows, dimensions)
                + (device.shape().cpu() ? 0 : (long) GpuTrials.ROW_BYTES * rows)
                + (Screen.suits(variant) && !plan.assignsOnce() ? Screen.bytes(padded(rows), dimensions, variant) : 0);
        long centroids = Float.BYTES * ((long) plan.k() + SPARE_ROWS) * dimensions;
        long assigner =
                switch (variant.family()) {
                    case LANES -> LanesAssigner.bytes(padded(rows), dimensions, plan, variant);
                    case BOXES -> BoxesAssigner.bytes(rows, dimensions, plan, device.traits());
                    case FILTER -> FilterAssigner.bytes(rows, dimensions, plan, variant, device.traits());
                    case GPU_FILTER -> GpuFilterAssigner.bytes(padded(rows), dimensions, plan, variant);
                    case TILED -> 0;
                };
        return held(rows) + working + seeding + centroids + Doubts.bytesFor(rows) + assigner + SPARE_BYTES;
    }

    /** Returns the memory for every pass over all rows. */
    long resident(Plan plan, Variant variant) {
        int rows = slice.rows();
        long summed = (long) Integer.BYTES * padded(rows) + (slice.isWeighted() ? (long) Double.BYTES * rows : 0);
        return assigned(rows, plan, variant) + summed + DeviceSums.bytes(rows, plan, device.shape(), device.traits());
    }

    /** Returns the variant that a plan starts with. */
    Variant first(Plan plan) {
        return device.variantsFor(slice.dimensions(), plan).get(0);
    }

    private static int padded(int rows) {
        return Sizes.roundUp(rows, DeviceRows.BLOCK_ROWS);
    }
}
