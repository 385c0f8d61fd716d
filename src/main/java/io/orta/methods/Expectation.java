package io.orta.methods;

import io.orta.backend.MixtureLoops;
import io.orta.backend.Sizes;
import io.orta.backend.Workers;
import io.orta.data.Points;
import java.util.function.Consumer;

/**
 * The E step of a mixture: each row's log-density, and its membership of each component. It works in float64 on direct
 * differences, which do not cancel however far the rows lie from the origin. Immutable and thread-safe.
 */
public final class Expectation {
    // A component this far below the best, in logarithms, has a membership under 2^-57. It counts as 0, which spares
    // most of the exponentials and most of the M step.
    private static final double NEGLIGIBLE = 40;

    private final MixtureLoops loops;
    private final int dimensions;
    private final double[] offsets;
    private final MixtureLoops.Ruler ruler;

    /** Prepares for the components. */
    public Expectation(Gaussians gaussians, MixtureLoops loops) {
        this.loops = loops;
        dimensions = gaussians.dimensions();
        offsets = new double[gaussians.k()];
        double[][] factors = new double[gaussians.k()][dimensions];
        for (int component = 0; component < offsets.length; component++) {
            offsets[component] = Math.log(gaussians.weights()[component]);
            for (int column = 0; column < dimensions; column++) {
                double variance = gaussians.variances()[component][column];
                offsets[component] -= Math.log(2 * Math.PI * variance) / 2;
                factors[component][column] = -0.5 / variance;
            }
        }
        ruler = loops.ruler(gaussians.means(), factors);
    }

    /** Shows every row to a visitor, from several threads at once. */
    public void visit(Points points, Workers workers, Visitor visitor) {
        RowBlock.<Consumer<RowBlock>>scan(
                points,
                offsets.length,
                workers,
                loops,
                () -> {
                    Posterior posterior = new Posterior();
                    return block -> posterior.visit(block, visitor);
                },
                done -> {});
    }

    Posterior newPosterior() {
        return new Posterior();
    }

    /** Hears of rows. */
    @FunctionalInterface
    public interface Visitor {
        /** Takes a row by its number among all points. The posterior is valid during the call. */
        void row(int number, Posterior posterior);
    }

    /** What the mixture says of one row at a time: the components that it belongs to, and their shares of it. */
    public final class Posterior {
        private final double[][] squares = new double[RowBlock.size(offsets.length, dimensions)]
                [Sizes.roundUp(offsets.length, MixtureLoops.PADDING)];
        private final int[] components = new int[offsets.length];
        private final double[] shares = new double[offsets.length];
        private int count;
        private int likeliest;
        private double logDensity;

        private Posterior() {}

        /** Returns the component of the greatest membership; the lowest on a tie. */
        public int likeliest() {
            return likeliest;
        }

        /** Returns the logarithm of the mixture's density at the row. */
        public double logDensity() {
            return logDensity;
        }

        /** Returns all memberships, of shape [k]. */
        public double[] memberships() {
            double[] all = new double[components.length];
            for (int i = 0; i < count; i++) {
                all[components[i]] = shares[i];
            }
            return all;
        }

        void visit(RowBlock block, Visitor visitor) {
            ruler.measure(block.rows(), squares);
            for (int r = 0; r < block.count(); r++) {
                weigh(squares[r]);
                visitor.row(block.first() + r, this);
            }
        }

        void noteIn(WeightedMoments moments, int row, double weight) {
            for (int i = 0; i < count; i++) {
                moments.note(components[i], row, weight * shares[i]);
            }
        }

        private void weigh(double[] logs) {
            double best = Double.NEGATIVE_INFINITY;
            for (int component = 0; component < offsets.length; component++) {
                logs[component] += offsets[component];
                best = logs[component] > best ? logs[component] : best;
            }
            int listed = 0;
            for (int component = 0; component < offsets.length; component++) {
                // Without a branch, which would often be mispredicted.
                double gap = logs[component] - best;
                components[listed] = component;
                shares[listed] = gap;
                listed += (int) (Double.doubleToRawLongBits(-NEGLIGIBLE - gap) >>> 63);
            }
            double total = 0;
            for (int i = listed - 1; i >= 0; i--) {
                likeliest = shares[i] == 0 ? components[i] : likeliest;
                shares[i] = Math.exp(shares[i]);
                total += shares[i];
            }
            double inverse = 1 / total;
            for (int i = 0; i < listed; i++) {
                shares[i] *= inverse;
            }
            count = listed;
            logDensity = best + Math.log(total);
        }
    }
}
