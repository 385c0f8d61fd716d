// Nearest centroids on a CPU, for very few dimensions. Each stage passes on only what it cannot prove:
//   1. boxes   a box drops each centroid that another beats at every point inside (Kanungo et al., 2002)
//   2. direct  in a leaf that keeps several, float32 distances, with rows in the vector lanes
//
// An item is a block of rows, and has its own part of `sorted`, `boxes` and `lists`.
// A list of candidates is [d + 1][stride]: their columns, then their clusters. 16 infinite ones follow the last.
// k is at most NO_LABEL. everyone: the list of all centroids. lists: [block][LEVELS] lists, for the boxes around the
// present one.
#include "boxes.cl"
#include "standings.cl"

#define TILE_CANDIDATES 2
#define PREFETCH_ROWS 256
#define MOST_CHANGES 1024

typedef struct {
  global float *columns;
  uint stride;
  int count;
} List;

#define CLUSTERS(list, d) ((global int *)(list).columns + (size_t)(d) * (list).stride)

// Whether a computed squared distance is certainly the greater. docs/exactness.md derives the margins.
#define WIDTH(errors) (4.0f * (errors).ROUNDING)
#define IS_BEYOND(far, near, margin, errors) ((far) > ((near) + (margin)) * (1.0f + WIDTH(errors)))

INLINE void pad_list(List list, uint d) {
  for (size_t j = 0; j <= d; j++) vstore16((float16)INFINITY, 0, list.columns + j * list.stride + list.count);
}

// One item.
KERNEL void list_centroids(uint first, uint end, global const float *centroids, uint k, uint d, uint stride,
                           global float *everyone) {
  if (ITEM >= end) return;
  const List list = {everyone, stride, k};
  for (size_t cluster = 0; cluster < k; cluster++) {
    for (size_t j = 0; j < d; j++) everyone[j * stride + cluster] = centroids[cluster * d + j];
    CLUSTERS(list, d)[cluster] = cluster;
  }
  pad_list(list, d);
}

// Returns the place of a candidate that is about the nearest to a point. Any would be right, and a near one drops most.
INLINE int favourite_of(List list, global const float *point, uint d) {
  int16 least = INT_MAX;
  for (int place = 0; place < list.count; place += 16) {
    float16 squared = 0.0f;
    for (size_t j = 0; j < d; j++) squared += TERM(vload16(0, list.columns + j * list.stride + place) - point[j]);
    const int16 key = (as_int16(squared) & ~0xffff) | ((place + LANE_INDEXES) & 0xffff);
    least = LESSER(key, least);
  }
  return int_least_of_lanes(least) & 0xffff;
}

// Returns the candidates that may be nearest to a row of the box: in `kept`, or if they do not fit there, all.
// Sets the margin within which a row cannot tell two of them apart.
INLINE List narrow_down(List list, global const Box *box, uint d, float4 errors, List kept, float *row_margin) {
  global const float *middle = MIDDLE(box), *favourite = list.columns + favourite_of(list, middle, d);
  float near = 0.0f;
  for (size_t j = 0; j < d; j++) near += TERM(favourite[j * list.stride] - middle[j]);
  const float reach = sqrt(near) + box->radius;
  *row_margin = 4.0f * box->slack * (reach + box->slack);
  const float margin = *row_margin + WIDTH(errors) * reach * reach;
  for (int place = 0; place < list.count; place += 16) {
    if (kept.count + 32 > kept.stride) return list;
    float16 far = 0.0f, lean = 0.0f;
    for (size_t j = 0; j < d; j++) {
      const float16 values = vload16(0, list.columns + j * list.stride + place);
      const float16 apart = values - favourite[j * list.stride];
      far += TERM(values - middle[j]);
      lean += GREATER(apart, -apart) * HALF_WIDTHS(box, d)[j];
    }
    const int16 stays = (place + LANE_INDEXES < list.count) & !IS_BEYOND(far, near + 2.0f * lean, margin, errors);
    for (size_t j = 0; j <= d; j++) {
      const int16 values = as_int16(vload16(0, list.columns + j * list.stride + place));
      append_selected_to_buffer((global int *)kept.columns + j * kept.stride, kept.count, values, stays);
    }
    kept.count += count_selected(stays);
  }
  pad_list(kept, d);
  return kept;
}

typedef struct {
  global float *sorted;
  global int *tags, *labels, *doubts;
  uint stride, first_row;
  bool knows_labels;
  int *changes, change_count;  // tags whose labels have yet to be written
} Block;

INLINE void write_labels(Block *block) {
  for (int i = 0; i < block->change_count; i++) {
    block->labels[PLACE(block->changes[i])] = (uint)block->changes[i] >> PLACE_BITS;
  }
  block->change_count = 0;
}

// Labels the rows from `row` on, up to 16 and not beyond `end`.
INLINE void relabel(Block *block, int row, int end, int16 labels) {
  const int16 before = vload16(0, block->tags + row), real = row + LANE_INDEXES < end;
  const int16 after = real ? TAG(PLACE(before), labels) : before;
  vstore16(after, 0, block->tags + row);
  const int16 changed = block->knows_labels ? after != before : real;
  block->change_count = append_selected(block->changes, block->change_count, after, changed);
  if (block->change_count >= MOST_CHANGES) write_labels(block);
}

