package io.orta.backend.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles the kernels that hold NVIDIA's instructions with clang, and assembles them, where ptxas is installed. */
class PtxTest {
    private static final Path BUILT_INS = Path.of("/usr/lib/clc/nvptx64--nvidiacl.bc");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"GPU_TENSOR, mma.sync.aligned.m16n8k32", "GPU_HALF, mma.sync.aligned.m16n8k16", "GPU_DP4A, dp4a.s32.s32"
    })
    void assembles(Variant variant, String instruction) throws Exception {
        Optional<String> clang = find("clang-15");
        Optional<String> ptxas = find("ptxas");
        boolean equipped = clang.isPresent() && ptxas.isPresent() && Files.exists(BUILT_INS);
        if (!equipped) {
            System.out.println("SKIPPED for want of clang-15, libclc-15 or ptxas: PtxTest, " + variant);
        }
        assumeTrue(equipped);

        Files.writeString(folder.resolve("kernel.cl"), variant.program().source());
        run(
                clang.orElseThrow(),
                "-target nvptx64-nvidia-nvcl -march=sm_80 -Xclang -target-feature -Xclang +ptx70"
                        + " -Xclang -mlink-builtin-bitcode -Xclang " + BUILT_INS + " -O3 -S -o kernel.ptx kernel.cl "
                        + variant.program().options());
        assertThat(folder.resolve("kernel.ptx")).content().contains(instruction);
        run(ptxas.orElseThrow(), "--warn-on-spills --warning-as-error --gpu-name sm_80 -o kernel.o kernel.ptx");
        assertThat(folder.resolve("kernel.o")).isNotEmptyFile();
    }

    private void run(String program, String arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(List.of(arguments.split(" ")));
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(process.waitFor()).as("%s", Files.readString(log)).isZero();
    }

    private static Optional<String> find(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst();
    }
}
