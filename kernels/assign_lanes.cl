// Nearest centroids on a CPU, for few dimensions or few centroids: rows lie in the vector lanes, and distances are
// summed directly. A row is skipped while the centroids have not moved enough to close the gap between its nearest two
// (Hamerly, 2010).
//
// centroids: [k rounded up to TILE_CENTROIDS][d]; the padding is infinite.
// gaps: [rows rounded up to 16], at most the distance to any other centroid less the distance to the row's own.
// An item is a block of BLOCK_ROWS rows.
#include "strip.cl"
#include "verdict.cl"

#ifndef ROW_VECTORS
#define ROW_VECTORS 2
#endif
#define STRIP_ROWS (16 * ROW_VECTORS)
#define TILE_CENTROIDS 4

// The most columns that are held in lanes. Wider rows are taken in several parts.
#define STRIP_COLUMNS 1024

// The bits of squared distances: they order as the floats do, and integer comparisons are quicker.
typedef struct {
  int16 best, second, winner;
} Standings;

INLINE void place(Standings *standings, float16 squared, int16 cluster) {
  const int16 bits = as_int16(squared), loser = GREATER(bits, standings->best);
  standings->winner = bits < standings->best ? cluster : standings->winner;
  standings->second = LESSER(loser, standings->second);
  standings->best = LESSER(bits, standings->best);
}

// Turns the listed rows into strip[column][ROW_VECTORS], and fetches the rows that are listed next.
INLINE void load_strip(global const float *points, uint d, const int *rows, uint width, float16 *strip) {
  uint offsets[2 * STRIP_ROWS];
  UNROLL
  for (int v = 0; v < 2 * ROW_VECTORS; v++) vstore16(as_uint16(vload16(v, rows) - rows[0]) * d, v, offsets);
  points += (size_t)rows[0] * d;
  for (uint j = 0; j < width; j += 4) {
    if (d <= 4) {
      UNROLL
      for (int line = 0; line < 8; line++) PREFETCH(points + offsets[2 * STRIP_ROWS - 1] + 16 * line);
    } else if (j % 16 == 0) {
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

INLINE void assign_strip(global const float *points, uint d, const int *rows, int count, global const float *centroids,
                         uint k, float4 errors, float16 *strip, global float *gaps, global int *labels,
                         global int *doubts) {
  Standings standings[ROW_VECTORS];
  float16 squared_norms[ROW_VECTORS];
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    standings[v].best = standings[v].second = as_int(INFINITY);
    standings[v].winner = 0;
    squared_norms[v] = 0.0f;
  }
  int16 cluster = 0;
  for (uint tile = 0; tile < k; tile += TILE_CENTROIDS) {
    float16 sums[TILE_CENTROIDS][ROW_VECTORS];
    UNROLL
    for (int i = 0; i < TILE_CENTROIDS * ROW_VECTORS; i++) sums[i / ROW_VECTORS][i % ROW_VECTORS] = -0.0f;
    for (uint part = 0; part < d; part += STRIP_COLUMNS) {
      const uint width = LESSER(d - part, STRIP_COLUMNS);
      if (tile == 0 || d > STRIP_COLUMNS) {
        load_strip(points + part, d, rows, width, strip);
        for (uint j = 0; j < width && tile == 0 && errors.STORAGE > 0.0f; j++) {
          UNROLL
          for (int v = 0; v < ROW_VECTORS; v++) {
            squared_norms[v] += strip[j * ROW_VECTORS + v] * strip[j * ROW_VECTORS + v];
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
            sums[c][v] += difference * difference;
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
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    const float16 slack = DIRECT_SLACK(sqrt(squared_norms[v]), errors);
    const float16 lower = DIRECT_LOWER(as_float16(standings[v].second), slack, errors);
    vstore16((lower - DIRECT_UPPER(as_float16(standings[v].best), slack, errors)) * ROUND_DOWN, v, fresh_gaps);
    vstore16(standings[v].winner, v, winners);
  }
  for (int i = 0; i < count; i++) {
    labels[rows[i]] = winners[i];
    gaps[rows[i]] = fresh_gaps[i];
    if (fresh_gaps[i] <= 0.0f) record_doubt(doubts, rows[i], winners[i], ANY_RIVAL);
  }
}

// closing: [k], at least a centroid's move since the last assignment plus the longest move of any other.
KERNEL void assign(uint first, uint end, global const float *points, uint rows, uint d, global const float *centroids,
                   uint k, float4 errors, global int *labels, global int *doubts, global float *gaps,
                   global const float *closing, uint has_gaps) {
  if (ITEM >= end) return;
  int listed[BLOCK_ROWS + 2 * STRIP_ROWS], count = 0;
  for (int row = ITEM * BLOCK_ROWS; row < min(rows, (ITEM + 1) * BLOCK_ROWS); row += 16) {
    int16 needed = row + LANE_INDEXES < (int)rows;
    if (has_gaps) {
      PREFETCH(gaps + row + 256);
      PREFETCH(labels + row + 256);
      const float16 gap = vload16(0, gaps + row) * ROUND_DOWN - gather(closing, needed & vload16(0, labels + row));
      vstore16(gap, 0, gaps + row);
      needed &= !(gap > 0.0f);
    }
    count = append_selected(listed, count, row + LANE_INDEXES, needed);
  }
  if (count == 0) return;
  UNROLL
  for (int v = 0; v < 2 * ROW_VECTORS; v++) vstore16((int16)listed[count - 1], v, listed + count);

  float16 strip[STRIP_COLUMNS * ROW_VECTORS];
  for (int i = 0; i < count; i += STRIP_ROWS) {
#define ASSIGN_STRIP(d) \
  assign_strip(points, d, listed + i, min(STRIP_ROWS, count - i), centroids, k, errors, strip, gaps, labels, doubts)
    // For maps and colours, a loop over columns would cost as much as the columns do.
    if (d == 2) {
      ASSIGN_STRIP(2);
    } else if (d == 3) {
      ASSIGN_STRIP(3);
    } else {
      ASSIGN_STRIP(d);
    }
  }
  add_to_count(doubts + MEASURED, count);
}
