package io.orta.backend.opencl;

import io.orta.backend.Backend;
import io.orta.backend.DeviceException;
import io.orta.backend.Groups;
import io.orta.backend.Plan;
import io.orta.backend.Stages;
import io.orta.backend.Workers;
import io.orta.data.Packing;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One OpenCL device, as a backend. */
public final class OpenClDevice implements Backend {
    // Java maps at most 2 GiB at once.
    private static final long MAX_BUFFER_BYTES = 15L << 27;

    // A work-group for each row must be countable in an int.
    private static final long MAX_SHARD_ROWS = 1 << 24;

    // The length that .fvecs puts before each row.
    private static final int MAX_GAP_VALUES = 1;

    private final Context context;
    private final DeviceTraits traits;
    private final Set<Program> certified;
    private final @Nullable Variant forced;

    OpenClDevice(Context context, DeviceTraits traits) {
        this(context, traits, ConcurrentHashMap.newKeySet(), null);
    }

    private OpenClDevice(Context context, DeviceTraits traits, Set<Program> certified, @Nullable Variant forced) {
        this.context = context;
        this.traits = traits;
        this.certified = certified;
        this.forced = forced;
    }

    /** Returns what the device reports of itself. */
    public DeviceTraits traits() {
        return traits;
    }

    /** Returns the variants that can be {@linkplain #forcing forced} on this device. */
    public List<Variant> variants() {
        return Variants.supported(traits);
    }

    /** Returns this device held to one variant, with its other passes shaped to match: for tests and benchmarks. */
    public OpenClDevice forcing(Variant variant) {
        if (!variants().contains(variant)) {
            throw new IllegalArgumentException(name() + " cannot run " + variant + ".");
        }
        return new OpenClDevice(context, traits, certified, variant);
    }

    /** Gives the context and the compiled programs back to the driver, once no job uses them. */
    public void release() {
        DriverThreads.call(() -> {
            context.release();
            certified.clear();
            return true;
        });
    }

    @Override
    public String name() {
        return traits.name();
    }

    @Override
    public int maxShardRows(Points points) {
        long widestRow = Math.max(
                (long) points.precision().bytes() * (points.dimensions() + MAX_GAP_VALUES),
                (long) Float.BYTES * FilterAssigner.maxGroups(points.dimensions())
                        + (shape().cpu() ? 0 : GpuFilterAssigner.LIST_BYTES));
        long rows = Math.min(MAX_SHARD_ROWS, Math.min(MAX_BUFFER_BYTES, traits.maxBufferBytes()) / widestRow);
        // Some buffers are padded by up to a block.
        return (int) Math.max(1, rows - DeviceRows.BLOCK_ROWS);
    }

    // Beside the transfer to a GPU, a survey costs little.
    @Override
    public boolean vetsRows(Precision type) {
        return shape().cpu() && (type == Precision.FLOAT32 || traits.hasDoubles());
    }

    @Override
    public Stages open(Slice slice, Workers workers) {
        return open(slice, workers, any -> true);
    }

    OpenClStages open(Slice slice, Workers workers, Predicate<Variant> makeRoom) {
        return new OpenClStages(this, hold(slice, workers), makeRoom);
    }

    @Override
    public Groups.Separations separate(Groups groups, Workers workers) {
        DeviceSeparations pass = new DeviceSeparations(() -> newQueue(workers), shape(), traits, groups);
        certify(pass.program(), Packing.NONE, test -> pass.selfTest(name()));
        return pass.of(groups, workers);
    }

    DeviceRows hold(Slice slice, Workers workers) {
        return new DeviceRows(slice, newQueue(workers), traits, shape(), workers);
    }

    Shape shape() {
        return forced != null ? forced.shape() : traits.cpu() ? Shape.CPU : Shape.GPU;
    }

    private Queue newQueue(Workers workers) {
        return new Queue(context, shape(), traits, workers);
    }

    List<Variant> variantsFor(int dimensions, Plan plan) {
        if (forced != null && !Variants.holds(forced, dimensions, plan.k())) {
            throw new DeviceException(
                    "The " + forced + " kernel cannot take " + plan.k() + " centroids of " + dimensions + " columns.");
        }
        List<Variant> ranked =
                forced != null ? List.of(forced) : Variants.ranked(traits, dimensions, plan.k(), plan.assignsOnce());
        if (plan.geometry().isSquared()) {
            return ranked;
        }
        List<Variant> direct = ranked.stream().filter(Variant::isDirect).toList();
        return direct.isEmpty() ? List.of(shape().cpu() ? Variant.LANES : Variant.GPU_TILED) : direct;
    }

    /** Runs a program's known-answer test on rows packed so, unless it has passed on this device before. */
    void certify(Program program, Packing packing, Consumer<KnownAnswers> test) {
        if (!certified.contains(program)) {
            test.accept(new KnownAnswers(this, packing));
            certified.add(program);
        }
    }
}
