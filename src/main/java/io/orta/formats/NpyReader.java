package io.orta.formats;

import io.orta.data.Points;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads NumPy's .npy format, versions 1 to 3. */
public final class NpyReader {
    private static final int WINDOW_BYTES = 1 << 30;

    private final String source;
    private final NpyHeader header;
    private final List<ByteBuffer> windows = new ArrayList<>();
    private final int valuesPerWindow;

    // Windows hold whole rows of a C-order array, and whole values of any.
    private NpyReader(String source, Bytes bytes, long size, int windowBytes) throws IOException {
        this.source = source;
        ByteBuffer head = bytes.window(0, (int) Math.min(size, NpyHeader.MAX_BYTES));
        header = Messages.about(source, () -> NpyHeader.parse(head, size));
        valuesPerWindow = windowBytes / header.type().bytes() / header.columns() * header.columns();
        int step = valuesPerWindow * header.type().bytes();
        for (long offset = header.dataOffset(); offset < size; offset += step) {
            windows.add(
                    bytes.window(offset, (int) Math.min(step, size - offset)).order(header.order()));
        }
    }

    /** Reads an array that is in memory. The source names it in messages. */
    public static Points read(byte[] content, String source) throws IOException {
        Bytes bytes = (offset, length) -> ByteBuffer.wrap(content).slice((int) offset, length);
        return new NpyReader(source, bytes, content.length, WINDOW_BYTES)
                .table(ReadOptions.ALL)
                .points();
    }

    static Table read(Path file, ReadOptions options) throws IOException {
        return read(file, options, WINDOW_BYTES);
    }

    static Table read(Path file, ReadOptions options, int windowBytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Bytes bytes = (offset, length) -> channel.map(FileChannel.MapMode.READ_ONLY, offset, length);
            return new NpyReader(file.toString(), bytes, channel.size(), windowBytes).table(options);
        }
    }

    private Table table(ReadOptions options) {
        Columns columns = Columns.unnamed(source, header.columns(), options);
        int[] used = columns.candidates();
        if (isLaidOutAsPoints() && !columns.areChosen() && columns.weightIndex() == Columns.NONE) {
            Points points = Points.of(windows, header.type().precision(), header.columns());
            return new Table(points, columns.namesOfUsed(used), List.of(), List.of());
        }
        TableBuilder table =
                new TableBuilder(source, columns, used, header.type().precision());
        table.expect(header.rows());
        long[] columnStarts = IntStream.range(0, columns.count())
                .mapToLong(header::columnStart)
                .toArray();
        long rowStride = header.rowStride();
        for (int row = 0; row < header.rows(); row++) {
            long rowStart = row * rowStride;
            table.add(column -> value(rowStart + columnStarts[column]));
        }
        return table.build(List.of(), List.of());
    }

    private boolean isLaidOutAsPoints() {
        NpyType type = header.type();
        return (type == NpyType.FLOAT32 || type == NpyType.FLOAT64)
                && !header.fortranOrder()
                && header.dataOffset() % type.bytes() == 0;
    }

    private double value(long index) {
        int window = (int) (index / valuesPerWindow);
        int place = (int) (index - (long) window * valuesPerWindow);
        return header.type().get(windows.get(window), place * header.type().bytes());
    }

    private interface Bytes {
        ByteBuffer window(long offset, int length) throws IOException;
    }
}