// The host writes the labels of these rows.
INLINE void leave_doubts(const Block *block, int row, uint lanes, int16 winners) {
  if (lanes == 0) return;
  int each[16];
  vstore16(winners, 0, each);
  for (int lane = 0; lane < 16; lane++) {
    if (lanes >> lane & 1)
      record_doubt(block->doubts, block->first_row + PLACE(block->tags[row + lane]), each[lane], ANY_RIVAL);
  }
}

INLINE void measure_leaf(Block *block, int start, int end, uint d, List list, float margin, float4 errors) {
  for (int row = start; row < end; row += STRIP_ROWS) {
    Standings standings[ROW_VECTORS];
    UNROLL
    for (int v = 0; v < ROW_VECTORS; v++) {
      standings[v] = empty_standings();
      for (size_t j = 0; j <= d; j++) PREFETCH(block->sorted + j * block->stride + row + 16 * v + PREFETCH_ROWS);
    }
    for (int tile = 0; tile < list.count; tile += TILE_CANDIDATES) {
      float16 sums[TILE_CANDIDATES][ROW_VECTORS];
      UNROLL
      for (int i = 0; i < TILE_CANDIDATES * ROW_VECTORS; i++) sums[i / ROW_VECTORS][i % ROW_VECTORS] = EMPTY_SUM;
      for (size_t j = 0; j < d; j++) {
        UNROLL
        for (int i = 0; i < TILE_CANDIDATES * ROW_VECTORS; i++) {
          const int c = i / ROW_VECTORS, v = i % ROW_VECTORS;
          sums[c][v] +=
              TERM(vload16(v, block->sorted + j * block->stride + row) - list.columns[j * list.stride + tile + c]);
        }
      }
      UNROLL
      for (int i = 0; i < TILE_CANDIDATES * ROW_VECTORS; i++) {
        const int c = i / ROW_VECTORS, v = i % ROW_VECTORS, cluster = CLUSTERS(list, d)[tile + c];
        place(standings + v, sums[c][v], (int16)cluster);
      }
    }
    UNROLL
    for (int v = 0; v < ROW_VECTORS; v++) {
      const int16 proven = IS_BEYOND(as_float16(standings[v].second), as_float16(standings[v].best), margin, errors);
      relabel(block, row + 16 * v, end, proven ? standings[v].winner : (int16)NO_LABEL);
      leave_doubts(block, row + 16 * v, selected_bits(~proven & (row + 16 * v + LANE_INDEXES < end)),
                   standings[v].winner);
    }
  }
}

// Returns the distances that it measured, counting a candidate's test against a box as two.
INLINE ulong assign_block(Block *block, uint d, global Box *box, List everyone, global float *lists, uint list_stride,
                          float4 errors) {
  List around[LEVELS + 1] = {everyone};
  ulong measured = 0;
  for (; box->end > 0; box = NEXT_BOX(box, d)) {
    const int level = GREATER(box->level, ~box->level), start = box->start, end = box->end;
    List list = around[level];
    float margin = 0.0f;
    if (list.count > 1) {
      const List empty = {lists + (size_t)level * (d + 1) * list_stride, list_stride, 0};
      measured += 2 * list.count;
      list = narrow_down(list, box, d, errors, empty, &margin);
    }
    around[level + 1] = list;
    if (box->level >= 0) continue;
    const int owner = list.count == 1 ? CLUSTERS(list, d)[0] : -1;
    if (owner < 0) {
      measure_leaf(block, start, end, d, list, margin, errors);
      measured += (ulong)(end - start) * list.count;
    } else if (owner != box->owner || !block->knows_labels) {
      for (int row = start; row < end; row += 16) relabel(block, row, end, (int16)owner);
    }
    box->owner = owner;
  }
  write_labels(block);
  return measured;
}

KERNEL void assign(uint first, uint end, global const Stored *points, uint rows, uint d, uint k, float4 errors,
                   global int *labels, global int *doubts, uint block_rows, uint stride, global float *sorted,
                   uint is_sorted, uint capacity, global float *boxes, uint everyone_stride, global float *everyone,
                   uint list_stride, global float *lists, uint afresh) {
  if (ITEM >= end) return;
  const uint first_row = ITEM * block_rows;
  sorted += (size_t)ITEM * (d + 1) * stride;
  lists += (size_t)ITEM * LEVELS * (d + 1) * list_stride;
  global Box *box = (global Box *)(boxes + (size_t)ITEM * capacity * (sizeof(Box) / sizeof(float) + 2 * d));
  if (!is_sorted) {
    const int count = min(block_rows, rows - first_row);
    int16 strays;
#define LOAD_COLUMNS(d) strays = load_columns(points + (size_t)first_row * STRIDE(d), count, d, sorted, stride)
    WITH_CONSTANT(d, 2, 3, LOAD_COLUMNS)
    note_strays(doubts, strays);
    if (int_least_of_lanes(strays) < 0) return;
    sort_into_boxes(sorted, stride, count, d, errors, box, capacity);
  }
  int changes[MOST_CHANGES + 16];
  Block block = {sorted,
                 (global int *)sorted + (size_t)d * stride,
                 labels + first_row,
                 doubts,
                 stride,
                 first_row,
                 !afresh,
                 changes,
                 0};
  const List all = {everyone, everyone_stride, k};
#define ASSIGN_BLOCK(d) add_in_words(doubts + MEASURED, assign_block(&block, d, box, all, lists, list_stride, errors))
  WITH_CONSTANT(d, 2, 3, ASSIGN_BLOCK)
}
