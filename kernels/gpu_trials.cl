// A round of greedy k-means++ on a GPU. It keeps each row's masses, so that it can also find the rows that are drawn.
//
// row_masses: [CANDIDATES][rows], not yet truncated.
#include "gpu_slabs.cl"
#include "trial_terms.cl"

#define CENTRE_QUADS ((CENTRES + 3) / 4)

// One item a row. It takes the arguments of the CPU's kernel, with blocks of one row.
KERNEL void measure(uint first, uint end, global const Stored *points, uint rows, uint d, uint block_rows,
                    global const float *weights, uint weighted, global const float *centres, uint has_nearest,
                    float scale, global float *nearest, global float *row_masses) {
  local PointSlab point_slab;
  local float4 centre_slab[SLAB_COLUMNS][CENTRE_QUADS];
  const uint id = get_local_id(0);
  float sums[CENTRES];
  UNROLL
  for (int c = 0; c < CENTRES; c++) sums[c] = FLOOR;
  for (uint slab = 0; slab < d; slab += SLAB_COLUMNS) {
    const uint width = min((uint)SLAB_COLUMNS, d - slab);
    barrier(CLK_LOCAL_MEM_FENCE);
    load_slab(&point_slab, points + slab, ITEM - id, rows, d, width);
    for (uint i = id; i < width * CENTRES; i += GROUP_SIZE) {
      ((local float *)centre_slab[i / CENTRES])[i % CENTRES] = centres[slab * CENTRES + i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint j = 0; j < width; j++) {
      UNROLL
      for (int c = 0; c < CENTRES; c++) {
        const float difference = point_slab.columns[j][id] - ((local const float *)centre_slab[j])[c];
        sums[c] = ADD_TERM(sums[c], difference);
      }
    }
  }
  if (ITEM >= end) return;
  const float before = has_nearest ? nearest[ITEM] : INFINITY, least = LESSER(sums[CANDIDATES] - FLOOR, before);
  const float weight = weighted ? weights[ITEM] : 1.0f;
  nearest[ITEM] = least;
  UNROLL
  for (int c = 0; c < CANDIDATES; c++) row_masses[(size_t)c * rows + ITEM] = MASS(sums[c], least, weight, scale);
}

INLINE long add_masses(global const float *masses, uint from, uint to, uint step) {
  long sum = 0;
  UNROLL_8
  for (uint row = from; row < to; row += step) sum += convert_long(masses[row]);
  return sum;
}

// A work-group takes one candidate in one block.
KERNEL void total(uint first, uint end, global const float *row_masses, uint rows, uint block_rows,
                  global long *masses) {
  local long sums[GROUP_SIZE];
  const uint id = get_local_id(0), group = ITEM / GROUP_SIZE, start = group / CANDIDATES * block_rows;
  row_masses += (size_t)(group % CANDIDATES) * rows;
  sums[id] = add_masses(row_masses, start + id, min(rows, start + block_rows), GROUP_SIZE);
  for (uint others = GROUP_SIZE / 2; others > 0; others /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < others) sums[id] += sums[id + others];
  }
  if (id == 0) masses[group] = sums[0];
}

// A work-group takes one spot: a block's first row, and a position within the block's masses. Its items each total a
// part of the range that holds the position, and the part that holds it is the next range.
KERNEL void locate(uint first, uint end, global const float *row_masses, uint rows, uint block_rows, uint candidate,
                   long16 spots, global uint *found) {
  local long sums[GROUP_SIZE];
  const uint id = get_local_id(0), group = ITEM / GROUP_SIZE;
  const long *spot = (const long *)&spots + 2 * group;
  row_masses += (size_t)candidate * rows;
  uint start = spot[0];
  long rest = spot[1];
  for (uint length = block_rows; length > 1;) {
    length = (length - 1) / GROUP_SIZE + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[id] = add_masses(row_masses, start + id * length, min(rows, start + (id + 1) * length), 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint part = 0;
    while (part < GROUP_SIZE - 1 && sums[part] <= rest) rest -= sums[part++];
    start += part * length;
  }
  if (id == 0) found[group] = start;
}
