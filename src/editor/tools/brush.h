// Terrain brushes. A stroke is a row of dabs, each along the stretch that the pointer covered in one frame.
#pragma once

#include "editor/tools/symmetry.h"

typedef enum mst_brush_kind {
    MST_BRUSH_RAISE,
    MST_BRUSH_LOWER,
    MST_BRUSH_SMOOTH,
    MST_BRUSH_FLATTEN,
    MST_BRUSH_RAMP, // its whole stroke is one dab
    MST_BRUSH_NOISE,
    MST_BRUSH_PAINT,
    MST_BRUSH_ROAD,
    MST_BRUSH_LAKE,
    MST_BRUSH_TREES,
    MST_BRUSH_FLORA,
    MST_BRUSH_GROUND,
    MST_BRUSH_COUNT
} mst_brush_kind;

typedef struct mst_brush {
    mst_brush_kind kind;
    float radius;   // metres
    float strength; // 0 to 1: how quickly it works
    float softness; // 0 to 1: the share of the radius over which it fades out
    float amount;   // 0 to 1: the cover or density at which paint, trees and flora end up
    float depth;    // metres, of a lake
    float grain;    // metres between the bumps of noise
    mst_layer paint;
    mst_ground ground;
    mst_symmetry symmetry;
} mst_brush;

typedef struct mst_dab {
    mst_vec2 from, to;
    float from_height, to_height; // that flattening and ramps reach; a lake's surface is at `from_height`
    float seconds;
    bool reversed; // raises what would be lowered, and removes what would be added
} mst_dab;

mst_brush mst_brush_default(void);

// A symmetrical map stays exactly so.
void mst_brush_apply(const mst_brush *brush, const mst_dab *dab, mst_map *map);
