// The rows' own values, for the passes that must be exact. Reading their bits needs no fp64 and no care for subnormals.
//
// values: [rows][STRIDE(d)], of VALUE_BITS bits each once widened. An item takes a block of rows and a span of columns,
// COLUMN_LANES at a time; adjacent items take adjacent spans.
// Lanes past column d - 1 see other values, and fill padding that is ignored.
#ifndef VALUES_CL
#define VALUES_CL

#include "stored.cl"

#if VALUE_BITS == 32
typedef Stored Value;
#define FRACTION_BITS 23
#define UNIT_BIAS 150
#else
typedef ulong Value;
#define FRACTION_BITS 52
#define UNIT_BIAS 1075
#endif

#if COLUMN_LANES == 8
#define UNROLL_ON_GPU
typedef long8 Lanes;
#define TO_LANES convert_long8
#define LOAD_LANES(from) vload8(0, from)
#define STORE_LANES(lanes, to) vstore8(lanes, 0, to)
#define FLOAT_EXPONENTS(lanes) convert_long8(as_int8(convert_float8(lanes)) >> 23)
#else
#define UNROLL_ON_GPU UNROLL_8  // to have several loads under way
typedef long Lanes;
#define TO_LANES convert_long
#define LOAD_LANES(from) (*(from))
#define STORE_LANES(lanes, to) (*(to) = (lanes))
#define FLOAT_EXPONENTS(lanes) convert_long(as_int(convert_float(lanes)) >> 23)
#endif

// The rows and columns of an item. The host's Grid gives (rows of a block, columns of a span, spans, padded d).
typedef struct {
  uint block, first_row, end_row, first_column, end_column, padded_d;
} Share;

INLINE Share share_of(uint item, uint4 grid, uint rows, uint d) {
  uint block = item / grid.z, column = item % grid.z * grid.y;
  Share share = {block, block * grid.x, min(rows, (block + 1) * grid.x), column, min(d, column + grid.y), grid.w};
  return share;
}

// A CPU takes float32 values by the loads of stored.cl instead.
#if VALUE_BITS == 32 && COLUMN_LANES == 1
INLINE Lanes load_bits(global const Value *values, size_t index, size_t count) {
  return as_uint(widen(values + index));
}
#elif VALUE_BITS == 64
INLINE Lanes load_bits(global const Value *values, size_t index, size_t count) {
  if (index + COLUMN_LANES <= count) return TO_LANES(LOAD_LANES(values + index));
  Value rest[COLUMN_LANES];
  for (uint lane = 0; lane < COLUMN_LANES; lane++) rest[lane] = index + lane < count ? values[index + lane] : 0;
  return TO_LANES(LOAD_LANES(rest));
}
#endif

#endif
