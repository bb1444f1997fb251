// Feeds a nav with a map's terrain: heights, water, roads, slow and blocked ground, and standing trees.
#pragma once

#include "world/map/map.h"
#include "world/nav/nav.h"

// Borrows `workers`, which may be NULL. Keeps nothing of the map.
mst_nav *mst_ground_create(const mst_map *map, mst_workers *workers);

// Of a rectangle on the map, whose corner is the nav's first cell.
mst_nav *mst_ground_create_part(const mst_map *map, mst_cell_rect part);

// Call it after any of MST_LAYERS_TREES has changed in `changed`. The classes follow at the nav's next update.
void mst_ground_refresh(mst_nav *nav, const mst_map *map, mst_cell_rect changed);
