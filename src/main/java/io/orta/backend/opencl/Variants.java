package io.orta.backend.opencl;

import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which variants a device can run, and which should be fastest for a job. */
final class Variants {
    // Beyond this, sums of products of bytes could overflow 32 bits.
    private static final int MAX_INT8_DIMENSIONS = 1 << 15;

    // With fewer columns, centroids lie closer together than bytes can tell.
    private static final int MIN_INT8_DIMENSIONS = 8;

    // With more columns, a box is near every centroid.
    private static final int MAX_BOXED_DIMENSIONS = 5;

    private Variants() {}

    /** Returns the variants that a device can run, including those that are only there to be checked. */
    static List<Variant> supported(DeviceTraits traits) {
        return Stream.of(Variant.values())
                .filter(variant -> canRun(traits, variant))
                .toList();
    }

    /** Returns the variants to try for a run, or for an assignment that is made {@code once}, the fastest first. */
    static List<Variant> ranked(DeviceTraits traits, int dimensions, int k, boolean once) {
        CostModel costs = CostModel.of(traits.cpu() ? Shape.CPU : Shape.GPU, dimensions, k);
        Map<Variant, Double> expected = new EnumMap<>(Variant.class);
        List<Variant> ranked = new ArrayList<>();
        for (Variant variant : traits.cpu() ? forCpu(traits) : forGpu(traits)) {
            if (holds(variant, dimensions, k) && mayPay(variant, dimensions)) {
                expected.put(variant, costs.expected(variant, once));
                ranked.add(variant);
            }
        }
        ranked.sort(Comparator.comparing(expected::get));
        return ranked;
    }

    private static List<Variant> forGpu(DeviceTraits traits) {
        return Stream.of(Variant.GPU_TENSOR, Variant.GPU_HALF, Variant.GPU_DP4A, Variant.GPU_DOT, Variant.GPU_TILED)
                .filter(variant -> canRun(traits, variant))
                .toList();
    }

    private static List<Variant> forCpu(DeviceTraits traits) {
        List<Variant> variants = new ArrayList<>(
                traits.vectorFloats() >= 16
                        ? List.of(Variant.LANES, Variant.BOXES, Variant.FLOAT_FILTER, Variant.DIRECT_FILTER)
                        : List.of(
                                Variant.LANES_NARROW,
                                Variant.BOXES_NARROW,
                                Variant.FLOAT_FILTER_NARROW,
                                Variant.DIRECT_FILTER_NARROW));
        if (hasVnni(traits)) {
            variants.addAll(List.of(Variant.INT16_LANES, Variant.INT16_FILTER, Variant.INT8_FILTER));
        } else if (traits.vectorFloats() == 8 && has(traits, "avx2")) {
            variants.addAll(List.of(Variant.INT16_LANES_NARROW, Variant.INT16_FILTER_NARROW));
        }
        return variants;
    }

    /** Returns whether a variant's integers have room for a job. */
    static boolean holds(Variant variant, int dimensions, int k) {
        return switch (variant.family()) {
            case BOXES -> k <= BoxesAssigner.MAX_K;
            case GPU_FILTER -> k <= GpuFilterAssigner.MAX_K && dimensions <= MAX_INT8_DIMENSIONS;
            default -> variant.sketchBits() != Byte.SIZE || dimensions <= MAX_INT8_DIMENSIONS;
        };
    }

    private static boolean mayPay(Variant variant, int dimensions) {
        if (variant.family() == Variant.Family.BOXES) {
            return dimensions <= MAX_BOXED_DIMENSIONS;
        }
        return switch (variant.sketchBits()) {
            case Byte.SIZE -> dimensions >= MIN_INT8_DIMENSIONS;
            case Short.SIZE ->
                variant.family() != Variant.Family.LANES || dimensions <= LanesAssigner.MAX_SWEPT_DIMENSIONS;
            default -> true;
        };
    }

    private static boolean canRun(DeviceTraits traits, Variant variant) {
        return switch (variant) {
            case INT8_FILTER, INT16_FILTER, INT16_LANES -> hasVnni(traits);
            case GPU_TENSOR, GPU_HALF -> traits.nvidiaCapability() >= 80;
            case GPU_DP4A -> traits.nvidiaCapability() >= 61;
            case GPU_DOT -> traits.integerDot() && !traits.cpu();
            default -> traits.cpu() || !variant.shape().cpu();
        };
    }

    private static boolean hasVnni(DeviceTraits traits) {
        return traits.vectorFloats() >= 16 && has(traits, "avx512_vnni");
    }

    // Only PoCL takes a processor's own instructions, and it builds one whether or not the processor has it.
    private static boolean has(DeviceTraits traits, String flag) {
        return traits.cpu() && traits.isPocl() && traits.sharesHostMemory() && Processor.FLAGS.contains(flag);
    }

    private static final class Processor {
        static final Set<String> FLAGS = Platform.isLinux() ? Set.copyOf(flags()) : Set.of();

        private static List<String> flags() {
            try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
                return List.of(lines.filter(line -> line.startsWith("flags"))
                        .findFirst()
                        .orElse("")
                        .split(" ", -1));
            } catch (IOException unreadable) {
                return List.of();
            }
        }
    }
}
