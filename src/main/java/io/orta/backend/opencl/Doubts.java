package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.StrayRowException;
import io.orta.backend.jvm.Referee;
import io.orta.exact.Geometry;
import java.nio.IntBuffer;

/** The rows that a device could not decide, which the host settles exactly. The layout is in kernels/verdict.cl. */
final class Doubts {
    private static final int HEADER = 8;
    private static final int STRAYS = 1;
    private static final int ENTRY = 3;
    private static final int ANY_RIVAL = -1;

    // So many are fetched along with their count, which usually saves a round trip.
    private static final int USUAL_MOST = 2048;

    private final DeviceRows rows;
    private final Frame frame;
    private final Geometry geometry;
    private final DeviceBuffer buffer;

    Doubts(DeviceRows rows, Frame frame) {
        this.frame = frame;
        geometry = frame.geometry();
        this.rows = rows;
        buffer = rows.queue().allocate(bytesFor(rows.count()));
    }

    /** Returns the buffer, emptied for an assignment. */
    DeviceBuffer cleared() {
        rows.queue().write(buffer, bytesFor(0)).asIntBuffer().put(new int[HEADER]);
        return buffer;
    }

    /** Waits for an assignment, and returns what its kernels counted. */
    Counts count() {
        IntBuffer start = fetch(Math.min(USUAL_MOST, rows.count()));
        if (start.get(STRAYS) != 0) {
            throw new StrayRowException();
        }
        return new Counts(start.get(0), count(start, 2), count(start, 4), count(start, 6));
    }

    /** Corrects the labels of the doubts that were last counted. */
    void settle(int count, double[][] centroids, Variant variant) {
        if (count == 0) {
            return;
        }
        if (count > USUAL_MOST) {
            fetch(count);
        }
        IntBuffer entries = rows.queue().write(buffer, bytesFor(count)).asIntBuffer();
        long mostCost = 4L * centroids.length * rows.dimensions() + 1024;
        Referee referee = new Referee(centroids, geometry);
        rows.workers().forEach(count, mostCost, (from, to) -> {
            double[] point = new double[rows.dimensions()];
            for (int index = HEADER + ENTRY * from; index < HEADER + ENTRY * to; index += ENTRY) {
                rows.slice().values().read(entries.get(index), point);
                int rival = entries.get(index + 2);
                int label = rival == ANY_RIVAL
                        ? referee.nearest(point, entries.get(index + 1))
                        : geometry.nearer(point, centroids, entries.get(index + 1), rival);
                entries.put(index + 1, label);
            }
        });
        accept(count, variant);
    }

    /** Gives the doubts that were last counted the labels that they have now. */
    void accept(int count, Variant variant) {
        rows.queue().run(variant.kernel("amend", rows, frame), count, 64, buffer, rows.labels());
    }

    private IntBuffer fetch(int count) {
        return rows.queue().read(buffer, 0, bytesFor(count)).asIntBuffer();
    }

    private static long count(IntBuffer header, int index) {
        return (long) header.get(index + 1) << Integer.SIZE | Integer.toUnsignedLong(header.get(index));
    }

    static long bytesFor(int count) {
        return Integer.BYTES * (HEADER + (long) ENTRY * count);
    }

    /** What the kernels counted. What one measurement covers depends on the variant. */
    record Counts(int doubts, long measured, long rechecks, long spared) {}
}
