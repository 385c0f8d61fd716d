// What a row adds to the clusters' exact sums, in the host's SumLayout. Sums are kept in several blocks, then reduced.
//
// partial: [block][k][length], where a cluster's `length` longs are
//   arrivals, departures, weight[WEIGHT_LIMBS], padding up to SUMS_START, sum[SUM_LIMBS][padded d].
// squares: [block][SQUARE_LIMBS][padded d], each column's weighted sum of squares.
// A limb gathers signed digits of 32 bits and is never carried. summed: the label that a row is summed under, or -1.
#ifndef SUM_TERMS_CL
#define SUM_TERMS_CL

#include "digits.cl"

#define ARRIVALS 0
#define DEPARTURES 1
#define WEIGHT 2
#define SUM_LIMBS (VALUE_LIMBS + WEIGHT_LIMBS)
#define SQUARE_LIMBS (SUM_LIMBS + VALUE_LIMBS)

typedef struct {
  Digits digits[WEIGHT_LIMBS + 1];  // one more, since an array cannot be empty
} Weight;

typedef struct {
  Digits value[VALUE_LIMBS], weighted[SUM_LIMBS];
  Lanes sign;
} Term;

INLINE Weight weight_of(global const long *weights, uint row, int weight_unit) {
  Weight weight = {{0}};
#if WEIGHT_LIMBS
  to_digits(take_apart((Lanes)weights[row], 64, 52, 1075), (Lanes)weight_unit, weight.digits, WEIGHT_LIMBS);
#endif
  return weight;
}

INLINE void make_term(Term *term, Lanes bits, Lanes unit, const Weight *weight) {
  const Parts parts = value_parts(bits);
  term->sign = parts.sign;
  to_digits(parts, unit, term->value, VALUE_LIMBS);
#if WEIGHT_LIMBS
  multiply(weight->digits, WEIGHT_LIMBS, term->value, VALUE_LIMBS, term->weighted);
#else
  UNROLL
  for (int limb = 0; limb < VALUE_LIMBS; limb++) term->weighted[limb] = term->value[limb];
#endif
}

INLINE Lanes signed_digit(const Term *term, int limb) {
  return (TO_LANES(term->weighted[limb]) ^ term->sign) - term->sign;
}

INLINE void square_term(const Term *term, Digits *square) {
  multiply(term->weighted, SUM_LIMBS, term->value, VALUE_LIMBS, square);
}

// Adds the blocks of `partial`, each of `size` longs. An item takes `span` consecutive longs.
KERNEL void reduce(uint first, uint end, global const long *partial, uint blocks, uint size, uint span,
                   global long *total) {
  if (ITEM >= end) return;
  for (uint index = ITEM * span; index < min(size, (ITEM + 1) * span); index += COLUMN_LANES) {
    Lanes sum = 0;
    UNROLL_ON_GPU
    for (uint block = 0; block < blocks; block++) sum += LOAD_LANES(partial + (size_t)block * size + index);
    STORE_LANES(sum, total + index);
  }
}

#endif
