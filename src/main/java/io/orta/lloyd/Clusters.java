package io.orta.lloyd;

import io.orta.backend.Shards;
import io.orta.backend.Stages.Tally;
import io.orta.exact.ClusterSum;
import io.orta.exact.Dyadic;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the host knows of each cluster after an assignment. Only the clusters that changed are worked on. */
final class Clusters {
    private final Shards shards;
    private final Centres centres;
    private final long[] sizes;
    private final boolean[] empty;
    private final double[][] best;
    private double @Nullable [][] centroids;

    Clusters(Shards shards) {
        this.shards = shards;
        centres = Centres.of(shards);
        int k = shards.plan().k();
        sizes = new long[k];
        empty = new boolean[k];
        best = new double[k][];
    }

    /** Labels the rows by these centroids, and returns how many moved. */
    long assign(double[][] next) {
        Tally tally = shards.step(centroids, next);
        BitSet stale = (BitSet) tally.changed().clone();
        for (int cluster = 0; centroids != null && cluster < next.length; cluster++) {
            if (!Arrays.equals(centroids[cluster], next[cluster])) {
                stale.set(cluster);
            }
        }
        centroids = next;
        int[] list = stale.stream().toArray();
        shards.workers().forEach(list.length, centres.prepare(), (from, to) -> {
            ClusterSum sum = null;
            for (int i = from; i < to; i++) {
                sum = shards.sum(list[i], sum);
                refresh(list[i], sum, next[list[i]], tally.changed().get(list[i]));
            }
        });
        return tally.moved();
    }

    /** Returns the next centroids: the clusters' centres, with empty clusters moved to the farthest rows. */
    double[][] update() {
        double[][] next = centres();
        int[] vacant = IntStream.range(0, empty.length)
                .filter(cluster -> empty[cluster])
                .toArray();
        if (vacant.length > 0) {
            // A row of positive weight is never in an empty cluster, so moving these changes no row's own centroid.
            List<double[]> farthest = shards.farthest(best, vacant.length);
            for (int i = 0; i < farthest.size(); i++) {
                next[vacant[i]] = farthest.get(i);
            }
        }
        return next;
    }

    double[][] centres() {
        return best.clone();
    }

    Dyadic inertia(double[][] assigned) {
        return centres.inertia(assigned);
    }

    long[] sizes() {
        return sizes.clone();
    }

    int emptyCount() {
        return (int) IntStream.range(0, empty.length)
                .filter(cluster -> empty[cluster])
                .count();
    }

    private void refresh(int cluster, ClusterSum sum, double[] centroid, boolean membersChanged) {
        sizes[cluster] = sum.size();
        empty[cluster] = sum.isEmpty();
        if (sum.isEmpty()) {
            best[cluster] = centroid;
        } else if (membersChanged) {
            best[cluster] = centres.centre(cluster, sum, centroid);
        }
        centres.measure(cluster, sum, centroid);
    }
}
