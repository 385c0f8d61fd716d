package io.orta.backend.opencl;

import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Stages.Tally;
import io.orta.exact.Dyadic;
import io.orta.exact.Limbs;
import io.orta.exact.SumLayout;
import java.nio.LongBuffer;
import java.util.BitSet;

/** The clusters' exact sums on a device, laid out as in kernels/sum_layout.cl. */
abstract sealed class DeviceSums permits CpuSums, GpuSums {
    // The kernels' work grows with the square of these. Values that span more bits are summed on the host.
    private static final int MAX_VALUE_LIMBS = 6;
    private static final int MAX_WEIGHT_LIMBS = 4;

    private static final int CPU_REDUCE_SPAN = 4096;

    final DeviceRows rows;
    final SumLayout layout;
    final int k;
    final int blocks;
    final int squareBlocks;
    final DeviceBuffer units;
    final DeviceBuffer weights;
    final DeviceBuffer summed;
    private final DeviceBuffer partial;
    final DeviceBuffer squares;
    private final Queue queue;
    private final Program program;
    private final DeviceBuffer total;
    private boolean squaresAdded;

    DeviceSums(DeviceRows rows, Plan plan) {
        Copies copies = copies(rows.count(), plan, rows.shape(), rows.traits());
        blocks = copies.ofSums();
        squareBlocks = copies.ofSquares();
        this.rows = rows;
        queue = rows.queue();
        layout = plan.layout();
        k = plan.k();
        program = program(rows, layout);
        units = queue.upload((long) Long.BYTES * layout.paddedDimensions(), bytes -> {
            for (int column = 0; column < layout.paddedDimensions(); column++) {
                bytes.putLong(column < layout.dimensions() ? layout.unit(column) : 0);
            }
        });
        int weighted = rows.slice().isWeighted() ? rows.count() : 1;
        weights = queue.upload((long) Double.BYTES * weighted, bytes -> {
            for (int row = 0; row < weighted; row++) {
                bytes.putDouble(rows.slice().weight(row));
            }
        });
        summed = rows.allocateLabels();
        partial = queue.allocate(blocks * blockBytes(plan), 0);
        total = blocks == 1 ? partial : queue.allocate(blockBytes(plan));
        squares = queue.allocate(squareBlocks * squareBytes(layout), 0);
    }

    static DeviceSums of(DeviceRows rows, Plan plan) {
        return rows.shape().cpu() ? new CpuSums(rows, plan) : new GpuSums(rows, plan);
    }

    static boolean canHold(Plan plan, Shape shape, DeviceTraits traits) {
        return (!shape.cpu() || CpuSums.canPeel(plan.layout(), traits))
                && plan.layout().valueLimbs() <= MAX_VALUE_LIMBS
                && plan.layout().weightLimbs() <= MAX_WEIGHT_LIMBS
                && blockBytes(plan) <= Math.min(Integer.MAX_VALUE, traits.maxBufferBytes());
    }

    /** Returns at least the memory that sums for so many rows take, but for their labels and weights. */
    static long bytes(int rows, Plan plan, Shape shape, DeviceTraits traits) {
        Copies copies = copies(rows, plan, shape, traits);
        return (copies.ofSums() == 1 ? 1 : copies.ofSums() + 1) * blockBytes(plan)
                + (copies.ofSquares() + 3) * squareBytes(plan.layout())
                + (shape.cpu() ? CpuSums.waitingBytes(copies, plan.k()) : 0);
    }

    static Program program(DeviceRows rows, SumLayout layout) {
        return (rows.shape().cpu() ? CpuSums.program(rows) : rows.valuesProgram("gpu_sums.cl"))
                .with("VALUE_LIMBS", layout.valueLimbs())
                .with("WEIGHT_LIMBS", layout.weightLimbs())
                .with("SUMS_START", layout.sumsStart())
                .with("GROUP_SIZE", rows.shape().groupSize());
    }

    /** Launches what brings the blocks of sums into line with the labels. Squares are added when all rows join. */
    abstract void moveRows(boolean addsSquares);

