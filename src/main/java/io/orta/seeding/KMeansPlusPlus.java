package io.orta.seeding;

import io.orta.backend.Randomness;
import io.orta.backend.Shards;
import io.orta.backend.Trials;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Greedy k-means++ (Arthur and Vassilvitskii, 2007). Each step draws candidates in proportion to their weighted cost
 * at the centres so far, and keeps the one that leaves the least total.
 *
 * <p>Those chances are integer masses. The total only falls from step to step, so the scale that fits one step's total
 * into a long is safe for the next.
 */
public final class KMeansPlusPlus {
    private static final int TOTAL_BITS = 60;

    // A smaller total has lost too much to truncation, and is measured again at a finer scale.
    private static final long COARSE_TOTAL = 1L << 44;

    // Up to this scale a subnormal product has mass 0, whether or not a device flushes it.
    private static final int FINEST_SCALE = 120;

    private final Shards shards;
    private final long key;
    private final List<double[]> centres = new ArrayList<>();
    private boolean measured;
    private int winner;
    private long total;
    private int scale;

    private KMeansPlusPlus(Shards shards, long key) {
        this.shards = shards;
        this.key = key;
        int distanceBits = (shards.plan().geometry().isSquared() ? 2 : 1)
                        * (shards.plan().frame().ceiling() + 1)
                + 1
                + bitLength(shards.outline().dimensions());
        scale = TOTAL_BITS - distanceBits - bitLength(shards.outline().rows());
    }

    /** Returns k centres, of shape [k][d], and reports how many are chosen as it goes. */
    public static double[][] choose(Shards shards, long key, IntConsumer progress) {
        return new KMeansPlusPlus(shards, key).run(progress);
    }

    private double[][] run(IntConsumer progress) {
        int k = shards.plan().k();
        centres.addAll(shards.drawByWeight(Randomness.at(key, 0), 1, List.of()));
        progress.accept(1);
        while (centres.size() < k && hasMassLeft()) {
            long stepKey = Randomness.at(key, centres.size());
            long[] positions = new long[Trials.COUNT];
            Arrays.setAll(positions, trial -> Randomness.below(stepKey, trial, total));
            centres.add(measure(shards.rowsAtMass(winner, positions)));
            progress.accept(centres.size());
        }
        // Rows may be left that differ from the centres by less than working values show.
        return RandomRows.complete(shards, Randomness.at(key, k), centres);
    }

    private boolean hasMassLeft() {
        while (total < COARSE_TOTAL && scale < FINEST_SCALE) {
            double[][] sameAgain = new double[Trials.COUNT][];
            Arrays.fill(sameAgain, newest());
            measure(sameAgain);
        }
        return total > 0;
    }

    private double[] measure(double[][] candidates) {
        if (measured) {
            // Truncation took less than 1 from each row's mass.
            int headroom = TOTAL_BITS - bitLength(total + shards.outline().rows());
            scale = Math.min(FINEST_SCALE, scale + Math.max(0, headroom));
        }
        float[][] working = Arrays.stream(candidates).map(this::working).toArray(float[][]::new);
        long[] totals = shards.measure(new Trials.Round(!measured, working(newest()), working, Math.scalb(1f, scale)));
        measured = true;
        winner = 0;
        for (int trial = 1; trial < totals.length; trial++) {
            winner = totals[trial] < totals[winner] ? trial : winner;
        }
        total = totals[winner];
        return candidates[winner];
    }

    private double[] newest() {
        return centres.get(centres.size() - 1);
    }

    private float[] working(double[] row) {
        return shards.plan().frame().toWorking(row, new float[row.length]);
    }

    private static int bitLength(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }
}
