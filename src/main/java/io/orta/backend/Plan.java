package io.orta.backend;

import io.orta.exact.Geometry;
import io.orta.exact.SumLayout;
import java.io.Serializable;

/**
 * What all shards of a job agree on. It follows from the data as a whole, never from how the data is split.
 *
 * @param k the number of centroids
 * @param frame the working values
 * @param layout the exact sums
 * @param greatestWeight the largest weight of any row
 * @param assignsOnce whether there will be one assignment only, so that nothing is worth keeping for a next
 */
public record Plan(int k, Frame frame, SumLayout layout, double greatestWeight, boolean assignsOnce)
        implements Serializable {
    /** Returns this plan for another number of centroids. */
    public Plan withK(int other) {
        return new Plan(other, frame, layout, greatestWeight, assignsOnce);
    }

    Plan forOneAssignment(int centroids) {
        return new Plan(centroids, frame, layout, greatestWeight, true);
    }

    /** Returns this plan for rows that are let go after one assignment. */
    public Plan once() {
        return forOneAssignment(k);
    }

    /** Returns what the job minimises. */
    public Geometry geometry() {
        return frame.geometry();
    }

    /** Returns a weight as seeding uses it: at most 1, and never a subnormal, which devices may flush. */
    public float seedingWeight(double weight) {
        float relative = (float) (weight / greatestWeight);
        return relative < Float.MIN_NORMAL ? 0 : relative;
    }
}
