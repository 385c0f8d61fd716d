package io.orta.backend;

import static java.util.Objects.requireNonNull;

import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.exact.ClusterSum;
import io.orta.exact.Dyadic;
import io.orta.exact.Geometry;
import io.orta.exact.Moments;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All rows of a job, as shards whose replies are merged. No answer depends on how the rows are split, or on where they
 * are. Only the methods that say "local" need them in this process.
 */
public final class Shards implements AutoCloseable {
    private final Site site;
    private final Holder holder;
    private final Outline outline;
    private final @Nullable Points points;
    private Plan plan;
    private @Nullable StepReply lastStep;
    private double @Nullable [][] assigned;
    private @Nullable Dyadic sumOfSquares;

    // It holds until the shards next do some work.
    private @Nullable Account account;

    private Shards(Site site, Holder holder, Outline outline, @Nullable Points points, Function<Extent, Plan> planner) {
        this.site = site;
        this.holder = holder;
        this.outline = outline;
        this.points = points;
        try {
            plan = planner.apply(holder.ask(new Questions.Extents()));
        } catch (RuntimeException | Error failure) {
            holder.close();
            throw failure;
        }
    }

    /** Checks the points and hands them to a backend, for centroids that are {@code given}, rows, or means of rows. */
    public static Shards forFitting(Site site, Points points, int k, double[][] given) {
        return forFitting(site, points, k, given, Geometry.EUCLIDEAN);
    }

    /** The same for the centres of any geometry. */
    public static Shards forFitting(Site site, Points points, int k, double[][] given, Geometry geometry) {
        return local(site, points, k, given, points.precision(), geometry, false);
    }

    /** Takes over rows that are held elsewhere, for centroids that are rows or means. The site is the driver's. */
    public static Shards forFitting(Site site, Holder holder, Outline rows, int k, Geometry geometry) {
        return new Shards(
                site,
                holder,
                rows,
                null,
                extent -> extent.plan(rows, k, new double[0][], rows.precision(), geometry, false));
    }

    /** Checks the points and hands them to a backend, for one assignment to centroids of the given type. */
    public static Shards forLabelling(
            Site site, Points points, double[][] centroids, Precision centroidType, Geometry geometry) {
        return local(site, points, centroids.length, centroids, centroidType, geometry, true);
    }

    private static Shards local(
            Site site, Points points, int k, double[][] given, Precision type, Geometry geometry, boolean once) {
        Outline rows = Outline.of(points);
        Holder holder = new LocalShards(site, points.slices(site.backend().maxShardRows(points)), 0);
        return new Shards(site, holder, rows, points, extent -> extent.plan(rows, k, given, type, geometry, once));
    }

    /** Returns where the job runs. */
    public Site site() {
        return site;
    }

    /** Returns the number, width and type of the rows. */
    public Outline outline() {
        return outline;
    }

    /** Returns whether the rows are in this process. */
    public boolean areLocal() {
        return points != null;
    }

    /** Returns the rows. Local. */
    public Points points() {
        return requireNonNull(points, "The rows are held by other processes.");
    }

    /** Returns the host threads of the job. */
    public Workers workers() {
        return site.workers();
    }

    /** Returns what the shards agree on. */
    public Plan plan() {
        return plan;
    }

    /** Prepares for another number of centroids. The rows stay where they are; their labels and sums are forgotten. */
    public void resize(int k) {
        if (k != plan.k()) {
            plan = plan.withK(k);
            lastStep = null;
            assigned = null;
        }
    }

    /** Labels the rows, and sums nothing. Not to be mixed with steps. Local. */
    public int[] predict(double[][] centroids) {
        inOrder().forEach(shard -> shard.label(centroids));
        return labels();
    }

    /** Labels and sums the rows under {@code current}, and tells what changed since {@code previous}, if any. */
    public Stages.Tally step(double @Nullable [][] previous, double[][] current) {
        StepReply reply = ask(new Questions.Step(previous, current));
        lastStep = reply;
        assigned = current;
        if (previous != null) {
            return new Stages.Tally(reply.moved(), reply.changed());
        }
        BitSet all = new BitSet();
        all.set(0, plan.k());
        return new Stages.Tally(outline.rows(), all);
    }

    /** Returns a cluster's sums, valid until the next step. Several threads may ask at once. */
    public ClusterSum sum(int cluster) {
        return new ClusterSum(plan.layout(), requireNonNull(lastStep).sums(cluster));
    }

