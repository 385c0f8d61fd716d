package io.orta.backend;

import io.orta.data.Points;
import io.orta.data.Slice;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Several backends as one, for one job. They share the rows of each shard by the speed that a race has shown. */
public final class Team implements Backend {
    // The race assigns a sample: at most this part of a shard, and about so many multiply-adds.
    private static final int SAMPLE_PART = 8;
    private static final double SAMPLE_WORK = 4e9;
    private static final int MOST_SAMPLE_CENTROIDS = 1024;
    private static final int LEAST_LAPS = 2;

    private final List<Backend> members;
    private final LongSupplier clock;
    private double @Nullable [] speeds;

    /** Joins backends, which are timed by a clock of nanoseconds. */
    public Team(List<Backend> members, LongSupplier clock) {
        this.members = List.copyOf(members);
        this.clock = clock;
    }

    @Override
    public String name() {
        return members.stream().map(Backend::name).collect(Collectors.joining(" + "));
    }

    @Override
    public int maxShardRows(Points points) {
        return members.stream()
                .mapToInt(member -> member.maxShardRows(points))
                .min()
                .orElseThrow();
    }

    @Override
    public Stages open(Slice slice, Workers workers) {
        return new TeamStages(this, slice, workers);
    }

    @Override
    public Groups.Separations separate(Groups groups, Workers workers) {
        return members.get(0).separate(groups, workers);
    }

    List<Backend> members() {
        return members;
    }

    /** Returns the members' speeds, in any one unit. They are measured on the first rows that are asked about. */
    synchronized double[] speeds(Slice slice, Plan plan, Workers workers) {
        if (speeds == null) {
            speeds = race(slice, plan, workers);
        }
        return speeds;
    }

    private double[] race(Slice slice, Plan plan, Workers workers) {
        double[][] lastRows = IntStream.range(0, Math.min(slice.rows(), Math.min(plan.k(), MOST_SAMPLE_CENTROIDS)))
                .mapToObj(row -> slice.values().read(slice.rows() - 1 - row, new double[slice.dimensions()]))
                .toArray(double[][]::new);
        double[][] centroids = DistinctCentroids.of(lastRows).values();
        double affordable = SAMPLE_WORK / centroids.length / (slice.dimensions() + 4);
        Slice sample = slice.part(0, (int) Math.min(Sizes.divideUp(slice.rows(), SAMPLE_PART), affordable + 1));
        AtomicInteger unready = new AtomicInteger(members.size());
        AtomicInteger unfinished = new AtomicInteger(members.size());
        return Tandem.map(members.size(), member -> {
                    try (Stages stages = members.get(member).open(sample, workers)) {
                        stages.prepare(plan.withK(centroids.length));
                        // The first lap builds the kernels.
                        laps(stages, centroids, 1, unready);
                        long began = clock.getAsLong();
                        return (double) laps(stages, centroids, LEAST_LAPS, unfinished)
                                / (clock.getAsLong() - began + 1);
                    }
                })
                .stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    // Everyone runs until the slowest has done its laps, since members may slow each other down.
    private static int laps(Stages stages, double[][] centroids, int least, AtomicInteger behind) {
        int laps = 0;
        while (behind.get() > 0) {
            Workers.checkCancelled();
            stages.assign(centroids, true);
            if (++laps == least) {
                behind.decrementAndGet();
            }
        }
        return laps;
    }
}
