// Nearest centroids on a CPU, for many dimensions. Each stage passes on only what it cannot prove:
//   1. bounds   a row skips each group of tiles whose lower bound is above its upper bound (Yinyang: Ding et al., 2015)
//   2. filter   products or differences of sketches, TILE_ROWS rows by one tile in registers, bound the other distances
//   3. recheck  direct float32 distances decide between the centroids whose bounds overlap
//
// An item is a block of BLOCK_ROWS rows. A group is 2^group_shift slots.
// lower: [block][group][BLOCK_ROWS], at most the distance to any centroid of the group but the row's own.
#include "filter_bounds.cl"
#include "filter_recheck.cl"

#ifndef TILE_ROWS
#define TILE_ROWS 8
#endif

// The tiles of a group are taken in runs, which share the search for each row's least score.
#define LONGEST_RUN 8
// One more than the rows, so that a row's scores do not compete for one set of the cache.
#define SCORES_STRIDE (BLOCK_ROWS + 1)

#define EARLY_PREFETCH_COLUMNS 64
#define OWN_PREFETCH_AHEAD 12

// With this many groups, scoring a few twice costs less than following every change of leader.
#define LEAST_SCOUTED_GROUPS 6

// The host's FilterAssigner.Task. BOUND only writes `lower`, for all centroids, and leaves the rows' labels alone.
#define START 0
#define RESUME 1
#define BOUND 2

#define EVENS(a, b) __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)
#define ODDS(a, b) __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)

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

// Scores TILE_ROWS listed rows against a tile, but for the rows' own norms. A row's own slot scores infinity.
//
// Loads limit this loop, so each load of a row serves two vectors: it takes two words, and a slot has a lane for each.
INLINE void score_tile(const Block *block, Race *race, const int *rows, global const int16 *tile_words,
                       global const TileTerms *tile, int first_slot, float16 *scores, float16 *least) {
  global const long *pairs[TILE_ROWS];
  Products low[TILE_ROWS], high[TILE_ROWS];
  UNROLL
  for (int i = 0; i < TILE_ROWS; i++) {
    pairs[i] = (global const long *)(block->sketches + (size_t)rows[i] * block->words);
    low[i] = high[i] = FIRST_PRODUCTS(block->terms->products_start[rows[i]]);
  }
  size_t pair = 0;
  // Meanwhile memory is idle, so it fetches a part of the next block.
  global const int *ahead = race->fetched;
  race->fetched = LESSER(race->fetched + TILE_ROWS * block->words, race->fetch_end);
  do {
    PREFETCH(ahead + 2 * TILE_ROWS * pair);
    UNROLL
    for (int i = 0; i < TILE_ROWS; i++) {
      const int16 row_words = as_int16((long8)pairs[i][pair]);
      low[i] = add_products(low[i], tile_words[2 * pair], row_words);
      high[i] = add_products(high[i], tile_words[2 * pair + 1], row_words);
    }
  } while (++pair < block->words / 2);
  const float16 scales = vload16(0, tile->scale), norms = vload16(0, tile->squared_norm);
  UNROLL
  for (int i = 0; i < TILE_ROWS; i++) {
    const int r = rows[i];
    const float16 products = convert_float16(EVENS(low[i], high[i]) + ODDS(low[i], high[i]));
    const float16 score = PARTIAL_SCORE(products, block->terms->scale[r], scales, norms, block->errors);
    scores[r] = first_slot + LANE_INDEXES == race->own[r] ? (float16)INFINITY : score;
    least[i] = LESSER(scores[r], least[i]);
  }
}

// Scores eight listed rows against a run of tiles, and finds each row's least score.
INLINE void score_eight(const Block *block, Race *race, const int *rows, global const int16 *tile_words,
                        global const TileTerms *tiles, int first_slot, int run, float16 *scores, float *least) {
  float16 fresh[8];
  UNROLL
  for (int i = 0; i < 8; i++) fresh[i] = INFINITY;
  for (int t = 0; t < run; t++) {
    UNROLL
    for (int part = 0; part < 8; part += TILE_ROWS) {
      score_tile(block, race, rows + part, tile_words + (size_t)t * block->words, tiles + t, first_slot + 16 * t,
                 scores + t * SCORES_STRIDE, fresh + part);
    }
  }
  float each[8];
  vstore8(least_of_each(fresh), 0, each);
  UNROLL
  for (int i = 0; i < 8; i++) least[rows[i]] = each[i];
}

