// Where a kind of mover may go, by the game's own rules, as colours over the ground round the camera's focus. It is
// worked out a piece at a time, nearest first, and again only where the ground or an obstacle changes.
#pragma once

#include "client/render/renderer.h"
#include "editor/tools/mirror.h"
#include "world/sim/mover.h"

typedef enum mst_going { MST_GOING_OPEN, MST_GOING_ROAD, MST_GOING_SLOW, MST_GOING_STEEP, MST_GOING_CLOSED } mst_going;

enum { MST_GOINGS = MST_GOING_CLOSED + 1 };

extern const mst_colour mst_going_colours[MST_GOINGS];

// Fills the rectangle's rows. A steep cell has a neighbour that is open, and yet cannot be stepped to.
void mst_walkable_read(const mst_mirror *mirror, const mst_mover *mover, mst_cell_rect rect, uint8_t *goings);

// The type of that name if it moves, or else the first that walks. May be NULL.
const mst_preset *mst_walkable_find_type(const mst_mirror *mirror, mst_symbol name);

typedef struct mst_walkable mst_walkable;

// The renderer owns it.
mst_walkable *mst_walkable_create(mst_renderer *renderer, mst_error *error);

// For the next frame only. `type` may be NULL, for the usual mover.
void mst_walkable_show(mst_walkable *walkable, const mst_mirror *mirror, const mst_preset *type, vec3s focus,
                       float distance);
