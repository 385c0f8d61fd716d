// Floats as integers: the passes that must be exact read the bits, so they need no fp64 and no care for subnormals.
//
// values: [rows][STRIDE(d)], of VALUE_BITS bits each once widened. An item takes a block of rows and a span of columns,
// COLUMN_LANES at a time; adjacent items take adjacent spans.
// Lanes past column d - 1 see other values, and fill padding that is ignored.
#ifndef DIGITS_CL
#define DIGITS_CL

#include "stored.cl"

#if VALUE_BITS == 32
typedef Stored Value;
#define FRACTION_BITS 23
#define UNIT_BIAS 150
#else
typedef ulong Value;
#define FRACTION_BITS 52
#define UNIT_BIAS 1075
#endif

#if COLUMN_LANES == 8
#define UNROLL_ON_GPU
typedef long8 Lanes;
typedef ulong8 Digits;
#define TO_LANES convert_long8
#define TO_DIGITS convert_ulong8
#define LOAD_LANES(from) vload8(0, from)
#define STORE_LANES(lanes, to) vstore8(lanes, 0, to)
#define FLOAT_EXPONENTS(lanes) convert_long8(as_int8(convert_float8(lanes)) >> 23)
#else
#define UNROLL_ON_GPU UNROLL_8  // to have several loads under way
typedef long Lanes;
typedef ulong Digits;
#define TO_LANES convert_long
#define TO_DIGITS convert_ulong
#define LOAD_LANES(from) (*(from))
#define STORE_LANES(lanes, to) (*(to) = (lanes))
#define FLOAT_EXPONENTS(lanes) convert_long(as_int(convert_float(lanes)) >> 23)
#endif

// The rows and columns of an item. The host's Grid gives (rows of a block, columns of a span, spans, padded d).
typedef struct {
  uint block, first_row, end_row, first_column, end_column, padded_d;
} Share;

INLINE Share share_of(uint item, uint4 grid, uint rows, uint d) {
  uint block = item / grid.z, column = item % grid.z * grid.y;
  Share share = {block, block * grid.x, min(rows, (block + 1) * grid.x), column, min(d, column + grid.y), grid.w};
  return share;
}

INLINE Lanes load_bits(global const Value *values, size_t index, size_t count) {
#if VALUE_BITS == 32 && COLUMN_LANES == 8
  return TO_LANES(as_uint8(load_stored_8(values + index, count - index)));
#elif VALUE_BITS == 32
  return as_uint(widen(values + index));
#else
  if (index + COLUMN_LANES <= count) return TO_LANES(LOAD_LANES(values + index));
  Value rest[COLUMN_LANES];
  for (uint lane = 0; lane < COLUMN_LANES; lane++) rest[lane] = index + lane < count ? values[index + lane] : 0;
  return TO_LANES(LOAD_LANES(rest));
#endif
}

// A float is significand * 2^unit. `sign` is -1 if it is negative, and else 0.
typedef struct {
  Lanes significand, unit, sign;
} Parts;

INLINE Parts take_apart(Lanes bits, int width, int fraction_bits, int unit_bias) {
  Lanes exponent = (bits >> fraction_bits) & ((1L << (width - 1 - fraction_bits)) - 1);
  exponent = GREATER(exponent, 1L);
  Lanes magnitude = bits & (long)(ULONG_MAX >> (65 - width));
  Parts parts = {magnitude - ((exponent - 1L) << fraction_bits), exponent - (long)unit_bias,
                 (bits << (64 - width)) >> 63};
  return parts;
}

INLINE Parts value_parts(Lanes bits) { return take_apart(bits, VALUE_BITS, FRACTION_BITS, UNIT_BIAS); }

// Shifts left, or right by a negative count. Bits that are shifted too far are lost.
INLINE Digits shifted(Digits bits, Lanes count) {
#if COLUMN_LANES == 8 && defined(__AVX512F__)
  return as_ulong8(__builtin_ia32_psllv8di(as_long8(bits), count)) |
         as_ulong8(__builtin_ia32_psrlv8di(as_long8(bits), -count));
#else
  const Lanes left = GREATER(count, 0L), right = left - count;
  return left < 64L ? bits << TO_DIGITS(left) >> TO_DIGITS(LESSER(right, 63L)) : (Digits)0;
#endif
}

// Writes the magnitude, a multiple of 2^unit, as digits of 32 bits, the least first.
INLINE void to_digits(Parts parts, Lanes unit, Digits *digits, int count) {
  if (count <= 2) {
    const Digits word = shifted(TO_DIGITS(parts.significand), parts.unit - unit);
    digits[count - 1] = word >> 32;
    digits[0] = word & 0xffffffffUL;
    return;
  }
  UNROLL
  for (int limb = 0; limb < count; limb++) {
    digits[limb] = shifted(TO_DIGITS(parts.significand), parts.unit - unit - 32L * limb) & 0xffffffffUL;
  }
}

INLINE void multiply(const Digits *a, int a_count, const Digits *b, int b_count, Digits *product) {
  UNROLL
  for (int limb = 0; limb < b_count; limb++) product[limb] = 0;
  UNROLL
  for (int i = 0; i < a_count; i++) {
    Digits carry = 0;
    UNROLL
    for (int j = 0; j < b_count; j++) {
      carry += a[i] * b[j] + product[i + j];
      product[i + j] = carry & 0xffffffffUL;
      carry >>= 32;
    }
    product[i + b_count] = carry;
  }
}

#endif
