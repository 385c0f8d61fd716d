package io.orta.backend.opencl;

import io.orta.backend.ErrorBounds;

/**
 * The lattice of kernels/sweep.cl. Any gives the same labels; one that just holds the rows proves the most.
 *
 * @param density steps to a working unit
 * @param slack what a distance can be off by, in steps, beyond the row's rounding and the centroid's measured one
 * @param rowError the most that this rounding moves a row, in steps
 */
record Lattice(float density, float slack, float rowError) {
    private static final int RADIUS_STEPS = 32_000;

    // Squares of offsets that reach this radius are far from underflow.
    private static final double LEAST_RADIUS = 0x1p-40;

    static Lattice around(Centre centre, int dimensions, ErrorBounds errors) {
        // The more columns, the less the rows' distances from their centre vary.
        double radius = Math.max(LEAST_RADIUS, centre.usualDistance() * (1.5 + 6 / Math.sqrt(dimensions)));
        float density = (float) (RADIUS_STEPS / radius);
        double stored = 4 * errors.storage() * (centre.norm() + radius) + errors.underflow();
        double root = Math.sqrt(dimensions);
        return new Lattice(density, (float) (0.01 * root + 1.01 * stored * density), (float) (0.51 * root));
    }

    float[] asArgument() {
        return new float[] {density, 1 / density, slack, rowError};
    }
}
