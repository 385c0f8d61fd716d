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

// Without weights, `weight` is 1 or -1. The rest of a product is too small to have a digit in the top limb.
INLINE void add_value(double8 value, double weight, ulong8 *limbs) {
  double8 rest;
  add_digits(WEIGHT_LIMBS ? split_product(value, (double8)weight, &rest) : value * weight, limbs, SUM_LIMBS);
  if (WEIGHT_LIMBS) add_digits(rest, limbs, SUM_LIMBS - 1);
}

// Squares are never taken out, so they can take a shorter way. A *bin* starts as its limb's anchor, and gathers up to
// 2^18 digits in its own last bits.
INLINE void deposit(double8 number, double8 *bins, int count) {
  EACH_LIMB(limb, count) {
    const double8 before = bins[limb];
    bins[limb] += number;
    number += before - bins[limb];
  }
}

INLINE void deposit_product(double8 a, double8 b, double8 *bins, int count) {
  double8 rest;
  deposit(split_product(a, b, &rest), bins, count);
  deposit(rest, bins, count - 1);
}

// The square of a float32 is one double.
INLINE void add_square(double8 value, double weight, double8 *bins) {
  const int top = SQUARE_LIMBS - 1;
  if (WEIGHT_LIMBS) {
    double8 rest;
    deposit_product(split_product(value, value, &rest), (double8)weight, bins, SQUARE_LIMBS);
    if (VALUE_BITS == 64) deposit_product(rest, (double8)weight, bins, top);
  } else if (VALUE_BITS == 64) {
    deposit_product(value, value, bins, SQUARE_LIMBS);
  } else {
    const double8 before = bins[top];
    bins[top] = fma(value, value, before);
    deposit(fma(value, value, before - bins[top]), bins, top);
  }
}

#endif
