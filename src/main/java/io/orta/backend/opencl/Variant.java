package io.orta.backend.opencl;

import io.orta.backend.Frame;
import io.orta.backend.Sizes;
import java.util.Locale;
import java.util.Map;

/** The kernels that assign rows to centroids, with their tile sizes. All give the same labels. */
public enum Variant {
    /** Rows in the lanes of 512-bit vectors. */
    LANES(Family.LANES, 32, Map.of("ROW_VECTORS", 2, "VNNI", 0)),
    /** Rows in lanes, in a tile that fits the registers of AVX2 and NEON. */
    LANES_NARROW(Family.LANES, 32, Map.of("ROW_VECTORS", 1, "VNNI", 0)),
    /** Rows in lanes, swept first as 16-bit integers with AVX-512 VNNI. */
    INT16_LANES(Family.LANES, 16, Map.of("ROW_VECTORS", 2, "VNNI", 1)),
    /** The same for AVX2. Elsewhere the instruction is spelled out, so that any runtime can check the kernel. */
    INT16_LANES_NARROW(Family.LANES, 16, Map.of("ROW_VECTORS", 1, "VNNI", 0)),
    /** Rows sorted into small boxes, each measured against the few centroids near it. */
    BOXES(Family.BOXES, 32, Map.of("ROW_VECTORS", 2, "LEVELS", BoxesAssigner.LEVELS)),
    /** The same in a tile that fits the registers of AVX2 and NEON. */
    BOXES_NARROW(Family.BOXES, 32, Map.of("ROW_VECTORS", 1, "LEVELS", BoxesAssigner.LEVELS)),
    /** Bounds, and a filter on int8 sketches with AVX-512 VNNI. */
    INT8_FILTER(Family.FILTER, 8, Map.of("TILE_ROWS", 8, "VNNI", 1)),
    /** The same with the instruction spelled out, so that any runtime can check the kernel. It is never chosen. */
    INT8_FILTER_PORTABLE(Family.FILTER, 8, Map.of("TILE_ROWS", 8, "VNNI", 0)),
    /** Bounds, and a filter on int16 sketches with AVX-512 VNNI. */
    INT16_FILTER(Family.FILTER, 16, Map.of("TILE_ROWS", 8, "VNNI", 1)),
    /** The same for AVX2. Elsewhere the instruction is spelled out, so that any runtime can check the kernel. */
    INT16_FILTER_NARROW(Family.FILTER, 16, Map.of("TILE_ROWS", 2, "VNNI", 0)),
    /** Bounds, and a filter on float32 sketches in 512-bit vectors. */
    FLOAT_FILTER(Family.FILTER, 32, Map.of("TILE_ROWS", 8, "VNNI", 0)),
    /** The float32 filter, in a tile that fits the registers of AVX2 and NEON. */
    FLOAT_FILTER_NARROW(Family.FILTER, 32, Map.of("TILE_ROWS", 2, "VNNI", 0)),
    /** Bounds, and direct float32 distances in the filter's tiles: where products cancel, and for any metric. */
    DIRECT_FILTER(Family.FILTER, 32, Map.of("TILE_ROWS", 8, "VNNI", 0, "DIFFERENCES", 1)),
    /** The same in a tile that fits the registers of AVX2 and NEON. */
    DIRECT_FILTER_NARROW(Family.FILTER, 32, Map.of("TILE_ROWS", 2, "VNNI", 0, "DIFFERENCES", 1)),
    /** Tiles in local memory, for any GPU. */
    GPU_TILED(Family.TILED, 32, Map.of()),
    /** An int8 filter on NVIDIA's tensor cores, from compute capability 8. */
    GPU_TENSOR(Family.GPU_FILTER, 8, Map.of("TILE_CENTROIDS", 128, "TENSOR", 1, "INSTRUCTIONS", 1)),
    /** The same with the instructions spelled out, so that any runtime can check the kernel. It is never chosen. */
    GPU_TENSOR_PORTABLE(Family.GPU_FILTER, 8, Map.of("TILE_CENTROIDS", 128, "TENSOR", 1, "INSTRUCTIONS", 0)),
    /** A float16 filter on the same tensor cores: a little slower, and far finer. */
    GPU_HALF(Family.GPU_FILTER, 16, Map.of("TILE_CENTROIDS", 128, "TENSOR", 1, "INSTRUCTIONS", 1, "HALVES", 1)),
    /** The same with the instructions spelled out. It is never chosen. */
    GPU_HALF_PORTABLE(
            Family.GPU_FILTER, 16, Map.of("TILE_CENTROIDS", 128, "TENSOR", 1, "INSTRUCTIONS", 0, "HALVES", 1)),
    /** An int8 filter on NVIDIA's dp4a, from compute capability 6.1. */
    GPU_DP4A(Family.GPU_FILTER, 8, Map.of("TILE_CENTROIDS", 64, "INSTRUCTIONS", 1)),
    /** An int8 filter on cl_khr_integer_dot_product. */
    GPU_DOT(Family.GPU_FILTER, 8, Map.of("TILE_CENTROIDS", 64, "INSTRUCTIONS", 2)),
    /** The last two with the instruction spelled out. It is never chosen. */
    GPU_DOT_PORTABLE(Family.GPU_FILTER, 8, Map.of("TILE_CENTROIDS", 64, "INSTRUCTIONS", 0));

