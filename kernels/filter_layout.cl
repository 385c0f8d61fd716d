// The filter's data, and how it is prepared.
//
// Centroids sit in slots, 16 to a tile, ordered so that near ones share a tile. Empty slots have the cluster -1.
//   sketches:       [window][BLOCK_ROWS * words + 16], the last 16 words 0
//   slot_sketches:  [slot][words rounded up to 16], the padding 0
//   tile_sketches:  [tile][words / 2][16 slots][2]
// `words` is even, and columns past the last are 0.
// What belongs to block b is stored at b % window. A job with one assignment reuses a small window, which stays cached.
#ifndef FILTER_LAYOUT_CL
#define FILTER_LAYOUT_CL

#include "products.cl"
#include "sketch.cl"

#define BLOCK_WORDS(words) (BLOCK_ROWS * (size_t)(words) + 16)
#define PADDED_WORDS(words) (((words) + 15) & ~15u)

// What is known of one block's rows. It is constant after sketch_block, but for `upper`.
typedef struct {
  float scale[BLOCK_ROWS];
  float squared_norm[BLOCK_ROWS];
  float error[BLOCK_ROWS];
  int products_start[BLOCK_ROWS];
  float upper[BLOCK_ROWS];  // at least the distance to the row's own centroid
  float norm[BLOCK_ROWS];
  float lean[BLOCK_ROWS];
} BlockTerms;

typedef struct {
  float scale[16];
  float squared_norm[16];  // infinite in an empty slot
  float error[16];
  float drift[16];  // at least the distance that the centroid moved since the last assignment
  float norm[16];
  float lean[16];
  float greatest_error, greatest_drift, greatest_squared_norm, greatest_norm, greatest_lean;
  float least_norm;  // at most the distance of any of its true centroids from the centre
  float padding[10];
} TileTerms;

// The last of `count` rows fills up the terms. Returns whether a row strays.
INLINE bool sketch_block(global const Stored *points, uint count, uint d, uint words, global const float *centre,
                         float centre_norm, float step, float4 errors, global int *sketches, global BlockTerms *terms,
                         global int *doubts) {
  vstore16((int16)0, 0, sketches + (size_t)count * words);
  Sketch sketch;
  Slant slant;
  for (size_t r = 0; r < BLOCK_ROWS; r++) {
    if (r < count) {
      sketches[(r + 1) * words - 1] = 0;
      sketch =
          make_sketch(points + r * STRIDE(d), d, centre, centre_norm, step, errors, sketches + r * words, 1, &slant);
    }
    terms->scale[r] = sketch.scale;
    terms->squared_norm[r] = sketch.squared_norm;
    terms->error[r] = sketch.error;
    terms->norm[r] = slant.norm;
    terms->lean[r] = slant.lean;
    terms->products_start[r] = PRODUCTS_START(sketch.byte_sum);
  }
  int16 strays = 0;
  for (size_t r = 0; r < BLOCK_ROWS; r += 16) {
    const float16 error = vload16(0, terms->error + r);
    strays |= IS_STRAY(vload16(0, terms->squared_norm + r) + error * error);
  }
  return note_strays(doubts, strays);
}

// One item a tile.
KERNEL void sketch_centroids(uint first, uint end, global const Stored *centroids, global const float *drifts,
                             global const int *cluster_in_slot, uint d, uint words, global const float *centre,
                             float centre_norm, float4 errors, global int *slot_sketches, global int *tile_sketches,
                             global TileTerms *tile_terms) {
  if (ITEM >= end) return;
  global TileTerms *terms = tile_terms + ITEM;
  global int *own_sketches = slot_sketches + (size_t)ITEM * 16 * PADDED_WORDS(words);
  for (uint lane = 0; lane < 16; lane++) {
    const int cluster = cluster_in_slot[ITEM * 16 + lane];
    global int *own = own_sketches + lane * PADDED_WORDS(words);
    Sketch sketch = {0.0f, INFINITY, 0.0f, 0};
    Slant slant = {0.0f, 0.0f};
    own[words - 1] = 0;
    if (cluster >= 0)
      sketch = make_sketch(centroids + (size_t)cluster * d, d, centre, centre_norm, 0.0f, errors, own, 1, &slant);
    for (uint word = 0; word < PADDED_WORDS(words); word++) {
      own[word] = cluster >= 0 && word < words ? own[word] ^ CENTROID_BIAS : 0;
    }
    terms->scale[lane] = sketch.scale;
    terms->squared_norm[lane] = sketch.squared_norm;
    terms->error[lane] = sketch.error;
    terms->norm[lane] = slant.norm;
    terms->lean[lane] = slant.lean;
    terms->drift[lane] = cluster >= 0 ? drifts[cluster] : 0.0f;
  }
  for (uint word = 0; word < words; word += 2) {
    global long *out = (global long *)(tile_sketches + ((size_t)ITEM * words + word) * 16);
    UNROLL
    for (uint lane = 0; lane < 16; lane++)
      out[lane] = *(global long *)(own_sketches + lane * PADDED_WORDS(words) + word);
  }
  terms->greatest_error = greatest_of_lanes(vload16(0, terms->error));
  terms->greatest_norm = greatest_of_lanes(vload16(0, terms->norm));
  terms->greatest_lean = greatest_of_lanes(vload16(0, terms->lean));
  terms->greatest_drift = greatest_of_lanes(vload16(0, terms->drift));
  const float16 squared_norms = vload16(0, terms->squared_norm);
  terms->greatest_squared_norm = greatest_of_lanes(squared_norms < INFINITY ? squared_norms : (float16)0.0f);
  terms->least_norm = least_of_lanes(DIRECT_LOWER(squared_norms, vload16(0, terms->error), errors)) * ROUND_DOWN;
}

#endif
