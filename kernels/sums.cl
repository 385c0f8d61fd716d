// The clusters' exact sums on a CPU. Each block of rows has sums of its own. Where blocks are too few for the cores,
// the clusters are cut into ranges of `owned`, and an item takes one range in one block. So no two items share a long,
// or even work near each other, where prefetching would make them fight over lines. Each item has its own squares.
//
// A *move* is twice a row, plus 1 if it leaves. The sums of wide rows may not fit the cache, so if BATCHED, a cluster's
// moves wait until they fill a batch, which is summed in registers.
// waiting: [item][owned] batches, empty between launches.
// `labels` and `summed` are padded with -1 to a multiple of 16, and a block has a multiple of 16 rows.
#include "peeling.cl"

#define SCAN_ROWS 16384
#define PREFETCH_AHEAD 32

typedef struct {
  int moves[BATCH_MOVES];
  int count;
} Batch;

typedef struct {
  global const Value *values;
  global const long *units, *weights;
  global long *partial, *squares;
  uint rows, d, padded_d, length;
  int weight_unit;
  bool adds_squares;
} Task;

INLINE void add_limbs(global long *to, uint stride, const ulong8 *limbs, int count) {
  EACH_LIMB(limb, count) vstore8(vload8(0, to + limb * stride) + as_long8(limbs[limb]), 0, to + limb * stride);
}

INLINE size_t start_of(const Task *task, int move) { return (size_t)(move >> 1) * STRIDE(task->d); }

// Meanwhile it fetches the rows of as many `next` moves.
INLINE void add_moves(const Task *task, uint cluster, const int *moves, int count, const int *next, bool adds_squares) {
  global long *sums = task->partial + (size_t)cluster * task->length;
  size_t starts[BATCH_MOVES], next_starts[BATCH_MOVES];
  double weights[BATCH_MOVES];
  ulong8 weight_limbs[WEIGHT_LIMBS + 1] = {0};
  for (int i = 0; i < count; i++) {
    starts[i] = start_of(task, moves[i]);
    next_starts[i] = start_of(task, next[i]);
    PREFETCH(task->values + next_starts[i]);
    weights[i] = 1 - 2 * (moves[i] & 1);
    if (WEIGHT_LIMBS) weights[i] *= as_double(task->weights[moves[i] >> 1]) * as_double(PER_UNIT(task->weight_unit));
    add_digits((double8)weights[i], weight_limbs, WEIGHT_LIMBS);
    sums[moves[i] & 1 ? DEPARTURES : ARRIVALS]++;
  }
  EACH_LIMB(limb, WEIGHT_LIMBS) sums[WEIGHT + limb] += weight_limbs[limb].s0;
  uint column = 0;
  do {
    const double8 scale = as_double8(PER_UNIT(vload8(0, task->units + column)));
    ulong8 limbs[SUM_LIMBS] = {0}, square_limbs[SQUARE_LIMBS] = {0};
    for (int i = 0; i < count; i++) {
      PREFETCH(task->values + next_starts[i] + column + 7);
      const double8 value = load_doubles(task->values, starts[i] + column, EXTENT(task->rows, task->d)) * scale;
      add_value(value, weights[i], limbs);
      if (adds_squares) add_square(value, weights[i], square_limbs);
    }
    add_limbs(sums + SUMS_START + column, task->padded_d, limbs, SUM_LIMBS);
    if (adds_squares) add_limbs(task->squares + column, task->padded_d, square_limbs, SQUARE_LIMBS);
  } while ((column += 8) < task->d);
}

// The batch that is summed next.
typedef struct {
  Batch batch;
  uint cluster;
} Due;

// Sums the batch that is due, and takes a cluster's in its place.
INLINE void advance(const Task *task, Due *due, global Batch *waiting, uint cluster) {
  const Batch next = waiting[cluster];
  waiting[cluster].count = 0;
  if (task->adds_squares) {
    add_moves(task, due->cluster, due->batch.moves, due->batch.count, next.moves, true);
  } else {
    add_moves(task, due->cluster, due->batch.moves, due->batch.count, next.moves, false);
  }
  due->batch = next;
  due->cluster = cluster;
}

// Moves each row whose label is not the one it is summed under. Where items share rows, the host brings `summed` up to
// date afterwards. Rows that `are_new` are summed under none yet, and add their squares.
KERNEL void move_rows(uint first, uint end, global const Value *values, uint rows, uint d, uint padded_d,
                      uint block_rows, global const long *units, global const long *weights, int weight_unit,
                      global const int *labels, global int *summed, uint k, uint length, uint blocks,
                      global long *partial, uint owned, global Batch *waiting, global long *squares, uint are_new) {
  if (ITEM >= end) return;
  const uint block = ITEM % blocks, first_cluster = ITEM / blocks * owned;
  const uint end_row = min(rows, (block + 1) * block_rows);
  if (first_cluster >= k) return;
  const Task task = {values,
                     units,
                     weights,
                     partial + ((size_t)block * k + first_cluster) * length,
                     squares + (size_t)ITEM * SQUARE_LIMBS * padded_d,
                     rows,
                     d,
                     padded_d,
                     length,
                     weight_unit,
                     are_new};
  waiting += (size_t)ITEM * owned;
  Due due = {{{0}, 0}, 0};
  for (uint scan = block * block_rows; scan < end_row; scan += SCAN_ROWS) {
    int moved[SCAN_ROWS + PREFETCH_AHEAD], count = 0;
    for (int row = scan; row < min(end_row, scan + SCAN_ROWS); row += 16) {
      PREFETCH(labels + row + 512);
      PREFETCH(summed + row + 512);
      const int16 differs = vload16(0, labels + row) != (are_new ? (int16)-1 : vload16(0, summed + row));
      count = append_selected(moved, count, row + LANE_INDEXES, differs);
    }
    for (int i = 0; i < PREFETCH_AHEAD; i++) moved[count + i] = scan;
    for (int i = 0; i < PREFETCH_AHEAD; i++) PREFETCH(values + (size_t)moved[i] * STRIDE(d));
    for (int i = 0; i < count; i++) {
      const int row = moved[i], soon = 2 * moved[i + PREFETCH_AHEAD];
      const uint clusters[2] = {labels[row] - first_cluster, (are_new ? -1 : summed[row]) - first_cluster};
      if (owned == k) summed[row] = labels[row];
      UNROLL
      for (int leaves = 0; leaves < 2; leaves++) {
        const uint cluster = clusters[leaves];
        const int move = 2 * row + leaves;
        if (cluster >= owned) continue;
        if (!BATCHED) {
          add_moves(&task, cluster, &move, 1, &soon, !leaves && are_new);
        } else {
          waiting[cluster].moves[waiting[cluster].count++] = move;
          if (waiting[cluster].count == BATCH_MOVES) advance(&task, &due, waiting, cluster);
        }
      }
    }
  }
  for (uint cluster = 0; BATCHED && cluster <= owned; cluster++) {
    if (cluster == owned || waiting[cluster].count > 0) advance(&task, &due, waiting, cluster % owned);
  }
}
