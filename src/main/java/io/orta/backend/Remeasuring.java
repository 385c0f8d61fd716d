package io.orta.backend;

import io.orta.data.Slice;
import java.util.List;

/** Finds the rows that a round's masses fall on, by measuring their blocks again on the host. */
public record Remeasuring(Trials trials, Trials.Round round, Slice slice, Plan plan, int blockRows)
        implements Masses.Finder {
    @Override
    public int[] find(int trial, List<Masses.Spot> spots) {
        return spots.stream()
                .mapToInt(spot -> find(round.candidates()[trial], spot))
                .toArray();
    }

    // From the nearer end, half as many rows are measured.
    private int find(float[] candidate, Masses.Spot spot) {
        long rest = Math.min(spot.before(), spot.after());
        int first = spot.firstRow();
        float[] nearest = trials.nearest(first, Math.min(blockRows, slice.rows() - first));
        double[] scratch = new double[candidate.length];
        float[] working = new float[candidate.length];
        for (int passed = 0; passed < nearest.length; passed++) {
            int r = spot.before() <= spot.after() ? passed : nearest.length - 1 - passed;
            plan.frame().readWorking(slice.values(), first + r, scratch, working);
            float distance = Math.min(
                    nearest[r],
                    Trials.distance(working, candidate, plan.geometry().isSquared()));
            rest -= Trials.mass(distance, plan.seedingWeight(slice.weight(first + r)), round.scale());
            if (rest < 0) {
                return first + r;
            }
        }
        throw new DeviceException("The device's seeding masses do not add up.");
    }
}
