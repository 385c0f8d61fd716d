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

// Moves are summed together as a batch, or as a vector of rows.
#define MOST_MOVES GREATER(BATCH_MOVES, 16)

typedef struct {
  int moves[BATCH_MOVES];
  int count;
} Batch;

// What one item works with. Its clusters are counted from `first_cluster`. It `is_alone` if no other has its rows.
typedef struct {
  global const Value *values;
  global const long *units, *weights;
  global const int *labels;
  global int *summed;
  global long *partial, *squares;
  global Batch *waiting;
  uint rows, d, padded_d, length, first_cluster, owned;
  int weight_unit;
  bool is_alone, adds_squares;
} Task;

INLINE void add_limbs(global long *to, uint stride, const ulong8 *limbs, int count) {
  EACH_LIMB(limb, count) vstore8(vload8(0, to + limb * stride) + as_long8(limbs[limb]), 0, to + limb * stride);
}

INLINE size_t start_of(const Task *task, int move) { return (size_t)(move >> 1) * STRIDE(task->d); }

// What add_moves adds to.
#define SUMS 1
#define SQUARES 2

// Meanwhile it fetches the rows of as many `next` moves.
INLINE void add_moves(const Task *task, uint cluster, const int *moves, int count, const int *next, int targets) {
  global long *sums = task->partial + (size_t)cluster * task->length;
  size_t starts[MOST_MOVES], next_starts[MOST_MOVES];
  double weights[MOST_MOVES];
  ulong8 weight_limbs[WEIGHT_LIMBS + 1] = {0};
  for (int i = 0; i < count; i++) {
    starts[i] = start_of(task, moves[i]);
    weights[i] = 1 - 2 * (moves[i] & 1);
    if (WEIGHT_LIMBS) weights[i] *= as_double(task->weights[moves[i] >> 1]) * as_double(PER_UNIT(task->weight_unit));
    if (!(targets & SUMS)) continue;
    next_starts[i] = start_of(task, next[i]);
    PREFETCH(task->values + next_starts[i]);
    if (WEIGHT_LIMBS) PREFETCH(task->weights + (next[i] >> 1));
    add_digits((double8)weights[i], weight_limbs, WEIGHT_LIMBS);
    sums[moves[i] & 1 ? DEPARTURES : ARRIVALS]++;
  }
  if (targets & SUMS) EACH_LIMB(limb, WEIGHT_LIMBS) sums[WEIGHT + limb] += weight_limbs[limb].s0;
  uint column = 0;
  do {
    const double8 scale = as_double8(PER_UNIT(vload8(0, task->units + column)));
    ulong8 limbs[SQUARE_LIMBS] = {0};
    double8 bins[SQUARE_LIMBS];
    EACH_LIMB(limb, SQUARE_LIMBS) bins[limb] = as_double(ANCHOR(limb));
    for (int i = 0; i < count; i++) {
      if (targets & SUMS) PREFETCH(task->values + next_starts[i] + column + 7);
      const double8 value = load_doubles(task->values, starts[i] + column, EXTENT(task->rows, task->d)) * scale;
      // Only rows that join add their squares.
      if (targets & SUMS) add_value(value, !WEIGHT_LIMBS && targets & SQUARES ? 1 : weights[i], limbs);
      if (targets & SQUARES) add_square(value, weights[i], bins);
    }
    if (targets & SUMS) add_limbs(sums + SUMS_START + column, task->padded_d, limbs, SUM_LIMBS);
    EACH_LIMB(limb, SQUARE_LIMBS) limbs[limb] = as_ulong8(bins[limb]) - ANCHOR(limb);
    if (targets & SQUARES) add_limbs(task->squares + column, task->padded_d, limbs, SQUARE_LIMBS);
  } while ((column += 8) < task->d);
}

// The batch that is summed next.
typedef struct {
  Batch batch;
  uint cluster;
} Due;

// Sums the batch that is due, and takes a cluster's in its place.
INLINE void advance(const Task *task, Due *due, uint cluster) {
  const Batch next = task->waiting[cluster];
  task->waiting[cluster].count = 0;
  if (task->adds_squares) {
    add_moves(task, due->cluster, due->batch.moves, due->batch.count, next.moves, SUMS | SQUARES);
  } else {
    add_moves(task, due->cluster, due->batch.moves, due->batch.count, next.moves, SUMS);
  }
  due->batch = next;
  due->cluster = cluster;
}

// Puts a move into its cluster's batch, or sums it at once. The row of the move `soon` is fetched meanwhile.
INLINE void take_move(const Task *task, Due *due, uint cluster, int move, int soon) {
  if (!BATCHED) {
    add_moves(task, cluster, &move, 1, &soon, SUMS);
    return;
  }
  global Batch *batch = task->waiting + cluster;
  batch->moves[batch->count++] = move;
  if (batch->count == BATCH_MOVES) advance(task, due, cluster);
}