// For a row that a tile may hold the nearest centroid of: finds its leader and challengers there.
INLINE void challenge(const Block *block, Race *race, int r, global const TileTerms *tile, int first_slot,
                      float16 partial_scores, bool may_lose) {
  const Side row = SIDE_OF_ONE(block->terms, r), centroids = SIDE_OF_16(tile, 0);
  const float16 score = partial_scores + SCORE_BASE(row.squared_norm, block->errors);
  const float16 lower = lower_bound(score, row, centroids);
  if (may_lose && least_of_lanes(lower) > race->upper[r]) {
    leave_bound(block, r, first_slot, least_of_lanes(lower));
    return;
  }
  const float16 upper = upper_bound(score, row, centroids, block->errors);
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
  for (uint j = 0; j < LESSER(block->d, EARLY_PREFETCH_COLUMNS); j += CACHED_VALUES)
    PREFETCH(block->points + (size_t)r * STRIDE(block->d) + j);
  leave_bound(block, r, first_slot, least_of_lanes(close ? (float16)INFINITY : lower));
}

// Filters the listed rows against a run of tiles of one group. `least` is infinite for all rows, before and after.
// Scouting only sets bounds, and leaves the leaders to the pass that follows.
INLINE void filter_tiles(const Block *block, Race *race, const int *rows, int count, global const int16 *tile_words,
                         global const TileTerms *tiles, int first_slot, int run, float *least, bool scouting) {
  float16 scores[LONGEST_RUN * SCORES_STRIDE];
  for (int i = 0; i < count; i += 8) {
    if (run == 1) {
      score_eight(block, race, rows + i, tile_words, tiles, first_slot, 1, scores, least);
    } else {
      score_eight(block, race, rows + i, tile_words, tiles, first_slot, run, scores, least);
    }
  }

  const Side centroids = greatest_side(tiles, run);
  global float *group_lower = block->lower + (first_slot >> block->group_shift) * BLOCK_ROWS;
  int close_rows[BLOCK_ROWS + 16], close_count = 0;
  EACH_16_ROWS(r) {
    const Side some_rows = SIDE_OF_16(block->terms, r);
    float16 score = vload16(0, least + r) + SCORE_BASE(some_rows.squared_norm, block->errors);
    float16 lower = lower_bound(score, some_rows, centroids), upper = vload16(0, race->upper + r);
    int16 close = scouting ? (int16)0 : lower <= upper;
    if (scouting) {
      float16 found = upper_bound(score, some_rows, centroids, block->errors);
      vstore16(LESSER(found, upper), 0, race->upper + r);
    }
    float16 bound = vload16(0, group_lower + r);
    vstore16(close ? bound : LESSER(lower, bound), 0, group_lower + r);
    vstore16((float16)INFINITY, 0, least + r);
    close_count = append_selected(close_rows, close_count, r + LANE_INDEXES, close);
  }
  for (int i = 0; i < close_count; i++) {
    for (int t = 0; t < run; t++) {
      const int r = close_rows[i];
      challenge(block, race, r, tiles + t, first_slot + 16 * t, scores[t * SCORES_STRIDE + r], run > 1);
      if (race->challengers > MAX_CHALLENGERS) hear_challengers(block, race);
    }
  }
}

