// A round of greedy k-means++, in exactly the operations that the host's Trials defines.
//
// The eight candidates lie in the vector lanes. candidates: [d]. distances: [rows]. masses: [block].
// An item is a block of BLOCK_ROWS rows, taken TILE_ROWS at a time, since each row's sum is one long chain.
#include "common.cl"

#pragma OPENCL FP_CONTRACT OFF

#define FLOOR 0x1p-100f

KERNEL void measure(uint first, uint end, global const float *points, uint rows, uint d, global const float *weights,
                    uint weighted, global const float8 *candidates, int winner, float scale, global float8 *distances,
                    global long8 *masses) {
  if (ITEM >= end) return;
  const uint end_row = min(rows, (ITEM + 1) * BLOCK_ROWS);
  long8 mass = 0;
  for (uint tile = ITEM * BLOCK_ROWS; tile < end_row; tile += TILE_ROWS) {
    global const float *point[TILE_ROWS];
    float8 sums[TILE_ROWS];
    UNROLL for (int i = 0; i < TILE_ROWS; i++) {
      point[i] = points + (size_t)min(tile + i, rows - 1) * d;
      sums[i] = FLOOR;
    }
    global const float *soon = point[0] + (size_t)TILE_ROWS * d;
    for (size_t j = 0; j < d; j++) {
      PREFETCH(soon + j * TILE_ROWS);
      UNROLL for (int i = 0; i < TILE_ROWS; i++) {
        const float8 difference = candidates[j] - point[i][j];
        sums[i] = fma(difference, difference, sums[i]);
      }
    }
    UNROLL for (int i = 0; i < TILE_ROWS; i++) {
      if (tile + i >= end_row) continue;
      const float nearest = winner < 0 ? INFINITY : ((global const float *)(distances + tile + i))[winner];
      const float8 distance = LESSER(sums[i] - FLOOR, (float8)nearest);
      distances[tile + i] = distance;
      mass += convert_long8(distance * (weighted ? weights[tile + i] : 1.0f) * scale);
    }
  }
  masses[ITEM] = mass;
}
