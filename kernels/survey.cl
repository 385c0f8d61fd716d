// Each column's least and greatest value and the lowest bit in use, for each block of rows. It reads bits alone.
//
// Narrow rows are taken several at a time, as one `line` of so many values; a block's last line overlaps the one
// before. found: [block][least, greatest, lowest bit][padded line], each of VALUE_BITS. The extremes are keys:
// magnitudes' bits, complemented for a negative value, which order as the values do and put NaN outside the infinities.
#include "values.cl"

#define NO_BIT (1 << 16)
#define TILE_LINES (COLUMN_LANES == 8 ? 8 : 256)

#if VALUE_BITS == 32
typedef int Word;
#else
typedef long Word;
#endif

#if COLUMN_LANES == 8 && VALUE_BITS == 32
typedef int16 Words;
#define LOAD_WORDS(from) vload16(0, from)
#define STORE_WORDS(words, to) vstore16(words, 0, to)
#define WORD_EXPONENTS(words) (as_int16(convert_float16(words)) >> 23)
#else
#if COLUMN_LANES == 8
typedef long8 Words;
#else
typedef Word Words;
#endif
#define LOAD_WORDS LOAD_LANES
#define STORE_WORDS STORE_LANES
#define WORD_EXPONENTS FLOAT_EXPONENTS
#endif

#define WORD_LANES (sizeof(Words) / sizeof(Word))
#define MAGNITUDE ((Word)(ULONG_MAX >> (65 - VALUE_BITS)))

INLINE Words load_words(global const Value *values, size_t index, size_t count) {
#if COLUMN_LANES == 8 && VALUE_BITS == 32
  if (index + 16 <= count) return as_int16(widen_16(vload16(0, values + index)));
  return as_int16(load_stored_16(values + index, count - index));
#else
  return (Words)load_bits(values, index, count);
#endif
}

KERNEL void survey(uint first, uint end, global const Value *values, uint rows, uint d, uint line_rows, uint4 grid,
                   global Word *found) {
  if (ITEM >= end) return;
  const uint line = line_rows * d, tile_rows = TILE_LINES * line_rows;
  const Share share = share_of(ITEM, grid, rows, line);
  for (uint tile = share.first_row; tile < share.end_row; tile += tile_rows) {
    const uint lines = (min(share.end_row - tile, tile_rows) - 1) / line_rows + 1;
    for (uint column = share.first_column; column < share.end_column; column += WORD_LANES) {
      global Word *out = found + (size_t)share.block * 3 * share.padded_d + column;
      const bool fresh = tile == share.first_row;
      Words least = fresh ? (Words)MAGNITUDE : LOAD_WORDS(out);
      Words greatest = fresh ? (Words)~MAGNITUDE : LOAD_WORDS(out + share.padded_d);
      Words lowest = fresh ? (Words)NO_BIT : LOAD_WORDS(out + 2 * share.padded_d);
      UNROLL_ON_GPU
      for (uint i = 0; i < lines; i++) {
        const size_t index = (size_t)min(tile + i * line_rows, rows - line_rows) * STRIDE(d) + column;
        PREFETCH(values + index + (size_t)TILE_LINES * line);
        const Words bits = load_words(values, index, EXTENT(rows, d)), magnitude = bits & MAGNITUDE;
        const Words key = magnitude ^ (bits >> (VALUE_BITS - 1));
        least = LESSER(key, least);
        greatest = GREATER(key, greatest);
        // A power of two converts exactly, so the float's exponent counts the trailing zeros.
        const Words marked = bits | ((Word)1 << FRACTION_BITS), exponent = magnitude >> FRACTION_BITS;
        const Words bit = GREATER(exponent, (Word)1) + WORD_EXPONENTS(marked & -marked) - (Word)(UNIT_BIAS + 127);
        lowest = magnitude == (Word)0 ? lowest : LESSER(bit, lowest);
      }
      STORE_WORDS(least, out);
      STORE_WORDS(greatest, out + share.padded_d);
      STORE_WORDS(lowest, out + 2 * share.padded_d);
    }
  }
}
