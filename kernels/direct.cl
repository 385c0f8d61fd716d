// The directly summed squared distance of two rows, with the columns in the vector lanes.
#ifndef DIRECT_CL
#define DIRECT_CL

#include "stored.cl"

// A term passes through at most d / 16 + 8 additions.
INLINE float squared_distance(global const Stored *a, global const float *b, uint d) {
  float16 even = 0.0f, odd = 0.0f;
  uint j = 0;
  for (; j + 32 <= d; j += 32) {
    float16 one = widen_16(vload16(0, a + j)) - vload16(0, b + j);
    float16 other = widen_16(vload16(1, a + j)) - vload16(1, b + j);
    even += TERM(one);
    odd += TERM(other);
  }
  for (; j < d; j += 16) {
    float16 rest = load_stored_16(a + j, d - j) - load_up_to_16(b + j, d - j);
    even += TERM(rest);
  }
  return sum_of_lanes(even + odd);
}

#endif
