// Bounds the gap between the nearest two centroids of rows, from 16-bit copies that lie in the lanes.
//
// Rows and centroids are rounded to one lattice, where distances are exact integers. What lies outside a ball about the
// lattice's centre is first pulled in to it. That brings a centroid nearer to every row inside, so it can still lose.
//
// A strip of STRIP_ROWS is [words][ROW_VECTORS] vectors, two columns to a word. A strip of centroids is negated, and is
// followed by half of each squared norm, each one's tag, and the square of what rounding moved it by.
#ifndef SWEEP_CL
#define SWEEP_CL

#include "pairs.cl"
#include "strip.cl"
#include "verdict.cl"

// The host's Lattice: steps to a working unit, and working units to a step. In steps: a distance's error beyond the
// row's rounding and the centroid's measured one, and the most that rounding moves a row.
#define DENSITY s0
#define STEP s1
#define SLACK s2
#define ROW_ERROR s3

#define CENTROID_TERMS 3

// The ball has a radius of RADIUS steps. Whatever was pulled in ends beyond INNER_RADIUS.
#define INNER_RADIUS 31900
#define PADDING_KEY (RADIUS * RADIUS / 20 * 31)

// A key is |c|^2 / 2 - x.c, with a tag in place of its last bits: the centroid's place in its tile, and PULLED_IN.
#define SWEEP_TILE (4 * ROW_VECTORS)
#define PULLED_IN 8
#define TAG_BITS 15

// More than the tag and its allowance add to a distance.
#define NEAR_EXCESS 9.0f

// `strip` is as load_strip leaves it. `sign` is 1 or -1. Returns the lanes where a row strays.
INLINE int16 round_to_lattice(float16 *strip, uint d, global const float *centre, float4 lattice, float sign,
                              int16 *words, float16 *moves) {
  int16 strays = 0;
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    float16 squares = 0.0f;
    for (uint j = 0; j < d + (d & 1); j++) {
      const float16 offset = strip[j * ROW_VECTORS + v] -= centre[j];
      squares += offset * offset;
    }
    strays |= IS_STRAY(squares);
    const float16 fitting = RADIUS / sqrt(GREATER(squares, FLT_MIN)), factor = sign * LESSER(fitting, lattice.DENSITY);
    moves[v] = 0.0f;
    for (uint j = 0; j < d; j += 2) {
      const float16 one = strip[j * ROW_VECTORS + v] * factor, other = strip[(j + 1) * ROW_VECTORS + v] * factor;
      const int16 low = nearest_integers(one), high = nearest_integers(other);
      words[j / 2 * ROW_VECTORS + v] = (low & 0xffff) | high << 16;
      const float16 low_move = one - convert_float16(low), high_move = other - convert_float16(high);
      moves[v] += low_move * low_move + high_move * high_move;
    }
  }
  return strays;
}

// Two sums, since each addition waits for the one before.
INLINE int16 half_squared_norms(const int16 *words, uint count, uint stride) {
  int16 even = 0, odd = count & 1 ? add_pair_products(0, words[0], words[0]) : (int16)0;
  for (size_t word = count & 1; word < count; word += 2) {
    even = add_pair_products(even, words[word * stride], words[word * stride]);
    odd = add_pair_products(odd, words[(word + 1) * stride], words[(word + 1) * stride]);
  }
  return (even + odd) >> 1;
}

INLINE int16 is_outside(int16 half_norms) { return half_norms > INNER_RADIUS * INNER_RADIUS / 2; }

