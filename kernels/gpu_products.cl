// Products of int8 sketches on a GPU: a warp of 32 items multiplies 32 rows by 64 centroids, from local memory.
//
// A slab holds four int4, which is 64 columns, of each row or centroid. The sums are laid out as the tensor cores'
// instruction mma.m16n8k32 leaves them, whichever instruction is used. With g = lane / 4 and t = lane % 4,
//   sums[i][2 n + e] belongs to the warp's row g + 8 i and the tile's centroid 8 n + 2 t + e.
//
// TENSOR selects that instruction, and otherwise four bytes are multiplied at a time. INSTRUCTIONS is 0 for portable
// twins, which any runtime can check; 1 for NVIDIA's PTX; 2 for cl_khr_integer_dot_product.
#ifndef GPU_PRODUCTS_CL
#define GPU_PRODUCTS_CL

#include "common.cl"

#define WARP 32
#define TILE_CENTROIDS 64
#define ITEM_ROWS 4
#define ITEM_CENTROIDS 16
#define ROW_OF(id, i) ((id) / WARP * WARP + (id) % WARP / 4 + 8 * (i))
#define CENTROID_OF(id, c) ((c) / 2 * 8 + (id) % 4 * 2 + (c) % 2)

INLINE int add_dot(int sum, int a, int b) {
#if INSTRUCTIONS == 1
  __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
#elif INSTRUCTIONS == 2
  return sum + dot_4x8packed_ss_int(as_uint(a), as_uint(b));
#else
  int4 products = convert_int4(as_char4(a)) * convert_int4(as_char4(b));
  return sum + products.x + products.y + products.z + products.w;
#endif
}

INLINE int add_dots(int sum, int4 a, int4 b) {
  return add_dot(add_dot(add_dot(add_dot(sum, a.x, b.x), a.y, b.y), a.z, b.z), a.w, b.w);
}

#if TENSOR
#if INSTRUCTIONS == 1
#define EXCHANGE_WORDS 1
#define UNROLL_TILES UNROLL
#else
#define EXCHANGE_WORDS (6 * GROUP_SIZE)
#define UNROLL_TILES _Pragma("nounroll")
#endif

// c += a b for a 16 x 32 and a 32 x 8 matrix of bytes, spread over the warp. An item holds
//   a: word t of row g, of row g + 8, then word t + 4 of the same two
//   b: words t and t + 4 of column g
//   c: columns 2 t and 2 t + 1 of row g, then of row g + 8
INLINE int4 mma(int4 c, int4 a, int2 b, local int *exchange) {
  int c0 = c.x, c1 = c.y, c2 = c.z, c3 = c.w;
#if INSTRUCTIONS == 1
  __asm__ volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(c0), "+r"(c1), "+r"(c2), "+r"(c3)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
#else
  const uint id = get_local_id(0), warp = id / WARP * WARP, g = id % WARP / 4, t = id % 4;
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(a, 0, exchange + 6 * id);
  vstore2(b, 0, exchange + 6 * id + 4);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint holder = 0; holder < 4; holder++) {
    const int4 rows = vload4(0, exchange + 6 * (warp + 4 * g + holder));
    const int2 left = vload2(0, exchange + 6 * (warp + 4 * (2 * t) + holder) + 4);
    const int2 right = vload2(0, exchange + 6 * (warp + 4 * (2 * t + 1) + holder) + 4);
    c0 = add_dot(add_dot(c0, rows.x, left.x), rows.z, left.y);
    c1 = add_dot(add_dot(c1, rows.x, right.x), rows.z, right.y);
    c2 = add_dot(add_dot(c2, rows.y, left.x), rows.w, left.y);
    c3 = add_dot(add_dot(c3, rows.y, right.x), rows.w, right.y);
  }
#endif
  return (int4)(c0, c1, c2, c3);
}

// Any order of the columns gives the same dot product, so item t takes the t-th int4, which no two banks share.
INLINE void add_slab(int sums[ITEM_ROWS][ITEM_CENTROIDS], local const int4 *rows, local const int4 *centroids,
                     local int *exchange) {
  const uint id = get_local_id(0), t = id % 4;
  int4 a[ITEM_ROWS];
  UNROLL
  for (int i = 0; i < ITEM_ROWS; i++) a[i] = rows[4 * ROW_OF(id, i) + t];
  UNROLL_TILES
  for (int c = 0; c < ITEM_CENTROIDS; c += 2) {
    const int4 b = centroids[4 * (4 * c + id % WARP / 4) + t];
    UNROLL_TILES
    for (int i = 0; i < ITEM_ROWS; i += 2) {
      int4 tile = (int4)(sums[i][c], sums[i][c + 1], sums[i + 1][c], sums[i + 1][c + 1]);
      tile = mma(tile, (int4)(a[i].x, a[i + 1].x, a[i].y, a[i + 1].y), b.lo, exchange);
      tile = mma(tile, (int4)(a[i].z, a[i + 1].z, a[i].w, a[i + 1].w), b.hi, exchange);
      sums[i][c] = tile.x;
      sums[i][c + 1] = tile.y;
      sums[i + 1][c] = tile.z;
      sums[i + 1][c + 1] = tile.w;
    }
  }
}
#else
#define EXCHANGE_WORDS 1

INLINE void add_slab(int sums[ITEM_ROWS][ITEM_CENTROIDS], local const int4 *rows, local const int4 *centroids,
                     local int *exchange) {
  const uint id = get_local_id(0);
  for (uint step = 0; step < 4; step++) {
    // Neighbours start at different int4, which spreads them over the banks.
    const uint part = (step + id) % 4;
    int4 a[ITEM_ROWS];
    UNROLL
    for (int i = 0; i < ITEM_ROWS; i++) a[i] = rows[4 * ROW_OF(id, i) + part];
    UNROLL
    for (int c = 0; c < ITEM_CENTROIDS; c++) {
      const int4 b = centroids[4 * CENTROID_OF(id, c) + part];
      UNROLL
      for (int i = 0; i < ITEM_ROWS; i++) sums[i][c] = add_dots(sums[i][c], a[i], b);
    }
  }
}
#endif

#endif
