// The clusters' exact sums, in the host's SumLayout. Sums are kept in several blocks, then reduced.
//
// partial: [block][k][length], where a cluster's `length` longs are
//   arrivals, departures, weight[WEIGHT_LIMBS], padding up to SUMS_START, sum[SUM_LIMBS][padded d].
// squares: [copy][SQUARE_LIMBS][padded d], each column's weighted sum of squares.
// A limb gathers signed digits of 32 bits and is never carried. summed: the label that a row is summed under.
#ifndef SUM_LAYOUT_CL
#define SUM_LAYOUT_CL

#include "values.cl"

#define ARRIVALS 0
#define DEPARTURES 1
#define WEIGHT 2
#define SUM_LIMBS (VALUE_LIMBS + WEIGHT_LIMBS)
#define SQUARE_LIMBS (SUM_LIMBS + VALUE_LIMBS)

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
