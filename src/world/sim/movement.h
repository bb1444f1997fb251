// Moves the entities that have a `mover`: finds their routes, steers them as a crowd, and writes their transforms.
//
// An attached entity's position and rotation belong to this system; set them with teleport and face. Orders only
// note what is wanted, and the next step does the work. A call that names an entity which is not attached does
// nothing. Points may lie off the map, but must be finite.
#pragma once

#include "core/ecs/ecs.h"
#include "world/map/map.h"
#include "world/nav/nav.h"
#include "world/sim/mover.h"

typedef struct mst_movement mst_movement;

// Everything is borrowed.
typedef struct mst_movement_def {
    mst_ecs *ecs;
    const mst_map *map;
    mst_nav *nav;
    mst_workers *workers; // may be NULL
    float tick_seconds;
    bool scalar; // leaves AVX2 and AVX-512 unused; the results are the same
} mst_movement_def;

// Registers `transform`, `mover` and `motion`, which holds a unit's running state.
mst_movement *mst_movement_create(const mst_movement_def *def);
void mst_movement_destroy(mst_movement *movement);

// The entity needs a transform and a mover, or it is detached. Those of one `team` (below MST_NAV_MAX_TEAM) are
// allies, and pass its gates. Attach again after a change of type or owner: the order goes on.
// True if it stood where it cannot, and was moved to the nearest open cell.
bool mst_movement_attach(mst_movement *movement, mst_entity entity, int team);

// Call it before removing the transform or the mover. An entity that is destroyed needs no detaching.
void mst_movement_detach(mst_movement *movement, mst_entity entity);

// Orders. Each replaces the last.

typedef enum mst_formation {
    MST_FORMATION_NONE, // each goes at its own speed, and they gather round the goal
    MST_FORMATION_LINE,
    MST_FORMATION_BOX,
    MST_FORMATION_WEDGE,
    MST_FORMATIONS
} mst_formation;

// Ends with NULL.
extern const char *const mst_formation_names[];

typedef struct mst_move_def {
    const mst_entity *entities;
    int count;
    mst_vec2 goal; // if it cannot be reached, the nearest place that can
    mst_formation formation;
} mst_move_def;

void mst_movement_move(mst_movement *movement, const mst_move_def *def);

typedef struct mst_approach_def {
    mst_footprint target; // a point is a round footprint of radius zero
    float distance;       // from the unit's edge to the target's
    bool holds;           // once there, as a fighter does, so that the others go round it
    bool is_errand;       // if allies that hold keep it up for long, it sidles past them
} mst_approach_def;

// Cheap to repeat as the target moves; it searches only when the way is not clear. A unit that cannot get within
// the distance arrives as near as it can.
void mst_movement_approach(mst_movement *movement, mst_entity entity, const mst_approach_def *def);

// A stopped unit steps aside for allies. One that holds gives way to nobody.
void mst_movement_stop(mst_movement *movement, mst_entity entity);
void mst_movement_hold(mst_movement *movement, mst_entity entity);

// Turns a standing unit, at its own rate. `direction` may have any length.
void mst_movement_face(mst_movement *movement, mst_entity entity, mst_vec2 direction);

// Puts it at `point`, or in the nearest open cell, and stops it.
void mst_movement_teleport(mst_movement *movement, mst_entity entity, mst_vec2 point);

// Queries.

typedef enum mst_move_status {
    MST_MOVE_IDLE,
    MST_MOVE_WAITING, // for its route
    MST_MOVE_MOVING,
    MST_MOVE_ARRIVED, // until the next order
} mst_move_status;

mst_move_status mst_movement_status(const mst_movement *movement, mst_entity entity);

// In metres a second, over the last tick.
mst_vec2 mst_movement_velocity(const mst_movement *movement, mst_entity entity);

// How such a unit of that team meets the ground.
const mst_nav_class *mst_movement_class(mst_movement *movement, const mst_mover *mover, int team);
mst_nav_class_def mst_mover_class_def(const mst_mover *mover, int team);

// For the debug overlay.
typedef void mst_segment_visitor(void *context, mst_vec2 from, mst_vec2 to);

// Each leg that units and formations have still to go, if its bounds touch the cells of `rect`.
void mst_movement_visit_routes(const mst_movement *movement, mst_cell_rect rect, mst_segment_visitor *visit,
                               void *context);

// For each group's flow field, a short segment from the centre of each cell of `rect` that it covers.
void mst_movement_visit_flows(const mst_movement *movement, mst_cell_rect rect, mst_segment_visitor *visit,
                              void *context);

// The tick.

void mst_movement_step(mst_movement *movement);

// Updates the nav, acts on its list of changes and clears that. A step does this first. Since no snapshot holds the
// list, a tick that changes terrain or obstacles after the step must end with this.
void mst_movement_note_changes(mst_movement *movement);

// What the ECS does not hold: groups and the queue of searches. Hash the same bytes.
void mst_movement_write(const mst_movement *movement, mst_bytes *bytes);

// Call it once the ECS, the terrain and the obstacles are restored. The data is not trusted.
bool mst_movement_read(mst_movement *movement, mst_reader *reader, mst_error *error);

// In place of that, with an ECS that has no `motion`: drops every group and search.
void mst_movement_forget(mst_movement *movement);
