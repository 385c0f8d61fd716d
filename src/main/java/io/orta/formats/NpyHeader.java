package io.orta.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.orta.data.BadInputException;
import io.orta.data.Points;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The head of a .npy file. Rows are the first axis of the shape, and the other axes are flattened into columns. */
record NpyHeader(NpyType type, ByteOrder order, boolean fortranOrder, List<Integer> shape, int dataOffset) {
    static final String MAGIC = "\u0093NUMPY";

    /** Headers of plain arrays take about 128 bytes, and NumPy itself refuses those above 10,000. */
    static final int MAX_BYTES = 1 << 16;

    private static final Pattern DESCR =
            Pattern.compile("['\"]descr['\"]\\s*:\\s*(?:['\"]([<>|=]?)([^'\"]*)['\"]|\\[)");
    private static final Pattern FORTRAN_ORDER = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\dL,\\s]*)\\)");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** Parses the first {@link #MAX_BYTES} of a file, and checks that the file holds the data that they declare. */
    static NpyHeader parse(ByteBuffer head, long fileSize) {
        String text = ISO_8859_1.decode(head.duplicate()).toString();
        if (!text.startsWith(MAGIC) && !MAGIC.startsWith(text)) {
            throw new BadInputException("this is not a .npy file. Write one with numpy.save.");
        }
        requireBytes(12, fileSize);
        int version = text.charAt(MAGIC.length());
        if (version < 1 || version > 3) {
            throw new BadInputException("the .npy version is " + version + ", and only 1 to 3 can be read.");
        }
        ByteBuffer lengths = head.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        long end = version == 1
                ? 10L + Short.toUnsignedInt(lengths.getShort(8))
                : 12L + Integer.toUnsignedLong(lengths.getInt(8));
        if (end > MAX_BYTES) {
            throw new BadInputException(
                    "the .npy header claims " + end + " bytes, and the limit is " + MAX_BYTES + ".");
        }
        requireBytes(end, fileSize);
        NpyHeader header = ofDictionary(text.substring(0, (int) end));
        long size = end + (long) header.rows() * header.columns() * header.type.bytes();
        requireBytes(size, fileSize);
        if (size < fileSize) {
            throw new BadInputException("the array ends at byte " + size + " of " + fileSize
                    + ". The file is damaged, or holds several arrays.");
        }
        return header;
    }

    int rows() {
        return shape.get(0);
    }

    int columns() {
        return shape.stream().skip(1).reduce(1, Math::multiplyExact);
    }

    /** Returns how many values lie between the starts of two rows. */
    long rowStride() {
        return fortranOrder ? 1 : columns();
    }

    /** Returns how many values into the data a column starts, with columns ordered as by {@code reshape(n, -1)}. */
    long columnStart(int column) {
        if (!fortranOrder) {
            return column;
        }
        long start = 0;
        int rest = column;
        for (int axis = shape.size() - 1; axis > 0; axis--) {
            start = start * shape.get(axis) + rest % shape.get(axis);
            rest /= shape.get(axis);
        }
        return start * rows();
    }

    private static NpyHeader ofDictionary(String text) {
        Matcher descr = entry(DESCR, text);
        String code = descr.group(2) == null ? "structured" : descr.group(2);
        NpyType type = NpyType.withCode(code)
                .orElseThrow(() -> new BadInputException("the dtype " + Messages.quote(code)
                        + " cannot be read. Save booleans, integers or floats of up to 64 bits."));
        ByteOrder order =
                switch (descr.group(1)) {
                    case "<" -> ByteOrder.LITTLE_ENDIAN;
                    case ">" -> ByteOrder.BIG_ENDIAN;
                    default -> ByteOrder.nativeOrder();
                };
        boolean fortranOrder = entry(FORTRAN_ORDER, text).group(1).equals("True");
        return new NpyHeader(type, order, fortranOrder, shape(entry(SHAPE, text).group(1)), text.length());
    }

    private static List<Integer> shape(String tuple) {
        List<BigInteger> axes = DIGITS.matcher(tuple)
                .results()
                .map(digits -> new BigInteger(digits.group()))
                .toList();
        if (axes.isEmpty()) {
            throw new BadInputException("the array is a single number, and has no rows.");
        }
        checkExtent(axes.get(0), Points.MAX_ROWS, "rows");
        checkExtent(
                axes.stream().skip(1).reduce(BigInteger.ONE, BigInteger::multiply), Points.MAX_DIMENSIONS, "columns");
        return axes.stream().map(BigInteger::intValueExact).toList();
    }

    private static void checkExtent(BigInteger extent, int limit, String unit) {
        if (extent.signum() == 0) {
            throw new BadInputException("there are no " + unit + ".");
        }
        if (extent.compareTo(BigInteger.valueOf(limit)) > 0) {
            throw new BadInputException("the array has more " + unit + " than the limit of " + limit + ".");
        }
    }

    private static Matcher entry(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.find()) {
            throw new BadInputException("the .npy header is damaged.");
        }
        return matcher;
    }

    private static void requireBytes(long needed, long fileSize) {
        if (fileSize < needed) {
            throw new BadInputException(
                    "the file is truncated: it has " + fileSize + " bytes, and needs " + needed + ".");
        }
    }
}
