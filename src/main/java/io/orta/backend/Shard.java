package io.orta.backend;

import static java.util.Objects.requireNonNull;

import io.orta.data.Slice;
import io.orta.exact.Distances;
import io.orta.exact.Dyadic;
import io.orta.exact.Geometry;
import io.orta.exact.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows of a job, held by a backend. What it keeps between {@linkplain Question questions} only saves time. */
public final class Shard {
    private final Site site;
    private final Slice slice;
    private final long firstRow;
    private final Stages stages;
    private @Nullable Survey survey;
    private @Nullable Plan plan;
    private long[][] sums = new long[0][];
    private double @Nullable [][] summedFor;
    private @Nullable Coverage coverage;
    private @Nullable Masses masses;

    /** The slice's row 0 has the number {@code firstRow} in the whole job. */
    Shard(Site site, Slice slice, long firstRow) {
        this.site = site;
        this.slice = slice;
        this.firstRow = firstRow;
        stages = site.backend().open(slice, site.workers());
    }

    Extent extent() {
        return Extent.of(slice, survey());
    }

    /** Takes up a plan, unless it has that one. The plans of a job differ in k alone. */
    void follow(Plan next) {
        if (plan == null || plan.k() != next.k()) {
            survey();
            stages.prepare(next);
            plan = next;
            sums = new long[0][];
            summedFor = null;
        }
    }

    /** Relabels the rows, and tells what changed since {@code previous}. */
    StepReply step(double @Nullable [][] previous, double[][] current) {
        coverage = null;
        if (sums.length == 0) {
            sums = new long[plan().k()][plan().layout().length()];
        }
        if (previous != null) {
            catchUp(previous);
        }
        summedFor = null;
        site.meter().assign(stages, current, previous == null);
        Stages.Tally tally = site.meter().time(Meter.Phase.SUMMING, () -> stages.updateSums(sums));
        summedFor = current;
        return new StepReply(tally.moved(), tally.changed(), List.<long[][]>of(sums));
    }

    /** Labels the rows, and sums nothing. */
    void label(double[][] centroids) {
        site.meter().assign(stages, centroids, true);
    }

    /** Copies the labels to their places among those of all rows. */
    void readLabels(int[] all) {
        stages.readLabels(all, (int) firstRow);
    }

    Dyadic sumOfSquares(double[][] assigned) {
        catchUp(assigned);
        return site.meter().time(Meter.Phase.SUMMING, stages::sumOfSquares);
    }

    Moments moments() {
        return ColumnMoments.of(slice, site.workers());
    }

    /** Returns the rows of these numbers, with null for those of other shards. */
    double[][] rows(long[] numbers) {
        double[][] rows = new double[numbers.length][];
        for (int i = 0; i < numbers.length; i++) {
            long row = numbers[i] - firstRow;
            if (row >= 0 && row < slice.rows()) {
                rows[i] = slice.values().read((int) row, new double[slice.dimensions()]);
            }
        }
        return rows;
    }

    /** Lists the rows of positive weight that lie farthest from the centroids of their labels by {@code assigned}. */
    Shortlist farthest(double[][] assigned, double[][] centroids, int count) {
        catchUp(assigned);
        Geometry geometry = plan().geometry();
        int[] labels = new int[slice.rows()];
        stages.readLabels(labels, 0);
        return Shortlist.of(slice, site.workers(), count, 4L * slice.dimensions(), (row, values, list) -> {
            double[] centroid = centroids[labels[row]];
            slice.values().read(row, values);
            if (list.admits(Distances.reach(geometry.estimate(values, centroid), values.length))
                    && !Row.equal(values, centroid)
                    && !list.contains(new Row(values))) {
                list.offer(firstRow + row, new Row(values.clone()), geometry.exact(values, centroid));
            }
        });
    }

    Shortlist drawByWeight(RowDraw draw) {
        return slice.isWeighted()
                ? draw.inProportion(slice, firstRow, site.workers(), slice::weight)
                : draw.evenly(slice, firstRow, site.workers());
    }

    Shortlist drawByCost(RowDraw draw, List<double[][]> batches) {
        return draw.inProportion(slice, firstRow, site.workers(), coverage(batches)::chance);
    }

    Coverage coverage(List<double[][]> batches) {
        Coverage extended =
                coverage != null && coverage.leadsTo(batches) ? coverage : new Coverage(site, slice, plan());
        // If this is interrupted, it covers some rows and not others.
        coverage = null;
        extended.extendTo(batches);
        coverage = extended;
        return extended;
    }

    Account account() {
        return Account.of(site.backend(), stages);
    }

    /** Runs a round of {@link Trials}, and adds the mass under each candidate to the totals. */
    void measure(Trials.Round round, long[] totals) {
        masses = stages.trials().weigh(round, slice, plan());
        Arrays.setAll(totals, trial -> totals[trial] + mass(trial));
    }

    /** Returns the total mass that a candidate of the last round leaves. */
    long mass(int trial) {
        return requireNonNull(masses).total(trial);
    }

    /** Fills in the rows at those positions that lie within this shard's masses, which begin at {@code start}. */
    void findRows(int trial, long start, long[] positions, double[][] rows) {
        int[] own = IntStream.range(0, positions.length)
                .filter(i -> positions[i] >= start && positions[i] - start < mass(trial))
                .toArray();
        long[] within = Arrays.stream(own).mapToLong(i -> positions[i] - start).toArray();
        int[] found = own.length == 0 ? own : requireNonNull(masses).rowsAt(trial, within);
        for (int i = 0; i < own.length; i++) {
            rows[own[i]] = slice.values().read(found[i], new double[slice.dimensions()]);
        }
    }

    void close() {
        stages.close();
    }

    private void catchUp(double[][] assigned) {
        if (!Arrays.deepEquals(assigned, summedFor)) {
            step(null, assigned);
        }
    }

    private Survey survey() {
        if (survey == null) {
            survey = FiniteCheck.rows(slice, site.meter().time(Meter.Phase.PREPARING, stages::survey));
        }
        return survey;
    }

    private Plan plan() {
        return requireNonNull(plan);
    }
}
