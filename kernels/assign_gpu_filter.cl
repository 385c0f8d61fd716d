// Nearest centroids on a GPU, for many dimensions: a matrix product of sketches, fused with a test against each row's
// upper bound, lists the few centroids that could be the row's nearest. The recheck then decides among them.
//
// Sketches are [group of rows, or tile of centroids][slabs][its members][4] int4, padded with zeros.
// An item holds the sums of ITEM_ROWS rows with its *share* of a tile: ITEM_CENTROIDS centroids. Four items hold a row.
// tile_terms: [tile][TERM_LINES][share] float4. A line has the score's factor and base for two centroids of each
// share, and the last the share's greatest error and squared norm.
#include "gpu_products.cl"
#include "gpu_recheck.cl"

#define TERM_LINES (ITEM_CENTROIDS / 2 + 1)

// So many slabs of centroids are in local memory, or on their way there.
#ifndef STAGES
#define STAGES 3
#endif

// One item a row of points or centroids, which come in blocks of so many. The padding is infinitely far.
KERNEL void sketch_rows(uint first, uint end, global const Stored *values, uint rows, uint d, uint slabs, uint block,
                        global const float *centre, float centre_norm, float4 errors, global int *sketches,
                        global Sketch *terms) {
  if (ITEM >= end) return;
  Sketch sketch = {0.0f, INFINITY, 0.0f, 0};
  if (ITEM < rows) {
    global int *words = sketches + ((size_t)(ITEM / block) * slabs * block + ITEM % block) * LINE_WORDS;
    Slant unused;
    sketch =
        make_sketch(values + (size_t)ITEM * STRIDE(d), d, centre, centre_norm, 0.0f, errors, words, block, &unused);
  }
  terms[ITEM] = sketch;
}

// One item a share.
KERNEL void arrange_terms(uint first, uint end, global const Sketch *terms, float4 errors, global float4 *tile_terms) {
  if (ITEM >= end) return;
  terms += (size_t)(ITEM / 4) * TILE_CENTROIDS;
  tile_terms += (size_t)(ITEM / 4) * TERM_LINES * 4 + ITEM % 4;
  float2 errors_seen = 0.0f, norms_seen = 0.0f;
  UNROLL
  for (int c = 0; c < ITEM_CENTROIDS; c += 2) {
    const Sketch even = terms[CENTROID_OF(ITEM, c)], odd = terms[CENTROID_OF(ITEM, c + 1)];
    const float2 scales = (float2)(even.scale, odd.scale), norms = (float2)(even.squared_norm, odd.squared_norm);
    tile_terms[2 * c] = (float4)(SCORE_FACTOR(scales), SCORE_BASE(norms, errors));
    errors_seen = GREATER((float2)(even.error, odd.error), errors_seen);
    norms_seen = scales > 0.0f ? GREATER(norms, norms_seen) : norms_seen;
  }
  tile_terms[2 * ITEM_CENTROIDS] =
      (float4)(GREATER(errors_seen.x, errors_seen.y), GREATER(norms_seen.x, norms_seen.y), 0.0f, 0.0f);
}

typedef struct {
  int4 slab[4 * TILE_CENTROIDS], terms[4 * TERM_LINES];
} Stage;

// The slabs of centroids that are still to be fetched.
typedef struct {
  global const int4 *slab, *terms;
  uint slabs_done, tiles_left, stage;
} Feed;

INLINE uint next_of(uint index, uint count) { return index + 1 == count ? 0 : index + 1; }

// A tile's terms come with its last slab.
INLINE void fetch_centroids(Feed *feed, uint slabs, local Stage *stages) {
  const uint id = get_local_id(0);
  local Stage *stage = stages + feed->stage;
  if (feed->tiles_left > 0) {
    UNROLL
    for (uint i = 0; i < 4 * TILE_CENTROIDS; i += GROUP_SIZE) start_copy(stage->slab + i + id, feed->slab + i + id);
    feed->slab += 4 * TILE_CENTROIDS;
    feed->slabs_done = next_of(feed->slabs_done, slabs);
    if (feed->slabs_done == 0) {
      if (id < 4 * TERM_LINES) start_copy(stage->terms + id, feed->terms + id);
      feed->terms += 4 * TERM_LINES;
      feed->tiles_left--;
    }
  }
  feed->stage = next_of(feed->stage, STAGES);
  END_BATCH();
}

// Candidates for a row within one share. Most are soon beaten, so an item holds its latest back from the list.
typedef struct {
  uint tile, members;  // the share's centroid c is bit ITEM_CENTROIDS - 1 - c
  float lower;
} Held;

INLINE void release(Held held, uint r, float upper, global Candidate *list, local int *listed) {
  for (uint rest = held.lower <= upper ? held.members : 0; rest != 0; rest &= rest - 1) {
    const uint c = clz(rest & -rest) - (32 - ITEM_CENTROIDS), place = atomic_inc(listed);
    const Candidate candidate = {PAIR(r, held.tile * TILE_CENTROIDS + CENTROID_OF(get_local_id(0), c)), held.lower};
    if (place < LIST_LENGTH) list[place] = candidate;
  }
}

