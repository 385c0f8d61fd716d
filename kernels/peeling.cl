// What a row adds to exact sums, cut into digits with doubles, eight columns at a time.
//
// Values and weights are scaled by their units, which makes them integers. A product is then one double or the sum of
// two. Adding a limb's anchor rounds a double to that limb's place, and leaves the digit in the last bits of the sum.
#ifndef PEELING_CL
#define PEELING_CL

#include "sum_layout.cl"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

// The bits of 1.5 * 2^(52 + 32 limb).
#define ANCHOR(limb) ((1075UL + 32 * (limb)) << 52 | 1UL << 51)

// Loops over limbs have a constant bound, or they would be unrolled before their count is known.
#define EACH_LIMB(limb, count)                         \
  UNROLL                                               \
  for (int limb = SQUARE_LIMBS - 1; limb >= 0; limb--) \
    if (limb < (count))

#define PER_UNIT(unit) ((1023L - (unit)) << 52)

INLINE double8 load_doubles(global const Value *values, size_t index, size_t count) {
#if VALUE_BITS == 32
  return convert_double8(load_stored_8(values + index, count - index));
#else
  return as_double8(load_bits(values, index, count));
#endif
}

// A number and its negative have opposite digits, so a row that leaves takes out just what it put in.
INLINE void add_digits(double8 number, ulong8 *limbs, int count) {
  EACH_LIMB(limb, count) {
    const double8 anchored = number + as_double(ANCHOR(limb));
    limbs[limb] += as_ulong8(anchored) - ANCHOR(limb);
    number -= anchored - as_double(ANCHOR(limb));
  }
}

// Returns the rounded product, and the rest. Being an fma itself, the first cannot be fused into a later addition.
INLINE double8 split_product(double8 a, double8 b, double8 *rest) {
  const double8 product = fma(a, b, (double8)0.0);
  *rest = fma(a, b, -product);
  return product;
}

INLINE void add_product(double8 a, double8 b, bool is_exact, ulong8 *limbs, int count) {
  double8 rest;
  add_digits(is_exact ? a * b : split_product(a, b, &rest), limbs, count);
  if (!is_exact) add_digits(rest, limbs, count);
}

// Without weights, `weight` is 1 or -1.
INLINE void add_value(double8 value, double weight, ulong8 *limbs) {
  add_product(value, (double8)weight, !WEIGHT_LIMBS, limbs, SUM_LIMBS);
}

INLINE void add_square(double8 value, double weight, ulong8 *limbs) {
  if (!WEIGHT_LIMBS) {
    add_product(value, value, VALUE_BITS == 32, limbs, SQUARE_LIMBS);
    return;
  }
  double8 rest;
  add_product(split_product(value, (double8)weight, &rest), value, false, limbs, SQUARE_LIMBS);
  add_product(rest, value, false, limbs, SQUARE_LIMBS);
}

#endif
