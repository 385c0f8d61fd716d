// The GPU's recheck: direct float32 distances decide between a row's candidates.
//
// lists: [group of rows][LIST_LENGTH], in any order. A group whose length is greater is *crowded*, and has lost some.
// uppers: [rows], each at least the distance to the row's nearest centroid. crowded: the first rows of such groups.
#ifndef GPU_RECHECK_CL
#define GPU_RECHECK_CL

#include "gpu_tiles.cl"
#include "sketch.cl"

#define LIST_LENGTH (16 * GROUP_SIZE)

#define PAIR(r, cluster) ((uint)(r) << 24 | (cluster))
#define ROW_IN(pair) ((pair) >> 24)
#define CLUSTER_IN(pair) ((pair)&0xffffff)

// A team of 16 items measures a pair, so a term passes through at most d / 16 + 5 additions.
#define TEAMS (GROUP_SIZE / 16)

typedef struct {
  uint pair;
  float lower;
} Candidate;

// One item a row. The count of what was MEASURED is that of the crowded groups.
KERNEL void recheck(uint first, uint end, global const Stored *points, uint d, global const float *centroids,
                    global const Sketch *row_terms, float centre_norm, float4 errors, global const Candidate *lists,
                    global const int *lengths, global const float *uppers, global uint *crowded, global int *labels,
                    global int *doubts) {
  local int rivals[GROUP_SIZE], contested;
  local uint pairs[LIST_LENGTH];
  local float lane_sums[GROUP_SIZE];
  const uint id = get_local_id(0), first_row = ITEM - id, listed = lengths[first_row / GROUP_SIZE];
  const uint length = listed <= LIST_LENGTH ? listed : 0;
  global const Candidate *list = lists + (size_t)(first_row / GROUP_SIZE) * LIST_LENGTH;
  rivals[id] = -1;
  if (id == 0) contested = 0;
  if (id == 0 && listed > LIST_LENGTH) crowded[atomic_inc(doubts + MEASURED)] = first_row;

  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint place = id; place < length; place += GROUP_SIZE) {
    const uint r = ROW_IN(list[place].pair);
    if (list[place].lower <= uppers[first_row + r]) atomic_inc(rivals + r);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint place = id; place < length; place += GROUP_SIZE) {
    const uint pair = list[place].pair, r = ROW_IN(pair);
    if (list[place].lower > uppers[first_row + r]) continue;
    if (rivals[r] == 0) {
      labels[first_row + r] = CLUSTER_IN(pair);
    } else {
      pairs[atomic_inc(&contested)] = pair;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint count = contested;
  Contest contest = empty_contest();
  for (uint round = 0; round < count; round += TEAMS) {
    const uint pair = pairs[min(round + id / 16, count - 1)];
    global const Stored *point = points + (size_t)(first_row + ROW_IN(pair)) * STRIDE(d) + id % 16;
    global const float *centroid = centroids + (size_t)CLUSTER_IN(pair) * d + id % 16;
    float sum = 0.0f;
    UNROLL_8
    for (size_t step = 0; step < (d + 15 - id % 16) / 16; step++) {
      const float difference = widen(point + 16 * step) - centroid[16 * step];
      sum += difference * difference;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    lane_sums[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint team = 0; team < min((uint)TEAMS, count - round); team++) {
      const uint measured = pairs[round + team];
      if (ROW_IN(measured) == id)
        enter_in_any_order(&contest, CLUSTER_IN(measured), sum_of_lanes(vload16(team, lane_sums)));
    }
  }
  if (id == 0 && count > 0) add_in_words(doubts + RECHECKS, count);
  if (rivals[id] > 0) {
    const Sketch row = row_terms[ITEM];
    conclude(contest, ITEM, sketch_slack(row.squared_norm, row.error, centre_norm, errors), errors, labels, doubts);
  }
}

// Measures the crowded groups against all centroids. One item a row of those.
KERNEL void rescan(uint first, uint end, global const Stored *points, uint rows, uint d, global const float *centroids,
                   uint k, float4 errors, global int *labels, global int *doubts, global const uint *crowded) {
  local Slabs slabs;
  label_directly(crowded[ITEM / GROUP_SIZE], points, rows, d, centroids, k, errors, labels, doubts, &slabs);
}

#endif
