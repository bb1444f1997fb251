// An entity of the match that is being played, for the Inspector: a copy of all its components, taken between ticks.
#pragma once

#include "editor/panels/editor.h"
#include "world/scene/preset.h"

// A zeroed one is empty. Free it before the match.
typedef struct mst_live_entity {
    mst_entity entity;
    mst_symbol type;
    mst_preset parts;
    float age; // seconds
} mst_live_entity;

// `entity` may be zero, or gone.
void mst_live_entity_draw(mst_live_entity *live, mst_editor *editor, mst_entity entity);
void mst_live_entity_free(mst_live_entity *live);
