package io.orta.backend.opencl;

import io.orta.backend.DeviceException;
import io.orta.backend.Plan;
import io.orta.backend.Stages.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Labels a shard's rows exactly, with the first variant that passes its test and goes on paying its way. */
final class DeviceLabeller {
    // What a pilot finds for the first means is taken to hold for so long.
    private static final int FORETOLD_ASSIGNMENTS = 6;

    private final DeviceRows rows;
    private final int mostK;
    private final Deque<Variant> untried;
    private final Consumer<Variant> test;
    private final Predicate<Variant> makeRoom;
    private final Doubts doubts;
    private final List<String> warnings = new ArrayList<>();
    private final Map<Variant, Double> regrets = new EnumMap<>(Variant.class);
    private Plan plan;
    private CostModel costs;
    private DeviceCentroids centroids;
    private Variant variant;
    private Assigner assigner;
    private @Nullable Variant successor;
    private boolean hadDoubts;
    private boolean ranSequel;

    /** The test throws {@link DeviceException} for a variant that does not work on this device. */
    DeviceLabeller(DeviceRows rows, Plan plan, List<Variant> variants, Consumer<Variant> test) {
        this(rows, plan, variants, test, any -> true);
    }

    /** A variant that would be faster takes over only if {@code makeRoom} finds it the memory. */
    DeviceLabeller(
            DeviceRows rows, Plan plan, List<Variant> variants, Consumer<Variant> test, Predicate<Variant> makeRoom) {
        this.makeRoom = makeRoom;
        this.rows = rows;
        this.plan = plan;
        mostK = plan.k();
        this.test = test;
        costs = CostModel.of(variants.get(0).shape(), rows.dimensions(), plan.k());
        untried = new ArrayDeque<>(variants);
        centroids = new DeviceCentroids(rows, plan);
        doubts = new Doubts(rows, plan.frame());
        variant = nextWorkingVariant();
        assigner = open(variant);
    }

    Work assign(double[][] next, boolean afresh) {
        return assign(next, afresh, doubts -> false, Sequel.NONE);
    }

    /**
     * Ties are left to the device if, asked with the number of doubts, its sums {@code areExact}. There may be fewer
     * centroids than the plan's k, but a change in their number costs the rows' bounds and copies.
     */
    Work assign(double[][] next, boolean afresh, IntPredicate areExact, Sequel sequel) {
        boolean keepsBounds = successor == null || changeTo(successor);
        if (next.length != plan.k()) {
            resize(next.length);
            keepsBounds = false;
        }
        centroids.upload(next);
        // Doubts tend to recur.
        Doubts.Counts counts = launch(afresh || !keepsBounds, hadDoubts ? Sequel.NONE : sequel);
        hadDoubts = counts.doubts() > 0;
        boolean accepts = counts.doubts() > 0 && areExact.test(counts.doubts());
        if (accepts) {
            doubts.accept(counts.doubts(), variant);
        } else {
            doubts.settle(counts.doubts(), next, variant);
        }
        Work work = assigner.work(counts);
        successor = variant.mayGiveWay() ? cheaperVariant(work) : null;
        return accepts ? new Work(work.distances(), work.rechecks(), 0) : work;
    }

    /** Returns whether the last assignment's sequel has done its work, on the final labels. */
    boolean ranSequel() {
        return ranSequel;
    }

    Variant variant() {
        return variant;
    }

    Assigner assigner() {
        return assigner;
    }

    List<String> warnings() {
        return warnings;
    }

    private void resize(int k) {
        rows.queue().release(assigner.buffers());
        rows.queue().release(List.of(centroids.buffer()));
        plan = plan.withK(k);
        costs = CostModel.of(variant.shape(), rows.dimensions(), k);
        centroids = new DeviceCentroids(rows, plan);
        assigner = open(variant);
    }

    // After a change, a pilot's rows are assigned again. Their bounds are then loosened twice, and still hold.
    private Doubts.Counts launch(boolean afresh, Sequel sequel) {
        DeviceBuffer found = doubts.cleared();
        assigner.launch(centroids, found, afresh);
        boolean isFollowed = assigner.pilotRows() == 0 && sequel.launch(found);
        Doubts.Counts counts = doubts.count();
        ranSequel = isFollowed && counts.doubts() == 0;
        Variant finer = assigner.pilotRows() > 0 ? cheaperFilter(assigner.work(counts), afresh) : null;
        if (finer != null) {
            return launch(!changeTo(finer) || afresh, sequel);
        }
        return assigner.followUp(counts, centroids, found) ? doubts.count() : counts;
    }

    /** Changes to a variant, or to the next that works, and returns whether the rows' bounds still hold. */
    private boolean changeTo(Variant wanted) {
        untried.remove(wanted);
        untried.addFirst(wanted);
        regrets.clear();
        Variant before = variant;
        variant = nextWorkingVariant();
        if (assigner instanceof FilterAssigner filter && FilterAssigner.handsOver(before, variant)) {
            assigner = filter.handOver(plan, variant);
            return true;
        }
        rows.queue().release(assigner.buffers());
        assigner = open(variant);
        return false;
    }

    // At a start, next to nothing has been spent on the rows' sketches.
    private @Nullable Variant cheaperFilter(Work ofPilot, boolean afresh) {
        return untried.stream()
                .filter(other -> FilterAssigner.handsOver(variant, other)
                        && costs.regret(variant, ofPilot, assigner.pilotRows(), other)
                                > (afresh ? 0 : costs.change(variant, other) / FORETOLD_ASSIGNMENTS)
                        && makeRoom.test(other))
                .findFirst()
                .orElse(null);
    }

    // A change is made once it would have paid for itself.
    private @Nullable Variant cheaperVariant(Work work) {
        for (Variant other : untried) {
            double regret = regrets.getOrDefault(other, 0.0) + costs.regret(variant, work, rows.count(), other);
            if (regret > costs.change(variant, other) && makeRoom.test(other)) {
                return other;
            }
            regrets.put(other, Math.max(0, regret));
        }
        return null;
    }

    private Variant nextWorkingVariant() {
        while (true) {
            Variant candidate = untried.remove();
            try {
                test.accept(candidate);
                return candidate;
            } catch (DeviceException failure) {
                if (untried.isEmpty() || failure.isOutOfMemory()) {
                    throw failure;
                }
                warnings.add("The " + candidate + " kernel gave way to another. " + failure.getMessage());
            }
        }
    }

    private Assigner open(Variant chosen) {
        return switch (chosen.family()) {
            case LANES -> new LanesAssigner(rows, plan, chosen);
            case BOXES -> new BoxesAssigner(rows, plan, chosen);
            case TILED -> new TiledAssigner(rows, plan, chosen);
            case FILTER -> new FilterAssigner(rows, plan, chosen, mostK);
            case GPU_FILTER -> new GpuFilterAssigner(rows, plan, chosen);
        };
    }

    /** Kernels that may follow a CPU's assignment at once, and do nothing if it leaves doubts. */
    @FunctionalInterface
    interface Sequel {
        Sequel NONE = doubts -> false;

        /** Returns whether it launched them. */
        boolean launch(DeviceBuffer doubts);
    }
}
