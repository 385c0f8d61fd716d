// A round of greedy k-means++ on a CPU. An item is a block of rows, which it takes 16 at a time.
#include "strip.cl"
#include "trial_terms.cl"

INLINE void add_column(float16 *sums, float16 values, global const float *centres) {
  UNROLL
  for (int c = 0; c < CENTRES; c++) {
    const float16 difference = values - centres[c];
    sums[c] = ADD_TERM(sums[c], difference);
  }
}

INLINE void add_columns(float16 *sums, global const Stored *points, uint row, uint rows, uint d,
                        global const float *centres) {
  uint offsets[16];
  vstore16(as_uint16(LESSER(LANE_INDEXES, (int)(rows - 1 - row))) * STRIDE(d), 0, offsets);
  points += (size_t)row * STRIDE(d);
  float16 columns[4];
  size_t j = 0;
  for (; j + 4 <= d; j += 4) {
    UNROLL
    for (int line = 0; line < 4; line++) PREFETCH(points + 16 * (GREATER(d, 64) + j + line));
    load_4_columns(points + j, offsets, 4, columns, 1);
    UNROLL
    for (int i = 0; i < 4; i++) add_column(sums, columns[i], centres + (j + i) * CENTRES);
  }
  if (j < d) {
    UNROLL
    for (int line = 0; line < 3; line++) PREFETCH(points + 16 * (GREATER(d, 64) + j + line));
    load_4_columns(points + j, offsets, LESSER(d - j, 3), columns, 1);
    UNROLL
    for (int i = 0; i < 3; i++) {
      if (j + i < d) add_column(sums, columns[i], centres + (j + i) * CENTRES);
    }
  }
}

INLINE long total_of(long8 masses) {
  const long4 four = masses.lo + masses.hi;
  return four.x + four.y + four.z + four.w;
}

KERNEL void measure(uint first, uint end, global const Stored *points, uint rows, uint d, uint block_rows,
                    global const float *weights, uint weighted, global const float *centres, uint has_nearest,
                    float scale, global float *nearest, global long *masses) {
  if (ITEM >= end) return;
  long8 totals[CANDIDATES];
  UNROLL
  for (int c = 0; c < CANDIDATES; c++) totals[c] = 0;
  for (uint row = ITEM * block_rows; row < min(rows, (ITEM + 1) * block_rows); row += 16) {
    float16 sums[CENTRES];
    UNROLL
    for (int c = 0; c < CENTRES; c++) sums[c] = FLOOR;
    add_columns(sums, points, row, rows, d, centres);

    const float16 before = has_nearest ? vload16(0, nearest + row) : (float16)INFINITY;
    const float16 least = LESSER(sums[CANDIDATES] - FLOOR, before);
    vstore16(least, 0, nearest + row);
    PREFETCH(nearest + row + 256);
    float16 weight = weighted ? vload16(0, weights + row) : (float16)1.0f;
    weight = (int)row + LANE_INDEXES < (int)rows ? weight : (float16)0.0f;
    UNROLL
    for (int c = 0; c < CANDIDATES; c++) {
      const float16 mass = MASS(sums[c], least, weight, scale);
      totals[c] += convert_long8(mass.lo) + convert_long8(mass.hi);
    }
  }
  UNROLL
  for (int c = 0; c < CANDIDATES; c++) masses[(size_t)ITEM * CANDIDATES + c] = total_of(totals[c]);
}
