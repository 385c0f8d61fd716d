package io.orta.backend.opencl;

import io.orta.backend.Stages.Work;

/** What one kind of device's variants cost for a job, for one assignment of one row. */
interface CostModel {
    static CostModel of(Shape shape, int dimensions, int k) {
        return shape.cpu() ? new CpuCosts(dimensions, k) : new GpuCosts(dimensions, k);
    }

    /** Returns the cost over a run on usual data, or with {@code once} that of the first assignment. */
    double expected(Variant variant, boolean once);

    /** Returns by how much an assignment that {@linkplain Variant#mayGiveWay may give way} cost more than another's. */
    double regret(Variant current, Work work, int rows, Variant other);

    /** Returns the cost of changing from one variant to another, with a margin. */
    double change(Variant current, Variant other);
}
