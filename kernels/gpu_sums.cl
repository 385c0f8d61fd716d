// The clusters' exact sums on a GPU. Few rows move, and integers add in any order, so they are added atomically. The
// work-groups take turns at the blocks of sums, so that few clusters do not crowd one address.
#include "digits.cl"

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

INLINE void add_long(global long *to, long amount) {
  if (amount == 0) return;
#ifdef cl_khr_int64_base_atomics
  atom_add(to, amount);
#else
  add_in_words((global int *)to, amount);
#endif
}

// Moves each row whose label is not the one it is summed under. A work-group takes `group_rows` rows, at most one for
// each item, and then shares out the values of those that move.
KERNEL void move_rows(uint first, uint end, global const Value *values, uint rows, uint d, uint padded_d,
                      uint group_rows, global const long *units, global const long *weights, int weight_unit,
                      global const int *labels, global int *summed, uint k, uint length, uint blocks,
                      global long *partial) {
  local int4 moves[GROUP_SIZE];
  local uint count;
  const uint id = get_local_id(0), group = ITEM / GROUP_SIZE, own = group * group_rows + id;
  partial += (size_t)(group % blocks) * k * length;
  if (id == 0) count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < group_rows && own < rows && labels[own] != summed[own]) {
    const int to = labels[own], from = summed[own];
    const Weight weight = weight_of(weights, own, weight_unit);
    moves[atomic_inc(&count)] = (int4)(own, to, from, 0);
    summed[own] = to;
    add_long(partial + (size_t)to * length + ARRIVALS, 1);
    if (from >= 0) add_long(partial + (size_t)from * length + DEPARTURES, 1);
    UNROLL
    for (int limb = 0; limb < WEIGHT_LIMBS; limb++) {
      add_long(partial + (size_t)to * length + WEIGHT + limb, weight.digits[limb]);
      if (from >= 0) add_long(partial + (size_t)from * length + WEIGHT + limb, -weight.digits[limb]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint index = id; index < count * d; index += GROUP_SIZE) {
    const int4 move = moves[index / d];
    const uint row = move.x, column = index % d;
    const Weight weight = weight_of(weights, row, weight_unit);
    Term term;
    make_term(&term, load_bits(values, (size_t)row * STRIDE(d) + column, EXTENT(rows, d)), units[column], &weight);
    UNROLL
    for (int limb = 0; limb < SUM_LIMBS; limb++) {
      global long *sum = partial + SUMS_START + limb * padded_d + column;
      add_long(sum + (size_t)move.y * length, signed_digit(&term, limb));
      if (move.z >= 0) add_long(sum + (size_t)move.z * length, -signed_digit(&term, limb));
    }
  }
}

// One item a column of a block of rows.
KERNEL void add_squares(uint first, uint end, global const Value *values, uint rows, uint d, uint4 grid,
                        global const long *units, global const long *weights, int weight_unit, uint blocks,
                        global long *squares) {
  if (ITEM >= end) return;
  const Share share = share_of(ITEM, grid, rows, d);
  const uint column = share.first_column;
  ulong totals[SQUARE_LIMBS] = {0};
  UNROLL_4
  for (size_t row = share.first_row; row < share.end_row; row++) {
    const Weight weight = weight_of(weights, row, weight_unit);
    Term term;
    make_term(&term, load_bits(values, (size_t)row * STRIDE(d) + column, EXTENT(rows, d)), units[column], &weight);
    ulong square[SQUARE_LIMBS];
    square_term(&term, square);
    UNROLL
    for (int limb = 0; limb < SQUARE_LIMBS; limb++) totals[limb] += square[limb];
  }
  squares += (size_t)(share.block % blocks) * SQUARE_LIMBS * share.padded_d + column;
  UNROLL
  for (int limb = 0; limb < SQUARE_LIMBS; limb++) add_long(squares + limb * share.padded_d, totals[limb]);
}
