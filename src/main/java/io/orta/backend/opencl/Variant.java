package io.orta.backend.opencl;

import java.util.Locale;
import java.util.Map;

/** The kernels that assign rows to centroids, with their tile sizes. All give the same labels. */
public enum Variant {
    /** Rows in the lanes of 512-bit vectors. */
    LANES(Family.LANES, Map.of("ROW_VECTORS", 2)),
    /** Rows in lanes, in a tile that fits the registers of AVX2 and NEON. */
    LANES_NARROW(Family.LANES, Map.of("ROW_VECTORS", 1)),
    /** Bounds, and a filter on int8 sketches with AVX-512 VNNI. */
    INT8_FILTER(Family.FILTER, Map.of("TILE_ROWS", 8, "INT8", 1, "VNNI", 1)),
    /** The same with the instruction spelled out, so that any runtime can check the kernel. It is never chosen. */
    INT8_FILTER_PORTABLE(Family.FILTER, Map.of("TILE_ROWS", 8, "INT8", 1, "VNNI", 0)),
    /** Bounds, and a filter on float32 sketches in 512-bit vectors. */
    FLOAT_FILTER(Family.FILTER, Map.of("TILE_ROWS", 8, "INT8", 0, "VNNI", 0)),
    /** The float32 filter, in a tile that fits the registers of AVX2 and NEON. */
    FLOAT_FILTER_NARROW(Family.FILTER, Map.of("TILE_ROWS", 4, "INT8", 0, "VNNI", 0)),
    /** Tiles in local memory, for any GPU. */
    GPU_TILED(Family.TILED, Map.of()),
    /** An int8 filter on NVIDIA's tensor cores, from compute capability 8. */
    GPU_TENSOR(Family.GPU_FILTER, Map.of("INT8", 1, "TENSOR", 1, "INSTRUCTIONS", 1)),
    /** The same with the instruction spelled out, so that any runtime can check the kernel. It is never chosen. */
    GPU_TENSOR_PORTABLE(Family.GPU_FILTER, Map.of("INT8", 1, "TENSOR", 1, "INSTRUCTIONS", 0)),
    /** An int8 filter on NVIDIA's dp4a, from compute capability 6.1. */
    GPU_DP4A(Family.GPU_FILTER, Map.of("INT8", 1, "TENSOR", 0, "INSTRUCTIONS", 1)),
    /** An int8 filter on cl_khr_integer_dot_product. */
    GPU_DOT(Family.GPU_FILTER, Map.of("INT8", 1, "TENSOR", 0, "INSTRUCTIONS", 2)),
    /** The last two with the instruction spelled out. It is never chosen. */
    GPU_DOT_PORTABLE(Family.GPU_FILTER, Map.of("INT8", 1, "TENSOR", 0, "INSTRUCTIONS", 0));

    private final Family family;

    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable
    private final Map<String, Integer> macros;

    Variant(Family family, Map<String, Integer> macros) {
        this.family = family;
        this.macros = macros;
    }

    Family family() {
        return family;
    }

    boolean isInt8() {
        return macros.getOrDefault("INT8", 0) == 1;
    }

    Shape shape() {
        return family == Family.TILED || family == Family.GPU_FILTER ? Shape.GPU : Shape.CPU;
    }

    Program program() {
        String file = "assign_" + family.name().toLowerCase(Locale.ROOT) + ".cl";
        return new Program(file, macros)
                .with("BLOCK_ROWS", family == Family.LANES ? LanesAssigner.BLOCK_ROWS : DeviceRows.BLOCK_ROWS)
                .with("GROUP_SIZE", shape().groupSize());
    }

    Kernel kernel(String name) {
        return new Kernel(program(), name, shape().groupSize());
    }

    /** Returns the name that results give. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    enum Family {
        LANES,
        FILTER,
        TILED,
        GPU_FILTER
    }
}
