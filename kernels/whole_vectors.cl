// PoCL's library moves and converts a wide vector piece by piece, and a load then stalls on the pieces of a store. On
// CPUs, these replace the built-in functions with the compiler's own operations, which mean the same.
#ifndef WHOLE_VECTORS_CL
#define WHOLE_VECTORS_CL
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))

#define DEFINE_ACCESS(space, type, lanes)                                                                         \
  INLINE __attribute__((overloadable)) type##lanes whole_load##lanes(size_t index, const space type *from) {      \
    typedef type##lanes __attribute__((aligned(sizeof(type)), may_alias)) Unaligned;                              \
    return ((const space Unaligned *)from)[index];                                                                \
  }                                                                                                               \
  INLINE __attribute__((overloadable)) void whole_store##lanes(type##lanes value, size_t index, space type *to) { \
    typedef type##lanes __attribute__((aligned(sizeof(type)), may_alias)) Unaligned;                              \
    ((space Unaligned *)to)[index] = value;                                                                       \
  }
#define DEFINE_ACCESSES(type, lanes) \
  DEFINE_ACCESS(global, type, lanes) \
  DEFINE_ACCESS(local, type, lanes)  \
  DEFINE_ACCESS(private, type, lanes)
DEFINE_ACCESSES(float, 16)
DEFINE_ACCESSES(int, 16)
DEFINE_ACCESSES(uint, 16)
DEFINE_ACCESSES(float, 4)
DEFINE_ACCESSES(int, 4)
DEFINE_ACCESSES(float, 8)
DEFINE_ACCESSES(int, 8)
DEFINE_ACCESSES(uint, 8)
DEFINE_ACCESSES(long, 8)
DEFINE_ACCESSES(ulong, 8)

#undef vload16
#undef vstore16
#undef vload4
#undef vstore4
#undef vload8
#undef vstore8
#undef convert_float16
#undef convert_float8
#undef convert_int16
#undef convert_char16
#undef convert_short16
#undef convert_long8
#undef convert_double8
#define vload16 whole_load16
#define vstore16 whole_store16
#define vload4 whole_load4
#define vstore4 whole_store4
#define vload8 whole_load8
#define vstore8 whole_store8
#define convert_float16(lanes) __builtin_convertvector(lanes, float16)
#define convert_float8(lanes) __builtin_convertvector(lanes, float8)
#define convert_int16(lanes) __builtin_convertvector(lanes, int16)
#define convert_char16(lanes) __builtin_convertvector(lanes, char16)
#define convert_short16(lanes) __builtin_convertvector(lanes, short16)
#define convert_long8(lanes) __builtin_convertvector(lanes, long8)
#define convert_double8(lanes) __builtin_convertvector(lanes, double8)

#endif
#endif
