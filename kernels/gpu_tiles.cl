// Nearest centroids on any GPU: distances are summed directly, from tiles in local memory, and fused with the minimum.
//
// points: [rows][d]. centroids: [k][d]. An item is a row, and a work-group has GROUP_SIZE of them.
// The group walks over tiles of DIRECT_CENTROIDS centroids, and within each over slabs of SLAB_COLUMNS columns.
// Adjacent items load adjacent columns, and all items read one centroid value at a time, which local memory broadcasts.
#ifndef GPU_TILES_CL
#define GPU_TILES_CL

#include "gpu_slabs.cl"
#include "verdict.cl"

#define DIRECT_CENTROIDS 32

typedef struct {
  float4 centroids[SLAB_COLUMNS][DIRECT_CENTROIDS / 4 + 1];
  PointSlab points;
} Slabs;

INLINE void conclude(Contest contest, uint row, float slack, float4 errors, global int *labels, global int *doubts) {
  labels[row] = contest.winner;
  const int rival = doubtful_rival(contest, slack, errors);
  if (rival != NO_RIVAL) record_doubt(doubts, row, contest.winner, rival);
}

INLINE void label_directly(uint first_row, global const Stored *points, uint rows, uint d,
                           global const float *centroids, uint k, float4 errors, global int *labels, global int *doubts,
                           local Slabs *slabs) {
  const uint id = get_local_id(0);
  Contest contest = empty_contest();
  float norm_sum = 0.0f;

  for (uint tile = 0; tile < k; tile += DIRECT_CENTROIDS) {
    float4 sums[DIRECT_CENTROIDS / 4];
    UNROLL
    for (int c = 0; c < DIRECT_CENTROIDS / 4; c++) sums[c] = 0.0f;
    for (uint slab = 0; slab < d; slab += SLAB_COLUMNS) {
      const uint width = min((uint)SLAB_COLUMNS, d - slab);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (tile == 0 || d > SLAB_COLUMNS) load_slab(&slabs->points, points + slab, first_row, rows, d, width);
      UNROLL
      for (uint i = 0; i < DIRECT_CENTROIDS * SLAB_COLUMNS; i += GROUP_SIZE) {
        const uint c = (i + id) / SLAB_COLUMNS, j = id % SLAB_COLUMNS;
        local float *column = (local float *)slabs->centroids[j];
        if (j < width) column[c] = tile + c < k ? centroids[(size_t)(tile + c) * d + slab + j] : INFINITY;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      for (uint j = 0; j < width; j++) {
        const float value = slabs->points.columns[j][id];
        norm_sum += tile == 0 ? TERM(value) : 0.0f;
        UNROLL
        for (int c = 0; c < DIRECT_CENTROIDS / 4; c++) {
          const float4 difference = value - slabs->centroids[j][c];
          sums[c] += TERM(difference);
        }
      }
    }
    UNROLL
    for (int c = 0; c < DIRECT_CENTROIDS / 4; c++) {
      if (tile + 4 * c >= k) break;
      enter(&contest, tile + 4 * c, sums[c].x);
      enter(&contest, tile + 4 * c + 1, sums[c].y);
      enter(&contest, tile + 4 * c + 2, sums[c].z);
      enter(&contest, tile + 4 * c + 3, sums[c].w);
    }
  }
  if (first_row + id < rows) {
    conclude(contest, first_row + id, DIRECT_SLACK(ROOT(norm_sum), errors), errors, labels, doubts);
  }
}

#endif
