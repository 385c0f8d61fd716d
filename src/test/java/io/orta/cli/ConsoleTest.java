package io.orta.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orta.Device;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void progressAppearsAfterASecondAndIsErased() {
        AtomicLong nanos = new AtomicLong();
        Console console = console(OutputStream.nullOutputStream());
        try (FitProgress progress = new FitProgress(console, 10, 2, OptionalInt.empty(), nanos::get)) {
            progress.seeded(0, 3);
        }
        assertThat(err.size()).isZero();

        try (FitProgress progress = new FitProgress(console, 10, 2, OptionalInt.empty(), nanos::get)) {
            nanos.set(1_000_000_000);
            progress.seeded(1, 4);
        }
        assertThat(err.toString(UTF_8)).contains("4/10", "start 2/2, seeding").endsWith("\r\033[K");
    }

    @Test
    void aFullDiskUnderStandardOutputIsAFailure() {
        Console console = console(new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        });

        assertThat(Main.run(console, "fit", "examples/iris.csv", "-k", "3", "--json"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).hasLineCount(1).contains("standard output");
    }

    @Test
    void runningOutOfMemoryTakesOneLine() {
        Console console = console(new OutputStream() {
            @Override
            public void write(int value) {
                throw new OutOfMemoryError("Java heap space");
            }
        });

        assertThat(Main.run(console, "fit", "examples/iris.csv", "-k", "3", "--json"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).hasLineCount(1).contains("out of memory", "ORTA_JAVA_OPTS");
    }

    @Test
    void devicesListsEachDeviceAndTheJvm() {
        Workspace.Outcome outcome = new Workspace(Path.of(".")).succeed("devices");

        assertThat(outcome.out()).hasLineCount(Device.available().size() + 2).contains("\njvm ");
        assertThat(outcome.err().isEmpty()).isEqualTo(Device.whyNoOpenCl().isEmpty());
    }

    private Console console(OutputStream out) {
        return new Console(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), 80);
    }
}
