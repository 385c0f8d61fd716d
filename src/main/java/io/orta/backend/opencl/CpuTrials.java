package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;
import io.orta.backend.Plan;
import io.orta.backend.Sizes;
import io.orta.backend.Trials;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs kernels/trials.cl. Once a round's centres are the nearest of few rows, a {@link Screen} spares the others. */
final class CpuTrials extends DeviceTrials {
    /** The rows of a screened work-item: enough for the few that are measured to fill the lanes. */
    static final int MOST_ITEM_ROWS = 4096;

    // Before so many centres, a round's are near to most rows.
    private static final int FIRST_SCREENED_ROUND = 16;
    private static final double MOST_MEASURED_SHARE = 0.6;

    // Fewer values stay in the cache, and are measured sooner than two more kernels are launched.
    private static final long LEAST_SCREENED_VALUES = 1 << 19;

    private final Supplier<Optional<Screen>> screen;
    private final float shrink;
    private final int blockRows;
    private final int blocks;
    private final DeviceBuffer measured;
    private int rounds;
    private int nextScreened;

    CpuTrials(DeviceRows rows, Plan plan, Supplier<Optional<Screen>> screen) {
        super(rows, plan);
        this.screen = screen;
        shrink = 1 - ErrorBounds.sequential(rows.dimensions(), plan.frame()).rounding();
        blockRows = Trials.blockRows(rows.dimensions());
        blocks = Sizes.divideUp(rows.count(), blockRows);
        measured = rows.queue().allocate(Integer.BYTES);
    }

    @Override
    public long[] measure(Round round) {
        rounds = round.first() ? 0 : rounds + 1;
        nextScreened = round.first() ? FIRST_SCREENED_ROUND : nextScreened;
        boolean isSmall = (long) rows.count() * rows.dimensions() < LEAST_SCREENED_VALUES;
        Optional<Screen> usable = rounds < nextScreened || isSmall ? Optional.empty() : screen.get();
        if (usable.isEmpty()) {
            upload(round);
            launch("measure", round, blocks, blockRows, blockRows, masses);
        } else if (measureNear(round, usable.get()) > MOST_MEASURED_SHARE * rows.count()) {
            nextScreened = rounds + rounds / 4;
        }
        return readMasses(blocks);
    }

    /** Runs a round that is not the first, and returns how many rows the screen left to measure. */
    int measureNear(Round round, Screen by) {
        int even = rows.count() / (rows.traits().computeUnits() * rows.shape().itemsPerUnit());
        int itemRows = Math.max(1, Math.min(MOST_ITEM_ROWS, even) / blockRows) * blockRows;
        upload(round);
        rows.queue().write(measured).putInt(0);
        DeviceBuffer lower = by.lowerBounds(round);
        int items = Sizes.divideUp(rows.count(), itemRows);
        launch("measure_near", round, items, itemRows, blockRows, masses, itemRows, lower, shrink, measured);
        return rows.queue().read(measured).getInt();
    }
}
