package io.orta.cli;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Rows of text in aligned columns. */
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;
    private final boolean alignRight;

    private TextTable(List<String> header, boolean alignRight) {
        this.alignRight = alignRight;
        widths = new int[header.size()];
        add(header);
    }

    static TextTable alignedLeft(List<String> header) {
        return new TextTable(header, false);
    }

    static TextTable alignedRight(List<String> header) {
        return new TextTable(header, true);
    }

    void add(List<String> row) {
        rows.add(row);
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], row.get(i).length());
        }
    }

    void print(PrintStream out) {
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.add(alignRight ? padding + row.get(i) : row.get(i) + padding);
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
