package io.orta.backend.opencl;

import io.orta.backend.Sizes;
import java.nio.IntBuffer;
import java.util.List;

/** Centroids as the CPU filter takes them: sketched, and seated in tiles. The layout is in kernels/filter_layout.cl. */
final class CentroidTiles {
    /** The centroids of one tile. */
    static final int SLOTS = 16;

    private static final int TERMS_WORDS = 7 * SLOTS;

    final int count;
    final DeviceBuffer drifts;
    final DeviceBuffer slotSketches;
    final DeviceBuffer sketches;
    final DeviceBuffer terms;
    final DeviceBuffer clusterInSlot;
    final DeviceBuffer slotOfCluster;
    private final Queue queue;

    CentroidTiles(Queue queue, int k, int words) {
        this.queue = queue;
        count = Sizes.divideUp(k, SLOTS);
        long slots = (long) count * SLOTS;
        drifts = queue.allocateWords(k);
        slotSketches = queue.allocateWords(slots * Sizes.roundUp(words, 16));
        sketches = queue.allocateWords(slots * words);
        terms = queue.allocateWords((long) count * TERMS_WORDS);
        clusterInSlot = queue.allocateWords(slots);
        slotOfCluster = queue.allocateWords(k);
    }

    /** Returns at least the memory that so many centroids take. */
    static long bytes(int k, int words) {
        return Integer.BYTES * (2L * words + 26) * Sizes.roundUp(k, SLOTS);
    }

    /** Gives the clusters their slots, in this order. */
    void seat(int[] order) {
        IntBuffer clusters = queue.write(clusterInSlot).asIntBuffer().put(order);
        while (clusters.hasRemaining()) {
            clusters.put(-1);
        }
        IntBuffer slots = queue.write(slotOfCluster).asIntBuffer();
        for (int slot = 0; slot < order.length; slot++) {
            slots.put(order[slot], slot);
        }
    }

    List<DeviceBuffer> buffers() {
        return List.of(drifts, slotSketches, sketches, terms, clusterInSlot, slotOfCluster);
    }
}
