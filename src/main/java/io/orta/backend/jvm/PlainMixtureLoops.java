package io.orta.backend.jvm;

import io.orta.backend.MixtureLoops;
import java.util.Arrays;

/** A mixture's loops for any JVM, in forms that the JIT compiler vectorises. */
final class PlainMixtureLoops implements MixtureLoops {
    // With fewer components, a loop across them is too short to vectorise.
    private static final int LEAST_K_ACROSS = 32;

    @Override
    public Ruler ruler(double[][] means, double[][] factors) {
        if (means.length < LEAST_K_ACROSS) {
            return (rows, into) -> {
                for (int r = 0; r < rows.length; r += 4) {
                    for (int component = 0; component < means.length; component++) {
                        measureFourRows(rows, r, means[component], factors[component], into, component);
                    }
                }
            };
        }
        double[][] meanColumns = transposed(means);
        double[][] factorColumns = transposed(factors);
        return (rows, into) -> {
            Arrays.stream(into).forEach(sums -> Arrays.fill(sums, 0));
            for (int column = 0; column < meanColumns.length; column++) {
                for (int r = 0; r < rows.length; r++) {
                    addColumn(rows[r][column], meanColumns[column], factorColumns[column], into[r]);
                }
            }
        };
    }

    @Override
    public void addMoments(
            double[][] rows,
            int[] members,
            double[] weights,
            int count,
            double[] centre,
            double[] firsts,
            double[] seconds) {
        for (int i = 0; i < count; i++) {
            double[] row = rows[members[i]];
            double weight = weights[i];
            for (int column = 0; column < centre.length; column++) {
                double offset = row[column] - centre[column];
                firsts[column] += weight * offset;
                seconds[column] += weight * offset * offset;
            }
        }
    }

    private static void measureFourRows(
            double[][] rows, int r, double[] mean, double[] factors, double[][] into, int component) {
        double[] a = rows[r];
        double[] b = rows[r + 1];
        double[] c = rows[r + 2];
        double[] d = rows[r + 3];
        double sumA = 0;
        double sumB = 0;
        double sumC = 0;
        double sumD = 0;
        for (int column = 0; column < mean.length; column++) {
            sumA += scaledSquare(a[column] - mean[column], factors[column]);
            sumB += scaledSquare(b[column] - mean[column], factors[column]);
            sumC += scaledSquare(c[column] - mean[column], factors[column]);
            sumD += scaledSquare(d[column] - mean[column], factors[column]);
        }
        into[r][component] = sumA;
        into[r + 1][component] = sumB;
        into[r + 2][component] = sumC;
        into[r + 3][component] = sumD;
    }

    private static void addColumn(double value, double[] means, double[] factors, double[] sums) {
        for (int component = 0; component < means.length; component++) {
            sums[component] += scaledSquare(value - means[component], factors[component]);
        }
    }

    private static double scaledSquare(double offset, double factor) {
        return offset * factor * offset;
    }

    private static double[][] transposed(double[][] rows) {
        double[][] columns = new double[rows[0].length][rows.length];
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < columns.length; column++) {
                columns[column][row] = rows[row][column];
            }
        }
        return columns;
    }
}