INLINE void join_rows(const Task *task, Due *due, uint first_row, uint end_row) {
  for (int start = first_row; start < end_row; start += 16) {
    PREFETCH(task->labels + start + 512);
    const int16 labels = vload16(0, task->labels + start);
    if (task->is_alone) vstore16(labels, 0, task->summed + start);
    const int16 are_owned = as_uint16(labels) - task->first_cluster < task->owned;
    int moves[16 + 16];
    const int count = append_selected(moves, 0, 2 * (start + LANE_INDEXES), are_owned);
    for (int i = 0; i < count; i++) {
      take_move(task, due, task->labels[moves[i] >> 1] - task->first_cluster, moves[i], moves[i] + 4 * PREFETCH_AHEAD);
    }
    if (!BATCHED) add_moves(task, 0, moves, count, moves, SQUARES);
  }
}

// Takes up to SCAN_ROWS.
INLINE void move_changed_rows(const Task *task, Due *due, uint first_row, uint end_row) {
  int moved[SCAN_ROWS + PREFETCH_AHEAD], count = 0;
  for (int row = first_row; row < end_row; row += 16) {
    PREFETCH(task->labels + row + 512);
    PREFETCH(task->summed + row + 512);
    const int16 differs = vload16(0, task->labels + row) != vload16(0, task->summed + row);
    count = append_selected(moved, count, row + LANE_INDEXES, differs);
  }
  for (int i = 0; i < PREFETCH_AHEAD; i++) moved[count + i] = first_row;
  for (int i = 0; i < PREFETCH_AHEAD; i++) PREFETCH(task->values + start_of(task, 2 * moved[i]));
  for (int i = 0; i < count; i++) {
    const int row = moved[i], soon = 2 * moved[i + PREFETCH_AHEAD], label = task->labels[row];
    const uint joined = label - task->first_cluster, left = task->summed[row] - task->first_cluster;
    if (task->is_alone) task->summed[row] = label;
    if (joined < task->owned) take_move(task, due, joined, 2 * row, soon);
    if (left < task->owned) take_move(task, due, left, 2 * row + 1, soon);
  }
}

// Moves each row whose label is not the one it is summed under. Where items share rows, note_summed must follow. Rows
// that `are_new` are summed under none yet, and add their squares. While the labels have `doubts`, nothing is done.
KERNEL void move_rows(uint first, uint end, global const Value *values, uint rows, uint d, uint padded_d,
                      uint block_rows, global const long *units, global const long *weights, int weight_unit,
                      global const int *labels, global int *summed, uint k, uint length, uint blocks,
                      global long *partial, uint owned, global Batch *waiting, global long *squares, uint are_new,
                      global const int *doubts) {
  if (ITEM >= end || *doubts > 0) return;
  const uint block = ITEM % blocks, first_cluster = ITEM / blocks * owned;
  const uint first_row = block * block_rows, end_row = min(rows, first_row + block_rows);
  if (first_cluster >= k) return;
  const Task task = {.values = values,
                     .units = units,
                     .weights = weights,
                     .labels = labels,
                     .summed = summed,
                     .partial = partial + ((size_t)block * k + first_cluster) * length,
                     .squares = squares + (size_t)ITEM * SQUARE_LIMBS * padded_d,
                     .waiting = waiting + (size_t)ITEM * owned,
                     .rows = rows,
                     .d = d,
                     .padded_d = padded_d,
                     .length = length,
                     .first_cluster = first_cluster,
                     .owned = owned,
                     .weight_unit = weight_unit,
                     .is_alone = owned == k,
                     .adds_squares = are_new};
  // The assignment has driven the sums out of the cache. With several blocks, they are few beside the rows.
  for (uint i = 0; !BATCHED && blocks > 1 && i < owned * length; i += 8) PREFETCH(task.partial + i);
  Due due = {{{0}, 0}, 0};
  if (are_new) {
    join_rows(&task, &due, first_row, end_row);
  } else {
    for (uint row = first_row; row < end_row; row += SCAN_ROWS) {
      move_changed_rows(&task, &due, row, min(end_row, row + SCAN_ROWS));
    }
  }
  for (uint cluster = 0; BATCHED && cluster <= owned; cluster++) {
    if (cluster == owned || task.waiting[cluster].count > 0) advance(&task, &due, cluster % owned);
  }
}

// An item takes `span` vectors of labels, of `count` in all.
KERNEL void note_summed(uint first, uint end, global const int16 *labels, global int16 *summed, uint count, uint span,
                        global const int *doubts) {
  if (ITEM >= end || *doubts > 0) return;
  for (uint index = ITEM * span; index < min(count, (ITEM + 1) * span); index++) summed[index] = labels[index];
}