    private final Family family;
    private final int sketchBits;

    @SuppressWarnings("ImmutableEnumChecker") // its map is immutable
    private final Program program;

    Variant(Family family, int sketchBits, Map<String, Integer> macros) {
        this.family = family;
        this.sketchBits = sketchBits;
        program = new Program("assign_" + family.name().toLowerCase(Locale.ROOT) + ".cl", macros)
                .with("SKETCH_BITS", sketchBits)
                .with(
                        "BLOCK_ROWS",
                        switch (family) {
                            case LANES -> LanesAssigner.MOST_BLOCK_ROWS;
                            case BOXES -> BoxesAssigner.MOST_BLOCK_ROWS;
                            default -> DeviceRows.BLOCK_ROWS;
                        })
                .with("GROUP_SIZE", shape().groupSize());
    }

    Family family() {
        return family;
    }

    /** Returns the bits of a value in the copy that the first distances are taken from; 32 stands for floats. */
    int sketchBits() {
        return sketchBits;
    }

    /** Returns the 32-bit words of a row in that copy. */
    int words(int dimensions) {
        return Sizes.divideUp(dimensions, Integer.SIZE / sketchBits);
    }

    Shape shape() {
        return family == Family.TILED || family == Family.GPU_FILTER ? Shape.GPU : Shape.CPU;
    }

    Program program() {
        return program;
    }

    /** Returns whether all distances are summed directly, so that they need not be Euclidean. */
    boolean isDirect() {
        return family == Family.TILED
                || (family == Family.LANES && sketchBits == Float.SIZE)
                || program.macro("DIFFERENCES") == 1;
    }

    /** Returns whether data can defeat it, so that another variant may have to take over. */
    boolean mayGiveWay() {
        return family == Family.FILTER || !isDirect();
    }

    /** Returns a kernel that prepares centroids, which are plain float32 however the rows are stored. */
    Kernel centroidKernel(String name, Frame frame) {
        return new Kernel(program.measuring(frame.geometry()), name, shape().groupSize());
    }

    /** Returns a kernel for the working values of these rows. */
    Kernel kernel(String name, DeviceRows rows, Frame frame) {
        return new Kernel(rows.specialise(program, frame), name, shape().groupSize());
    }

    /** Returns the name that results give. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    enum Family {
        LANES,
        BOXES,
        FILTER,
        TILED,
        GPU_FILTER
    }
}