// One item a strip.
KERNEL void round_centroids(uint first, uint end, global const Stored *centroids, uint k, uint d,
                            global const float *centre, float4 lattice, global int16 *rounded) {
  if (ITEM >= end) return;
  const uint count = (d + 1) / 2;
  const int start = ITEM * STRIP_ROWS;
  int listed[2 * STRIP_ROWS];
  for (int i = 0; i < 2 * STRIP_ROWS; i++) listed[i] = min(start + i, (int)k - 1);
  float16 strip[STRIP_COLUMNS * ROW_VECTORS], moves[ROW_VECTORS];
  int16 words[STRIP_COLUMNS / 2 * ROW_VECTORS];
  load_strip(centroids, d, listed, d, strip);
  round_to_lattice(strip, d, centre, lattice, -1.0f, words, moves);
  rounded += (size_t)ITEM * (count + CENTROID_TERMS) * ROW_VECTORS;
  for (int v = 0; v < ROW_VECTORS; v++) {
    const int16 real = start + 16 * v + LANE_INDEXES < (int)k,
                half_norms = half_squared_norms(words + v, count, ROW_VECTORS);
    for (uint word = 0; word < count; word++) rounded[word * ROW_VECTORS + v] = words[word * ROW_VECTORS + v] & real;
    rounded[count * ROW_VECTORS + v] = real ? half_norms : (int16)PADDING_KEY;
    rounded[(count + 1) * ROW_VECTORS + v] = (LANE_INDEXES & (SWEEP_TILE - 1)) | (is_outside(half_norms) & PULLED_IN);
    rounded[(count + 2) * ROW_VECTORS + v] = as_int16(moves[v]);
  }
}

// What a gap on the lattice can be off by. A row's rounding changes both distances nearly alike if they are long beside
// the centroids' spread: it counts for at most `sway` over their sum.
typedef struct {
  float fixed, sway;
} Margin;

INLINE Margin margin_of(global const int16 *rounded, uint count, uint k, float4 lattice) {
  float16 half_norms = 0.0f, moves = 0.0f;
  for (uint start = 0; start < k; start += 16) {
    global const int16 *terms = rounded +
                                ((size_t)(start / STRIP_ROWS) * (count + CENTROID_TERMS) + count) * ROW_VECTORS +
                                start / 16 % ROW_VECTORS;
    const float16 own = convert_float16(terms[0] & ((int)start + LANE_INDEXES < (int)k));
    half_norms = GREATER(own, half_norms);
    moves = GREATER(as_float16(terms[2 * ROW_VECTORS]), moves);
  }
  const float diameter = 2.0f * sqrt(2.0f * greatest_of_lanes(half_norms) + 1.0f) * ROUND_UP;
  const Margin margin = {2.0f * (lattice.SLACK + sqrt(greatest_of_lanes(moves))),
                         2.0f * diameter * lattice.ROW_ERROR * ROUND_UP};
  return margin;
}

// The host's Rings. If `first_far` is below k, the centroids are in ascending order of their true norms. A place then
// has its cluster's bits, and a floor for that norm in steps.
typedef struct {
  global const float *clusters, *floors;
  uint first_far;
} Rings;

INLINE float16 norms_of(int16 half_norms) { return sqrt(2.0f * convert_float16(half_norms) + 1.0f) * ROUND_UP; }

// Whether centroids from a floor on are about too far out to be a runner-up for any row inside the ball.
INLINE bool are_beyond_reach(float floor, const int16 *half_norms, const float16 *norms, const int16 *second) {
  int16 reaches = 0;
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    reaches |= ~is_outside(half_norms[v]) & (floor * (0.5f * floor - norms[v]) <= convert_float16(second[v]));
  }
  return selected_bits(reaches) == 0;
}

// Loops that read kept rows fetch a strip ahead, and at least so many vectors. For narrow rows that is enough.
#define LEAST_LEAD 64
#define LEAD(vectors) GREATER(vectors, LEAST_LEAD)

// The vectors that are to be fetched next, and from where on that is too early.
typedef struct {
  global const int16 *next, *end;
} Ahead;

