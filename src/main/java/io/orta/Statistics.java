package io.orta;

import io.orta.backend.Meter;
import io.orta.backend.Meter.Phase;
import java.time.Duration;

/**
 * The work and time of a fit, over all restarts. Unlike the result, these depend on the device. The counts cover the
 * assignments, and leave out seeding.
 *
 * @param distances the distances that were estimated; without pruning, n times k for each assignment
 * @param rechecks the distances that a filter could not decide by, and that were measured again
 * @param hostDecisions the rows that were left to exact arithmetic on the host
 * @param preparing checking the points and handing them to the device
 * @param seeding choosing the starts
 * @param assigning labelling the rows
 * @param summing keeping the clusters' exact sums; for few values on a CPU device, most of that counts as assigning
 * @param updating the rest: means, inertia, and the listener
 */
public record Statistics(
        long distances,
        long rechecks,
        long hostDecisions,
        Duration preparing,
        Duration seeding,
        Duration assigning,
        Duration summing,
        Duration updating) {
    static Statistics of(Meter meter) {
        return new Statistics(
                meter.work().distances(),
                meter.work().rechecks(),
                meter.work().hostDecisions(),
                meter.spent(Phase.PREPARING),
                meter.spent(Phase.SEEDING),
                meter.spent(Phase.ASSIGNING),
                meter.spent(Phase.SUMMING),
                meter.spent(Phase.UPDATING));
    }
}
