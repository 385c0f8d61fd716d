// The working values of float64 rows, in exactly the operations of the host's Frame. It needs a device with fp64.
//
// terms: the two scales, then each column's origin, repeated for 8 more columns. An item takes `span` values.
#include "common.cl"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define SCALED(value, origin) (((value) - (origin)) * first_scale * second_scale)

KERNEL void narrow(uint first, uint end, global const long *values, uint count, uint d, uint span,
                   global const long *terms, global float *working) {
  if (ITEM >= end) return;
  const double first_scale = as_double(terms[0]), second_scale = as_double(terms[1]);
  const uint stop = min(count, (ITEM + 1) * span), step = 8 % d;
  global const long *origins = terms + 2;
  uint index = ITEM * span, column = index % d;
  for (; index + 8 <= stop; index += 8) {
    PREFETCH(values + index + 256);
    const double8 scaled = SCALED(as_double8(vload8(0, values + index)), as_double8(vload8(0, origins + column)));
    vstore8(convert_float8(scaled), 0, working + index);
    column += column + step < d ? step : step - d;
  }
  for (; index < stop; index++) working[index] = SCALED(as_double(values[index]), as_double(origins[column++]));
}
