// The clusters' exact sums on a CPU. Each block of rows has sums of its own, so no two items share a long.
//
// `labels` and `summed` are padded with -1 to a multiple of 16, and a block has a multiple of 16 rows.
#include "sum_terms.cl"

#define SCAN_ROWS 2048
#define PREFETCH_AHEAD 16
#define PREFETCH_VALUES 64

INLINE void add_lanes(global long *to, Lanes lanes) { STORE_LANES(LOAD_LANES(to) + lanes, to); }

// Moves each row whose label is not the one it is summed under, and adds its squares when it first joins. Where items
// share rows, the host brings `summed` up to date afterwards.
KERNEL void move_rows(uint first, uint end, global const Value *values, uint rows, uint d, uint4 grid,
                      global const long *units, global const long *weights, int weight_unit, global const int *labels,
                      global int *summed, uint k, uint length, global long *partial, global long *squares) {
  if (ITEM >= end) return;
  const Share share = share_of(ITEM, grid, rows, d);
  partial += (size_t)share.block * k * length;
  squares += (size_t)share.block * SQUARE_LIMBS * share.padded_d;
  for (uint scan = share.first_row; scan < share.end_row; scan += SCAN_ROWS) {
    int moved[SCAN_ROWS + 16], count = 0;
    for (int row = scan; row < min(share.end_row, scan + SCAN_ROWS); row += 16) {
      PREFETCH(labels + row + 256);
      PREFETCH(summed + row + 256);
      count = append_selected(moved, count, row + LANE_INDEXES, vload16(0, labels + row) != vload16(0, summed + row));
    }
    for (int i = -PREFETCH_AHEAD; i < count; i++) {
      if (i + PREFETCH_AHEAD < count) {
        uint width = min(share.end_column - share.first_column, (uint)PREFETCH_VALUES);
        global const Value *soon = values + (size_t)moved[i + PREFETCH_AHEAD] * STRIDE(d) + share.first_column;
        for (uint j = 0; j < width; j += 64 / sizeof(Value)) PREFETCH(soon + j);
        PREFETCH(soon + width - 1);
      }
      if (i < 0) continue;
      global const Value *next = values + (size_t)moved[min(i + 2, count - 1)] * STRIDE(d);
      const uint row = moved[i];
      const bool leaves = summed[row] >= 0;
      global long *to = partial + (size_t)labels[row] * length;
      global long *from = partial + (size_t)max(summed[row], 0) * length;
      const Weight weight = weight_of(weights, row, weight_unit);
      if (grid.z == 1) summed[row] = labels[row];
      if (share.first_column == 0) {
        to[ARRIVALS]++;
        if (leaves) from[DEPARTURES]++;
        UNROLL
        for (int limb = 0; limb < WEIGHT_LIMBS; limb++) {
          to[WEIGHT + limb] += weight.digits[limb].s0;
          if (leaves) from[WEIGHT + limb] -= weight.digits[limb].s0;
        }
      }
      for (uint column = share.first_column; column < share.end_column; column += COLUMN_LANES) {
        PREFETCH(next + column);
        Term term;
        const Lanes bits = load_bits(values, (size_t)row * STRIDE(d) + column, EXTENT(rows, d));
        make_term(&term, bits, LOAD_LANES(units + column), &weight);
        UNROLL
        for (int limb = 0; limb < SUM_LIMBS; limb++) {
          const uint index = SUMS_START + limb * share.padded_d + column;
          add_lanes(to + index, signed_digit(&term, limb));
          if (leaves) add_lanes(from + index, -signed_digit(&term, limb));
        }
        if (leaves) continue;
        Digits square[SQUARE_LIMBS];
        square_term(&term, square);
        UNROLL
        for (int limb = 0; limb < SQUARE_LIMBS; limb++) {
          add_lanes(squares + limb * share.padded_d + column, TO_LANES(square[limb]));
        }
      }
    }
  }
}
