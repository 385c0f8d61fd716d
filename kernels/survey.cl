// Each column's least and greatest value and the lowest bit in use, for each block of rows.
//
// found: [block][least, greatest, lowest bit][padded d]. The extremes are keys: magnitudes' bits, complemented for a
// negative value, which order as the values do and put NaN outside the infinities.
#include "digits.cl"

#define NO_BIT (1L << 16)
#define TILE_ROWS 8

KERNEL void survey(uint first, uint end, global const Value *values, uint rows, uint d, uint4 grid,
                   global long *found) {
  if (ITEM >= end) return;
  const Share share = share_of(ITEM, grid, rows, d);
  for (uint tile = share.first_row; tile < share.end_row; tile += TILE_ROWS) {
    for (uint column = share.first_column; column < share.end_column; column += COLUMN_LANES) {
      global long *out = found + (size_t)share.block * 3 * share.padded_d + column;
      const bool fresh = tile == share.first_row;
      Lanes least = fresh ? (Lanes)LONG_MAX : LOAD_LANES(out);
      Lanes greatest = fresh ? (Lanes)LONG_MIN : LOAD_LANES(out + share.padded_d);
      Lanes lowest = fresh ? (Lanes)NO_BIT : LOAD_LANES(out + 2 * share.padded_d);
      for (uint row = tile; row < min(share.end_row, tile + TILE_ROWS); row++) {
        const size_t index = (size_t)row * d + column;
        PREFETCH(values + index + (size_t)TILE_ROWS * max(d, 64u));
        const Lanes bits = load_bits(values, index, (size_t)rows * d);
        const Parts parts = value_parts(bits);
        const Lanes key = (bits & (long)(ULONG_MAX >> (65 - VALUE_BITS))) ^ parts.sign;
        least = LESSER(key, least);
        greatest = GREATER(key, greatest);
        // A power of two converts exactly, so the float's exponent counts the trailing zeros.
        Lanes bit = parts.unit + FLOAT_EXPONENTS(parts.significand & -parts.significand) - 127L;
        lowest = parts.significand == 0L ? lowest : LESSER(bit, lowest);
      }
      STORE_LANES(least, out);
      STORE_LANES(greatest, out + share.padded_d);
      STORE_LANES(lowest, out + 2 * share.padded_d);
    }
  }
}
