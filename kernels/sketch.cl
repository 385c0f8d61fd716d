// Sketches: the centred copies of points and centroids that the filter multiplies.
//
// A sketch is `words` 32-bit words. A word holds 32 / SKETCH_BITS columns. With 8 or 16 bits they are signed integers,
// written as float16 for HALVES, and the sketch stands for those times its scale; with 32 it is one float and the scale
// is 1.
#ifndef SKETCH_CL
#define SKETCH_CL

#include "pairs.cl"
#include "stored.cl"
#include "verdict.cl"

#define WORD_COLUMNS (32 / SKETCH_BITS)
#define LINE_WORDS 16

// Of the greatest column, where that sets the scale.
#if HALVES
#define GREATEST_LEVEL 32768.0f
#else
#define GREATEST_LEVEL (SKETCH_BITS == 8 ? 127.0f : 0.0f)
#endif

#if SKETCH_BITS == 8
typedef int4 Packed;
#define PACK(levels) as_int4(convert_char16(levels))
#define STORE_PACKED vstore4
#elif HALVES
typedef int8 Packed;
#define PACK(levels) as_int8(convert_short16(half_bits(levels)))
#define STORE_PACKED vstore8

// Rounds to the 11 bits that a half holds.
INLINE int16 nearest_halves(int16 levels) {
  return convert_int16(as_float16((as_int16(convert_float16(levels)) + 0x1000) & ~0x1fff));
}

INLINE int16 half_bits(int16 levels) {
  const int16 bits = as_int16(convert_float16(levels));
  return levels == 0 ? (int16)0 : ((bits >> 16) & ~0x7fff) | (((bits & INT_MAX) >> 13) - (112 << 10));
}
#elif SKETCH_BITS == 16
typedef int8 Packed;
#define PACK(levels) as_int8(convert_short16(levels))
#define STORE_PACKED vstore8
#else
typedef int16 Packed;
#define STORE_PACKED vstore16
#endif

typedef struct {
  float scale;
  float squared_norm;  // of what the sketch stands for
  float error;         // at least the distance from that to the true, centred row
  int byte_sum;
} Sketch;

// What CPUs keep besides.
typedef struct {
  float norm;  // at least that of the sketch
  float lean;  // at least the magnitude of the dot product of the sketch and what it misses
} Slant;

// Plain 16-bit integers are scaled by the norm, so that their products cannot overflow. Bytes take a positive `step` as
// their scale if it leaves them in range.
INLINE float sketch_scale(global const Stored *row, uint d, global const float *centre, float step) {
  if (SKETCH_BITS == 32) return 1.0f;
  float16 extents = 0.0f;
  for (uint j = 0; j < d; j += 16) {
    const float16 value = fabs(load_stored_16(row + j, d - j) - vload16(0, centre + j) + 0.5f * step);
    extents = GREATEST_LEVEL > 0 ? GREATER(value, extents) : value * value + extents;
  }
  if (GREATEST_LEVEL == 0) return (sqrt(sum_of_lanes(extents)) + 0x1p-50f) / RADIUS;
  const float extent = greatest_of_lanes(extents);
  return extent < 127.75f * step ? step : (extent + 0.5f * step + 0x1p-50f) / GREATEST_LEVEL;
}