// The greatest score, without the row's base, whose lower bound is not above an upper bound.
INLINE float score_limit(float upper, float slack, float base) {
  const float reach = (upper + slack) * ROUND_UP * ROUND_UP;
  return LESSER(reach * reach, FLT_MAX) - base;
}

// One item a row, for the results.
KERNEL void assign(uint first, uint end, global const int4 *sketches, global const Sketch *row_terms, uint slabs,
                   global const int4 *centroid_sketches, global const int4 *tile_terms, uint tiles, float4 errors,
                   global Candidate *lists, global int *lengths, global float *uppers) {
  local Stage stages[STAGES];
  // The bits of the rows' upper bounds. Tiles take turns to lower one copy and read the other, so there is no race.
  local int shared_uppers[2][GROUP_SIZE];
  local int listed, exchange[EXCHANGE_WORDS];
  const uint id = get_local_id(0), first_row = ITEM - id;
  global Candidate *list = lists + (size_t)(first_row / GROUP_SIZE) * LIST_LENGTH;
  sketches += (size_t)first_row * slabs * 4;
  row_terms += first_row;

  shared_uppers[0][id] = shared_uppers[1][id] = as_int(FLT_MAX);
  if (id == 0) listed = 0;
  Feed feed = {centroid_sketches, tile_terms, 0, tiles, 0};
  UNROLL
  for (int ahead = 1; ahead < STAGES; ahead++) fetch_centroids(&feed, slabs, stages);
  RowSlab next_rows = fetch_rows(sketches);
  float upper[ITEM_ROWS];
  Held held[ITEM_ROWS];
  EACH_ROW(i) {
    const Held none = {0, 0, INFINITY};
    upper[i] = FLT_MAX;
    held[i] = none;
  }

  for (uint tile = 0; tile < tiles; tile++) {
    Sum sums[ITEM_ROWS][ITEM_CENTROIDS];
    UNROLL
    for (int c = 0; c < ITEM_CENTROIDS; c++) EACH_ROW(i) sums[i][c] = 0;
    for (uint slab = 0; slab < slabs; slab++) {
      AWAIT_BATCHES_BUT(STAGES - 2);
      barrier(CLK_LOCAL_MEM_FENCE);
      fetch_centroids(&feed, slabs, stages);
      const RowSlab these_rows = next_rows;
      next_rows = fetch_rows(sketches + next_of(slab, slabs) * 4 * GROUP_SIZE);
      add_slab(sums, these_rows, stages[feed.stage].slab, exchange);
    }

    // Read again for each tile, since the sums leave no registers to keep them in.
    Sketch rows[ITEM_ROWS];
    EACH_ROW(i) rows[i] = row_terms[ROW_OF(id, i)];
    local const int4 *terms = stages[feed.stage].terms + id % 4;
    float scores[ITEM_ROWS][ITEM_CENTROIDS], least[ITEM_ROWS];
    UNROLL
    for (int c = 0; c < ITEM_CENTROIDS; c += 2) {
      const float4 line = as_float4(terms[2 * c]);
      EACH_ROW(i) {
        scores[i][c] = SCORE_OF_TERMS((float)sums[i][c], rows[i].scale, line.s0, line.s2);
        scores[i][c + 1] = SCORE_OF_TERMS((float)sums[i][c + 1], rows[i].scale, line.s1, line.s3);
        const float lesser = fmin(scores[i][c], scores[i][c + 1]);
        least[i] = c == 0 ? lesser : fmin(lesser, least[i]);
      }
    }
    const float2 greatest = as_float4(terms[2 * ITEM_CENTROIDS]).lo;
    EACH_ROW(i) {
      const float base = SCORE_BASE(rows[i].squared_norm, errors), slack = rows[i].error + greatest.s0;
      upper[i] = fmin(as_float(shared_uppers[~tile & 1][ROW_OF(id, i)]), upper[i]);
      if (least[i] <= score_limit(upper[i], slack, base)) {
        upper[i] = fmin(SCORE_UPPER(least[i] + base, rows[i].squared_norm + greatest.s1, slack, errors), upper[i]);
        atomic_min(&shared_uppers[tile & 1][ROW_OF(id, i)], as_int(upper[i]));
        release(held[i], ROW_OF(id, i), upper[i], list, &listed);
        const float limit = score_limit(upper[i], slack, base);
        uint beyond = 0;
        UNROLL
        for (int c = 0; c < ITEM_CENTROIDS; c++) beyond = beyond << 1 | as_uint(limit - scores[i][c]) >> 31;
        const Held latest = {tile, ~beyond & UINT_MAX >> (32 - ITEM_CENTROIDS), SCORE_LOWER(least[i] + base, slack)};
        held[i] = latest;
      }
    }
  }

  barrier(CLK_LOCAL_MEM_FENCE);
  const float least_upper = as_float(min(shared_uppers[0][id], shared_uppers[1][id]));
  uppers[ITEM] = least_upper;
  shared_uppers[0][id] = as_int(least_upper);
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_ROW(i) release(held[i], ROW_OF(id, i), as_float(shared_uppers[0][ROW_OF(id, i)]), list, &listed);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id == 0) lengths[first_row / GROUP_SIZE] = listed;
}
