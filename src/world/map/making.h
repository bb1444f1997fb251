// Filling a map's layers cell by cell, on several threads. For this module's generators alone.
#pragma once

#include "world/map/map.h"

// The values of one chunk's cells, in each layer.
typedef struct mst_map_block {
    uint16_t values[MST_LAYER_COUNT][MST_MAP_CHUNK_SIDE * MST_MAP_CHUNK_SIDE];
} mst_map_block;

typedef void mst_cell_maker(const mst_map *map, const void *context, mst_cell cell, mst_map_block *values, int index);

// Writes `layers` all over the map. `make` must read none of them.
void mst_map_make_cells(mst_map *map, mst_layers layers, mst_cell_maker *make, const void *context);

static inline uint16_t mst_density_of(float fraction) {
    return (uint16_t)(mst_clampf(fraction, 0.0f, 1.0f) * MST_MAP_MAX_DENSITY);
}
