// The ground as a grid of cells with obstacles on it, and how each class of mover sees it.
//
// Everything that can be asked of it is a pure function of the present cells and obstacles: not of the order in
// which they came, of when a class was made, or of the number of threads. What takes a const pointer may run on many
// threads at once, while nothing else runs.
#pragma once

#include "core/base/array.h"
#include "core/base/cell.h"
#include "core/base/workers.h"
#include "world/nav/footprint.h"

#include <stdint.h>

typedef struct mst_nav mst_nav;

typedef struct mst_nav_def {
    int width, height;    // in cells
    float cell_size;      // in metres
    mst_workers *workers; // borrowed, to prepare and repair classes; may be NULL
} mst_nav_def;

// Starts as flat, open land.
mst_nav *mst_nav_create(const mst_nav_def *def);
void mst_nav_destroy(mst_nav *nav);

// Terrain

typedef enum mst_nav_surface { MST_NAV_LAND, MST_NAV_WATER, MST_NAV_BLOCKED } mst_nav_surface;
typedef enum mst_nav_going { MST_NAV_OPEN, MST_NAV_ROAD, MST_NAV_SLOW } mst_nav_going;

typedef struct mst_nav_terrain {
    mst_nav_surface surface;
    mst_nav_going going;
    float height; // of the land, or of the water's surface
    float depth;  // of water
} mst_nav_terrain;

// `cells` holds the rectangle's rows. The rectangle must lie on the grid.
void mst_nav_set_terrain(mst_nav *nav, mst_cell_rect rect, const mst_nav_terrain *cells);

// Obstacles

enum { MST_NAV_MAX_TEAM = 254 };

// Blocks every cell that it overlaps, for all but fliers.
typedef struct mst_obstacle {
    uint64_t id; // the caller's
    mst_footprint footprint;
    bool is_gate; // lets `team` through
    int team;     // from 0 to MST_NAV_MAX_TEAM - 1
} mst_obstacle;

typedef MST_ARRAY(uint64_t) mst_obstacle_ids;

// Replaces any obstacle with the same id.
void mst_nav_add_obstacle(mst_nav *nav, const mst_obstacle *obstacle);

// False if there was none.
bool mst_nav_remove_obstacle(mst_nav *nav, uint64_t id);

// Sets `ids` to those of the obstacles that overlap `footprint`, in rising order.
void mst_nav_find_obstacles(const mst_nav *nav, const mst_footprint *footprint, mst_obstacle_ids *ids);

// Calls `ask` with the obstacle in place and the classes repaired, then takes it away. No change is noted.
void mst_nav_suppose_obstacle(mst_nav *nav, const mst_obstacle *obstacle, void (*ask)(void *context), void *context);

// Changes

typedef MST_ARRAY(mst_cell_rect) mst_cell_rects;

// Repairs the classes, which until then see the ground as it was before terrain and obstacles were changed.
void mst_nav_update(mst_nav *nav);

// Where terrain or obstacles have changed since the list was cleared. A class sees a change up to its
// `clearance` + 1 cells further out. No snapshot holds the list, so act on it and clear it within the tick.
const mst_cell_rects *mst_nav_changes(const mst_nav *nav);
void mst_nav_clear_changes(mst_nav *nav);

// Classes

enum { MST_NAV_MAX_CLEARANCE = 16 };

typedef struct mst_nav_class_def {
    bool land, water;     // both: amphibious
    bool air;             // goes anywhere on the map, whatever else is set
    float radius;         // metres
    float climb, descend; // the steepest slopes, as rise over run; zero for no limit
    float draught;        // the least depth, for one that keeps to water
    int team;             // whose gates open
} mst_nav_class_def;

