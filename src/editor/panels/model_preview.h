// One model on a turntable, playing a clip, in a panel.
#pragma once

#include "client/stage/turntable.h"
#include "editor/panels/editor.h"

// A zeroed one makes its renderer when it is first drawn.
typedef struct mst_model_preview {
    mst_turntable *turntable;
    bool has_tried;
    int64_t catalog_version;
    mst_path clip;
    uint64_t drawn; // what the picture shows, as a hash
    mst_target *picture;
} mst_model_preview;

// It takes all the height that is left, if it `fills`.
void mst_model_preview_draw(mst_model_preview *preview, mst_editor *editor, const char *name, bool fills);
void mst_model_preview_free(mst_model_preview *preview);
