package io.orta.backend;

import io.orta.exact.SumLayout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * What a step changed in some shards, and their sums. A cluster's sums are only added up when they are wanted, as few
 * clusters change in most steps.
 *
 * @param parts for each shard, of shape [k][the layout's length]
 */
record StepReply(long moved, BitSet changed, List<long[][]> parts) implements Serializable {
    StepReply plus(StepReply other) {
        BitSet either = (BitSet) changed.clone();
        either.or(other.changed);
        List<long[][]> both = new ArrayList<>(parts);
        both.addAll(other.parts);
        return new StepReply(moved + other.moved, either, both);
    }

    /** Returns a cluster's sums, which must not be changed. */
    long[] sums(int cluster) {
        long[] total = parts.size() == 1 ? parts.get(0)[cluster] : parts.get(0)[cluster].clone();
        for (long[][] part : parts.subList(1, parts.size())) {
            SumLayout.add(part[cluster], total);
        }
        return total;
    }

    /** Returns the sums of all clusters together. */
    long[] total() {
        long[] total = new long[parts.get(0)[0].length];
        for (long[][] part : parts) {
            for (long[] cluster : part) {
                SumLayout.add(cluster, total);
            }
        }
        return total;
    }

    // Only the totals travel.
    private Object writeReplace() {
        long[][] totals = new long[parts.get(0).length][];
        Arrays.setAll(totals, this::sums);
        return new StepReply(moved, changed, List.<long[][]>of(totals));
    }
}
