// Sweeps a block of up to BLOCK_ROWS rows: all of them, or only the *open* ones, which no gap proves.
#ifndef SWEEP_BLOCK_CL
#define SWEEP_BLOCK_CL

#include "sweep.cl"

// The state of the rows on the lattice.
#define UNKEPT 0
#define TO_KEEP 1
#define KEPT 2

// Room for a strip that is not yet full, and the rows of one more.
#define PACKED_VECTORS (2 * ROW_VECTORS)

// What a sweep works with. `kept` has the rows on the lattice.
typedef struct {
  global const int *rounded_centroids;
  global int16 *kept;
  global float *gaps;
  global int *labels;
  int first_row, end_row;
  uint word_count, k;
  float4 lattice;
  Margin margin;
  Rings rings;
  ulong spared;
} Sweep;

// Moves on after a kept strip has been read.
INLINE void pass_strip(Ahead *ahead, global const int16 *strip, uint vectors) {
  ahead->next = GREATER(strip + vectors + LEAD(vectors), ahead->next);
  ahead->end = strip + 4 * vectors + LEAD(vectors);
}

INLINE void sweep_words(Sweep *sweep, const int16 *words, uint stride, int rows, Ahead *ahead, int16 *likely,
                        float16 *gaps) {
#define SWEEP_STRIP(count)                                                                                    \
  sweep->spared +=                                                                                            \
      (ulong)LESSER(rows, STRIP_ROWS) * sweep_strip(words, count, stride, sweep->rounded_centroids, sweep->k, \
                                                    sweep->lattice, sweep->margin, sweep->rings, ahead, likely, gaps)
  WITH_CONSTANT(sweep->word_count, 1, 2, SWEEP_STRIP);
}

// Which of 16 rows have no gap that proves their label.
INLINE int16 are_open(int row, int end_row, float16 gaps) { return (row + LANE_INDEXES < end_row) & !(gaps > 0.0f); }

// Sweeps all rows, which must be listed unless they are KEPT. Lists those that it leaves open, and counts them.
INLINE int sweep_all(Sweep *sweep, global const Stored *points, uint d, global const float *centre, uint kept_state,
                     float16 *strip, int *listed, global int *doubts) {
  const uint vectors = sweep->word_count * ROW_VECTORS;
  Ahead ahead = {sweep->kept, sweep->kept};
  int count = 0;
  for (int start = sweep->first_row; start < sweep->end_row; start += STRIP_ROWS) {
    int16 words[STRIP_COLUMNS / 2 * ROW_VECTORS], likely[ROW_VECTORS];
    float16 fresh[ROW_VECTORS], unused[ROW_VECTORS];
    global int16 *own = sweep->kept + (size_t)(start / STRIP_ROWS) * vectors;
    if (kept_state == KEPT) {
      for (uint i = 0; i < vectors; i++) {
        PREFETCH(own + i + LEAD(vectors));
        words[i] = own[i];
      }
      pass_strip(&ahead, own, vectors);
    } else {
      load_strip(points, d, listed + (start - sweep->first_row), d, strip);
      note_strays(doubts, round_to_lattice(strip, d, centre, sweep->lattice, 1.0f, words, unused));
      for (uint i = 0; i < vectors && kept_state == TO_KEEP; i++) own[i] = words[i];
    }
    sweep_words(sweep, words, ROW_VECTORS, sweep->end_row - start, &ahead, likely, fresh);
    UNROLL
    for (int v = 0; v < ROW_VECTORS; v++) {
      const int row = start + 16 * v;
      vstore16(fresh[v], 0, sweep->gaps + row);
      vstore16(row + LANE_INDEXES < sweep->end_row ? likely[v] : (int16)-1, 0, sweep->labels + row);
      count = append_selected(listed, count, row + LANE_INDEXES, are_open(row, sweep->end_row, fresh[v]));
    }
  }
  return count;
}

// Packs the open rows into strips and sweeps those. Lists the rows that it leaves open, and counts them.
INLINE int sweep_open(Sweep *sweep, int *listed) {
  const uint vectors = sweep->word_count * ROW_VECTORS;
  int16 packed[STRIP_COLUMNS / 2 * PACKED_VECTORS], likely[BLOCK_ROWS / 16 + 1];
  float16 fresh[BLOCK_ROWS / 16 + 1];
  Ahead ahead = {sweep->kept, sweep->kept};
  int waiting = 0, swept_vectors = 0;
  for (int start = sweep->first_row; start < sweep->end_row || waiting > 0; start += STRIP_ROWS) {
    global const int16 *own = sweep->kept + (size_t)(start / STRIP_ROWS) * vectors;
    for (int v = 0; v < ROW_VECTORS && start < sweep->end_row; v++) {
      const int16 open = are_open(start + 16 * v, sweep->end_row, vload16(v, sweep->gaps + start));
      int16 *to = packed;
      for (size_t i = v; i < vectors; i += ROW_VECTORS, to += PACKED_VECTORS) {
        PREFETCH(own + i + LEAD(vectors));
        append_selected((int *)to, waiting, own[i], open);
      }
      waiting += count_selected(open);
    }
    if (waiting < STRIP_ROWS && start < sweep->end_row) continue;
    pass_strip(&ahead, own, vectors);
    sweep_words(sweep, packed, PACKED_VECTORS, waiting, &ahead, likely + swept_vectors, fresh + swept_vectors);
    for (int16 *word = packed; word < packed + sweep->word_count * PACKED_VECTORS; word += PACKED_VECTORS) {
      UNROLL
      for (int v = 0; v < ROW_VECTORS; v++) word[v] = word[ROW_VECTORS + v];
    }
    swept_vectors += ROW_VECTORS;
    waiting -= STRIP_ROWS;
  }

  int count = 0;
  for (int row = sweep->first_row, from = 0; row < sweep->end_row; row += 16) {
    const float16 before = vload16(0, sweep->gaps + row);
    const int16 swept = are_open(row, sweep->end_row, before);
    const float16 gaps = as_float16(expand((const int *)fresh + from, swept, as_int16(before)));
    vstore16(gaps, 0, sweep->gaps + row);
    vstore16(expand((const int *)likely + from, swept, vload16(0, sweep->labels + row)), 0, sweep->labels + row);
    from += count_selected(swept);
    count = append_selected(listed, count, row + LANE_INDEXES, are_open(row, sweep->end_row, gaps));
  }
  return count;
}

#endif
