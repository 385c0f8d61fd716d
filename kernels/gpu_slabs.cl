// Some columns of a work-group's rows in local memory, so that each item reads its own row and yet loads are coalesced.
#ifndef GPU_SLABS_CL
#define GPU_SLABS_CL

#include "stored.cl"

#define SLAB_COLUMNS 32

// The odd length spreads a row's columns over the banks.
typedef struct {
  float columns[SLAB_COLUMNS][GROUP_SIZE + 1];
} PointSlab;

// Loads `width` columns. Rows past the last repeat it.
INLINE void load_slab(local PointSlab *slab, global const Stored *points, uint first_row, uint rows, uint d,
                      uint width) {
  const uint id = get_local_id(0), shift = 32 - clz(width - 1), j = id & ((1 << shift) - 1);
  const uint last = rows - 1 - first_row;
  points += (size_t)first_row * STRIDE(d) + min(j, width - 1);
  UNROLL_16
  for (uint pass = 0; pass < 1 << shift; pass++) {
    const uint r = (pass * GROUP_SIZE + id) >> shift;
    slab->columns[j][r] = widen(points + min(r, last) * STRIDE(d));
  }
}

#endif
