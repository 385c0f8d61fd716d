package io.orta.formats;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;

/** What a cell of a CSV file holds. Space around it does not count. */
enum CsvCell {
    NUMBER,
    INFINITY,
    MISSING,
    EMPTY,
    TEXT;

    private static final int LONGEST_WORD = "+infinity".length();

    static CsvCell of(String cell) {
        String text = cell.strip();
        if (isDecimal(text)) {
            return Double.isFinite(JavaDoubleParser.parseDouble(text)) ? NUMBER : INFINITY;
        }
        if (text.length() > LONGEST_WORD) {
            return TEXT;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "" -> EMPTY;
            case "na", "n/a", "#n/a", "nan", "-nan", "null" -> MISSING;
            case "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity" -> INFINITY;
            default -> TEXT;
        };
    }

    /** Returns the cell's value, which is finite only for a {@link #NUMBER}. */
    static double value(String cell) {
        String text = cell.strip();
        return isDecimal(text) ? JavaDoubleParser.parseDouble(text) : Double.NaN;
    }

    // The parser alone would take 2d and 0x1p3, and would throw for every cell of a text column.
    private static boolean isDecimal(String text) {
        int start = afterSign(text, 0);
        int end = afterDigits(text, start);
        int digits = end - start;
        if (end < text.length() && text.charAt(end) == '.') {
            start = end + 1;
            end = afterDigits(text, start);
            digits += end - start;
        }
        if (digits > 0 && end < text.length() && (text.charAt(end) == 'e' || text.charAt(end) == 'E')) {
            start = afterSign(text, end + 1);
            end = afterDigits(text, start);
            digits = end - start;
        }
        return digits > 0 && end == text.length();
    }

    private static int afterSign(String text, int at) {
        return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
