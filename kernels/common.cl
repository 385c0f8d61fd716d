// What all kernels share: the launch convention and operations on 16 lanes.
//
// Every kernel starts with (first, end): its work-item handles item first + get_global_id(0), if that is below end.
// The host cuts long jobs into several launches that way.
#ifndef COMMON_CL
#define COMMON_CL

#define ITEM (first + (uint)get_global_id(0))

#if defined(__AVX512F__)
// Without the attribute, LLVM splits 512-bit vectors in two.
#define KERNEL __attribute__((min_vector_width(512))) kernel
#define INLINE static inline __attribute__((always_inline, min_vector_width(512)))
#else
#define KERNEL kernel
#define INLINE static inline __attribute__((always_inline))
#endif

#if defined(__x86_64__) || defined(__aarch64__)
#define PREFETCH(address) __builtin_prefetch((const void *)(size_t)(address))
#define PREFETCH_FAR(address) __builtin_prefetch((const void *)(size_t)(address), 0, 2)  // not into the first level
#else
#define PREFETCH(address)
#define PREFETCH_FAR(address)
#endif

#include "whole_vectors.cl"

#define UNROLL _Pragma("unroll")
#define UNROLL_4 _Pragma("unroll 4")
#define UNROLL_8 _Pragma("unroll 8")
#define UNROLL_16 _Pragma("unroll 16")

// No NaN reaches these, and unlike fmin and fmax each is one instruction.
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

// A distance is the ROOT of a sum of each difference's TERM. Only kernels that sum directly are built for MANHATTAN.
#if MANHATTAN
#define TERM(difference) GREATER(difference, -(difference))
#define ROOT(sum) (sum)
#define EMPTY_SUM 0.0f  // a term may be -0, whose bits would win a tie
#else
#define TERM(difference) ((difference) * (difference))
#define ROOT(sum) sqrt(sum)
#define EMPTY_SUM -0.0f  // adding to this takes no instruction
#endif

// A filter with DIFFERENCES sums directly too. Its sketches are the working values themselves, about a centre of 0.
#ifndef DIFFERENCES
#define DIFFERENCES 0
#endif

#define LANE_INDEXES ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))

#define PLUS(a, b) ((a) + (b))
#define DEFINE_FOLD(name, type, combine)         \
  INLINE type name(type##16 lanes) {             \
    type##8 eight = combine(lanes.lo, lanes.hi); \
    type##4 four = combine(eight.lo, eight.hi);  \
    type##2 two = combine(four.lo, four.hi);     \
    return combine(two.lo, two.hi);              \
  }
DEFINE_FOLD(sum_of_lanes, float, PLUS)
DEFINE_FOLD(least_of_lanes, float, LESSER)
DEFINE_FOLD(greatest_of_lanes, float, GREATER)
DEFINE_FOLD(int_sum_of_lanes, int, PLUS)
DEFINE_FOLD(int_least_of_lanes, int, LESSER)

// Returns a bit for each lane of the mask that is set.
INLINE uint selected_bits(int16 mask) {
#if defined(__AVX512DQ__)
  return __builtin_ia32_cvtd2mask512(mask);
#elif defined(__AVX__)
  return __builtin_ia32_movmskps256(as_float8(mask.lo)) | __builtin_ia32_movmskps256(as_float8(mask.hi)) << 8;
#else
  return int_sum_of_lanes(mask & (int16)1 << LANE_INDEXES);
#endif
}

INLINE int count_selected(int16 mask) { return popcount(selected_bits(mask)); }

#if defined(__AVX2__) && !defined(__AVX512DQ__)
// For each mask of 8 bits, the lanes that are set, four bits to each.
#define PLACED(mask, lane) (((mask) >> lane & 1) * lane << 4 * __builtin_popcount((mask) & ((1 << lane) - 1)))
#define ORDER(m) \
  (PLACED(m, 1) | PLACED(m, 2) | PLACED(m, 3) | PLACED(m, 4) | PLACED(m, 5) | PLACED(m, 6) | PLACED(m, 7))
#define ORDERS_4(m) ORDER(m), ORDER(m + 1), ORDER(m + 2), ORDER(m + 3)
#define ORDERS_16(m) ORDERS_4(m), ORDERS_4(m + 4), ORDERS_4(m + 8), ORDERS_4(m + 12)
#define ORDERS_64(m) ORDERS_16(m), ORDERS_16(m + 16), ORDERS_16(m + 32), ORDERS_16(m + 48)
constant int ORDERS[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128), ORDERS_64(192)};

