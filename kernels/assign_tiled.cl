// Nearest centroids on any GPU, by direct distances alone. One item a row.
#include "gpu_tiles.cl"

KERNEL void assign(uint first, uint end, global const Stored *points, uint rows, uint d, global const float *centroids,
                   uint k, float4 errors, global int *labels, global int *doubts) {
  local Slabs slabs;
  label_directly(ITEM - get_local_id(0), points, rows, d, centroids, k, errors, labels, doubts, &slabs);
}
