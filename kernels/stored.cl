// Rows as they are stored: float32, a narrower type that is widened exactly, or float64 that is rounded as it is read.
//
// Rows are [rows][STRIDE(d)] values of the ENCODING, and the last row has no gap after it. Centroids are always plain
// float32, so the host takes a kernel that reads them as Stored from a program with neither macro set.
#ifndef STORED_CL
#define STORED_CL

#include "common.cl"

// The host's Program has these numbers.
#define FLOAT32 0
#define FLOAT16 1
#define UINT8 2
#define INT8 3
#define UINT16 4
#define INT16 5
#define FLOAT64 6

#ifndef ENCODING
#define ENCODING FLOAT32
#endif
#ifndef ROW_GAP
#define ROW_GAP 0
#endif

#define STRIDE(d) ((d) + ROW_GAP)
#define EXTENT(rows, d) ((size_t)(rows)*STRIDE(d) - ROW_GAP)

#if ENCODING != FLOAT32 && defined(DEFINE_ACCESSES)
#define DEFINE_STORED_ACCESSES(type) \
  DEFINE_ACCESSES(type, 4)           \
  DEFINE_ACCESSES(type, 8)           \
  DEFINE_ACCESSES(type, 16)
#else
#define DEFINE_STORED_ACCESSES(type)
#endif

#define DEFINE_STORED(type)    \
  DEFINE_STORED_ACCESSES(type) \
  typedef type Stored;         \
  typedef type##4 Stored4;     \
  typedef type##8 Stored8;     \
  typedef type##16 Stored16;

#if ENCODING == FLOAT32
DEFINE_STORED(float)
#elif ENCODING == UINT8
DEFINE_STORED(uchar)
#elif ENCODING == INT8
DEFINE_STORED(char)
#elif ENCODING == INT16
DEFINE_STORED(short)
#elif ENCODING == FLOAT64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
DEFINE_STORED(double)
#else
DEFINE_STORED(ushort)
#endif

// Every CPU runtime is built on clang, which would assemble a vector literal lane by lane.
#define JOIN_8(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7)
#define JOIN_16(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

// The values in a line of a processor's cache.
#define CACHED_VALUES (64 / (uint)sizeof(Stored))

INLINE float widen(global const Stored *value) {
#if ENCODING == FLOAT16
  return vload_half(0, (global const half *)value);
#else
  return *value;
#endif
}

INLINE float16 widen_16(Stored16 values) {
#if ENCODING == FLOAT32
  return values;
#elif ENCODING != FLOAT16
  return convert_float16(values);
#elif defined(__AVX512F__)
  return as_float16(__builtin_ia32_vcvtph2ps512_mask(as_short16(values), (float16)0, 0xffff, 4));
#else
  // No float here is subnormal, so it does not matter whether the device flushes them.
  const int16 bits = convert_int16(values), magnitude = bits & 0x7fff;
  const int16 normal = (magnitude << 13) + (magnitude >= 0x7c00 ? (int16)(224 << 23) : (int16)(112 << 23));
  const int16 subnormal = as_int16(convert_float16(magnitude) * 0x1p-24f);
  return as_float16((magnitude < 0x400 ? subnormal : normal) | (bits ^ magnitude) << 16);
#endif
}

// Loads 16 values, or as many as remain and then zeros.
INLINE float16 load_stored_16(global const Stored *values, uint remaining) {
#if ENCODING == FLOAT32
  return load_up_to_16(values, remaining);
#elif ENCODING == FLOAT64 && defined(__AVX512F__)
  const uint mask = (1 << LESSER(remaining, 16)) - 1;
  const double8 low = __builtin_ia32_loadupd512_mask((const double *)(size_t)values, (double8)0, mask);
  const double8 high = __builtin_ia32_loadupd512_mask((const double *)(size_t)values + 8, (double8)0, mask >> 8);
  return JOIN_16(convert_float8(low), convert_float8(high));
#else
  if (remaining >= 16) return widen_16(vload16(0, values));
  Stored some[16];
  for (uint lane = 0; lane < 16; lane++) some[lane] = lane < remaining ? values[lane] : 0;
  return widen_16(vload16(0, some));
#endif
}

// The same for 8.
INLINE float8 load_stored_8(global const Stored *values, size_t remaining) {
  if (remaining < 8) return load_stored_16(values, remaining).lo;
  const Stored8 eight = vload8(0, values);
  return widen_16((Stored16)(eight, eight)).lo;
}

#endif