// Bounds the listed rows' distances to their own centroids. The others' bounds come out infinite, and change nothing.
INLINE void measure_own(const Block *block, Race *race, const int *rows, int count, global const int *slot_sketches,
                        global const TileTerms *tiles) {
  float products[BLOCK_ROWS];
  BlockTerms owns;
  EACH_16_ROWS(r) {
    vstore16((float16)0.0f, 0, products + r);
    vstore16((float16)0.0f, 0, owns.scale + r);
    vstore16((float16)INFINITY, 0, owns.squared_norm + r);
    vstore16((float16)0.0f, 0, owns.error + r);
    vstore16((float16)0.0f, 0, owns.norm + r);
    vstore16((float16)0.0f, 0, owns.lean + r);
  }
  for (int i = 0; i < count; i++) {
    const int r = rows[i], slot = race->own[r];
    global const int *own = slot_sketches + (size_t)slot * PADDED_WORDS(block->words);
    global const int *sketch = block->sketches + (size_t)r * block->words;
    global const int *soon = block->sketches + (size_t)rows[LESSER(i + OWN_PREFETCH_AHEAD, count - 1)] * block->words;
    Products sums = 0;
    for (size_t word = 0; word < block->words; word += 16) {
      PREFETCH(soon + word);
      sums = add_products(sums, vload16(0, own + word), load_sketch_words(sketch + word, block->words - word));
    }
    products[r] = SUM_OF_PRODUCTS(sums, block->terms->products_start[r]);
    global const TileTerms *tile = tiles + (slot >> 4);
    owns.scale[r] = tile->scale[slot & 15];
    owns.squared_norm[r] = tile->squared_norm[slot & 15];
    owns.error[r] = tile->error[slot & 15];
    owns.norm[r] = tile->norm[slot & 15];
    owns.lean[r] = tile->lean[slot & 15];
  }
  EACH_16_ROWS(r) {
    const Side row = SIDE_OF_16(block->terms, r), own = SIDE_OF_16(&owns, r);
    const float16 row_scale = vload16(0, block->terms->scale + r);
    const float16 score = PARTIAL_SCORE(vload16(0, products + r), row_scale, vload16(0, owns.scale + r),
                                        own.squared_norm, block->errors) +
                          SCORE_BASE(row.squared_norm, block->errors);
    const float16 upper = upper_bound(score, row, own, block->errors), lower = lower_bound(score, row, own);
    vstore16(LESSER(upper, vload16(0, race->upper + r)), 0, race->upper + r);
    vstore16(lower, 0, race->own_lower + r);
    vstore16(lower, 0, race->leader_lower + r);
  }
}

// Loosens the bounds by how far the centroids moved. Rows that may now change get a fresh upper bound.
INLINE void resume(const Block *block, Race *race, int count, global const int *labels, global const int *slot_sketches,
                   global const TileTerms *tiles, uint tile_count) {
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
    const int slot = race->leader[r] = race->own[r] = block->slot_of_cluster[labels[r]];
    race->upper[r] = block->terms->upper[r] + tiles[slot >> 4].drift[slot & 15];
  }
  EACH_16_ROWS(r) {
    const float16 upper = vload16(0, race->upper + r) * ROUND_UP;
    vstore16(upper, 0, race->upper + r);
    active_count = append_selected(active, active_count, r + LANE_INDEXES, vload16(0, least + r) <= upper);
  }
  // The next block will skip about as many rows.
  if (4 * active_count < 3 * count) race->fetched = race->fetch_end = block->sketches;
  measure_own(block, race, active, active_count, slot_sketches, tiles);
}

