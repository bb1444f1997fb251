#include "editor/panels/columns.h"

#include "client/ui/controls.h"

#include <math.h>

static const float stacked_height = 14.0f; // of the first part, in lines

mst_columns mst_columns_begin(float least_width) {
    float width = mst_ui_room().x / mst_ui_line_height();
    return (mst_columns){width, width >= least_width, 0};
}

void mst_columns_end(mst_columns *columns) {
    if (columns->begun == 1 || (columns->is_wide && columns->begun > 0)) {
        mst_ui_end_region();
    }
}

void mst_columns_next(mst_columns *columns, const char *name, float width) {
    mst_columns_end(columns);
    if (columns->is_wide && columns->begun > 0) {
        mst_ui_same_line();
        mst_ui_set_place((mst_ui_point){mst_ui_place().x + floorf(0.3f * mst_ui_line_height()), mst_ui_place().y});
    }
    if (columns->is_wide || columns->begun == 0) {
        mst_ui_begin_region(name, columns->is_wide ? width : 0.0f, columns->is_wide ? 0.0f : stacked_height, false);
    }
    columns->begun++;
}
