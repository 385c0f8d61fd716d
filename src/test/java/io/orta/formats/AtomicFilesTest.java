package io.orta.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
    private static final AtomicFiles.Content LETTER = out -> out.write('x');

    @TempDir
    Path folder;

    @Test
    void replacesNothingWhenALaterFileFails() throws IOException {
        Path first = Files.writeString(folder.resolve("first"), "old");
        Map<Path, AtomicFiles.Content> files = new LinkedHashMap<>();
        files.put(first, LETTER);
        files.put(folder.resolve("second"), out -> {
            throw new IOException("No space left on device");
        });

        assertThatThrownBy(() -> AtomicFiles.write(files)).hasMessageContainingAll("second", "No space left");

        assertThat(first).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("first");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void givesNormalPermissionsOrKeepsThoseThatWereThere() throws IOException {
        Path fresh = folder.resolve("fresh");
        Path secret = Files.createFile(folder.resolve("secret"));
        var normal = Files.getPosixFilePermissions(secret);
        var ownerOnly = PosixFilePermissions.fromString("rw-------");
        Files.setPosixFilePermissions(secret, ownerOnly);

        AtomicFiles.write(Map.of(fresh, LETTER, secret, LETTER));

        assertThat(Files.getPosixFilePermissions(fresh)).isEqualTo(normal);
        assertThat(Files.getPosixFilePermissions(secret)).isEqualTo(ownerOnly);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void seesThroughLinks() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);

        assertThatThrownBy(() -> AtomicFiles.check(List.of(link), List.of(file)))
                .hasMessageContaining("an input");
        assertThatThrownBy(() -> AtomicFiles.check(List.of(link, file), List.of()))
                .hasMessageContaining("two outputs");
        AtomicFiles.write(Map.of(link, LETTER));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("x");
    }
}
