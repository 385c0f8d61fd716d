// Nearest centroids on a CPU, for many dimensions. Each stage passes on only what it cannot prove:
//   1. bounds   a row skips each group of tiles whose lower bound is above its upper bound (Yinyang: Ding et al., 2015)
//   2. filter   products of sketches, TILE_ROWS rows by one tile in registers, bound the remaining distances
//   3. recheck  direct float32 distances decide between the centroids whose bounds overlap
//
// An item is a block of BLOCK_ROWS rows. A group is 2^group_shift slots.
// lower: [block][group][BLOCK_ROWS], at most the distance to any centroid of the group but the row's own.
#include "filter_recheck.cl"

#ifndef TILE_ROWS
#define TILE_ROWS 8
#endif

#define EARLY_PREFETCH_COLUMNS 64
#define OWN_PREFETCH_AHEAD 12

// With this many groups, scoring a few twice costs less than following every change of leader.
#define LEAST_SCOUTED_GROUPS 6

#define EACH_16_ROWS(r) for (int r = 0; r < BLOCK_ROWS; r += 16)

// The least lane of each of eight vectors, by a tree that shares its shuffles among them.
INLINE float8 least_of_each(const float16 *v) {
  float16 halves[4], quarters[2];
  UNROLL
  for (int i = 0; i < 4; i++) {
    float16 low = (float16)(v[2 * i].lo, v[2 * i + 1].lo), high = (float16)(v[2 * i].hi, v[2 * i + 1].hi);
    halves[i] = LESSER(low, high);
  }
  UNROLL
  for (int i = 0; i < 2; i++) {
    float16 a = halves[2 * i], b = halves[2 * i + 1];
    float16 low = (float16)(a.s012389ab, b.s012389ab), high = (float16)(a.s4567cdef, b.s4567cdef);
    quarters[i] = LESSER(low, high);
  }
  float16 even = (float16)(quarters[0].even, quarters[1].even), odd = (float16)(quarters[0].odd, quarters[1].odd);
  float16 pairs = LESSER(even, odd);
  return LESSER(pairs.even, pairs.odd);
}

// Scores eight listed rows against a tile, but for the rows' own norms. A row's own slot scores infinity.
INLINE void score_eight(const Block *block, const Race *race, const int *rows, global const int16 *tile_words,
                        float16 scales, float16 norms, int16 slots, float16 *scores, float *least) {
  float16 fresh[8];
  UNROLL
  for (int part = 0; part < 8; part += TILE_ROWS) {
    global const int *sketch[TILE_ROWS];
    Products sums[TILE_ROWS];
    UNROLL
    for (int i = 0; i < TILE_ROWS; i++) {
      sketch[i] = block->sketches + (size_t)rows[part + i] * block->words;
      sums[i] = FIRST_PRODUCTS(block->terms->products_start[rows[part + i]]);
    }
    for (size_t word = 0; word < block->words; word++) {
      const int16 centroid_words = tile_words[word];
      UNROLL
      for (int i = 0; i < TILE_ROWS; i++) {
        sums[i] = add_broadcast_products(sums[i], centroid_words, sketch[i] + word);
      }
    }
    UNROLL
    for (int i = 0; i < TILE_ROWS; i++) {
      const int r = rows[part + i];
      float16 score = PARTIAL_SCORE(convert_float16(sums[i]), block->terms->scale[r], scales, norms, block->errors);
      scores[r] = fresh[part + i] = slots == race->own[r] ? (float16)INFINITY : score;
    }
  }
  float each[8];
  vstore8(least_of_each(fresh), 0, each);
  UNROLL
  for (int i = 0; i < 8; i++) least[rows[i]] = each[i];
}

