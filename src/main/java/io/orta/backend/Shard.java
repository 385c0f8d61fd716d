package io.orta.backend;

import io.orta.data.Slice;
import io.orta.exact.Distances;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some rows of a job, held by a backend, with their labels and exact sums. */
final class Shard {
    private final Slice slice;
    private final Stages stages;
    private final Plan plan;
    private final Site site;
    private long[][] sums = new long[0][];
    private double @Nullable [][] summedFor;
    private long[] blockMasses = new long[0];
    private float massScale;

    Shard(Slice slice, Stages stages, Plan plan, Site site) {
        this.slice = slice;
        this.stages = stages;
        this.plan = plan;
        this.site = site;
        stages.prepare(plan);
    }

    /** Relabels the rows. The reply depends on the arguments alone, so a step can be repeated, or taken afresh. */
    Stages.Tally step(double @Nullable [][] previous, double[][] current) {
        if (sums.length == 0) {
            sums = new long[plan.k()][plan.layout().length()];
        }
        if (previous != null && !Arrays.deepEquals(previous, summedFor)) {
            step(null, previous);
        }
        summedFor = null;
        site.meter().assign(stages, current, previous == null);
        Stages.Tally tally = site.meter().time(Meter.Phase.SUMMING, () -> stages.updateSums(sums));
        summedFor = current;
        return tally;
    }

    long[] sums(int cluster) {
        return sums[cluster];
    }

    /** Lists the rows of positive weight that lie farthest from the centroids of their present labels. */
    Shortlist farthest(double[][] centroids, int count) {
        int[] labels = new int[slice.rows()];
        stages.readLabels(labels, 0);
        return Shortlist.of(slice, site.workers(), count, 4L * slice.dimensions(), (row, values, list) -> {
            double[] centroid = centroids[labels[row]];
            slice.values().read(row, values);
            if (list.admits(Distances.reach(Distances.estimate(values, centroid), values.length))
                    && !Row.equal(values, centroid)
                    && !list.contains(new Row(values))) {
                list.offer((long) slice.firstRow() + row, new Row(values.clone()), Distances.exact(values, centroid));
            }
        });
    }

    /** Runs a round of {@link Trials}. */
    void measure(int winner, float[] candidates, float scale) {
        blockMasses = stages.trials().measure(winner, candidates, scale);
        massScale = scale;
    }

    /** Returns the total mass that a candidate of the last round leaves. */
    long mass(int trial) {
        long total = 0;
        for (int index = trial; index < blockMasses.length; index += Trials.COUNT) {
            total += blockMasses[index];
        }
        return total;
    }

    /** Lays the rows' masses under a candidate end to end, and returns the row at a position below their total. */
    double[] rowAtMass(int trial, long position) {
        long rest = position;
        int block = 0;
        while (rest >= blockMasses[block * Trials.COUNT + trial]) {
            rest -= blockMasses[block++ * Trials.COUNT + trial];
        }
        float[] distances = stages.trials().distances(block);
        int row = block * stages.trials().blockRows();
        for (int index = trial; index < distances.length; index += Trials.COUNT, row++) {
            rest -= Trials.mass(distances[index], plan.seedingWeight(slice.weight(row)), massScale);
            if (rest < 0) {
                return slice.values().read(row, new double[slice.dimensions()]);
            }
        }
        throw new DeviceException("The device's seeding masses do not add up.");
    }
}