INLINE int8 compress_8(int8 values, uint bits) {
  return __builtin_ia32_permvarsi256(values, (int8)ORDERS[bits] >> 4 * LANE_INDEXES.lo);
}
#endif

#if defined(__AVX512DQ__)
#define APPEND_SELECTED(list, values, mask) \
  vstore16(as_int16(__builtin_ia32_compresssi512_mask(values, values, selected_bits(mask))), 0, list)
#elif defined(__AVX2__)
#define APPEND_SELECTED(list, values, mask)            \
  const uint bits = selected_bits(mask);               \
  vstore8(compress_8(values.lo, bits & 255), 0, list); \
  vstore8(compress_8(values.hi, bits >> 8), 0, list + __builtin_popcount(bits & 255))
#else
#define APPEND_SELECTED(list, values, mask) \
  int each[16], selected[16];               \
  vstore16(values, 0, each);                \
  vstore16(mask, 0, selected);              \
  UNROLL                                    \
  for (int lane = 0, place = 0; lane < 16; place -= selected[lane++]) (list)[place] = each[lane]
#endif

// Appends the values whose lane of the mask is set, and returns the new count. The list needs room for 16 more.
#define DEFINE_APPEND(name, space)                                        \
  INLINE int name(space int *list, int count, int16 values, int16 mask) { \
    APPEND_SELECTED(list + count, values, mask);                          \
    return count + count_selected(mask);                                  \
  }
DEFINE_APPEND(append_selected, private)
DEFINE_APPEND(append_selected_to_buffer, global)

// Deals a list out to the lanes of the mask that are set. The list needs room for 16.
INLINE int16 expand(const int *list, int16 mask, int16 others) {
#if defined(__AVX512DQ__)
  return as_int16(__builtin_ia32_expandsi512_mask(vload16(0, list), others, selected_bits(mask)));
#else
  int each[16], selected[16];
  vstore16(mask, 0, selected);
  UNROLL
  for (int lane = 0; lane < 16; lane++) {
    each[lane] = *list;
    list -= selected[lane];
  }
  return mask ? vload16(0, each) : others;
#endif
}

// Adds atomically to a long whose low word comes first. Not every device has 64-bit atomics.
INLINE void add_in_words(global int *sum, ulong amount) {
  const uint low = amount, high = (amount >> 32) + (atomic_add((global uint *)sum, low) + low < low);
  if (high != 0) atomic_add(sum + 1, high);
}

// For magnitudes below 2^22. The sum has the rounded value in its last bits.
INLINE int16 nearest_integers(float16 values) { return as_int16(values + 0x1.8p23f) - as_int(0x1.8p23f); }

INLINE float16 gather(global const float *table, int16 indexes) {
  int each[16];
  float found[16];
  vstore16(indexes, 0, each);
  UNROLL
  for (int lane = 0; lane < 16; lane++) found[lane] = table[(uint)each[lane]];
  return vload16(0, found);
}

// Gathers from a table that is padded to a multiple of 16. In a short one, permuting is quicker.
INLINE float16 look_up(global const float *table, int length, int16 indexes) {
#if defined(__AVX512F__)
  if (length <= 256) {
    float16 found = 0.0f;
    for (int start = 0; start < length; start += 16) {
      found = indexes >= start ? as_float16(__builtin_ia32_permvarsf512(vload16(0, table + start), indexes)) : found;
    }
    return found;
  }
#endif
  return gather(table, indexes);
}

// Loads 16 values, or as many as remain and then zeros.
INLINE float16 load_up_to_16(global const float *values, uint remaining) {
#if defined(__AVX512F__)
  const ushort mask = (1 << LESSER(remaining, 16)) - 1;
  return as_float16(__builtin_ia32_loadups512_mask((const float *)(size_t)values, (float16)0, mask));
#else
  if (remaining >= 16) return vload16(0, values);
  float some[16];
  for (uint lane = 0; lane < 16; lane++) some[lane] = lane < remaining ? values[lane] : 0.0f;
  return vload16(0, some);
#endif
}

#endif
