// Parts of a panel: side by side where it is wide, and otherwise one below the other.
#pragma once

#include <stdbool.h>

typedef struct mst_columns {
    float width; // in lines
    bool is_wide;
    int begun;
} mst_columns;

mst_columns mst_columns_begin(float least_width);

// Ends the one before. A `width` of zero takes what is left.
void mst_columns_next(mst_columns *columns, const char *name, float width);
void mst_columns_end(mst_columns *columns);
