package io.orta.formats;

import io.orta.data.BadInputException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The columns of one file, and which of them were asked for. */
final class Columns {
    static final int NONE = -1;

    private final String source;
    private final List<String> names;
    private final boolean hasHeader;
    private final List<String> wanted;
    private final int weightIndex;

    Columns(String source, List<String> names, boolean hasHeader, ReadOptions options) {
        this.source = source;
        this.names = names;
        this.hasHeader = hasHeader;
        wanted = options.columns().isEmpty() && hasHeader ? options.expectedColumns() : options.columns();
        String weightColumn = options.weightColumn();
        weightIndex = weightColumn == null ? NONE : find(List.of(weightColumn))[0];
        // A model without names could not tell later that its columns were in another order.
        if (!hasHeader
                && options.expectedColumns().isEmpty()
                && !Arrays.equals(
                        find(wanted), IntStream.of(find(wanted)).sorted().toArray())) {
            throw new BadInputException(source + ": the columns have no names, so list them in the file's order.");
        }
    }

    static Columns unnamed(String source, int count, ReadOptions options) {
        return new Columns(
                source, IntStream.range(0, count).mapToObj(Columns::nameAt).toList(), false, options);
    }

    static String nameAt(int index) {
        return "x" + index;
    }

    int count() {
        return names.size();
    }

    boolean hasHeader() {
        return hasHeader;
    }

    boolean areChosen() {
        return !wanted.isEmpty();
    }

    int weightIndex() {
        return weightIndex;
    }

    /** Returns the chosen columns or, when none were chosen, all but the weights. */
    int[] candidates() {
        return areChosen()
                ? find(wanted)
                : IntStream.range(0, count()).filter(i -> i != weightIndex).toArray();
    }

    /** Returns the names of the used columns, as they were asked for. */
    List<String> namesOfUsed(int[] used) {
        return areChosen() ? wanted : IntStream.of(used).mapToObj(this::name).toList();
    }

    String name(int index) {
        return names.get(index);
    }

    /** Returns the column's place for a message: by name, or else counting from 1 as lines do. */
    String place(int index) {
        return "column " + (hasHeader ? Messages.quote(name(index)) : index + 1);
    }

    // A name that the header repeats must be asked for as often, or it is unclear which column is meant.
    private int[] find(List<String> sought) {
        Map<String, Deque<Integer>> places = new HashMap<>();
        for (int i = 0; i < count(); i++) {
            places.computeIfAbsent(key(name(i)), name -> new ArrayDeque<>()).add(i);
        }
        int[] found = sought.stream().mapToInt(name -> take(name, places)).toArray();
        for (String name : sought) {
            Deque<Integer> others = places.get(key(name));
            if (others != null && !others.isEmpty()) {
                throw new BadInputException(
                        source + ": several columns are named " + Messages.quote(name) + ". Rename them.");
            }
        }
        return found;
    }

    private int take(String name, Map<String, Deque<Integer>> places) {
        Deque<Integer> left = places.get(key(name));
        if (left == null) {
            throw new BadInputException(source + ": there is no column " + Messages.quote(name) + ". The columns are "
                    + Messages.list(names) + ".");
        }
        if (left.isEmpty()) {
            throw new BadInputException(source + ": column " + Messages.quote(name) + " is asked for too often.");
        }
        return left.remove();
    }

    // A leading apostrophe only marks text for a spreadsheet, as in the centroid files that we write.
    private static String key(String name) {
        return (name.startsWith("'") ? name.substring(1) : name).strip();
    }
}
