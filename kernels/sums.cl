// The clusters' exact sums on a CPU. Each block of rows has sums of its own. Where blocks are too few for the cores,
// the clusters are cut into ranges of `owned`, and an item takes one range in one block. So no two items share a long,
// or even work near each other, where prefetching would make them fight over lines. Each item has its own squares.
//
// `labels` and `summed` are padded with -1 to a multiple of 16, and a block has a multiple of 16 rows.
#include "sum_terms.cl"

#define SCAN_ROWS 2048
#define PREFETCH_AHEAD 16
#define PREFETCH_VALUES 64

INLINE void add_lanes(global long *to, Lanes lanes) { STORE_LANES(LOAD_LANES(to) + lanes, to); }

// Moves each row whose label is not the one it is summed under, and adds its squares when it first joins. Where items
// share rows, the host brings `summed` up to date afterwards.
KERNEL void move_rows(uint first, uint end, global const Value *values, uint rows, uint d, uint padded_d,
                      uint block_rows, global const long *units, global const long *weights, int weight_unit,
                      global const int *labels, global int *summed, uint k, uint length, uint blocks,
                      global long *partial, uint owned, global long *squares) {
  if (ITEM >= end) return;
  const uint block = ITEM % blocks, first_cluster = ITEM / blocks * owned,
             end_row = min(rows, (block + 1) * block_rows);
  partial += (size_t)block * k * length;
  squares += (size_t)ITEM * SQUARE_LIMBS * padded_d;
  for (uint scan = block * block_rows; scan < end_row; scan += SCAN_ROWS) {
    int moved[SCAN_ROWS + 16], count = 0;
    for (int row = scan; row < min(end_row, scan + SCAN_ROWS); row += 16) {
      PREFETCH(labels + row + 256);
      PREFETCH(summed + row + 256);
      const int16 now = vload16(0, labels + row), before = vload16(0, summed + row);
      const int16 concerned = (as_uint16(now) - first_cluster < owned) | (as_uint16(before) - first_cluster < owned);
      count = append_selected(moved, count, row + LANE_INDEXES, concerned & (now != before));
    }
    for (int i = -PREFETCH_AHEAD; i < count; i++) {
      if (i + PREFETCH_AHEAD < count) {
        uint width = min(d, (uint)PREFETCH_VALUES);
        global const Value *soon = values + (size_t)moved[i + PREFETCH_AHEAD] * STRIDE(d);
        for (uint j = 0; j < width; j += 64 / sizeof(Value)) PREFETCH(soon + j);
        PREFETCH(soon + width - 1);
      }
      if (i < 0) continue;
      global const Value *next = values + (size_t)moved[min(i + 2, count - 1)] * STRIDE(d);
      const uint row = moved[i];
      const bool joins = labels[row] - first_cluster < owned, leaves = summed[row] - first_cluster < owned;
      const bool is_new = summed[row] < 0;
      global long *to = partial + (size_t)labels[row] * length;
      global long *from = partial + (size_t)max(summed[row], 0) * length;
      const Weight weight = weight_of(weights, row, weight_unit);
      if (owned == k) summed[row] = labels[row];
      if (joins) to[ARRIVALS]++;
      if (leaves) from[DEPARTURES]++;
      UNROLL
      for (int limb = 0; limb < WEIGHT_LIMBS; limb++) {
        if (joins) to[WEIGHT + limb] += weight.digits[limb].s0;
        if (leaves) from[WEIGHT + limb] -= weight.digits[limb].s0;
      }
      for (uint column = 0; column < d; column += COLUMN_LANES) {
        PREFETCH(next + column);
        Term term;
        const Lanes bits = load_bits(values, (size_t)row * STRIDE(d) + column, EXTENT(rows, d));
        make_term(&term, bits, LOAD_LANES(units + column), &weight);
        UNROLL
        for (int limb = 0; limb < SUM_LIMBS; limb++) {
          const uint index = SUMS_START + limb * padded_d + column;
          if (joins) add_lanes(to + index, signed_digit(&term, limb));
          if (leaves) add_lanes(from + index, -signed_digit(&term, limb));
        }
        if (!is_new) continue;
        Digits square[SQUARE_LIMBS];
        square_term(&term, square);
        UNROLL
        for (int limb = 0; limb < SQUARE_LIMBS; limb++) {
          add_lanes(squares + limb * padded_d + column, TO_LANES(square[limb]));
        }
      }
    }
  }
}
