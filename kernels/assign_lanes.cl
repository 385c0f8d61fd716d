// Nearest centroids on a CPU, for few dimensions or few centroids, with rows in the vector lanes. Each stage passes on
// only what it cannot prove:
//   1. bounds   a row is skipped until centroids have moved enough to close the gap between its nearest two (Hamerly,
//               2010)
//   2. sweep    with 16 SKETCH_BITS, the rows that are left are packed together and measured on a lattice
//   3. direct   float32 distances, summed directly
//
// centroids: [k rounded up to TILE_CENTROIDS][d]; the padding is infinite.
// gaps: [rows rounded up to STRIP_ROWS], at most the distance to any other centroid less the distance to the row's own.
// An item is a block of `block_rows`: whole strips, and at most BLOCK_ROWS.
#include "standings.cl"
#include "sweep_block.cl"

#define TILE_CENTROIDS 4

// Packing more rows costs more than sweeping the others too.
#define MOST_PACKED(block_rows) ((block_rows) / 8 * 7)

INLINE void assign_strip(global const Stored *points, uint d, const int *rows, int count, global const float *centroids,
                         uint k, float4 errors, float16 *strip, global float *gaps, global int *labels,
                         global int *doubts, bool has_gaps) {
  Standings standings[ROW_VECTORS];
  float16 norm_sums[ROW_VECTORS];
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    standings[v] = empty_standings();
    norm_sums[v] = 0.0f;
  }
  int16 cluster = 0;
  for (uint tile = 0; tile < k; tile += TILE_CENTROIDS) {
    float16 sums[TILE_CENTROIDS][ROW_VECTORS];
    UNROLL
    for (int i = 0; i < TILE_CENTROIDS * ROW_VECTORS; i++) sums[i / ROW_VECTORS][i % ROW_VECTORS] = EMPTY_SUM;
    for (uint part = 0; part < d; part += STRIP_COLUMNS) {
      const uint width = LESSER(d - part, STRIP_COLUMNS);
      if (tile == 0 || d > STRIP_COLUMNS) {
        load_strip(points + part, d, rows, width, strip);
        for (uint j = 0; j < width && tile == 0 && errors.STORAGE > 0.0f; j++) {
          UNROLL
          for (int v = 0; v < ROW_VECTORS; v++) {
            norm_sums[v] += TERM(strip[j * ROW_VECTORS + v]);
          }
        }
      }
      global const float *centroid = centroids + (size_t)tile * d + part;
      UNROLL_4
      for (size_t j = 0; j < width; j++) {
        UNROLL
        for (int c = 0; c < TILE_CENTROIDS; c++) {
          UNROLL
          for (int v = 0; v < ROW_VECTORS; v++) {
            const float16 difference = strip[j * ROW_VECTORS + v] - centroid[(size_t)c * d + j];
            sums[c][v] += TERM(difference);
          }
        }
      }
    }
    UNROLL
    for (int c = 0; c < TILE_CENTROIDS; c++) {
      UNROLL
      for (int v = 0; v < ROW_VECTORS; v++) place(standings + v, sums[c][v], cluster);
      cluster += 1;
    }
  }

  float fresh_gaps[STRIP_ROWS];
  int winners[STRIP_ROWS];
  int16 strays = 0;
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    const float16 slack = DIRECT_SLACK(ROOT(norm_sums[v]), errors);
    const float16 lower = DIRECT_LOWER(as_float16(standings[v].second), slack, errors);
    vstore16((lower - DIRECT_UPPER(as_float16(standings[v].best), slack, errors)) * ROUND_DOWN, v, fresh_gaps);
    vstore16(standings[v].winner, v, winners);
    strays |= IS_STRAY(as_float16(standings[v].best));
  }
  if (!has_gaps) note_strays(doubts, strays);
  for (int i = 0; i < count; i++) {
    labels[rows[i]] = winners[i];
    gaps[rows[i]] = fresh_gaps[i];
    if (fresh_gaps[i] <= 0.0f) record_doubt(doubts, rows[i], winners[i], ANY_RIVAL);
  }
}

INLINE void pad_list(int *listed, int count) {
  UNROLL
  for (int v = 0; v < 2 * ROW_VECTORS; v++) vstore16((int16)listed[count - 1], v, listed + count);
}

// closing: [k rounded up to 16], at least a centroid's move since the last assignment plus the longest of any other.
// kept: the rows on the lattice, unless kept_state is UNKEPT. A block that lists more than most_direct rows is swept.
KERNEL void assign(uint first, uint end, global const Stored *points, uint rows, uint d, global const float *centroids,
                   uint k, float4 errors, global int *labels, global int *doubts, global float *gaps,
                   global const float *closing, uint has_gaps, int most_direct, global const float *centre,
                   float4 lattice, global const int *rounded_centroids, global const float *clusters,
                   global const float *floors, uint first_far, global int16 *kept, uint kept_state, int block_rows) {
  if (ITEM >= end) return;
  const int first_row = ITEM * block_rows, end_row = min(rows, (ITEM + 1) * block_rows);
  int listed[BLOCK_ROWS + 2 * STRIP_ROWS], count = 0;
  for (int row = first_row; row < end_row; row += 16) {
    float16 gap = 0.0f;
    if (has_gaps) {
      PREFETCH(gaps + row + 512);
      PREFETCH(labels + row + 512);
      const int16 own = vload16(0, labels + row);
      gap = vload16(0, gaps + row) * ROUND_DOWN - look_up(closing, k, GREATER(own, 0));
      vstore16(gap, 0, gaps + row);
    }
    count = append_selected(listed, count, row + LANE_INDEXES, are_open(row, end_row, gap));
  }
  if (count == 0) return;
  add_in_words(doubts + MEASURED, count);
  pad_list(listed, count);
  float16 strip[STRIP_COLUMNS * ROW_VECTORS];

  if (SKETCH_BITS == 16 && d <= STRIP_COLUMNS && (!has_gaps || (kept_state == KEPT && count > most_direct))) {
    const uint words = (d + 1) / 2;
    const Margin margin = margin_of((global const int16 *)rounded_centroids, words, k, lattice);
    const Rings rings = {clusters, floors, first_far};
    Sweep sweep = {rounded_centroids, kept, gaps, labels, first_row, end_row, words, k, lattice, margin, rings, 0};
    if (has_gaps && count <= MOST_PACKED(block_rows)) {
      count = sweep_open(&sweep, listed);
    } else {
      add_in_words(doubts + MEASURED, end_row - first_row - count);
      count = sweep_all(&sweep, points, d, centre, kept_state, strip, listed, doubts);
    }
    if (sweep.spared > 0) add_in_words(doubts + SPARED, sweep.spared);
    if (count == 0) return;
    add_in_words(doubts + RECHECKS, count);
    pad_list(listed, count);
  }

  for (int i = 0; i < count; i += STRIP_ROWS) {
#define ASSIGN_STRIP(d)                                                                                              \
  assign_strip(points, d, listed + i, min(STRIP_ROWS, count - i), centroids, k, errors, strip, gaps, labels, doubts, \
               has_gaps)
    WITH_CONSTANT(d, 2, 3, ASSIGN_STRIP)
  }
}
