// The filter's state for one block, and the recheck: direct float32 distances for the rows that sketches cannot decide.
//
// A row's *leader* is the slot with the least upper bound so far. Any other slot that sketches cannot rule out is a
// *challenger*. Every slot that loses leaves its lower bound in its group's, which therefore covers all but the winner.
#ifndef FILTER_RECHECK_CL
#define FILTER_RECHECK_CL

#include "direct.cl"
#include "filter_layout.cl"

#define MAX_CHALLENGERS (4 * BLOCK_ROWS)
#define PREFETCH_AHEAD 6
#define PREFETCH_COLUMNS 256

typedef struct {
  // This block's part of the buffers.
  global const Stored *points;
  global const int *sketches;
  global BlockTerms *terms;
  global float *lower;  // [group][BLOCK_ROWS]
  // The same for all blocks.
  global const float *centroids;
  global const int *cluster_in_slot, *slot_of_cluster;
  uint d, words, group_shift;
  float centre_norm;
  float4 errors;
} Block;

typedef struct {
  float upper[BLOCK_ROWS];  // of the leader; below 0 for a row past the end
  float leader_lower[BLOCK_ROWS];
  float own_lower[BLOCK_ROWS];
  int leader[BLOCK_ROWS];
  int own[BLOCK_ROWS];  // the slot of the row's last label, or -1
  int contested[BLOCK_ROWS];
  Contest contests[BLOCK_ROWS];
  int challenger_rows[MAX_CHALLENGERS + 32];
  int challenger_slots[MAX_CHALLENGERS + 32];
  float challenger_lowers[MAX_CHALLENGERS + 32];
  int challengers, rechecks;
  global const int *fetched, *fetch_end;  // within the next block's sketches, or its rows if it has none yet
} Race;

INLINE void leave_bound(const Block *block, int r, int slot, float lower) {
  global float *bound = block->lower + (slot >> block->group_shift) * BLOCK_ROWS + r;
  *bound = LESSER(lower, *bound);
}

INLINE float direct_slack(const Block *block, int r) {
  return sketch_slack(block->terms->squared_norm[r], block->terms->error[r], block->centre_norm, block->errors);
}

INLINE void recheck(const Block *block, Race *race, int r, int slot) {
  const int cluster = block->cluster_in_slot[slot];
  global const float *centroid = block->centroids + (size_t)cluster * block->d;
  const float squared = squared_distance(block->points + (size_t)r * STRIDE(block->d), centroid, block->d);
  Contest *contest = race->contests + r;
  if (!race->contested[r]) {
    race->contested[r] = -1;
    *contest = empty_contest();
    enter(contest, cluster, squared);
  } else {
    const float losing = GREATER(squared, contest->best);
    const int loser = block->slot_of_cluster[enter_in_any_order(contest, cluster, squared)];
    leave_bound(block, r, loser, DIRECT_LOWER(losing, direct_slack(block, r), block->errors));
  }
  race->rechecks++;
}

// Drops the challengers that a later leader has ruled out, and rechecks the rest.
INLINE void hear_challengers(const Block *block, Race *race) {
  int live = 0;
  for (int i = 0; i < race->challengers; i++) {
    int r = race->challenger_rows[i], slot = race->challenger_slots[i];
    bool dropped = race->challenger_lowers[i] > race->upper[r];
    leave_bound(block, r, slot, dropped ? race->challenger_lowers[i] : INFINITY);
    race->challenger_rows[live] = r;
    race->challenger_slots[live] = slot;
    live += !dropped;
  }
  for (int i = -PREFETCH_AHEAD; i < live; i++) {
    if (i + PREFETCH_AHEAD < live) {
      global const Stored *soon = block->points + (size_t)race->challenger_rows[i + PREFETCH_AHEAD] * STRIDE(block->d);
      for (uint j = 0; j < min(block->d + CACHED_VALUES - 1, (uint)PREFETCH_COLUMNS); j += CACHED_VALUES)
        PREFETCH(soon + j);
    }
    if (i >= 0) recheck(block, race, race->challenger_rows[i], race->challenger_slots[i]);
  }
  race->challengers = 0;
}

// Makes the winner of each contested row its leader, or leaves a doubt.
INLINE void settle_contests(const Block *block, Race *race, uint first_row, global int *doubts) {
  int list[BLOCK_ROWS + 16], count = 0;
  for (int r = 0; r < BLOCK_ROWS; r += 16) {
    count = append_selected(list, count, r + LANE_INDEXES, vload16(0, race->contested + r));
  }
  for (int i = 0; i < count; i++) recheck(block, race, list[i], race->leader[list[i]]);
  for (int i = 0; i < count; i++) {
    const int r = list[i];
    const Contest contest = race->contests[r];
    const float slack = direct_slack(block, r);
    race->leader[r] = block->slot_of_cluster[contest.winner];
    race->upper[r] = DIRECT_UPPER(contest.best, slack, block->errors);
    const int rival = doubtful_rival(contest, slack, block->errors);
    if (rival != NO_RIVAL) {
      record_doubt(doubts, first_row + r, contest.winner, rival);
      // The host may prefer another.
      leave_bound(block, r, race->leader[r], DIRECT_LOWER(contest.best, slack, block->errors));
    }
  }
}

#endif
