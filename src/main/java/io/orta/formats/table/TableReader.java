package io.orta.formats.table;

import io.orta.data.BadInputException;
import io.orta.data.Chunk;
import io.orta.data.Messages;
import io.orta.data.Points;
import io.orta.data.Precision;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Turns the blocks of an input's parts into points, whole or in batches. Each reader makes one pass. */
public final class TableReader {
    private static final int BATCH_BYTES = 32 << 20;
    private static final int BATCH_BLOCKS = 128;

    private final String source;
    private final List<Part> parts;
    private final Schema schema;
    private final Candidates candidates;
    private final Choice choice;
    private final MissingCodes codes;
    private final List<Integer> stored;
    private final RowStore store;
    private final long[] missing;
    private final List<Origin> origins = new ArrayList<>();
    private boolean isStreamed;
    private boolean mayLackValues;
    private long rows;
    private long skippedRows;

    /** Prepares to read parts that have the same columns. The source names them all in messages. */
    public TableReader(String source, List<Part> parts, ReadOptions options) {
        this.source = source;
        this.parts = parts;
        schema = parts.get(0).schema();
        candidates = new Candidates(parts.get(0), options);
        choice = new Choice(source, schema, candidates, options.expected());
        codes = new MissingCodes(options.missing());
        stored = candidates.request(List.of(), 0).numbers();
        store = new RowStore(precisionOf(stored), stored.size());
        missing = new long[stored.size()];
    }

    /** Reads all rows, of which some must be complete. */
    public Table readAll() {
        try {
            scan(candidates.request(List.of(), Request.MOST_MAPPED_BYTES), (block, progress) -> {
                if (store.rows() + block.values().rows() > Points.MAX_ROWS) {
                    throw new BadInputException(
                            source + ": there are more rows than the limit of " + Points.MAX_ROWS + ".");
                }
                store.add(block.values(), progress, parts.size() == 1);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Batch all = take();
        Reading reading = reading();
        if (all.points() == null) {
            throw new BadInputException(source + ": every row lacks a value. " + mostMissing(reading.missing()));
        }
        return new Table(all.points(), all.alignment(), reading);
    }

    /** Hands over the rows in batches of bounded size, with their weights apart and the key columns' cells. */
    public Reading stream(List<Integer> keys, Batch.Sink sink) throws IOException {
        isStreamed = true;
        // A learner need not copy rows that come in powers of two.
        int rowBytes = stored.size() * precisionOf(stored).bytes();
        scan(candidates.request(keys, Integer.highestOneBit(BATCH_BYTES / rowBytes) * rowBytes), (block, progress) -> {
            store.add(block.values(), 0, true);
            origins.add(block.origin());
            if (store.bytes() >= BATCH_BYTES / 2 || origins.size() >= BATCH_BLOCKS) {
                sink.accept(take());
            }
        });
        if (store.rows() > 0) {
            sink.accept(take());
        }
        return reading();
    }

    private void scan(Request request, Step step) throws IOException {
        double total = parts.stream().anyMatch(part -> part.size() == 0)
                ? Double.POSITIVE_INFINITY
                : parts.stream().mapToDouble(Part::size).sum();
        long done = 0;
        for (Part part : parts) {
            long before = done;
            choice.startPart();
            part.scan(request, block -> {
                check(block);
                choice.watch(block);
                step.take(block, (before + block.progress() * part.size()) / total);
            });
            done += part.size();
        }
        if (rows + store.rows() == 0) {
            throw new BadInputException(source + ": there are no rows.");
        }
    }

    // Refusals are made here, while the block still knows where its rows are.
    private void check(Block block) {
        Chunk values = block.values();
        boolean isFinite = values.isFinite();
        mayLackValues |= !isFinite || codes.areNamed();
        int weightSlot = candidates.weightSlot();
        if (isFinite && weightSlot == Candidates.NONE) {
            return;
        }
        for (int row = 0; row < values.rows(); row++) {
            for (int slot = isFinite ? weightSlot : 0; slot < values.dimensions(); slot++) {
                double value = values.get(row, slot);
                boolean isNegativeWeight = slot == weightSlot && value < 0;
                if ((Double.isInfinite(value) || isNegativeWeight) && !codes.marks(value)) {
                    throw new BadInputException(block.origin().place(row) + ", " + schema.place(stored.get(slot))
                            + (isNegativeWeight
                                    ? ": the weight " + value + " is negative."
                                    : ": " + value + " is not a finite number. Fix it, or give it to --missing."));
                }
            }
        }
    }

    private Batch take() {
        int count = (int) store.rows();
        List<Chunk> chunks = store.take();
        List<Integer> slots = choice.slots(chunks);
        BitSet skipped = new BitSet();
        DoubleStream.Builder weights = DoubleStream.builder();
        if (mayLackValues || slots.size() < stored.size()) {
            Precision precision = precisionOf(slots.stream().map(stored::get).toList());
            Sieve sieve = new Sieve(slots, candidates.weightSlot(), precision, codes);
            int first = 0;
            for (int i = 0; i < chunks.size(); i++) {
                Chunk chunk = chunks.get(i);
                chunks.set(i, sieve.pass(chunk, first, skipped, missing, weights));
                first += chunk.rows();
            }
        }
        List<Origin> taken = List.copyOf(origins);
        origins.clear();
        mayLackValues = false;
        rows += count;
        skippedRows += skipped.cardinality();
        double[] kept = weights.build().toArray();
        Points points = skipped.cardinality() == count ? null : Messages.about(source, () -> points(chunks, kept));
        return new Batch(points, new Alignment(count, skipped), taken, kept);
    }

    private Points points(List<Chunk> chunks, double[] weights) {
        Points points = Points.ofChunks(chunks);
        Points named = schema.isNamed() ? points.withColumnNames(choice.names()) : points;
        // Points refuse weights that are all 0, as those of one batch may be.
        return candidates.weightSlot() == Candidates.NONE || isStreamed ? named : named.withWeights(weights);
    }

    private Precision precisionOf(List<Integer> columns) {
        boolean isWide = parts.stream()
                .anyMatch(part -> columns.stream()
                        .anyMatch(column -> part.schema().column(column).precision() == Precision.FLOAT64));
        return isWide ? Precision.FLOAT64 : Precision.FLOAT32;
    }

    private Reading reading() {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (int slot = 0; slot < missing.length; slot++) {
            if (missing[slot] > 0) {
                counts.merge(schema.column(stored.get(slot)).title(), missing[slot], Math::max);
            }
        }
        List<String> warnings = new ArrayList<>();
        parts.forEach(part -> warnings.addAll(part.warnings()));
        warnings.addAll(choice.warnings());
        if (skippedRows > rows / 2 && !isStreamed) {
            warnings.add(source + ": " + skippedRows + " of " + rows + " rows lack a value. " + mostMissing(counts));
        }
        return new Reading(
                choice.names(),
                choice.leftOut(),
                rows,
                skippedRows,
                counts,
                parts.get(0).format(),
                warnings);
    }

    private static String mostMissing(Map<String, Long> counts) {
        Map.Entry<String, Long> most = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        return "Column " + Messages.quote(most.getKey()) + " lacks " + most.getValue()
                + ": fill them in, or leave it out with --exclude.";
    }

    private interface Step {
        void take(Block block, double progress) throws IOException;
    }
}