// The eight ways out of a cell. Way `w ^ 2` is the opposite of `w`.
enum { MST_WAY_EAST, MST_WAY_SOUTH, MST_WAY_WEST, MST_WAY_NORTH, MST_STRAIGHT_WAYS, MST_WAYS = 8 };
static const int MST_WAY_X[MST_WAYS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int MST_WAY_Z[MST_WAYS] = {0, 1, 0, -1, 1, 1, -1, -1};

// The time to cross a cell. A step costs its length times the cost of the cell that it leaves.
enum { MST_NAV_COST_ROAD = 2, MST_NAV_COST_OPEN = 3, MST_NAV_COST_SLOW = 6 };

typedef struct mst_nav_cell {
    uint8_t exits; // bit `way` is set if that neighbour can be entered from here; a diagonal cuts no corner
    uint8_t cost;  // zero where the mover's centre may not be
} mst_nav_cell;

// Belongs to the nav, and keeps its address. An update may change `cells`.
typedef struct mst_nav_class {
    const mst_nav_cell *cells;
    int width, height;
    int stride; // from one row of cells to the next
    float cell_size, cells_per_metre;
    int clearance; // how many cells round each blocked one are closed too; zero up to a radius of half a cell
    const struct mst_nav_graph *graph;
} mst_nav_class;

// Prepares the class if no like one exists. Always updates the nav, so that nothing depends on which it was.
const mst_nav_class *mst_nav_find_class(mst_nav *nav, const mst_nav_class_def *def);

// How such a class would see a rectangle, with no class made. `cells` is as large as the grid.
void mst_nav_read_cells(const mst_nav *nav, const mst_nav_class_def *def, mst_cell_rect rect, mst_nav_cell *cells);

// Closed off the grid.
static inline mst_nav_cell mst_nav_cell_at(const mst_nav_class *mover, mst_cell cell) {
    bool inside = (unsigned)cell.x < (unsigned)mover->width && (unsigned)cell.z < (unsigned)mover->height;
    return inside ? mover->cells[cell.z * mover->stride + cell.x] : (mst_nav_cell){0, 0};
}

static inline bool mst_nav_is_open(const mst_nav_class *mover, mst_cell cell) {
    return mst_nav_cell_at(mover, cell).cost != 0;
}

// 1 on open ground, more on roads, less on slow ground; 1 in a closed cell, so that a mover can leave it.
static inline float mst_nav_speed_factor(mst_nav_cell cell) {
    bool is_plain = cell.cost == MST_NAV_COST_OPEN || cell.cost == 0; // most cells, which then need no division
    return is_plain ? 1.0f : (float)MST_NAV_COST_OPEN / (float)cell.cost;
}

// A point off the grid gives a cell just off it.
static inline mst_cell mst_nav_cell_of(const mst_nav_class *mover, mst_vec2 point) {
    mst_vec2 cells = mst_vec2_scale(point, mover->cells_per_metre);
    return (mst_cell){cells.x >= 0.0f ? (int)mst_minf(cells.x, (float)mover->width) : -1,
                      cells.z >= 0.0f ? (int)mst_minf(cells.z, (float)mover->height) : -1};
}

static inline mst_vec2 mst_nav_centre_of(const mst_nav_class *mover, mst_cell cell) {
    return (mst_vec2){((float)cell.x + 0.5f) * mover->cell_size, ((float)cell.z + 0.5f) * mover->cell_size};
}

// Whether the mover's centre can go straight from one point to the other. Takes time in proportion to the length.
bool mst_nav_line_is_walkable(const mst_nav_class *mover, mst_vec2 from, mst_vec2 to);

// `point` itself if it is open, or else the centre of the nearest open cell. False if the class has none.
bool mst_nav_nearest_open(const mst_nav_class *mover, mst_vec2 point, mst_vec2 *nearest);

// Whether an open cell is shut in with only a few others, as between buildings.
bool mst_nav_is_pocket(const mst_nav_class *mover, mst_cell cell);

// Where to put a mover that stands in a closed cell: the nearest open one, unless that is a pocket and one that is
// not lies close by. False if the class has no open cell.
bool mst_nav_way_out(const mst_nav_class *mover, mst_vec2 point, mst_vec2 *exit);

// Visits the edges of the coarse graph that start in the sectors that `rect` touches, to draw them.
typedef void mst_nav_edge_visitor(void *context, mst_vec2 from, mst_vec2 to);
void mst_nav_visit_edges(const mst_nav_class *mover, mst_cell_rect rect, mst_nav_edge_visitor *visit, void *context);