// Where the rows `are_new`, their block is sketched first.
KERNEL void assign(uint first, uint end, global const Stored *points, uint rows, uint d, global const float *centroids,
                   float4 errors, global int *labels, global int *doubts, uint words, uint window, global int *sketches,
                   global BlockTerms *block_terms, uint are_new, global const float *centre, float centre_norm,
                   float step, uint tile_count, global const int *slot_sketches, global const int16 *tile_sketches,
                   global const TileTerms *tiles, global const int *cluster_in_slot, global const int *slot_of_cluster,
                   uint group_shift, global float *lower, uint task) {
  if (ITEM >= end) return;
  const bool has_bounds = task == RESUME;
  const uint first_row = ITEM * BLOCK_ROWS, group_tiles = 1 << (group_shift - 4);
  const uint groups = (tile_count + group_tiles - 1) >> (group_shift - 4);
  const int count = min((uint)BLOCK_ROWS, rows - first_row);
  points += (size_t)first_row * STRIDE(d);
  sketches += ITEM % window * BLOCK_WORDS(words);
  // A sketch that is not finite would lead to slots that do not exist.
  if (are_new && sketch_block(points, count, d, words, centre, centre_norm, step, errors, sketches,
                              block_terms + ITEM % window, doubts))
    return;
  const Block block = {points,
                       sketches,
                       block_terms + ITEM % window,
                       lower + (size_t)(ITEM % window) * BLOCK_ROWS * groups,
                       centroids,
                       cluster_in_slot,
                       slot_of_cluster,
                       d,
                       words,
                       group_shift,
                       centre_norm,
                       errors};
  labels += first_row;

  Race race;
  race.challengers = race.rechecks = 0;
  race.fetched =
      are_new ? (global const int *)(points + (size_t)BLOCK_ROWS * STRIDE(d)) : sketches + BLOCK_WORDS(words);
  race.fetch_end =
      are_new ? (global const int *)(points + (size_t)2 * BLOCK_ROWS * STRIDE(d)) : sketches + 2 * BLOCK_WORDS(words);
  float least[BLOCK_ROWS], norms[BLOCK_ROWS];
  EACH_16_ROWS(r) {
    vstore16((vload16(0, block.terms->norm + r) + vload16(0, block.terms->error + r)) * ROUND_UP, 0, norms + r);
    vstore16(r + LANE_INDEXES < count ? (float16)FLT_MAX : (float16)-INFINITY, 0, race.upper + r);
    vstore16((float16)0.0f, 0, race.leader_lower + r);
    vstore16((int16)-1, 0, race.leader + r);
    vstore16((int16)-1, 0, race.own + r);
    vstore16((int16)0, 0, race.contested + r);
    vstore16((float16)INFINITY, 0, least + r);
  }
  if (has_bounds) resume(&block, &race, count, labels, slot_sketches, tiles, tile_count);

  ulong scored = 0;
  const bool scouts = task == BOUND || (task == START && groups >= LEAST_SCOUTED_GROUPS);
  for (uint turn = 0; turn < groups << (scouts && task != BOUND); turn++) {
    const uint group = turn < groups ? turn : turn - groups;
    global float *group_lower = block.lower + group * BLOCK_ROWS;
    const uint end_tile = min(tile_count, (group + 1) * group_tiles);
    float least_norm = FLT_MAX;
    for (uint tile = group * group_tiles; tile < end_tile; tile++)
      least_norm = LESSER(tiles[tile].least_norm, least_norm);
    int listed[BLOCK_ROWS + 16], listed_count = 0;
    EACH_16_ROWS(r) {
      // The next block starts with its bounds.
      PREFETCH(group_lower + groups * BLOCK_ROWS + r);
      float16 bound = has_bounds || turn >= groups ? vload16(0, group_lower + r) : (float16)0.0f;
      const float16 outward = least_norm - vload16(0, norms + r);
      bound = GREATER(outward, bound);
      int16 needed = bound <= vload16(0, race.upper + r);
      vstore16(needed ? (float16)INFINITY : bound, 0, group_lower + r);
      listed_count = append_selected(listed, listed_count, r + LANE_INDEXES, needed);
    }
    if (listed_count == 0) continue;
    vstore8((int8)listed[0], 0, listed + listed_count);
    for (uint tile = group * group_tiles; tile < end_tile; tile += LONGEST_RUN) {
      const int run = min((uint)LONGEST_RUN, end_tile - tile);
      filter_tiles(&block, &race, listed, listed_count, tile_sketches + (size_t)tile * words, tiles + tile, 16 * tile,
                   run, least, scouts && turn < groups);
      scored += listed_count * run;
    }
  }
  for (uint line = 0; line < sizeof(BlockTerms); line += 64) PREFETCH((global const char *)(block.terms + 1) + line);
  if (task == BOUND) return;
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
  add_in_words(doubts + MEASURED, scored);
  add_in_words(doubts + RECHECKS, race.rechecks);
}
