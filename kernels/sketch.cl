// Sketches: the centred copies of points and centroids that the filter multiplies.
//
// A sketch is `words` 32-bit words. With INT8 a word holds four columns as signed bytes, and the sketch stands for
// those integers times its scale; otherwise a word is one float and the scale is 1.
#ifndef SKETCH_CL
#define SKETCH_CL

#include "verdict.cl"

typedef struct {
  float scale;
  float squared_norm;  // of what the sketch stands for
  float error;         // at least the distance from that to the true, centred row
  int byte_sum;
} Sketch;

// `centre` is padded with zeros to a multiple of 16, and `centre_norm` is at least its norm.
INLINE Sketch make_sketch(global const float *row, uint d, global const float *centre, float centre_norm, float4 errors,
                          global int *words) {
  Sketch sketch = {1.0f, 0.0f, 0.0f, 0};
  float16 squares = 0.0f, residuals = 0.0f;
#if INT8
  float16 extent = 0x1p-50f;
  for (uint j = 0; j < d; j += 16) {
    float16 magnitude = fabs(load_up_to_16(row + j, d - j) - vload16(0, centre + j));
    extent = GREATER(magnitude, extent);
  }
  sketch.scale = greatest_of_lanes(extent) / 127.0f;
  const float inverse = 1.0f / sketch.scale;
  int16 byte_sums = 0;
#endif
  for (uint j = 0; j < d; j += 16) {
    PREFETCH(row + j + GREATER(d, 512));
    float16 value = load_up_to_16(row + j, d - j) - vload16(0, centre + j);
#if INT8
    int16 level = convert_int16(value * inverse + (value < 0.0f ? (float16)-0.5f : (float16)0.5f));
    float16 kept = convert_float16(level) * sketch.scale;
    residuals += (value - kept) * (value - kept);
    byte_sums += level;
    int4 packed = as_int4(convert_char16(level));
    if (j + 16 <= d) {
      vstore4(packed, 0, words + j / 4);
    } else {
      int each[4] = {packed.x, packed.y, packed.z, packed.w};
      for (uint word = 0; j + 4 * word < d; word++) words[j / 4 + word] = each[word];
    }
#else
    float16 kept = value;
    if (j + 16 <= d) {
      vstore16(as_int16(value), 0, words + j);
    } else {
      for (uint column = j; column < d; column++) words[column] = as_int(row[column] - centre[column]);
    }
#endif
    squares += kept * kept;
  }
#if INT8
  sketch.byte_sum = int_sum_of_lanes(byte_sums);
#endif
  sketch.squared_norm = sum_of_lanes(squares);
  float residual = DIRECT_UPPER(sum_of_lanes(residuals), errors.UNDERFLOW, errors);
  float norm = DIRECT_UPPER(sketch.squared_norm, residual, errors);
  sketch.error = (residual + 0x1p-22f * norm + errors.STORAGE * (norm + centre_norm) + errors.UNDERFLOW) * ROUND_UP;
  return sketch;
}

// The DIRECT_SLACK of the row that a sketch stands for.
INLINE float sketch_slack(float squared_norm, float error, float centre_norm, float4 errors) {
  return DIRECT_SLACK(sqrt(squared_norm) + error + centre_norm, errors);
}

// A score is at most the squared distance between two sketches, and short of it by at most twice PRODUCT times their
// squared norms. The true distance is within `slack`, the two sketches' errors, of the sketches' distance.
#define SCORE_BASE(squared_norm, errors) ((squared_norm) * (1.0f - (errors).PRODUCT))
// A score without the row's own base.
#define PARTIAL_SCORE(product, row_scale, centroid_scale, centroid_norm, errors) \
  ((product) * (-2.0f * (centroid_scale)) * (row_scale) + SCORE_BASE(centroid_norm, errors))
#define SCORE_LOWER(score, slack) (sqrt(GREATER(score, 0.0f)) * ROUND_DOWN - (slack)*ROUND_UP)
#define SCORE_UPPER(score, squared_norms, slack, errors) \
  ((sqrt(GREATER(score, 0.0f) + 2.0f * (errors).PRODUCT * (squared_norms)) + (slack)) * ROUND_UP)

#endif
