// Turns any 16 rows into columns, so that a CPU can work with rows in the vector lanes.
#ifndef STRIP_CL
#define STRIP_CL

#include "stored.cl"

#ifndef ROW_VECTORS
#define ROW_VECTORS 2
#endif
#define STRIP_ROWS (16 * ROW_VECTORS)

// The most columns that are held in lanes. Wider rows are taken in several parts.
#define STRIP_COLUMNS 1024

#define LOWS(a, b) __builtin_shufflevector(a, b, 0, 16, 1, 17, 4, 20, 5, 21, 8, 24, 9, 25, 12, 28, 13, 29)
#define HIGHS(a, b) __builtin_shufflevector(a, b, 2, 18, 3, 19, 6, 22, 7, 23, 10, 26, 11, 27, 14, 30, 15, 31)

// For maps and colours, a loop over columns would cost as much as the columns do.
#define WITH_CONSTANT(value, first, second, call) \
  if (value == first) {                           \
    call(first);                                  \
  } else if (value == second) {                   \
    call(second);                                 \
  } else {                                        \
    call(value);                                  \
  }

// Loads 4 values, or as many as remain and then zeros.
INLINE Stored4 load_up_to_4(global const Stored *values, uint remaining) {
  if (remaining >= 4) return vload4(0, values);
#if defined(__AVX512VL__) && ENCODING == FLOAT32
  return as_float4(__builtin_ia32_loadups128_mask((const float *)(size_t)values, (float4)0, (1 << remaining) - 1));
#elif defined(__AVX512VL__) && ENCODING == FLOAT64
  return __builtin_ia32_loadupd256_mask((const double *)(size_t)values, (double4)0, (1 << remaining) - 1);
#else
  return (Stored4)(values[0], remaining > 1 ? values[1] : 0, remaining > 2 ? values[2] : 0, 0);
#endif
}

// The offsets of 16 consecutive rows. The last one that remains stands in for those after it.
INLINE void offset_16_rows(int remaining, uint d, uint *offsets) {
  vstore16(as_uint16(LESSER(LANE_INDEXES, remaining - 1)) * STRIDE(d), 0, offsets);
}

// Sets columns[j * stride], for j below 4, to the values at values[offsets[i] + j] of 16 rows i. Only `remaining`
// columns exist. Each quarter of a vector is a 4 x 4 matrix of its own, so no shuffle crosses quarters.
INLINE void load_4_columns(global const Stored *values, const uint *offsets, uint remaining, float16 *columns,
                           int stride) {
  float16 rows[4];
  UNROLL
  for (int i = 0; i < 4; i++) {
    Stored4 quarters[4];
    UNROLL
    for (int q = 0; q < 4; q++) quarters[q] = load_up_to_4(values + offsets[i + 4 * q], remaining);
    rows[i] = widen_16(JOIN_16(JOIN_8(quarters[0], quarters[1]), JOIN_8(quarters[2], quarters[3])));
  }
  const float16 even_lows = LOWS(rows[0], rows[2]), odd_lows = LOWS(rows[1], rows[3]);
  const float16 even_highs = HIGHS(rows[0], rows[2]), odd_highs = HIGHS(rows[1], rows[3]);
  columns[0] = LOWS(even_lows, odd_lows);
  columns[stride] = HIGHS(even_lows, odd_lows);
  columns[2 * stride] = LOWS(even_highs, odd_highs);
  columns[3 * stride] = HIGHS(even_highs, odd_highs);
}

// Turns the listed rows into strip[column][ROW_VECTORS], and fetches the rows that are listed next.
INLINE void load_strip(global const Stored *points, uint d, const int *rows, uint width, float16 *strip) {
  uint offsets[2 * STRIP_ROWS];
  UNROLL
  for (int v = 0; v < 2 * ROW_VECTORS; v++) vstore16(as_uint16(vload16(v, rows) - rows[0]) * STRIDE(d), v, offsets);
  points += (size_t)rows[0] * STRIDE(d);
  for (uint j = 0; j < width; j += 4) {
    if (d <= 4) {
      UNROLL
      for (uint ahead = 0; ahead < 128; ahead += CACHED_VALUES) PREFETCH(points + offsets[2 * STRIP_ROWS - 1] + ahead);
    } else if (j % CACHED_VALUES == 0) {
      UNROLL
      for (int i = STRIP_ROWS; i < 2 * STRIP_ROWS; i++) PREFETCH(points + offsets[i] + j);
    }
    UNROLL
    for (int v = 0; v < ROW_VECTORS; v++) {
      if (j + 4 <= width) {
        load_4_columns(points + j, offsets + 16 * v, 4, strip + j * ROW_VECTORS + v, ROW_VECTORS);
      } else {
        load_4_columns(points + j, offsets + 16 * v, LESSER(width - j, 3), strip + j * ROW_VECTORS + v, ROW_VECTORS);
      }
    }
  }
}

#endif