// Writes each row's likely label, and a lower bound on its gap, which proves the label where it is positive.
// The words of a row are `stride` vectors apart. Meanwhile memory is idle, so each tile fetches a strip `ahead`.
// Returns how many centroids it stopped short of.
INLINE uint sweep_strip(const int16 *words, uint count, uint stride, global const int *rounded, uint k, float4 lattice,
                        Margin margin, Rings rings, Ahead *ahead, int16 *labels, float16 *gaps) {
  int16 best[ROW_VECTORS], second[ROW_VECTORS], half_norms[ROW_VECTORS];
  float16 norms[ROW_VECTORS];
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    best[v] = second[v] = PADDING_KEY;
    labels[v] = 0;
    half_norms[v] = half_squared_norms(words + v, count, stride);
    norms[v] = rings.first_far < k ? norms_of(half_norms[v]) : (float16)0.0f;
  }
  uint tile = 0;
  for (; tile < k; tile += SWEEP_TILE) {
    if (tile >= rings.first_far && are_beyond_reach(rings.floors[tile], half_norms, norms, second)) break;
    global const int *own =
        rounded + (size_t)(tile / STRIP_ROWS) * (count + CENTROID_TERMS) * STRIP_ROWS + tile % STRIP_ROWS;
    global const int *terms = own + count * STRIP_ROWS;
    int16 keys[SWEEP_TILE][ROW_VECTORS];
    UNROLL
    for (int i = 0; i < SWEEP_TILE * ROW_VECTORS; i++) keys[i / ROW_VECTORS][i % ROW_VECTORS] = terms[i / ROW_VECTORS];
    size_t word = 0;
    global const int16 *fetched = ahead->next;
    ahead->next = LESSER(fetched + count * ROW_VECTORS, ahead->end);
    do {
      UNROLL
      for (int v = 0; v < ROW_VECTORS && count > LEAST_LEAD / 4; v++) PREFETCH_FAR(fetched + word * ROW_VECTORS + v);
      UNROLL
      for (int i = 0; i < SWEEP_TILE * ROW_VECTORS; i++) {
        const int c = i / ROW_VECTORS, v = i % ROW_VECTORS;
        keys[c][v] = add_pair_products(keys[c][v], words[word * stride + v], (int16)own[word * STRIP_ROWS + c]);
      }
    } while (++word < count);
    UNROLL
    for (int v = 0; v < ROW_VECTORS; v++) {
      const int16 before = best[v];
      UNROLL
      for (int c = 0; c < SWEEP_TILE; c += 2) {
        // In pairs, which halves the chain of dependent operations.
        const int16 one = (keys[c][v] & ~TAG_BITS) | terms[STRIP_ROWS + c];
        const int16 other = (keys[c + 1][v] & ~TAG_BITS) | terms[STRIP_ROWS + c + 1];
        const int16 low = LESSER(one, other), high = GREATER(one, other), loser = GREATER(low, best[v]);
        const int16 runner_up = LESSER(high, loser);
        second[v] = LESSER(runner_up, second[v]);
        best[v] = LESSER(low, best[v]);
      }
      labels[v] = best[v] < before ? (int16)tile : labels[v];
    }
  }
  UNROLL
  for (int v = 0; v < ROW_VECTORS; v++) {
    // The tag and the two halvings move half a squared distance by less than TAG_BITS + 2.
    const int16 near = best[v] + half_norms[v] + (TAG_BITS + 2), far = second[v] + half_norms[v] - (TAG_BITS + 2);
    float16 lower = sqrt(2.0f * convert_float16(GREATER(far, 0))) * ROUND_DOWN;
    if (tile < k) lower = LESSER(rings.floors[tile] * ROUND_DOWN - (norms[v] + 2.0f * lattice.ROW_ERROR), lower);
    const float16 nearest = sqrt(2.0f * convert_float16(near));
    const float16 both = lower + nearest - (2.0f * lattice.ROW_ERROR + NEAR_EXCESS);
    const float16 swayed = margin.sway / GREATER(both, 1.0f);
    const float16 upper = (nearest + (LESSER(swayed, 2.0f * lattice.ROW_ERROR) + margin.fixed)) * ROUND_UP;
    const int16 unknown = is_outside(half_norms[v]) | ((best[v] & PULLED_IN) != 0);
    gaps[v] = unknown ? (float16)0.0f : (lower - upper) * lattice.STEP * ROUND_DOWN;
    labels[v] += best[v] & (SWEEP_TILE - 1);
    if (rings.first_far < k) labels[v] = as_int16(look_up(rings.clusters, k, LESSER(labels[v], (int)k - 1)));
  }
  return k - LESSER(tile, k);
}

#endif
