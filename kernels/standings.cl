// The nearest two centroids so far, for 16 rows in the vector lanes.
#ifndef STANDINGS_CL
#define STANDINGS_CL

#include "common.cl"

// The bits of squared distances: they order as the floats do, and integer comparisons are quicker.
typedef struct {
  int16 best, second, winner;
} Standings;

INLINE Standings empty_standings(void) {
  const Standings standings = {(int16)as_int(INFINITY), (int16)as_int(INFINITY), (int16)0};
  return standings;
}

INLINE void place(Standings *standings, float16 squared, int16 cluster) {
  const int16 bits = as_int16(squared), loser = GREATER(bits, standings->best);
  standings->winner = bits < standings->best ? cluster : standings->winner;
  standings->second = LESSER(loser, standings->second);
  standings->best = LESSER(bits, standings->best);
}

#endif