    /** The same, in the memory of sums that are spent, which spares the collector twice the centroids' size. */
    public ClusterSum sum(int cluster, @Nullable ClusterSum spent) {
        return spent == null
                ? sum(cluster)
                : spent.replacedBy(requireNonNull(lastStep).sums(cluster));
    }

    /** Returns each column's weighted sum over all rows. It needs a step first. */
    public List<Dyadic> columnSums() {
        ClusterSum all = new ClusterSum(plan.layout(), requireNonNull(lastStep).total());
        return IntStream.range(0, outline.dimensions()).mapToObj(all::sum).toList();
    }

    /** Returns the weighted sum of the rows' squared norms. It needs a step first. */
    public Dyadic sumOfSquares() {
        if (sumOfSquares == null) {
            sumOfSquares = ask(new Questions.SumOfSquares(requireNonNull(assigned)));
        }
        return sumOfSquares;
    }

    /** Returns the columns' moments, which ignore weights. */
    public Moments moments() {
        return ask(new Questions.UnweightedMoments());
    }

    /** Returns copies of the rows of these numbers. */
    public double[][] rows(long[] numbers) {
        return ask(new Questions.NumberedRows(numbers));
    }

    /** Returns the labels of the last assignment. Local. */
    public int[] labels() {
        int[] labels = new int[(int) points().rows()];
        inOrder().forEach(shard -> shard.readLabels(labels));
        return labels;
    }

    /** Returns up to {@code count} distinct rows of positive weight, farthest from their own centroids first. */
    public List<double[]> farthest(double[][] centroids, int count) {
        return ask(new Questions.Farthest(requireNonNull(assigned), centroids, count))
                .rows();
    }

    /** Draws up to {@code count} numerically distinct rows in proportion to their weights, none of them excluded. */
    public List<double[]> drawByWeight(long key, int count, List<double[]> excluded) {
        Set<Row> taken = excluded.stream().map(Row::new).collect(Collectors.toSet());
        return ask(new Questions.DrawByWeight(new RowDraw(key, count, taken))).rows();
    }

    /** Draws up to {@code count} distinct rows in proportion to their weighted cost at some batches of other rows. */
    public List<double[]> drawByCost(long key, int count, List<double[][]> batches) {
        return ask(new Questions.DrawByCost(new RowDraw(key, count, Set.of()), List.copyOf(batches)))
                .rows();
    }

    /** Returns about the weight of the rows that are nearest to each row of some batches, over the greatest weight. */
    public double[] weightsNearest(List<double[][]> batches) {
        return Arrays.stream(ask(new Questions.CandidateWeights(List.copyOf(batches))))
                .mapToDouble(units -> Math.scalb((double) units, -Coverage.WEIGHT_BITS))
                .toArray();
    }

    /** Runs a round of {@link Trials}, and returns the total mass that each candidate leaves. Local. */
    public long[] measure(Trials.Round round) {
        long[] totals = new long[Trials.COUNT];
        for (Shard shard : inOrder()) {
            Workers.checkCancelled();
            shard.measure(round, totals);
        }
        return totals;
    }

    /** Lays the rows' masses under a candidate of the last round end to end, and returns rows at positions. Local. */
    public double[][] rowsAtMass(int trial, long[] positions) {
        double[][] rows = new double[positions.length][];
        long start = 0;
        for (Shard shard : inOrder()) {
            shard.findRows(trial, start, positions, rows);
            start += shard.mass(trial);
        }
        return rows;
    }

    /** Names the devices that hold the rows. */
    public String device() {
        return String.join(", ", account().devices());
    }

    /** Names the kernels that assign. */
    public String variant() {
        return String.join(", ", account().variants());
    }

    /** Returns what the user should know of how the device did. */
    public List<String> warnings() {
        return account().warnings();
    }

    @Override
    public void close() {
        holder.close();
    }

    private <R> R ask(Question<R> question) {
        account = null;
        return holder.ask(new Questions.Planned<>(plan, question));
    }

    private Account account() {
        if (account == null) {
            account = ask(new Questions.Accounts());
        }
        return account;
    }

    private List<Shard> inOrder() {
        account = null;
        if (holder instanceof LocalShards local) {
            return local.under(plan);
        }
        throw new IllegalStateException("The rows are held by other processes.");
    }
}