// For a row that a tile may hold the nearest centroid of: finds its leader and challengers there.
INLINE void challenge(const Block *block, Race *race, int r, global const TileTerms *tile, int first_slot,
                      float16 partial_scores) {
  const float row_norm = block->terms->squared_norm[r];
  const float16 score = partial_scores + SCORE_BASE(row_norm, block->errors);
  const float16 slack = vload16(0, tile->error) + block->terms->error[r];
  const float16 lower = SCORE_LOWER(score, slack);
  const float16 upper = SCORE_UPPER(score, vload16(0, tile->squared_norm) + row_norm, slack, block->errors);
  const int16 slots = first_slot + LANE_INDEXES;

  const float least_upper = least_of_lanes(upper);
  if (least_upper < race->upper[r] || race->leader[r] < 0) {
    race->challenger_rows[race->challengers] = r;
    race->challenger_slots[race->challengers] = race->leader[r];
    race->challenger_lowers[race->challengers] = race->leader_lower[r];
    race->challengers += race->leader[r] >= 0;
    race->leader[r] = int_least_of_lanes(upper == least_upper ? slots : (int16)INT_MAX);
    race->leader_lower[r] = ((const float *)&lower)[race->leader[r] & 15];
    race->upper[r] = least_upper;
  }
  const int16 close = lower <= race->upper[r];
  const int16 challenging = close & (slots != race->leader[r]);
  vstore16((int16)r, 0, race->challenger_rows + race->challengers);
  append_selected((int *)race->challenger_lowers, race->challengers, as_int16(lower), challenging);
  race->challengers = append_selected(race->challenger_slots, race->challengers, slots, challenging);
  for (uint j = 0; j < LESSER(block->d, EARLY_PREFETCH_COLUMNS); j += 16)
    PREFETCH(block->points + (size_t)r * block->d + j);
  leave_bound(block, r, first_slot, least_of_lanes(close ? (float16)INFINITY : lower));
}

// Filters the listed rows against one tile. `least` is infinite for all rows, before and after. Scouting only sets
// bounds, and leaves the leaders to the pass that follows.
INLINE void filter_tile(const Block *block, Race *race, const int *rows, int count, global const int16 *tile_words,
                        global const TileTerms *tile, int first_slot, float *least, bool scouting) {
  float16 scores[BLOCK_ROWS];
  const float16 scales = vload16(0, tile->scale), norms = vload16(0, tile->squared_norm);
  for (int i = 0; i < count; i += 8) {
    score_eight(block, race, rows + i, tile_words, scales, norms, first_slot + LANE_INDEXES, scores, least);
  }

  global float *group_lower = block->lower + (first_slot >> block->group_shift) * BLOCK_ROWS;
  int close_rows[BLOCK_ROWS + 16], close_count = 0;
  EACH_16_ROWS(r) {
    float16 score = vload16(0, least + r) + SCORE_BASE(vload16(0, block->terms->squared_norm + r), block->errors);
    float16 slack = vload16(0, block->terms->error + r) + tile->greatest_error;
    float16 lower = SCORE_LOWER(score, slack), upper = vload16(0, race->upper + r);
    int16 close = scouting ? (int16)0 : lower <= upper;
    if (scouting) {
      float16 squared_norms = vload16(0, block->terms->squared_norm + r) + tile->greatest_squared_norm;
      float16 found = SCORE_UPPER(score, squared_norms, slack, block->errors);
      vstore16(LESSER(found, upper), 0, race->upper + r);
    }
    float16 bound = vload16(0, group_lower + r);
    vstore16(close ? bound : LESSER(lower, bound), 0, group_lower + r);
    vstore16((float16)INFINITY, 0, least + r);
    close_count = append_selected(close_rows, close_count, r + LANE_INDEXES, close);
  }
  for (int i = 0; i < close_count; i++) {
    challenge(block, race, close_rows[i], tile, first_slot, scores[close_rows[i]]);
    if (race->challengers > MAX_CHALLENGERS) hear_challengers(block, race);
  }
}

