// What stands for the things that a game does not show: starts, regions, paths, sounds and occluders.
#pragma once

#include "editor/tools/mirror.h"
#include "editor/tools/sketch.h"

typedef struct mst_marker {
    mst_entity entity;
    vec3s position;
    float reach;      // of what is drawn
    bool has_dot;     // to click on, since it has no model
    bool is_landmark; // shows from any distance
} mst_marker;

typedef MST_ARRAY(mst_marker) mst_marker_array;

// False if it needs none.
bool mst_marker_of(const mst_mirror *mirror, const mst_mirrored *entity, mst_marker *marker);

// `occluder` is round the model that stands for its occluder, in its own space; it may be NULL.
void mst_marker_draw(const mst_mirror *mirror, const mst_marker *marker, const mst_box *occluder, bool is_selected,
                     mst_sketch *sketch);

mst_colour mst_player_colour(const mst_mirror *mirror, int player);

#define MST_SELECTION_COLOUR ((mst_colour){255, 168, 48, 255})
#define MST_PATH_COLOUR ((mst_colour){255, 236, 140, 255})
