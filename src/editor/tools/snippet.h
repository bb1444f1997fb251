// A snippet is some entities as JSON, ready to be placed anywhere: what is copied, and what a preset is.
//
//     {"entities": [{"id": 1, "type": "arch"}, {"id": 2, "type": "pillar", "parent": 1, "transform": {...}}]}
//
// Its ids are its own. Places are from the point where it is put, and heights are from the ground.
#pragma once

#include "editor/tools/workspace.h"

// Of the selection and all that is under it; NULL if there is none. `origin`, which may be NULL, gets its middle.
json_t *mst_snippet_of_selection(mst_workspace *workspace, mst_vec2 *origin);

// Adds its entities, and selects them. The snippet is not trusted: false, with nothing added, if it is none.
// `owner` is for those that are a type and name no owner.
bool mst_snippet_place(mst_workspace *workspace, const json_t *snippet, mst_vec2 point, int owner);

// In the same place, and under the same parents.
void mst_edit_duplicate(mst_workspace *workspace);

// Presets

typedef enum mst_preset_source {
    MST_PRESET_BUILT_IN,
    MST_PRESET_TYPE,
    MST_PRESET_SAVED,
    MST_PRESET_MODEL,
    MST_PRESET_SOUND
} mst_preset_source;

// Plain data, so that it can be dragged.
typedef struct mst_preset_choice {
    mst_preset_source source;
    int owner;
    char name[MST_MAX_SYMBOL_LENGTH + 1];
} mst_preset_choice;

typedef struct mst_built_in_preset {
    const char *name, *icon, *tip;
    const char *model; // may be NULL
    const char *json;  // of its one entity
} mst_built_in_preset;

// Ends with one that has no name.
extern const mst_built_in_preset mst_built_in_presets[];

mst_preset_choice mst_preset_choose(mst_preset_source source, const char *name, int owner);
bool mst_preset_place(mst_workspace *workspace, const mst_preset_choice *choice, mst_vec2 point);

// Into the game's presets.json, in place of any of that name. False with no selection or no name.
bool mst_preset_save(mst_workspace *workspace, const char *name);
