package io.orta.backend.jvm;

import static java.util.Objects.requireNonNull;

import io.orta.backend.Plan;
import io.orta.backend.Stages;
import io.orta.backend.Survey;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import io.orta.data.Slice;
import io.orta.exact.Dyadic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One shard's passes on the JVM. */
final class JvmStages implements Stages {
    private final Slice slice;
    private final Workers workers;
    private final int[] labels;
    private @Nullable Plan plan;
    private @Nullable HostSums sums;
    private @Nullable Trials trials;

    JvmStages(Slice slice, Workers workers) {
        this.slice = slice;
        this.workers = workers;
        labels = new int[slice.rows()];
    }

    @Override
    public Survey survey() {
        return Survey.of(slice.values(), workers);
    }

    @Override
    public void prepare(Plan jobPlan) {
        plan = jobPlan;
    }

    @Override
    public void assign(double[][] centroids, boolean afresh) {
        BruteForce.assign(slice.values(), centroids, labels, workers);
    }

    @Override
    public void readLabels(int[] into, int offset) {
        System.arraycopy(labels, 0, into, offset, labels.length);
    }

    @Override
    public Tally updateSums(long[][] clusterSums) {
        if (sums == null) {
            sums = new HostSums(slice, requireNonNull(plan).layout(), workers);
        }
        return sums.update(labels, clusterSums);
    }

    @Override
    public Dyadic sumOfSquares() {
        return HostSums.sumOfSquares(slice, workers);
    }

    @Override
    public Trials trials() {
        if (trials == null) {
            trials = new JvmTrials(slice, requireNonNull(plan), workers);
        }
        return trials;
    }

    @Override
    public String variant() {
        return "brute-force";
    }

    @Override
    public List<String> warnings() {
        return List.of();
    }

    @Override
    public void close() {
        // Everything is on the heap.
    }
}
