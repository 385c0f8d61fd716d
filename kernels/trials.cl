// A round of greedy k-means++ on a CPU. An item is a block of rows, which it takes 16 at a time.
#define ROW_VECTORS 1
#include "strip.cl"
#include "trial_terms.cl"

#define NEAR_COLUMNS 64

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
  offset_16_rows(rows - row, d, offsets);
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

INLINE float16 weights_of(global const float *weights, bool weighted, int row, int rows) {
  return row + LANE_INDEXES < rows ? (weighted ? vload16(0, weights + row) : (float16)1.0f) : (float16)0.0f;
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
    const float16 weight = weights_of(weights, weighted, row, rows);
    UNROLL
    for (int c = 0; c < CANDIDATES; c++) {
      const float16 mass = MASS(sums[c], least, weight, scale);
      totals[c] += convert_long8(mass.lo) + convert_long8(mass.hi);
    }
  }
  UNROLL
  for (int c = 0; c < CANDIDATES; c++) masses[(size_t)ITEM * CANDIDATES + c] = total_of(totals[c]);
}

// The same for rows whose distance to every centre is at least `lower`, which leaves few of them to measure. An item
// is `item_rows` rows, a whole number of blocks. `shrink` covers the rounding of a distance. It counts what it
// measures.
KERNEL void measure_near(uint first, uint end, global const Stored *points, uint rows, uint d, uint block_rows,
                         global const float *weights, uint weighted, global const float *centres, uint has_nearest,
                         float scale, global float *nearest, global long *masses, uint item_rows,
                         global const float *lower, float shrink, global int *measured) {
  if (ITEM >= end) return;
  const int first_row = ITEM * item_rows, end_row = min(rows, (ITEM + 1) * item_rows);
  int listed[MOST_ITEM_ROWS + 32], count = 0;
  for (int row = first_row; row < end_row; row += 16) {
    const float16 bound = GREATER(vload16(0, lower + row), 0.0f) * shrink;
    const int16 may_gain = (row + LANE_INDEXES < end_row) & (bound * bound < vload16(0, nearest + row));
    count = append_selected(listed, count, row + LANE_INDEXES, may_gain);
  }
  atomic_add(measured, count);
  for (int i = 0; i < 32; i++) listed[count + i] = count > 0 ? listed[count - 1] : first_row;
  for (int block = first_row / block_rows; block * block_rows < end_row; block++) vstore8((long8)0, block, masses);

  for (int start = 0; start < count; start += 16) {
    float16 sums[CENTRES], strip[NEAR_COLUMNS];
    UNROLL
    for (int c = 0; c < CENTRES; c++) sums[c] = FLOOR;
    for (uint part = 0; part < d; part += NEAR_COLUMNS) {
      const uint width = LESSER(d - part, NEAR_COLUMNS);
      load_strip(points + part, d, listed + start, width, strip);
      for (size_t j = 0; j < width; j++) add_column(sums, strip[j], centres + (part + j) * CENTRES);
    }
    float each[CENTRES * 16];
    UNROLL
    for (int c = 0; c < CENTRES; c++) vstore16(sums[c], c, each);
    for (int lane = 0; lane < min(16, count - start); lane++) {
      const int row = listed[start + lane];
      const float least = nearest[row] = LESSER(each[16 * CANDIDATES + lane] - FLOOR, nearest[row]);
      const float weight = weighted ? weights[row] : 1.0f;
      float own[CANDIDATES];
      UNROLL
      for (int c = 0; c < CANDIDATES; c++) own[c] = each[16 * c + lane];
      const long8 gains =
          convert_long8(MASS(vload8(0, own), (float8)least, weight, scale)) - (long)(least * weight * scale);
      vstore8(vload8(row / block_rows, masses) + gains, row / block_rows, masses);
    }
  }

  for (int block = first_row / block_rows; block * block_rows < end_row; block++) {
    long8 total = 0;
    for (int row = block * block_rows; row < min(end_row, (int)((block + 1) * block_rows)); row += 16) {
      const float16 mass = vload16(0, nearest + row) * weights_of(weights, weighted, row, rows) * scale;
      total += convert_long8(mass.lo) + convert_long8(mass.hi);
    }
    vstore8(vload8(block, masses) + total_of(total), block, masses);
  }
}
