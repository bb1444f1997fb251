// Chooses the squares of ground to draw, and how finely, from a quadtree over the map and its margin.
//
// A patch is a grid of MST_PATCH_SIDE squares each way, whose corners are 2^level cells apart. It is split while it
// is nearer than its children's range. Towards the end of a range, terrain.glsl slides every other vertex onto its
// neighbour, so a patch has become its parent's shape where it meets a coarser one: no cracks, and no popping.
// Distance is measured over the ground, with one fixed drop from the eye, so that this holds on the steepest map.
#pragma once

#include "client/geom/culler.h"
#include "client/render/layer.h"

enum { MST_PATCH_SIDE = 8, MST_MAX_PATCH_LEVELS = 12 };

// In cells.
typedef struct mst_patch {
    float x, z;
    float spacing;
} mst_patch;

typedef MST_ARRAY(mst_patch) mst_patch_array;

// All in cells, from the centre of the first. Mirrors detail_block in terrain.glsl.
typedef struct mst_patch_detail {
    vec3s eye;         // y is the drop
    float range;       // of a patch whose spacing is one
    float slide_start; // where its vertices start to slide
    float padding[3];
} mst_patch_detail;

// Zeroed, it is empty.
typedef struct mst_patch_tree {
    struct mst_patch_node *levels[MST_MAX_PATCH_LEVELS];
    int level_count;
    int origin;          // the first cell each way, which lies in the margin
    mst_cell_rect cells; // what has to be covered
    mst_patch_detail detail;
    mst_culler culler;
    uint64_t generation; // rises with each reset
} mst_patch_tree;

// Call when the heights or the map's size change.
void mst_patch_tree_reset(mst_patch_tree *tree, const mst_render_state *state);
void mst_patch_tree_free(mst_patch_tree *tree);

// Call once a frame.
void mst_patch_tree_aim(mst_patch_tree *tree, const mst_render_state *state);

// Replaces `patches` with those in view, nearest first.
void mst_patch_tree_select(mst_patch_tree *tree, const mst_render_state *state, const mst_render_view *view,
                           mst_patch_array *patches);
