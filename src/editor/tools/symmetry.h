// The ways in which a map can be the same for each player.
#pragma once

#include "world/map/map.h"

typedef enum mst_symmetry {
    MST_SYMMETRY_NONE,
    MST_SYMMETRY_LEFT_RIGHT,
    MST_SYMMETRY_TOP_BOTTOM,
    MST_SYMMETRY_BOTH,
    MST_SYMMETRY_HALF_TURN,
    MST_SYMMETRY_QUARTER_TURN, // this and the next need a square map
    MST_SYMMETRY_DIAGONAL,
    MST_SYMMETRY_COUNT
} mst_symmetry;

enum { MST_MAX_IMAGES = 4 };

bool mst_symmetry_fits(mst_symmetry symmetry, const mst_map *map);

// The point, then each of its images in a rectangle from the origin to `extent`. Returns how many that is.
int mst_symmetry_images(mst_symmetry symmetry, mst_vec2 extent, mst_vec2 point, mst_vec2 images[MST_MAX_IMAGES]);

// Of a cell and its images, the topmost, and of those the leftmost.
mst_cell mst_symmetry_original(mst_symmetry symmetry, const mst_map *map, mst_cell cell);

// Gives each cell the values of its original.
void mst_symmetry_impose(mst_symmetry symmetry, mst_map *map);
