package io.orta.backend.opencl;

/**
 * How the passes that every device shares are cut into work-items.
 *
 * @param cpu whether the device works in the host's memory
 * @param groupSize the items of a work-group
 * @param columnLanes the columns that an item of an exact pass takes at once
 * @param rowLanes the rows that an item of the silhouette takes at once
 * @param itemsPerUnit the items that keep one compute unit busy
 */
record Shape(boolean cpu, int groupSize, int columnLanes, int rowLanes, int itemsPerUnit) {
    /** Few large items, each on its own and vectorised by hand. */
    static final Shape CPU = new Shape(true, 1, 8, 16, 4);

    /** Many scalar items, with neighbours on neighbouring columns. */
    static final Shape GPU = new Shape(false, 128, 1, 1, 384);
}
