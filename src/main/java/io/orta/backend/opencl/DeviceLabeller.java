package io.orta.backend.opencl;

import io.orta.backend.DeviceException;
import io.orta.backend.Plan;
import io.orta.backend.Stages.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Labels a shard's rows exactly, with the first variant that passes its test and goes on paying its way. */
final class DeviceLabeller {
    private final DeviceRows rows;
    private final Plan plan;
    private final Deque<Variant> untried;
    private final Consumer<Variant> test;
    private final DeviceCentroids centroids;
    private final Doubts doubts;
    private final List<String> warnings = new ArrayList<>();
    private Variant variant;
    private Assigner assigner;
    private boolean defeated;

    /** The test throws {@link DeviceException} for a variant that does not work on this device. */
    DeviceLabeller(DeviceRows rows, Plan plan, List<Variant> variants, Consumer<Variant> test) {
        this.rows = rows;
        this.plan = plan;
        this.test = test;
        untried = new ArrayDeque<>(variants);
        centroids = new DeviceCentroids(rows, plan);
        doubts = new Doubts(rows);
        variant = nextWorkingVariant();
        assigner = open(variant);
    }

    Work assign(double[][] next, boolean afresh) {
        if (defeated) {
            rows.queue().release(assigner.buffers());
            variant = nextWorkingVariant();
            assigner = open(variant);
        }
        centroids.upload(next);
        assigner.launch(centroids, doubts.cleared(), afresh || defeated);
        Work work = assigner.work(doubts.settle(next, variant));
        defeated = variant.isInt8()
                && untried.stream().anyMatch(other -> !other.isInt8())
                && Variants.isInt8Defeated(work, rows.count(), rows.dimensions());
        if (defeated) {
            untried.removeIf(Variant::isInt8);
        }
        return work;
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

    private Variant nextWorkingVariant() {
        while (true) {
            Variant candidate = untried.remove();
            try {
                test.accept(candidate);
                return candidate;
            } catch (DeviceException failure) {
                if (untried.isEmpty()) {
                    throw failure;
                }
                warnings.add("The " + candidate + " kernel gave way to another. " + failure.getMessage());
            }
        }
    }

    private Assigner open(Variant chosen) {
        return switch (chosen.family()) {
            case LANES -> new LanesAssigner(rows, plan, chosen);
            case TILED -> new TiledAssigner(rows, plan, chosen);
            case FILTER -> new FilterAssigner(rows, plan, chosen);
            case GPU_FILTER -> new GpuFilterAssigner(rows, plan, chosen);
        };
    }
}
