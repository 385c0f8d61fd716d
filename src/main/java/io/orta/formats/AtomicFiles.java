package io.orta.formats;

import io.orta.data.BadInputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces files whole or not at all: each is written under another name in its folder, and then renamed. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        /** Writes all of it, and leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    /** Refuses outputs that cannot be written, or would replace an input or each other. Call it before long work. */
    public static void check(List<Path> outputs, List<Path> inputs) {
        Set<Path> targets = new HashSet<>();
        for (Path output : outputs) {
            try {
                Path target = target(output);
                if (!targets.add(target)) {
                    throw new BadInputException(output + ": two outputs have this path.");
                }
                if (Files.exists(target)) {
                    checkReplaceable(output, inputs);
                }
                // Permissions do not tell whether a folder takes new files, so try.
                Files.delete(Files.createFile(temporaryBeside(target)));
            } catch (IOException e) {
                throw new BadInputException(cannotWrite(output, e), e);
            }
        }
    }

    /** Writes the files. None is replaced until all are complete. */
    public static void write(Map<Path, Content> files) throws IOException {
        Map<Path, Path> targetsByTemporary = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, Content> file : files.entrySet()) {
                try {
                    Path target = target(file.getKey());
                    Path temporary = temporaryBeside(target);
                    targetsByTemporary.put(temporary, target);
                    writeNew(temporary, target, file.getValue());
                } catch (IOException e) {
                    throw new IOException(cannotWrite(file.getKey(), e), e);
                }
            }
            for (Map.Entry<Path, Path> move : targetsByTemporary.entrySet()) {
                Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            for (Path temporary : targetsByTemporary.keySet()) {
                Files.deleteIfExists(temporary);
            }
        }
    }

    private static void checkReplaceable(Path output, List<Path> inputs) throws IOException {
        if (!Files.isWritable(output)) {
            throw new IOException("permission denied");
        }
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(input, output)) {
                throw new BadInputException(output + ": this is an input. Choose another name for the output.");
            }
        }
    }

    private static void writeNew(Path temporary, Path target, Content content) throws IOException {
        try (FileChannel channel =
                FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (old != null && Files.exists(target)) {
                Files.setPosixFilePermissions(temporary, old.readAttributes().permissions());
            }
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
            content.writeTo(out);
            out.flush();
            channel.force(false);
        }
    }

    // Links are followed, so that the file is replaced and the link stays.
    private static Path target(Path output) throws IOException {
        if (!Files.exists(output)) {
            Path folder = Objects.requireNonNull(output.toAbsolutePath().getParent());
            return folder.toRealPath().resolve(output.getFileName());
        }
        if (!Files.isRegularFile(output)) {
            throw new IOException("it is not a regular file");
        }
        return output.toRealPath();
    }

    // Files.createTempFile would make the output private to its owner.
    private static Path temporaryBeside(Path target) {
        return target.resolveSibling(
                ".orta-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    private static String cannotWrite(Path output, IOException failure) {
        return output + ": cannot write it: " + Messages.reason(failure) + ".";
    }
}