    /**
     * May launch an update right behind an assignment, so that the host waits once for both, and returns whether it
     * did. It does nothing unless the assignment leaves no doubts. The first update must have been made.
     */
    boolean launchAhead(DeviceBuffer doubts) {
        return false;
    }

    Tally update(long[][] sums) {
        moveRows(!squaresAdded);
        squaresAdded = true;
        reduceBlocks();
        return collect(sums);
    }

    /** Waits for the update that was launched, and copies the sums that it changed. */
    Tally collect(long[][] sums) {
        LongBuffer latest = queue.read(total).asLongBuffer();
        long moved = 0;
        BitSet changed = new BitSet();
        for (int cluster = 0; cluster < k; cluster++) {
            int start = cluster * layout.length();
            long arrivals = latest.get(start + SumLayout.ARRIVALS) - sums[cluster][SumLayout.ARRIVALS];
            moved += arrivals;
            if (arrivals != 0 || latest.get(start + SumLayout.DEPARTURES) != sums[cluster][SumLayout.DEPARTURES]) {
                changed.set(cluster);
            }
        }
        int[] list = changed.stream().toArray();
        rows.workers().forEach(list.length, layout.length(), (from, to) -> {
            for (int i = from; i < to; i++) {
                latest.get(list[i] * layout.length(), sums[list[i]]);
            }
        });
        return new Tally(moved, changed);
    }

    /** The first update must have been made. */
    Dyadic sumOfSquares() {
        long[] limbs = new long[squareLimbs(layout) * layout.paddedDimensions()];
        DeviceBuffer reduced = queue.allocate((long) Long.BYTES * limbs.length);
        reduce(squares, squareBlocks, reduced);
        queue.read(reduced).asLongBuffer().get(limbs);
        Dyadic sum = Dyadic.ZERO;
        for (int column = 0; column < layout.dimensions(); column++) {
            int unit = 2 * layout.unit(column) + layout.weightUnit();
            sum = sum.plus(Limbs.value(limbs, column, layout.paddedDimensions(), squareLimbs(layout), unit));
        }
        return sum;
    }

    /** Runs the kernel that moves rows, with the arguments that all devices' have and then some more. */
    void launchMoves(int items, long itemCost, int rowsAtOnce, Object... more) {
        Object[] common = {
            rows.values(),
            rows.count(),
            rows.dimensions(),
            layout.paddedDimensions(),
            rowsAtOnce,
            units,
            weights,
            layout.weightUnit(),
            rows.labels(),
            summed,
            k,
            layout.length(),
            blocks,
            partial
        };
        queue.run(kernel("move_rows"), items, itemCost, Kernel.join(common, more));
    }

    void reduceBlocks() {
        if (blocks > 1) {
            reduce(partial, blocks, total);
        }
    }

    Kernel kernel(String name) {
        return new Kernel(program, name, rows.shape().groupSize());
    }

    static long blockBytes(Plan plan) {
        return (long) Long.BYTES * plan.k() * plan.layout().length();
    }

    private static Copies copies(int rows, Plan plan, Shape shape, DeviceTraits traits) {
        return shape.cpu() ? CpuSums.copies(rows, plan, traits) : GpuSums.copies(rows, plan);
    }

    private static long squareBytes(SumLayout layout) {
        return (long) Long.BYTES * squareLimbs(layout) * layout.paddedDimensions();
    }

    private static int squareLimbs(SumLayout layout) {
        return layout.sumLimbs() + layout.valueLimbs();
    }

    private void reduce(DeviceBuffer from, int count, DeviceBuffer into) {
        int size = (int) (into.bytes() / Long.BYTES);
        int span = rows.shape().cpu() ? CPU_REDUCE_SPAN : 1;
        queue.run(kernel("reduce"), Sizes.divideUp(size, span), (long) count * span, from, count, size, span, into);
    }

    /** How many blocks of sums there are, and of squares. */
    record Copies(int ofSums, int ofSquares) {}
}
