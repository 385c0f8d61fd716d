// Products of sketches on a GPU: a warp of 32 items multiplies 32 rows by a tile of TILE_CENTROIDS centroids.
//
// A slab holds four int4 of each row or centroid: 64 bytes, or 32 HALVES. A warp's rows are its own, so they go
// straight to its registers; all warps share the centroids, in local memory. The sums are laid out as the tensor cores
// leave them, whichever instruction is used. With g = lane / 4 and t = lane % 4,
//   sums[i][2 n + e] belongs to the warp's row g + 8 i and the tile's centroid 8 n + 2 t + e.
//
// TENSOR selects the instruction mma, and otherwise a word is multiplied at a time. INSTRUCTIONS is 0 for portable
// twins, which any runtime can check; 1 for NVIDIA's PTX; 2 for cl_khr_integer_dot_product.
#ifndef GPU_PRODUCTS_CL
#define GPU_PRODUCTS_CL

#include "common.cl"

#define WARP 32
#define ITEM_ROWS 4
#define ITEM_CENTROIDS (TILE_CENTROIDS / 4)
#define ROW_OF(id, i) ((id) / WARP * WARP + (id) % WARP / 4 + 8 * (i))
#define CENTROID_OF(id, c) ((c) / 2 * 8 + (id) % 4 * 2 + (c) % 2)

#define EACH_ROW(i) \
  UNROLL            \
  for (int i = 0; i < ITEM_ROWS; i++)

#if HALVES
typedef float Sum;
typedef float4 Sum4;

// Sketches have no subnormal halves.
INLINE float high_half(uint word) { return as_float((word & 0x80000000) | (word & 0x7fff0000) >> 3) * 0x1p112f; }

INLINE float add_dot(float sum, uint a, uint b) {
  return sum + high_half(a) * high_half(b) + high_half(a << 16) * high_half(b << 16);
}
#else
typedef int Sum;
typedef int4 Sum4;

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
#endif

// Copies to local memory come in batches, and may run in the background until they are awaited.
#if TENSOR && INSTRUCTIONS == 1
INLINE void start_copy(local int4 *to, global const int4 *from) {
  __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((uint)(size_t)to), "l"(from) : "memory");
}
#define END_BATCH() __asm__ volatile("cp.async.commit_group;" ::: "memory")
#define AWAIT_BATCHES_BUT(latest) __asm__ volatile("cp.async.wait_group %0;" ::"n"(latest) : "memory")
#else
INLINE void start_copy(local int4 *to, global const int4 *from) { *to = *from; }
#define END_BATCH()
#define AWAIT_BATCHES_BUT(latest)
#endif

#if TENSOR
#if INSTRUCTIONS == 1
#define EXCHANGE_WORDS 1
#define UNROLL_TILES UNROLL
#else
#define EXCHANGE_WORDS (6 * GROUP_SIZE)
#define UNROLL_TILES _Pragma("nounroll")
#endif

#define MMA(shape_and_types, constraint)                                                                         \
  __asm__("mma.sync.aligned." shape_and_types " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
          : constraint(c0), constraint(c1), constraint(c2), constraint(c3)                                       \
          : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y))

// c += a b for 16 rows and 8 columns of 8 words each, spread over the warp. An item holds
//   a: word t of row g, of row g + 8, then word t + 4 of the same two
//   b: words t and t + 4 of column g
//   c: columns 2 t and 2 t + 1 of row g, then of row g + 8
INLINE Sum4 mma(Sum4 c, int4 a, int2 b, local int *exchange) {
  Sum c0 = c.x, c1 = c.y, c2 = c.z, c3 = c.w;
#if INSTRUCTIONS == 1 && HALVES
  MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
#elif INSTRUCTIONS == 1
  MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r");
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
  return (Sum4)(c0, c1, c2, c3);
}

// What an item needs of a slab of its group's rows. It is asked for one slab ahead.
typedef struct {
  int4 parts[ITEM_ROWS];
} RowSlab;

// Any order of the columns gives a dot product, so item t takes the t-th int4, which no two banks share.
INLINE RowSlab fetch_rows(global const int4 *slab) {
  const uint id = get_local_id(0);
  RowSlab rows;
  EACH_ROW(i) rows.parts[i] = slab[4 * ROW_OF(id, i) + id % 4];
  return rows;
}

INLINE void add_slab(Sum sums[ITEM_ROWS][ITEM_CENTROIDS], RowSlab rows, local const int4 *centroids,
                     local int *exchange) {
  UNROLL_TILES
  for (int c = 0; c < ITEM_CENTROIDS; c += 2) {
    const int4 b = centroids[16 * c + get_local_id(0) % WARP];
    UNROLL_TILES
    for (int i = 0; i < ITEM_ROWS; i += 2) {
      const int4 top = rows.parts[i], bottom = rows.parts[i + 1];
      Sum4 tile = (Sum4)(sums[i][c], sums[i][c + 1], sums[i + 1][c], sums[i + 1][c + 1]);
      tile = mma(tile, (int4)(top.x, bottom.x, top.y, bottom.y), b.lo, exchange);
      tile = mma(tile, (int4)(top.z, bottom.z, top.w, bottom.w), b.hi, exchange);
      sums[i][c] = tile.x;
      sums[i][c + 1] = tile.y;
      sums[i + 1][c] = tile.z;
      sums[i + 1][c + 1] = tile.w;
    }
  }
}
#else
#define EXCHANGE_WORDS 1

// An item needs the whole slab of its rows, which is too much to hold.
typedef global const int4 *RowSlab;

INLINE RowSlab fetch_rows(global const int4 *slab) { return slab; }

INLINE void add_slab(Sum sums[ITEM_ROWS][ITEM_CENTROIDS], RowSlab rows, local const int4 *centroids,
                     local int *exchange) {
  const uint id = get_local_id(0);
  for (uint step = 0; step < 4; step++) {
    // Neighbours start at different int4, which spreads them over the banks.
    const uint part = (step + id) % 4;
    int4 a[ITEM_ROWS];
    EACH_ROW(i) a[i] = rows[4 * ROW_OF(id, i) + part];
    UNROLL
    for (int c = 0; c < ITEM_CENTROIDS; c++) {
      const int4 b = centroids[4 * CENTROID_OF(id, c) + part];
      EACH_ROW(i) {
        sums[i][c] = add_dot(add_dot(add_dot(add_dot(sums[i][c], a[i].x, b.x), a[i].y, b.y), a[i].z, b.z), a[i].w, b.w);
      }
    }
  }
}
#endif

#endif
