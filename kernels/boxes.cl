// Sorts up to BLOCK_ROWS into nested boxes, by halving them at about the mean of their widest column (a k-d tree).
//
// sorted: [d + 1][stride], the rows' columns and then their tags, with room for a strip after the last row.
// boxes: in preorder, each a Box followed by its middle[d] and its half widths[d]. A box of no rows ends them.
// A leaf is always kept, and another box only if it is much smaller than the one around it.
#ifndef BOXES_CL
#define BOXES_CL

#include "strip.cl"
#include "verdict.cl"

#define LEAF_ROWS 320
#define NESTING_RATIO 6
#define MOST_DEPTH 40

// A tag is a row's place in its block, and above that its label, or NO_LABEL.
#define PLACE_BITS 16
#define NO_LABEL 0xffff
#define PLACE(tag) ((tag) & ((1 << PLACE_BITS) - 1))
#define TAG(place, label) ((place) | (label) << PLACE_BITS)

typedef struct {
  int start, end;  // of its rows
  int level;       // the boxes around it; negated and less 1 for a leaf
  int owner;       // of a leaf: the label of all its rows, or -1
  float radius;    // about the distance from the middle to a corner
  float slack;     // the DIRECT_SLACK of any row inside
} Box;

#define MIDDLE(box) ((global float *)((box) + 1))
#define HALF_WIDTHS(box, d) (MIDDLE(box) + (d))
#define NEXT_BOX(box, d) ((global Box *)(MIDDLE(box) + 2 * (d)))

// Returns the lanes where a row strays.
INLINE int16 load_columns(global const Stored *points, int count, uint d, global float *sorted, uint stride) {
  int16 strays = 0;
  for (int row = 0; row < count; row += 16, points += 16 * STRIDE(d)) {
    uint offsets[16];
    offset_16_rows(count - row, d, offsets);
    float16 squares = 0.0f;
    for (uint j = 0; j < d; j += 4) {
      float16 columns[4];
      load_4_columns(points + j, offsets, d - j, columns, 1);
      UNROLL
      for (int i = 0; i < 4; i++) {
        if (j + i >= d) continue;
        for (uint line = 0; line < 16; line += CACHED_VALUES) PREFETCH(points + 16 * (64 + j + i) + line);
        vstore16(columns[i], 0, sorted + (size_t)(j + i) * stride + row);
        squares += columns[i] * columns[i];
      }
    }
    vstore16(as_float16(TAG(row + LANE_INDEXES, NO_LABEL)), 0, sorted + (size_t)d * stride + row);
    strays |= IS_STRAY(squares);
  }
  return strays;
}

// Fits a box to its rows, and returns its widest column.
INLINE uint enclose(global Box *box, global const float *sorted, uint stride, uint d, float4 errors) {
  const int start = box->start, end = box->end;
  float squared_radius = 0.0f, squared_norm = 0.0f, greatest_width = -1.0f;
  uint widest = 0;
  for (uint j = 0; j < d; j++, sorted += stride) {
    const int last = end - 1 - ((end - 1 - start) & 15);
    float16 lows = last + LANE_INDEXES < end ? vload16(0, sorted + last) : (float16)sorted[last], highs = lows;
    for (int row = start; row < last; row += 16) {
      const float16 values = vload16(0, sorted + row);
      lows = LESSER(values, lows);
      highs = GREATER(values, highs);
    }
    const float low = least_of_lanes(lows), high = greatest_of_lanes(highs), middle = 0.5f * (low + high);
    const float half_width = GREATER(high - middle, middle - low) * ROUND_UP + 4 * FLT_MIN;
    MIDDLE(box)[j] = middle;
    HALF_WIDTHS(box, d)[j] = half_width;
    squared_radius += half_width * half_width;
    squared_norm += middle * middle;
    widest = half_width > greatest_width ? j : widest;
    greatest_width = GREATER(half_width, greatest_width);
  }
  box->radius = sqrt(squared_radius);
  box->slack = DIRECT_SLACK(sqrt(squared_norm) + box->radius, errors);
  return widest;
}

// Moves the values whose key is below the pivot to the front, and returns how many those are.
INLINE int partition(global int *values, global const float *keys, int count, float pivot, int *spare) {
  // Whole vectors are stored, over values that have been read or over these.
  const int16 following = vload16(0, values + count);
  int below = 0;
  for (int row = 0; row < count; row += 16) {
    const int16 these = vload16(0, values + row);
    const int16 low = (row + LANE_INDEXES < count) & (vload16(0, keys + row) < pivot);
    append_selected(spare, row - below, these, ~low);
    below = append_selected_to_buffer(values, below, these, low);
  }
  for (int row = below; row < count; row += 16) vstore16(vload16(0, spare + row - below), 0, values + row);
  vstore16(following, 0, values + count);
  return below;
}

// Returns the row at which the second half starts. Rows that are all equal stay in one.
INLINE int halve(global const Box *box, global float *sorted, uint stride, uint d, uint column, int *spare) {
  const int count = box->end - box->start;
  sorted += box->start;
  global float *keys = sorted + (size_t)column * stride;
  // The middle has a share, or a value that most rows have could be the pivot.
  const float pivot = (sum_of_lanes(gather(keys, (2 * LANE_INDEXES + 1) * count / 32)) + MIDDLE(box)[column]) / 17;
  for (uint j = 0; j <= d; j++) {
    if (j != column) partition((global int *)sorted + (size_t)j * stride, keys, count, pivot, spare);
  }
  return box->start + partition((global int *)keys, keys, count, pivot, spare);
}

// There is room for `capacity` boxes, at least 2.
INLINE void sort_into_boxes(global float *sorted, uint stride, int count, uint d, float4 errors, global Box *box,
                            int capacity) {
  typedef struct {
    int start, end, depth, level, outer_rows;
  } Part;
  Part parts[MOST_DEPTH + 1] = {{0, count, 0, 0, INT_MAX}};
  int spare[BLOCK_ROWS + 16];
  for (int pending = 1; pending > 0;) {
    Part part = parts[--pending];
    const int rows = part.end - part.start;
    box->start = part.start;
    box->end = part.end;
    const uint widest = enclose(box, sorted, stride, d, errors);
    const bool may_halve = rows > LEAF_ROWS && part.depth < MOST_DEPTH && pending + 4 <= capacity;
    const int cut = may_halve ? halve(box, sorted, stride, d, widest, spare) : part.start;
    const bool is_leaf = cut == part.start || cut == part.end;
    if (is_leaf || (rows > 2 * LEAF_ROWS && rows <= part.outer_rows / NESTING_RATIO && part.level < LEVELS - 1)) {
      box->level = is_leaf ? ~part.level : part.level;
      box->owner = -1;
      box = NEXT_BOX(box, d);
      capacity--;
      part.level++;
      part.outer_rows = rows;
    }
    if (is_leaf) continue;
    parts[pending++] = (Part){cut, part.end, part.depth + 1, part.level, part.outer_rows};
    parts[pending++] = (Part){part.start, cut, part.depth + 1, part.level, part.outer_rows};
  }
  box->start = box->end = 0;
}

#endif
