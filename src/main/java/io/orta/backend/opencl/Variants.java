package io.orta.backend.opencl;

import com.sun.jna.Platform;
import io.orta.backend.Stages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Which variants a device can run, and which should be fastest for a job. Costs are processor cycles a row. */
final class Variants {
    // Beyond this, sums of products of bytes could overflow 32 bits.
    private static final int MAX_INT8_DIMENSIONS = 1 << 15;

    // With fewer columns, centroids lie closer together than bytes can tell.
    private static final int MIN_INT8_DIMENSIONS = 8;

    // Half of a tile of the GPU filter, in columns and in centroids.
    private static final int MIN_GPU_FILTER_SIZE = 32;

    private static final double BYTES_PER_CYCLE = 8;

    private Variants() {}

    /** Returns the variants that a device can run, including those that are only there to be checked. */
    static List<Variant> supported(DeviceTraits traits) {
        return Stream.of(Variant.values())
                .filter(variant -> canRun(traits, variant))
                .toList();
    }

    /** Returns the variants to try, the fastest first. */
    static List<Variant> ranked(DeviceTraits traits, int dimensions, int k) {
        if (!traits.cpu()) {
            boolean fillsTiles = dimensions >= MIN_GPU_FILTER_SIZE && k >= MIN_GPU_FILTER_SIZE;
            return Stream.of(Variant.GPU_TENSOR, Variant.GPU_DP4A, Variant.GPU_DOT, Variant.GPU_TILED)
                    .filter(variant -> canRun(traits, variant))
                    .filter(variant -> !variant.isInt8() || (fillsTiles && dimensions <= MAX_INT8_DIMENSIONS))
                    .toList();
        }
        List<Variant> variants = new ArrayList<>(
                traits.vectorFloats() >= 16
                        ? List.of(Variant.LANES, Variant.FLOAT_FILTER)
                        : List.of(Variant.LANES_NARROW, Variant.FLOAT_FILTER_NARROW));
        if (hasVnni(traits) && dimensions >= MIN_INT8_DIMENSIONS && dimensions <= MAX_INT8_DIMENSIONS) {
            variants.add(Variant.INT8_FILTER);
        }
        variants.sort(Comparator.comparingDouble(variant -> expectedCost(variant, dimensions, k)));
        return variants;
    }

    /** Returns whether the recheck of an int8 filter's candidates took longer than a float32 filter would have. */
    static boolean isInt8Defeated(Stages.Work work, int rows, int dimensions) {
        double saved = (double) work.distances()
                / FilterAssigner.TILE_SLOTS
                * (tileCost(Variant.FLOAT_FILTER, dimensions) - tileCost(Variant.INT8_FILTER, dimensions));
        double fetched = rows * 3.0 * dimensions / BYTES_PER_CYCLE;
        return (double) work.rechecks() * (40 + dimensions / 4.0) > 2 * (saved + fetched);
    }

    private static boolean canRun(DeviceTraits traits, Variant variant) {
        return switch (variant) {
            case INT8_FILTER -> traits.cpu() && hasVnni(traits);
            case GPU_TENSOR -> traits.nvidiaCapability() >= 80;
            case GPU_DP4A -> traits.nvidiaCapability() >= 61;
            case GPU_DOT -> traits.integerDot() && !traits.cpu();
            default -> traits.cpu() || !variant.shape().cpu();
        };
    }

    private static double expectedCost(Variant variant, int dimensions, int k) {
        double fetch = (variant.isInt8() ? 1.0 : 4.0) * dimensions / BYTES_PER_CYCLE;
        if (variant.family() == Variant.Family.LANES) {
            return Math.max(fetch, Sizes.roundUp(k, 4) * (2.0 * dimensions + 5) / 56);
        }
        double unpruned = 0.4;
        return 80 + unpruned * (fetch + Sizes.divideUp(k, FilterAssigner.TILE_SLOTS) * tileCost(variant, dimensions));
    }

    private static double tileCost(Variant variant, int dimensions) {
        return 6 + 0.56 * dimensions / (variant.isInt8() ? 4 : 1);
    }

    // Only PoCL takes inline assembly, and it builds an instruction whether or not the processor has it.
    private static boolean hasVnni(DeviceTraits traits) {
        return traits.isPocl() && traits.sharesHostMemory() && traits.vectorFloats() >= 16 && Processor.HAS_VNNI;
    }

    private static final class Processor {
        static final boolean HAS_VNNI = Platform.isLinux() && hasFlag("avx512_vnni");

        private static boolean hasFlag(String flag) {
            try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
                return lines.anyMatch(line -> line.startsWith("flags") && line.contains(flag));
            } catch (IOException unreadable) {
                return false;
            }
        }
    }
}