// Bounds the listed rows' distances to their own centroids. The others' bounds come out infinite, and change nothing.
INLINE void measure_own(const Block *block, Race *race, const int *rows, int count, global const int *slot_sketches,
                        global const TileTerms *tiles) {
  float products[BLOCK_ROWS], scales[BLOCK_ROWS], norms[BLOCK_ROWS], errors[BLOCK_ROWS];
  EACH_16_ROWS(r) {
    vstore16((float16)0.0f, 0, products + r);
    vstore16((float16)0.0f, 0, scales + r);
    vstore16((float16)INFINITY, 0, norms + r);
    vstore16((float16)0.0f, 0, errors + r);
  }
  for (int i = 0; i < count; i++) {
    const int r = rows[i], slot = race->own[r];
    global const int *own = slot_sketches + (size_t)slot * PADDED_WORDS(block->words);
    global const int *sketch = block->sketches + (size_t)r * block->words;
    global const int *soon = block->sketches + (size_t)rows[LESSER(i + OWN_PREFETCH_AHEAD, count - 1)] * block->words;
    Products sums = 0;
    for (size_t word = 0; word < block->words; word += 16) {
      PREFETCH(soon + word);
      sums = add_products(sums, vload16(0, own + word), vload16(0, sketch + word));
    }
    products[r] = SUM_OF_PRODUCTS(sums, block->terms->products_start[r]);
    scales[r] = tiles[slot >> 4].scale[slot & 15];
    norms[r] = tiles[slot >> 4].squared_norm[slot & 15];
    errors[r] = tiles[slot >> 4].error[slot & 15];
  }
  EACH_16_ROWS(r) {
    const float16 row_norm = vload16(0, block->terms->squared_norm + r), norm = vload16(0, norms + r);
    const float16 row_scale = vload16(0, block->terms->scale + r);
    const float16 score =
        PARTIAL_SCORE(vload16(0, products + r), row_scale, vload16(0, scales + r), norm, block->errors) +
        SCORE_BASE(row_norm, block->errors);
    const float16 slack = vload16(0, block->terms->error + r) + vload16(0, errors + r);
    const float16 upper = SCORE_UPPER(score, row_norm + norm, slack, block->errors), lower = SCORE_LOWER(score, slack);
    vstore16(LESSER(upper, vload16(0, race->upper + r)), 0, race->upper + r);
    vstore16(lower, 0, race->own_lower + r);
    vstore16(lower, 0, race->leader_lower + r);
  }
}

// Loosens the bounds by how far the centroids moved. Rows that may now change get a fresh upper bound.
INLINE void resume(const Block *block, Race *race, int count, global const int *labels,
                   global const int *slot_of_cluster, global const int *slot_sketches, global const TileTerms *tiles,
                   uint tile_count) {
  float least[BLOCK_ROWS];
  EACH_16_ROWS(r) vstore16((float16)INFINITY, 0, least + r);
  const uint group_tiles = 1 << (block->group_shift - 4);
  global float *lower = block->lower;
  for (uint group_start = 0; group_start < tile_count; group_start += group_tiles, lower += BLOCK_ROWS) {
    float drift = 0.0f;
    for (uint tile = group_start; tile < min(tile_count, group_start + group_tiles); tile++) {
      drift = GREATER(tiles[tile].greatest_drift, drift);
    }
    EACH_16_ROWS(r) {
      float16 bound = vload16(0, lower + r) * ROUND_DOWN - drift, so_far = vload16(0, least + r);
      vstore16(bound, 0, lower + r);
      vstore16(LESSER(bound, so_far), 0, least + r);
    }
  }

  int active[BLOCK_ROWS + 16], active_count = 0;
  for (int r = 0; r < count; r++) {
    const int slot = race->leader[r] = race->own[r] = slot_of_cluster[labels[r]];
    race->upper[r] = block->terms->upper[r] + tiles[slot >> 4].drift[slot & 15];
  }
  EACH_16_ROWS(r) {
    const float16 upper = vload16(0, race->upper + r) * ROUND_UP;
    vstore16(upper, 0, race->upper + r);
    active_count = append_selected(active, active_count, r + LANE_INDEXES, vload16(0, least + r) <= upper);
  }
  measure_own(block, race, active, active_count, slot_sketches, tiles);
}

