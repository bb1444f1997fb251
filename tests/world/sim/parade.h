// Units on a small map, moved by the movement system alone.
#pragma once

#include "support/test.h"

#include "world/scene/transform.h"
#include "world/sim/movement.h"

#define PARADE_TICK 0.05f
#define PARADE_LAND_HEIGHT 10.0f
#define PARADE_SEA_LEVEL 5.0f

enum { PARADE_TICKS_PER_SECOND = 20 };

typedef struct parade {
    mst_map *map;
    mst_workers *workers;
    mst_nav *nav;
    mst_ecs *ecs;
    mst_movement *movement;
    mst_pool *transforms, *movers;
    mst_entity_list units;

    // Over every tick so far, between units of one layer.
    float closest; // as a fraction of the distance at which two touch
} parade;

// Flat land.
parade parade_create(int width, int height, int threads, bool scalar);
void parade_destroy(parade *self);

void parade_fill(parade *self, mst_layer layer, mst_cell_rect cells, int value);

// A wall across the map, from x0 to x1, with an opening from z0 to z1.
void parade_wall(parade *self, int x0, int x1, int z0, int z1);

// With the defaults: radius 0.4, speed 3.
mst_mover parade_walker(void);
mst_entity parade_add(parade *self, const mst_mover *mover, int team, mst_vec2 point);

// Allies of team 0, three radii apart. Returns the index of the first.
int parade_add_block(parade *self, const mst_mover *mover, mst_vec2 corner, int columns, int count);

void parade_send(parade *self, int first, int count, mst_vec2 goal, mst_formation formation);

// Asserts, after each tick, that no unit is in a wall and none has outrun its speed.
void parade_run(parade *self, int ticks);

// Runs until no unit has an order or moves, and returns the seconds that took. Asserts that it is within `most`.
float parade_settle(parade *self, float most);

mst_transform *parade_transform(const parade *self, int unit);
mst_vec2 parade_place(const parade *self, int unit);
mst_move_status parade_status(const parade *self, int unit);
float parade_speed(const parade *self, int unit);

// The furthest of those units from a point.
float parade_furthest(const parade *self, int first, int count, mst_vec2 point);
void parade_write(const parade *self, mst_bytes *bytes);