// `centre` is padded with zeros to a multiple of 16, and `centre_norm` is at least its norm. The words are written in
// lines of LINE_WORDS, `line_step` lines apart.
INLINE Sketch make_sketch(global const Stored *row, uint d, global const float *centre, float centre_norm, float step,
                          float4 errors, global int *words, uint line_step, Slant *slant) {
  Sketch sketch = {sketch_scale(row, d, centre, step), 0.0f, 0.0f, 0};
  const float inverse = 1.0f / sketch.scale;
  float16 squares = 0.0f, residuals = 0.0f, leans = 0.0f;
  int16 byte_sums = 0;
  for (uint j = 0; j < d; j += 16) {
    for (uint line = 0; line < 16; line += CACHED_VALUES) PREFETCH(row + j + line + GREATER(d, 512));
    const float16 value = load_stored_16(row + j, d - j) - vload16(0, centre + j);
#if SKETCH_BITS < 32
    int16 levels = nearest_integers(value * inverse);
#if HALVES
    levels = nearest_halves(levels);
#endif
    const float16 kept = convert_float16(levels) * sketch.scale;
    const Packed packed = PACK(levels);
    residuals += (value - kept) * (value - kept);
    leans += (value - kept) * kept;
    byte_sums += levels;
#else
    const float16 kept = value;
    const Packed packed = as_int16(value);
#endif
    squares += TERM(kept);
    global int *to = words + j / WORD_COLUMNS + j / WORD_COLUMNS / LINE_WORDS * LINE_WORDS * (line_step - 1);
    if (j + 16 <= d) {
      STORE_PACKED(packed, 0, to);
    } else {
      int each[16 / WORD_COLUMNS];
      STORE_PACKED(packed, 0, each);
      for (uint word = 0; j + WORD_COLUMNS * word < d; word++) to[word] = each[word];
    }
  }
  if (SKETCH_BITS == 8) sketch.byte_sum = int_sum_of_lanes(byte_sums);
  sketch.squared_norm = sum_of_lanes(squares);
  const float residual = DIRECT_UPPER(sum_of_lanes(residuals), errors.UNDERFLOW, errors);
  slant->norm = DIRECT_UPPER(sketch.squared_norm, residual, errors);
  const float centring = DIFFERENCES ? 0.0f : 0x1p-22f * slant->norm;
  const float unmeasured = centring + errors.STORAGE * (slant->norm + centre_norm) + errors.UNDERFLOW;
  sketch.error = (residual + unmeasured) * ROUND_UP;
  slant->lean = (fabs(sum_of_lanes(leans)) + (2.0f * errors.ROUNDING * residual + unmeasured) * slant->norm) * ROUND_UP;
  return sketch;
}

// The DIRECT_SLACK of the row that a sketch stands for.
INLINE float sketch_slack(float squared_norm, float error, float centre_norm, float4 errors) {
  return DIRECT_SLACK(ROOT(squared_norm) + error + centre_norm, errors);
}

// A score is at most the squared distance between two sketches, and short of it by at most twice PRODUCT times their
// squared norms or, with DIFFERENCES, times itself. The true distance is within `slack`, the two sketches' errors, of
// the sketches' distance. A partial score lacks the row's own base.
#if DIFFERENCES
#define SCORE_BASE(squared_norm, errors) 0.0f
#define PARTIAL_SCORE(sum, row_scale, centroid_scale, centroid_norm, errors) \
  ((sum) * (1.0f - (errors).PRODUCT) + ((centroid_norm) < INFINITY ? (float16)0.0f : (float16)INFINITY))
#define SCORE_REACH(score, squared_norms) (score)
#else
#define SCORE_BASE(squared_norm, errors) ((squared_norm) * (1.0f - (errors).PRODUCT))
#define SCORE_FACTOR(centroid_scale) (-2.0f * (centroid_scale))
#define SCORE_OF_TERMS(product, row_scale, factor, base) ((product) * (factor) * (row_scale) + (base))
#define PARTIAL_SCORE(product, row_scale, centroid_scale, centroid_norm, errors) \
  SCORE_OF_TERMS(product, row_scale, SCORE_FACTOR(centroid_scale), SCORE_BASE(centroid_norm, errors))
#define SCORE_REACH(score, squared_norms) (squared_norms)
#endif
#define SCORE_LOWER(score, slack) (ROOT(GREATER(score, 0.0f)) * ROUND_DOWN - (slack)*ROUND_UP)
#define SCORE_UPPER(score, squared_norms, slack, errors) \
  ((ROOT(GREATER(score, 0.0f) + 2.0f * (errors).PRODUCT * SCORE_REACH(score, squared_norms)) + (slack)) * ROUND_UP)

#endif
