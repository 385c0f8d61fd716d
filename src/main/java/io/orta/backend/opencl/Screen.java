package io.orta.backend.opencl;

import io.orta.backend.Trials;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bounds the rows' distances to the centres of a round of seeding, by the sketches that a filter keeps anyway. */
final class Screen {
    private static final int CENTRES = Trials.COUNT + 1;

    private final Queue queue;
    private final FilterAssigner filter;
    private final CentroidTiles tile;
    private final DeviceBuffer centres;
    private final DeviceBuffer lower;
    private final DeviceBuffer doubts;

    Screen(DeviceRows rows, FilterAssigner filter) {
        this.filter = filter;
        queue = rows.queue();
        tile = filter.newTiles(CENTRES);
        tile.seat(IntStream.range(0, CENTRES).toArray());
        queue.fill(tile.drifts, 0, 0);
        centres = queue.allocate((long) Float.BYTES * CENTRES * rows.dimensions());
        lower = queue.allocate(rows.labels().bytes());
        doubts = queue.allocate(Doubts.bytesFor(0), 0);
    }

    /** Returns whether a variant's sketches are read so much faster than the rows that this pays. */
    static boolean suits(Variant variant) {
        return variant.family() == Variant.Family.FILTER && variant.sketchBits() < Float.SIZE;
    }

    /** Returns about the memory that this takes for so many rows, beside the filter's. */
    static long bytes(int rows, int dimensions, Variant variant) {
        return Float.BYTES * (rows + (long) CENTRES * dimensions)
                + CentroidTiles.bytes(CENTRES, FilterAssigner.words(variant, dimensions));
    }

    List<DeviceBuffer> buffers() {
        return Stream.concat(Stream.of(centres, lower, doubts), tile.buffers().stream())
                .toList();
    }

    boolean uses(Assigner assigner) {
        return filter.equals(assigner);
    }

    /** Launches the kernels, and returns the bounds, of shape [rows]. */
    DeviceBuffer lowerBounds(Trials.Round round) {
        FloatBuffer values = queue.write(centres).asFloatBuffer().put(round.newest());
        for (float[] candidate : round.candidates()) {
            values.put(candidate);
        }
        filter.bound(centres, tile, lower, doubts);
        return lower;
    }
}
