// From float32 squared distances to a proven label, or to a doubt that the host settles exactly.
//
// doubts: [0] the number of doubts, [1] whether a row strayed, three 64-bit counts (rows, tiles or distances measured,
// rechecks, and distances that a sweep stopped short of), then (row, label, rival) for each doubt. Its label is the
// lowest of those whose sums are the least, which is the answer where the host knows the sums to be exact.
#ifndef VERDICT_CL
#define VERDICT_CL

#include "common.cl"

#define DOUBTS_HEADER 8
#define STRAYS 1
#define MEASURED 2
#define RECHECKS 4
#define SPARED 6

#define ANY_RIVAL (-1)
#define NO_RIVAL (-2)

// The host's ErrorBounds. Each is derived in docs/exactness.md.
#define ROUNDING s0   // of a directly summed distance, relative
#define STORAGE s1    // of a working value, relative
#define UNDERFLOW s2  // of a distance, absolute
#define PRODUCT s3    // of a squared distance by dot product, relative to the two squared norms

// Each covers a square root and a few more operations.
#define ROUND_UP (1.0f + 0x1p-20f)
#define ROUND_DOWN (1.0f - 0x1p-20f)

// The true distance lies between these, for a direct sum of terms and a row whose working norm is about `norm`.
#define DIRECT_SLACK(norm, errors) (3.0f * (errors).STORAGE * (norm) + (errors).UNDERFLOW)
#define DIRECT_LOWER(sum, slack, errors) (ROOT(sum) * (1.0f - (errors).ROUNDING) - (slack))
#define DIRECT_UPPER(sum, slack, errors) (ROOT(sum) * (1.0f + (errors).ROUNDING) + (slack))

// Rows that were not surveyed may hold anything. One strays if a sum of its terms is NaN or so large that others might
// overflow, which no row within the frame does.
#define IS_STRAY(sum) !((sum) <= 0x1p120f)

INLINE bool note_strays(global int *doubts, int16 strays) {
  const bool any = int_least_of_lanes(strays) < 0;
  if (any) atomic_or(doubts + STRAYS, 1);
  return any;
}

// The three least squared distances of a row so far, and whose the first two are.
typedef struct {
  float best, second, third;
  int winner, rival;
} Contest;

INLINE Contest empty_contest(void) {
  Contest contest = {INFINITY, INFINITY, INFINITY, -1, -1};
  return contest;
}

// Entrants come in ascending order.
INLINE void enter(Contest *contest, int entrant, float squared) {
  bool wins = squared < contest->best;
  bool places = squared < contest->second;
  contest->third = places ? contest->second : LESSER(squared, contest->third);
  contest->rival = wins ? contest->winner : places ? entrant : contest->rival;
  contest->second = wins ? contest->best : LESSER(squared, contest->second);
  contest->winner = wins ? entrant : contest->winner;
  contest->best = LESSER(squared, contest->best);
}

// Returns the loser: the entrant, or the winner before it.
INLINE int enter_in_any_order(Contest *contest, int entrant, float squared) {
  const int before = contest->winner;
  const bool ties = squared == contest->best;
  contest->winner = ties ? LESSER(entrant, before) : before;
  entrant = ties ? GREATER(entrant, before) : entrant;
  const int loser = squared < contest->best ? before : entrant;
  enter(contest, entrant, squared);
  return loser;
}

// Returns who may be as near as the winner: nobody, the rival alone, or any centroid.
INLINE int doubtful_rival(Contest contest, float slack, float4 errors) {
  const float upper = DIRECT_UPPER(contest.best, slack, errors);
  if (DIRECT_LOWER(contest.second, slack, errors) > upper) return NO_RIVAL;
  return DIRECT_LOWER(contest.third, slack, errors) > upper ? contest.rival : ANY_RIVAL;
}

INLINE void record_doubt(global int *doubts, uint row, int label, int rival) {
  global int *doubt = doubts + DOUBTS_HEADER + 3 * (size_t)atomic_inc(doubts);
  doubt[0] = row;
  doubt[1] = label;
  doubt[2] = rival;
}

// Copies the labels that the host settled. One item a doubt.
KERNEL void amend(uint first, uint end, global const int *doubts, global int *labels) {
  if (ITEM >= end) return;
  global const int *doubt = doubts + DOUBTS_HEADER + 3 * (size_t)ITEM;
  labels[doubt[0]] = doubt[1];
}

#endif
