package io.orta.backend.jvm;

import static java.util.Objects.requireNonNull;

import io.orta.backend.DistinctCentroids;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Stages;
import io.orta.backend.Survey;
import io.orta.backend.Trials;
import io.orta.backend.Workers;
import io.orta.data.Slice;
import io.orta.exact.Dyadic;
import java.nio.IntBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One shard's passes on the JVM. */
final class JvmStages implements Stages {
    private final Slice slice;
    private final Workers workers;
    private final JvmBackend backend;
    private final Loops loops;
    private final int[] labels;
    private @Nullable Plan plan;
    private @Nullable RowLanes rowLanes;
    private @Nullable HostSums sums;
    private @Nullable Trials trials;

    JvmStages(Slice slice, Workers workers, JvmBackend backend) {
        this.backend = backend;
        loops = backend.loops();
        this.slice = slice;
        this.workers = workers;
        labels = new int[slice.rows()];
    }

    @Override
    public Survey survey() {
        return Survey.of(slice.values(), workers, loops::survey);
    }

    @Override
    public void prepare(Plan jobPlan) {
        plan = jobPlan;
        sums = null;
        rowLanes = RowLanes.isWorthKeeping(slice, jobPlan, loops) ? rowLanes : null;
    }

    @Override
    public Work assign(double[][] all, boolean afresh) {
        DistinctCentroids distinct = DistinctCentroids.of(all);
        double[][] centroids = distinct.values();
        Frame frame = requireNonNull(plan).frame();
        if (rowLanes == null && RowLanes.isWorthKeeping(slice, requireNonNull(plan), loops)) {
            rowLanes = new RowLanes(slice, frame, loops).keeping(workers);
        }
        long exactRows = rowLanes != null
                ? rowLanes.assign(centroids, labels, 0, workers)
                : new BruteForce(centroids, frame.centroidType(), slice.values().precision(), frame.geometry(), loops)
                        .search(slice, 1, labels, 0, workers);
        distinct.restore(IntBuffer.wrap(labels));
        return new Work((long) labels.length * centroids.length, 0, exactRows);
    }

    @Override
    public void readLabels(int[] into, int offset) {
        System.arraycopy(labels, 0, into, offset, labels.length);
    }

    @Override
    public Tally updateSums(long[][] clusterSums) {
        if (sums == null) {
            sums = new HostSums(slice, requireNonNull(plan).layout(), workers, backend);
        }
        return sums.update(labels, clusterSums);
    }

    @Override
    public Dyadic sumOfSquares() {
        return requireNonNull(sums).sumOfSquares();
    }

    @Override
    public Trials trials() {
        if (trials == null) {
            trials = new JvmTrials(slice, requireNonNull(plan), workers, loops);
        }
        return trials;
    }

    @Override
    public String variant() {
        return loops.variant();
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
