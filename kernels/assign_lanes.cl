// Nearest centroids on a CPU, for few dimensions or few centroids: rows lie in the vector lanes, distances are summed
// directly, and nothing is pruned.
//
// transposed: [strip][d][STRIP_ROWS], where strip s holds the rows from s * STRIP_ROWS on.
// centroids:  [k rounded up to TILE_CENTROIDS][d]; the padding is infinite.
// An item is a block of BLOCK_ROWS rows. The host pads `transposed` and `labels` to whole blocks.
#include "verdict.cl"

#ifndef ROW_VECTORS
#define ROW_VECTORS 2
#endif
#define STRIP_ROWS (16 * ROW_VECTORS)
#define TILE_CENTROIDS 4

KERNEL void transpose(uint first, uint end, global const float *points, uint rows, uint d, global float *transposed) {
  if (ITEM >= end) return;
  for (uint strip = ITEM * BLOCK_ROWS; strip < (ITEM + 1) * BLOCK_ROWS; strip += STRIP_ROWS) {
    global float *out = transposed + (size_t)strip * d;
    for (uint r = 0; r < STRIP_ROWS; r++) {
      global const float *point = points + (size_t)min(strip + r, rows - 1) * d;
      for (uint j = 0; j < d; j++) out[j * STRIP_ROWS + r] = point[j];
    }
  }
}

INLINE void assign_strip(global const float16 *strip, uint first_row, uint rows, uint d, global const float *centroids,
                         uint k, float4 errors, global int *labels, global int *doubts) {
  float16 best[ROW_VECTORS], second[ROW_VECTORS];
  int16 winner[ROW_VECTORS];
  UNROLL for (int v = 0; v < ROW_VECTORS; v++) {
    best[v] = second[v] = INFINITY;
    winner[v] = 0;
  }
  for (uint tile = 0; tile < k; tile += TILE_CENTROIDS) {
    global const float *centroid = centroids + (size_t)tile * d;
    float16 sums[TILE_CENTROIDS][ROW_VECTORS];
    UNROLL for (int c = 0; c < TILE_CENTROIDS; c++) {
      UNROLL for (int v = 0; v < ROW_VECTORS; v++) {
        float16 difference = strip[v] - centroid[(size_t)c * d];
        sums[c][v] = difference * difference;
      }
    }
    for (size_t j = 1; j < d; j++) {
      UNROLL for (int c = 0; c < TILE_CENTROIDS; c++) {
        UNROLL for (int v = 0; v < ROW_VECTORS; v++) {
          float16 difference = strip[j * ROW_VECTORS + v] - centroid[(size_t)c * d + j];
          sums[c][v] += difference * difference;
        }
      }
    }
    UNROLL for (int c = 0; c < TILE_CENTROIDS; c++) {
      UNROLL for (int v = 0; v < ROW_VECTORS; v++) {
        // Floats that are not negative order as their bits do, and integer comparisons run on more ports.
        int16 bits = as_int16(sums[c][v]), least = as_int16(best[v]);
        int16 loser = GREATER(bits, least);
        winner[v] = bits < least ? (int16)(tile + c) : winner[v];
        second[v] = as_float16(LESSER(loser, as_int16(second[v])));
        best[v] = as_float16(LESSER(bits, least));
      }
    }
  }
  UNROLL for (int v = 0; v < ROW_VECTORS; v++) {
    float16 squared_norm = 0.0f;
    for (size_t j = 0; j < d && errors.STORAGE > 0.0f; j++) {
      squared_norm += strip[j * ROW_VECTORS + v] * strip[j * ROW_VECTORS + v];
    }
    float16 slack = errors.STORAGE > 0.0f ? DIRECT_SLACK(sqrt(squared_norm), errors) : (float16)errors.UNDERFLOW;
    int16 row = (int)first_row + 16 * v + LANE_INDEXES;
    int16 real = row < (int)rows;
    vstore16(real ? winner[v] : (int16)-1, v, labels + first_row);
    int doubtful[32];
    int16 close = DIRECT_LOWER(second[v], slack, errors) <= DIRECT_UPPER(best[v], slack, errors);
    int count = append_selected(doubtful, 0, row, real & close);
    for (int i = 0; i < count; i++) record_doubt(doubts, doubtful[i], 0, ANY_RIVAL);
  }
}

KERNEL void assign(uint first, uint end, global const float *transposed, uint rows, uint d,
                   global const float *centroids, uint k, float4 errors, global int *labels, global int *doubts) {
  if (ITEM >= end) return;
  for (uint row = ITEM * BLOCK_ROWS; row < min(rows, (ITEM + 1) * BLOCK_ROWS); row += STRIP_ROWS) {
    global const float16 *strip = (global const float16 *)(transposed + (size_t)row * d);
    assign_strip(strip, row, rows, d, centroids, k, errors, labels, doubts);
  }
}
