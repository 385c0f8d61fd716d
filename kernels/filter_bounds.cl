// From scores to bounds on distances, for 16 pairs of a row and a centroid.
//
// What sketches miss can change a distance by its whole length, but only if it points along the pair's difference.
// Where a centroid is short beside a row, that difference is mostly the row, to which the row's error is nearly at
// right angles. So there are two bounds, and the better one counts. Both are derived in docs/exactness.md.
#ifndef FILTER_BOUNDS_CL
#define FILTER_BOUNDS_CL

#include "filter_layout.cl"

// One side of the pairs, or at least these terms for several centroids.
typedef struct {
  float16 squared_norm, error, norm, lean;
} Side;

INLINE Side side_of(float16 squared_norm, float16 error, float16 norm, float16 lean) {
  const Side side = {squared_norm, error, norm, lean};
  return side;
}

// From BlockTerms or TileTerms: 16 neighbours, or one in all lanes.
#define SIDE_OF_16(terms, at)                                                          \
  side_of(vload16(0, (terms)->squared_norm + (at)), vload16(0, (terms)->error + (at)), \
          vload16(0, (terms)->norm + (at)), vload16(0, (terms)->lean + (at)))
#define SIDE_OF_ONE(terms, at) \
  side_of((terms)->squared_norm[at], (terms)->error[at], (terms)->norm[at], (terms)->lean[at])

INLINE Side greatest_side(global const TileTerms *tiles, int count) {
  Side side = side_of(0.0f, 0.0f, 0.0f, 0.0f);
  for (int t = 0; t < count; t++) {
    side.squared_norm = GREATER((float16)tiles[t].greatest_squared_norm, side.squared_norm);
    side.error = GREATER((float16)tiles[t].greatest_error, side.error);
    side.norm = GREATER((float16)tiles[t].greatest_norm, side.norm);
    side.lean = GREATER((float16)tiles[t].greatest_lean, side.lean);
  }
  return side;
}

// At least what the errors change a squared distance by, but for their own square.
INLINE float16 sway(Side row, Side centroid) {
  return (row.error * centroid.norm + centroid.error * row.norm + (row.lean + centroid.lean)) * (2.0f * ROUND_UP);
}

INLINE float16 lower_bound(float16 score, Side row, Side centroid) {
  const float16 along = SCORE_LOWER(score, row.error + centroid.error);
  const float16 swayed = score - sway(row, centroid), across = sqrt(GREATER(swayed, 0.0f)) * ROUND_DOWN;
  return SKETCH_BITS < 32 ? GREATER(across, along) : along;
}

INLINE float16 upper_bound(float16 score, Side row, Side centroid, float4 errors) {
  const float16 slack = row.error + centroid.error, squared_norms = row.squared_norm + centroid.squared_norm;
  const float16 along = SCORE_UPPER(score, squared_norms, slack, errors);
  const float16 swayed = GREATER(score, 0.0f) + (sway(row, centroid) + slack * slack);
  const float16 across = SCORE_UPPER(swayed, squared_norms, 0.0f, errors);
  return SKETCH_BITS < 32 ? LESSER(across, along) : along;
}

#endif
