// The filter's data, and the kernels that prepare it.
//
// Centroids sit in slots, 16 to a tile, ordered so that near ones share a tile. Empty slots have the cluster -1.
//   sketches:       [rows, and 16 words more][words]
//   slot_sketches:  [slot][words rounded up to 16], the padding 0
//   tile_sketches:  [tile][words][16 slots]
#ifndef FILTER_LAYOUT_CL
#define FILTER_LAYOUT_CL

#include "direct.cl"
#include "products.cl"
#include "sketch.cl"

#define PADDED_WORDS(words) (((words) + 15) & ~15u)

// What is known of one block's rows. It is constant after sketch_points, but for `upper`.
typedef struct {
  float scale[BLOCK_ROWS];
  float squared_norm[BLOCK_ROWS];
  float error[BLOCK_ROWS];
  int byte_sum[BLOCK_ROWS];
  float upper[BLOCK_ROWS];  // at least the distance to the row's own centroid
} BlockTerms;

typedef struct {
  float scale[16];
  float squared_norm[16];  // infinite in an empty slot
  float error[16];
  float drift[16];  // at least the distance that the centroid moved since the last assignment
  float greatest_error, greatest_drift;
  float padding[14];
} TileTerms;

// One item a block. The last row fills up the last block's terms.
KERNEL void sketch_points(uint first, uint end, global const float *points, uint rows, uint d, uint words,
                          global const float *centre, float centre_norm, float4 errors, global int *sketches,
                          global BlockTerms *block_terms) {
  if (ITEM >= end) return;
  global BlockTerms *terms = block_terms + ITEM;
  Sketch sketch;
  for (uint r = 0; r < BLOCK_ROWS; r++) {
    size_t row = (size_t)ITEM * BLOCK_ROWS + r;
    if (row < rows) sketch = make_sketch(points + row * d, d, centre, centre_norm, errors, sketches + row * words);
    if (row + 1 == rows) vstore16((int16)0, 0, sketches + (size_t)rows * words);
    terms->scale[r] = sketch.scale;
    terms->squared_norm[r] = sketch.squared_norm;
    terms->error[r] = sketch.error;
    terms->byte_sum[r] = sketch.byte_sum;
  }
}

// One item a tile. It also brings `previous` up to date.
KERNEL void sketch_centroids(uint first, uint end, global const float *centroids, global float *previous,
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
    float drift = 0.0f;
    if (cluster >= 0) {
      global const float *now = centroids + (size_t)cluster * d;
      global float *before = previous + (size_t)cluster * d;
      sketch = make_sketch(now, d, centre, centre_norm, errors, own);
      float slack = sketch_slack(sketch.squared_norm, sketch.error, centre_norm, errors);
      drift = DIRECT_UPPER(squared_distance(now, before, d), slack, errors);
      for (uint j = 0; j < d; j++) before[j] = now[j];
    }
    for (uint word = 0; word < PADDED_WORDS(words); word++) {
      own[word] = cluster >= 0 && word < words ? own[word] ^ CENTROID_BIAS : 0;
    }
    terms->scale[lane] = sketch.scale;
    terms->squared_norm[lane] = sketch.squared_norm;
    terms->error[lane] = sketch.error;
    terms->drift[lane] = drift;
  }
  for (uint word = 0; word < words; word++) {
    global int *out = tile_sketches + ((size_t)ITEM * words + word) * 16;
    UNROLL for (uint lane = 0; lane < 16; lane++) out[lane] = own_sketches[lane * PADDED_WORDS(words) + word];
  }
  terms->greatest_error = greatest_of_lanes(vload16(0, terms->error));
  terms->greatest_drift = greatest_of_lanes(vload16(0, terms->drift));
}

#endif
