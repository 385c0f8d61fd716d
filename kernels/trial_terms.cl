// The operations of a round of greedy k-means++, exactly as the host's Trials defines them.
//
// centres: [d][CENTRES], the candidates and then the last round's winner. nearest: [rows rounded up to 16].
// masses: [block of rows][CANDIDATES].
#ifndef TRIAL_TERMS_CL
#define TRIAL_TERMS_CL

#include "stored.cl"

#pragma OPENCL FP_CONTRACT OFF

#define CANDIDATES 8
#define CENTRES (CANDIDATES + 1)
#if MANHATTAN
#define FLOOR 0x1p-60f
#define ADD_TERM(sum, difference) ((sum) + TERM(difference))
#else
#define FLOOR 0x1p-100f
#define ADD_TERM(sum, difference) fma(difference, difference, sum)
#endif

// Before it is truncated to a long.
#define MASS(sum, least, weight, scale) (LESSER((sum)-FLOOR, least) * (weight) * (scale))

#endif
