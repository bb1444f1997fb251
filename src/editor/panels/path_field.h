// A field for a file of the game, with a button that browses for one and copies it in.
#pragma once

#include "editor/panels/editor.h"

typedef enum mst_asset_kind { MST_ASSET_MODEL, MST_ASSET_PICTURE, MST_ASSET_SOUND, MST_ASSET_HEIGHTMAP } mst_asset_kind;

// Holds a choice from the browser until its field is next drawn. A zeroed one is idle.
typedef struct mst_path_request {
    mst_asset_kind kind;
    uint64_t field;
    bool is_answered;
    mst_path answer;
} mst_path_request;

// Ends with NULL.
const char *const *mst_asset_extensions(mst_asset_kind kind);
bool mst_asset_is(mst_asset_kind kind, const char *path);

// Checks that it can be read, and copies it in. A failure is shown to the user. `bounds` are a model's.
bool mst_editor_bring(mst_editor *editor, mst_asset_kind kind, const char *path, mst_path *relative, mst_box *bounds);

typedef struct mst_path_field {
    const char *name;
    int index; // tells it from others of its name
    mst_asset_kind kind;
    const char *hint;
    float spare; // lines to leave at its right
} mst_path_field;

// True if `path` has changed.
bool mst_path_field_draw(mst_editor *editor, mst_path_request *request, mst_path_field field, mst_path *path);
