package io.orta.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The exact sum at each place of some equally long lines, by loops that the JIT compiler vectorises. What rounding
 * takes from one level of sums is added to the next, so there are only as many levels as the values need.
 */
public final class LineSums {
    private final List<double[]> levels = new ArrayList<>();
    private final double[] zeros;

    LineSums(int length) {
        zeros = new double[length];
    }

    /** Adds a line, and overwrites it. No sum may overflow. */
    void add(double[] line) {
        for (int level = 0; !Arrays.equals(line, zeros); level++) {
            if (level == levels.size()) {
                levels.add(zeros.clone());
            }
            addLeavingRests(levels.get(level), line);
        }
    }

    /** Adds the products of two lines, and overwrites the first and the scratch. All must be exact as two doubles. */
    void addProducts(double[] line, double[] factors, double[] scratch) {
        multiply(line, factors, scratch);
        add(line);
        add(scratch);
    }

    /** Takes in the sums of another, which is spent. */
    void include(LineSums other) {
        other.levels.forEach(this::add);
    }

    /** Returns the total of the places {@code first}, {@code first + step} and so on. */
    Dyadic total(int first, int step, ExactSum scratch) {
        scratch.clear();
        for (double[] level : levels) {
            for (int place = first; place < level.length; place += step) {
                scratch.add(level[place]);
            }
        }
        return scratch.value();
    }

    /** Overwrites a line with its rounded products, and writes what they miss. */
    public static void multiply(double[] line, double[] factors, double[] rests) {
        for (int place = 0; place < line.length; place++) {
            double product = line[place] * factors[place];
            rests[place] = Math.fma(line[place], factors[place], -product);
            line[place] = product;
        }
    }

    private static void addLeavingRests(double[] sums, double[] line) {
        for (int place = 0; place < line.length; place++) {
            double sum = sums[place] + line[place];
            line[place] = ClusterSum.roundingOfSum(sums[place], line[place], sum);
            sums[place] = sum;
        }
    }
}
