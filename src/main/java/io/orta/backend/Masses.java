package io.orta.backend;

import java.util.Arrays;
import java.util.List;

/** The masses of a shard's rows under each candidate of a round of {@link Trials}, laid end to end. */
public final class Masses {
    // Of shape [blocks][Trials.COUNT]: the mass up to the end of each block.
    private final long[] running;
    private final int blockRows;
    private final Finder finder;

    /** Takes over the masses of blocks of so many rows, of shape [blocks][Trials.COUNT]. */
    public Masses(long[] ofBlocks, int blockRows, Finder finder) {
        this.blockRows = blockRows;
        this.finder = finder;
        running = ofBlocks;
        for (int index = Trials.COUNT; index < running.length; index++) {
            running[index] += running[index - Trials.COUNT];
        }
    }

    /** Returns the total mass that a candidate leaves. */
    public long total(int trial) {
        return running[running.length - Trials.COUNT + trial];
    }

    /** Returns the rows at up to {@link Trials#COUNT} positions below a candidate's total. */
    public int[] rowsAt(int trial, long[] positions) {
        return finder.find(
                trial,
                Arrays.stream(positions)
                        .mapToObj(position -> spot(trial, position))
                        .toList());
    }

    private Spot spot(int trial, long position) {
        int block = 0;
        for (int step = Integer.highestOneBit(running.length); step >= Trials.COUNT; step /= 2) {
            int before = block * Trials.COUNT + step - Trials.COUNT + trial;
            block += before < running.length && running[before] <= position ? step / Trials.COUNT : 0;
        }
        return new Spot(
                block * blockRows,
                position - (block == 0 ? 0 : running[(block - 1) * Trials.COUNT + trial]),
                running[block * Trials.COUNT + trial] - 1 - position);
    }

    /** A position in the block that starts at a row, with the block's mass before it and after it. */
    public record Spot(int firstRow, long before, long after) {}

    /** Finds rows within their blocks. */
    @FunctionalInterface
    public interface Finder {
        /** Returns the row at each spot, under a candidate. */
        int[] find(int trial, List<Spot> spots);
    }
}