KERNEL void assign(uint first, uint end, global const float *points, uint rows, uint d, global const float *centroids,
                   float4 errors, global int *labels, global int *doubts, uint words, uint window,
                   global const int *sketches, global BlockTerms *block_terms, float centre_norm, uint tile_count,
                   global const int *slot_sketches, global const int16 *tile_sketches, global const TileTerms *tiles,
                   global const int *cluster_in_slot, global const int *slot_of_cluster, uint group_shift,
                   global float *lower, uint has_bounds) {
  if (ITEM >= end) return;
  const uint first_row = ITEM * BLOCK_ROWS, group_tiles = 1 << (group_shift - 4);
  const uint groups = (tile_count + group_tiles - 1) >> (group_shift - 4);
  const int count = min((uint)BLOCK_ROWS, rows - first_row);
  const Block block = {points + (size_t)first_row * d,
                       sketches + ITEM % window * BLOCK_WORDS(words),
                       block_terms + ITEM % window,
                       lower + (size_t)(ITEM % window) * BLOCK_ROWS * groups,
                       centroids,
                       cluster_in_slot,
                       d,
                       words,
                       group_shift,
                       centre_norm,
                       errors};
  labels += first_row;

  Race race;
  race.challengers = race.rechecks = 0;
  float least[BLOCK_ROWS];
  EACH_16_ROWS(r) {
    vstore16(r + LANE_INDEXES < count ? (float16)FLT_MAX : (float16)-INFINITY, 0, race.upper + r);
    vstore16((float16)0.0f, 0, race.leader_lower + r);
    vstore16((int16)-1, 0, race.leader + r);
    vstore16((int16)-1, 0, race.own + r);
    vstore16((int16)0, 0, race.contested + r);
    vstore16((float16)INFINITY, 0, least + r);
  }
  if (has_bounds) resume(&block, &race, count, labels, slot_of_cluster, slot_sketches, tiles, tile_count);

  ulong scored = 0;
  const bool scouts = !has_bounds && groups >= LEAST_SCOUTED_GROUPS;
  for (uint turn = 0; turn < groups << scouts; turn++) {
    const uint group = turn < groups ? turn : turn - groups;
    global float *group_lower = block.lower + group * BLOCK_ROWS;
    int listed[BLOCK_ROWS + 16], listed_count = 0;
    EACH_16_ROWS(r) {
      // The next block starts with its bounds.
      PREFETCH(group_lower + groups * BLOCK_ROWS + r);
      float16 bound = has_bounds || turn >= groups ? vload16(0, group_lower + r) : (float16)0.0f;
      int16 needed = bound <= vload16(0, race.upper + r);
      vstore16(needed ? (float16)INFINITY : bound, 0, group_lower + r);
      listed_count = append_selected(listed, listed_count, r + LANE_INDEXES, needed);
    }
    if (listed_count == 0) continue;
    vstore8((int8)listed[0], 0, listed + listed_count);
    for (uint tile = group * group_tiles; tile < min(tile_count, (group + 1) * group_tiles); tile++) {
      filter_tile(&block, &race, listed, listed_count, tile_sketches + (size_t)tile * words, tiles + tile, 16 * tile,
                  least, scouts && turn < groups);
      scored += listed_count;
    }
  }
  for (uint line = 0; line < sizeof(BlockTerms); line += 64) PREFETCH((global const char *)(block.terms + 1) + line);
  hear_challengers(&block, &race);
  settle_contests(&block, &race, first_row, doubts);

  for (int r = 0; r < count; r++) {
    block.terms->upper[r] = race.upper[r];
    if (race.leader[r] != race.own[r]) {
      labels[r] = cluster_in_slot[race.leader[r]];
      // Filtering a group skips the row's last label, and starts the group's bound afresh.
      if (has_bounds) leave_bound(&block, r, race.own[r], race.own_lower[r]);
    }
  }
  add_to_count(doubts + MEASURED, scored);
  add_to_count(doubts + RECHECKS, race.rechecks);
}
