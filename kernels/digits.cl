// What a row adds to exact sums, cut into digits by integer operations alone, since a GPU may lack fp64.
#ifndef DIGITS_CL
#define DIGITS_CL

#include "sum_layout.cl"

// A float is significand * 2^unit. `sign` is -1 if it is negative, and else 0.
typedef struct {
  long significand, unit, sign;
} Parts;

INLINE Parts take_apart(long bits, int width, int fraction_bits, int unit_bias) {
  long exponent = (bits >> fraction_bits) & ((1L << (width - 1 - fraction_bits)) - 1);
  exponent = GREATER(exponent, 1L);
  long magnitude = bits & (long)(ULONG_MAX >> (65 - width));
  Parts parts = {magnitude - ((exponent - 1L) << fraction_bits), exponent - (long)unit_bias,
                 (bits << (64 - width)) >> 63};
  return parts;
}

INLINE Parts value_parts(long bits) { return take_apart(bits, VALUE_BITS, FRACTION_BITS, UNIT_BIAS); }

// Shifts left, or right by a negative count. Bits that are shifted too far are lost.
INLINE ulong shifted(ulong bits, long count) {
  const long left = GREATER(count, 0L), right = left - count;
  return left < 64L ? bits << (ulong)left >> (ulong)(LESSER(right, 63L)) : (ulong)0;
}

// Writes the magnitude, a multiple of 2^unit, as digits of 32 bits, the least first.
INLINE void to_digits(Parts parts, long unit, ulong *digits, int count) {
  if (count <= 2) {
    const ulong word = shifted((ulong)parts.significand, parts.unit - unit);
    digits[count - 1] = word >> 32;
    digits[0] = word & 0xffffffffUL;
    return;
  }
  UNROLL
  for (int limb = 0; limb < count; limb++) {
    digits[limb] = shifted((ulong)parts.significand, parts.unit - unit - 32L * limb) & 0xffffffffUL;
  }
}

INLINE void multiply(const ulong *a, int a_count, const ulong *b, int b_count, ulong *product) {
  UNROLL
  for (int limb = 0; limb < b_count; limb++) product[limb] = 0;
  UNROLL
  for (int i = 0; i < a_count; i++) {
    ulong carry = 0;
    UNROLL
    for (int j = 0; j < b_count; j++) {
      carry += a[i] * b[j] + product[i + j];
      product[i + j] = carry & 0xffffffffUL;
      carry >>= 32;
    }
    product[i + b_count] = carry;
  }
}

typedef struct {
  ulong digits[WEIGHT_LIMBS + 1];  // one more, since an array cannot be empty
} Weight;

typedef struct {
  ulong value[VALUE_LIMBS], weighted[SUM_LIMBS];
  long sign;
} Term;

INLINE Weight weight_of(global const long *weights, uint row, int weight_unit) {
  Weight weight = {{0}};
#if WEIGHT_LIMBS
  to_digits(take_apart(weights[row], 64, 52, 1075), weight_unit, weight.digits, WEIGHT_LIMBS);
#endif
  return weight;
}

INLINE void make_term(Term *term, long bits, long unit, const Weight *weight) {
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

INLINE long signed_digit(const Term *term, int limb) { return ((long)term->weighted[limb] ^ term->sign) - term->sign; }

INLINE void square_term(const Term *term, ulong *square) {
  multiply(term->weighted, SUM_LIMBS, term->value, VALUE_LIMBS, square);
}

#endif
