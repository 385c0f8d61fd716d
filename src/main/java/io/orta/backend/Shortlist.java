package io.orta.backend;

import io.orta.data.Slice;
import io.orta.exact.Dyadic;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The numerically distinct rows of highest score, lowest row first on a tie. Shortlists merge in any order. */
final class Shortlist {
    private static final Comparator<Entry> BEST_FIRST =
            Comparator.comparing(Entry::score).reversed().thenComparingLong(Entry::number);

    private final int capacity;
    private final TreeSet<Entry> ranked = new TreeSet<>(BEST_FIRST);
    private final Map<Row, Entry> byValue = new HashMap<>();
    private double threshold = Double.NEGATIVE_INFINITY;

    Shortlist(int capacity) {
        this.capacity = capacity;
    }

    /** Lets each row of positive weight be put forward. */
    static Shortlist of(Slice slice, Workers workers, int capacity, long rowCost, Nominator nominator) {
        // Filling a list is the dear part, so each thread has one.
        List<Shortlist> parts =
                workers.map(workers.threads(), 1 + rowCost * slice.rows() / workers.threads(), (from, to) -> {
                    Shortlist list = new Shortlist(capacity);
                    double[] values = new double[slice.dimensions()];
                    int end = (int) ((long) slice.rows() * to / workers.threads());
                    for (int row = (int) ((long) slice.rows() * from / workers.threads()); row < end; row++) {
                        if (slice.weight(row) > 0) {
                            nominator.consider(row, values, list);
                        }
                    }
                    return list;
                });
        return merge(parts, capacity);
    }

    static Shortlist merge(Collection<Shortlist> parts, int capacity) {
        Shortlist merged = new Shortlist(capacity);
        parts.forEach(part -> part.ranked.forEach(entry -> merged.offer(entry.number(), entry.row(), entry.score())));
        return merged;
    }

    /** A quick test: a row whose score is at most {@code bound} may only get in if this holds. */
    boolean admits(double bound) {
        return bound >= threshold;
    }

    boolean contains(Row row) {
        return byValue.containsKey(row);
    }

    void offer(long number, Row row, Dyadic score) {
        Entry entry = new Entry(number, row, score);
        Entry twin = byValue.get(row);
        if (twin != null) {
            if (BEST_FIRST.compare(twin, entry) < 0) {
                return;
            }
            ranked.remove(twin);
        }
        byValue.put(row, entry);
        ranked.add(entry);
        if (ranked.size() > capacity) {
            byValue.remove(ranked.last().row());
            ranked.pollLast();
        }
        if (ranked.size() == capacity) {
            threshold = ranked.last().score().toDouble();
        }
    }

    List<double[]> rows() {
        return ranked.stream().map(entry -> entry.row().values()).toList();
    }

    interface Nominator {
        void consider(int row, double[] scratch, Shortlist list);
    }

    private record Entry(long number, Row row, Dyadic score) {}
}
