package io.orta.lloyd;

import io.orta.backend.Shards;
import io.orta.backend.Stages.Tally;
import io.orta.exact.ClusterSum;
import io.orta.exact.ClusterSum.Estimate;
import io.orta.exact.Dyadic;
import io.orta.exact.ExactSum;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the host knows of each cluster after an assignment. Only the clusters that changed are worked on. */
final class Clusters {
    // The estimate of the inertia stands when its error is at most this share of it: far inside the promised 1e-9.
    private static final double INERTIA_ERROR = 0x1p-40;
    private static final int COST_PER_COLUMN = 64;

    private final Shards shards;

    private final long[] sizes;
    private final boolean[] empty;
    private final double[][] means;
    private final Estimate[] gains;
    private final @Nullable Dyadic[] exactGains;
    private double @Nullable [][] centroids;

    Clusters(Shards shards) {
        this.shards = shards;

        int k = shards.plan().k();
        sizes = new long[k];
        empty = new boolean[k];
        means = new double[k][];
        gains = new Estimate[k];
        exactGains = new Dyadic[k];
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
        shards.workers().forEach(list.length, (long) COST_PER_COLUMN * next[0].length, (from, to) -> {
            for (int i = from; i < to; i++) {
                refresh(list[i], next[list[i]], tally.changed().get(list[i]));
            }
        });
        return tally.moved();
    }

    /** Returns the next centroids: the means, with empty clusters moved to the farthest rows. */
    double[][] update() {
        double[][] next = means.clone();
        int[] vacant = IntStream.range(0, empty.length)
                .filter(cluster -> empty[cluster])
                .toArray();
        if (vacant.length > 0) {
            // A row of positive weight is never in an empty cluster, so moving these changes no row's own centroid.
            List<double[]> farthest = shards.farthest(means, vacant.length);
            for (int i = 0; i < farthest.size(); i++) {
                next[vacant[i]] = farthest.get(i);
            }
        }
        return next;
    }

    /** Returns the inertia: the rows' squared norms, less what each of the assigned centroids gains. */
    Dyadic inertia(double[][] assigned) {
        ExactSum gained = new ExactSum();
        double error = 0;
        for (Estimate gain : gains) {
            gained.add(gain.high());
            gained.add(gain.low());
            error += gain.error();
        }
        int unit = shards.plan().layout().weightUnit();
        Dyadic estimate = shards.sumOfSquares().minus(gained.value().scaled(unit));
        if (Double.isFinite(error) && error <= estimate.scaled(-unit).toDouble() * INERTIA_ERROR) {
            return estimate;
        }
        return shards.sumOfSquares().minus(exactGain(assigned));
    }

    long[] sizes() {
        return sizes.clone();
    }

    int emptyCount() {
        return (int) IntStream.range(0, empty.length)
                .filter(cluster -> empty[cluster])
                .count();
    }

    private void refresh(int cluster, double[] centroid, boolean membersChanged) {
        ClusterSum sum = shards.sum(cluster);
        sizes[cluster] = sum.size();
        empty[cluster] = sum.isEmpty();
        if (sum.isEmpty()) {
            means[cluster] = centroid;
        } else if (membersChanged) {
            means[cluster] = sum.mean(shards.points().precision());
        }
        gains[cluster] = sum.estimateGain(centroid);
        exactGains[cluster] = null;
    }

    private Dyadic exactGain(double[][] assigned) {
        return shards
                .workers()
                .map(assigned.length, 16L * COST_PER_COLUMN * assigned[0].length, (from, to) -> {
                    Dyadic total = Dyadic.ZERO;
                    for (int cluster = from; cluster < to; cluster++) {
                        Dyadic known = exactGains[cluster];
                        Dyadic gain =
                                known != null ? known : shards.sum(cluster).exactGain(assigned[cluster]);
                        exactGains[cluster] = gain;
                        total = total.plus(gain);
                    }
                    return total;
                })
                .stream()
                .reduce(Dyadic.ZERO, Dyadic::plus);
    }
}
