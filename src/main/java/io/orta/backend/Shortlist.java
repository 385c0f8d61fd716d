package io.orta.backend;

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

    private record Entry(long number, Row row, Dyadic score) {}
}
