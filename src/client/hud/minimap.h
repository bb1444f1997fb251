// The map from above, with -Z at the top: the ground as the player knows it, fog, and a dot for each entity.
#pragma once

#include "client/canvas/picture.h"
#include "client/hud/selection.h"

#define MST_MINIMAP_NAME "@minimap"

// Zeroed, it is ready for its first update.
typedef struct mst_minimap {
    mst_picture picture;
    mst_map *map;     // a share of what `ground` shows
    mst_rgba *ground; // painted again only where the map changes
    mst_rgba *pixels;
    float age;
} mst_minimap;

// The stage's view must have terrain. It paints a few times a second, however often it is called.
void mst_minimap_update(mst_minimap *minimap, mst_gfx *gfx, const mst_stage *stage, const mst_selection *selection,
                        float elapsed);
void mst_minimap_free(mst_minimap *minimap);

// The bare ground, for choosing a map. Free it.
mst_picture mst_minimap_preview(mst_gfx *gfx, const mst_map *map);
