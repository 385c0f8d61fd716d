package io.orta.backend.opencl;

/** How the passes that every device shares are cut into work-items. */
enum Shape {
    /** Few large items, each on its own and vectorised by hand. */
    CPU(1, 8, 256, 512, 8, 4),
    /** Many scalar items, with neighbours on neighbouring columns. */
    GPU(128, 1, 16, 16, 2, 2048);

    private final int groupSize;
    private final int columnLanes;
    private final int scanRows;
    private final int trialBlockRows;
    private final int trialTileRows;
    private final int itemsPerUnit;

    Shape(int groupSize, int columnLanes, int scanRows, int trialBlockRows, int trialTileRows, int itemsPerUnit) {
        this.groupSize = groupSize;
        this.columnLanes = columnLanes;
        this.scanRows = scanRows;
        this.trialBlockRows = trialBlockRows;
        this.trialTileRows = trialTileRows;
        this.itemsPerUnit = itemsPerUnit;
    }

    int groupSize() {
        return groupSize;
    }

    /** The columns that an item of an exact pass takes at once. */
    int columnLanes() {
        return columnLanes;
    }

    /** The labels that are searched for moves at once. */
    int scanRows() {
        return scanRows;
    }

    int trialBlockRows() {
        return trialBlockRows;
    }

    int trialTileRows() {
        return trialTileRows;
    }

    /** The items that keep one compute unit busy. */
    int itemsPerUnit() {
        return itemsPerUnit;
    }
}
