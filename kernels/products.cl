// Products of sketches on a CPU, 16 words at a time. With DIFFERENCES, the terms of their distance take that place.
#ifndef PRODUCTS_CL
#define PRODUCTS_CL

#include "pairs.cl"

#if SKETCH_BITS == 8
typedef int16 Products;

// The instruction wants one side unsigned, so centroids' bytes are stored plus 128. Twice this start takes that out.
#define CENTROID_BIAS 0x80808080
#define PRODUCTS_START(byte_sum) (-64 * (byte_sum))
#define FIRST_PRODUCTS(start) ((int16)(start))
#define SUM_OF_PRODUCTS(products, start) ((float)(int_sum_of_lanes(products) + 2 * (start)))

INLINE Products add_products(Products sums, int16 centroid_words, int16 point_words) {
#if VNNI
  __asm__("vpdpbusd %2,%1,%0" : "+v"(sums) : "v"(centroid_words), "v"(point_words));
#else
  UNROLL
  for (int shift = 0; shift < 32; shift += 8) {
    sums += ((centroid_words >> shift) & 255) * ((point_words << (24 - shift)) >> 24);
  }
#endif
  return sums;
}
#elif SKETCH_BITS == 16
typedef int16 Products;

#define CENTROID_BIAS 0
#define PRODUCTS_START(byte_sum) 0
#define FIRST_PRODUCTS(start) ((int16)0)
#define SUM_OF_PRODUCTS(products, start) ((float)int_sum_of_lanes(products))
#define add_products add_pair_products
#else
typedef float16 Products;

#define CENTROID_BIAS 0
#define PRODUCTS_START(byte_sum) 0
#define FIRST_PRODUCTS(start) ((float16)0.0f)
#define SUM_OF_PRODUCTS(products, start) sum_of_lanes(products)

INLINE Products add_products(Products sums, int16 centroid_words, int16 point_words) {
  const float16 centroid = as_float16(centroid_words), point = as_float16(point_words);
  return DIFFERENCES ? TERM(centroid - point) + sums : centroid * point + sums;
}
#endif

// Loads 16 words of a row's sketch. Those past its end only vanish in a product, with a centroid's padding.
INLINE int16 load_sketch_words(global const int *words, uint remaining) {
  return DIFFERENCES ? as_int16(load_up_to_16((global const float *)words, remaining)) : vload16(0, words);
}

#endif
