// One unit, while it decides what it wants in a tick. It reads nothing of other units, so any thread may guide it.
#pragma once

#include "world/sim/movement_state.h"

typedef struct mst_unit {
    const mst_movement *movement;
    mst_entity entity;
    mst_motion *motion;
    const mst_mover *mover;
    mst_gait *gait; // the result
} mst_unit;

// In metres; a unit this near to its goal is there.
#define MST_ARRIVAL_DISTANCE 0.02f

// The way that remains to one that need not stop soon.
#define MST_FAR MST_MAX_COORDINATE

static inline float mst_unit_stalled_seconds(const mst_unit *self) {
    return (float)self->motion->stalled * self->movement->def.tick_seconds;
}

static inline bool mst_unit_is_due(const mst_unit *self, uint32_t period) {
    return mst_movement_is_due(self->movement, self->entity, period);
}

static inline float mst_unit_distance_to(const mst_unit *self, mst_vec2 point) {
    return mst_vec2_distance(self->motion->body.position, point);
}

static inline float mst_unit_tightest_turn(const mst_unit *self) {
    const mst_gait *gait = self->gait;
    return gait->least_speed > 0.0f ? mst_maxf(gait->turn_radius, gait->least_speed / gait->turn_rate)
                                    : gait->turn_radius;
}

static inline void mst_unit_ask_for(const mst_unit *self, mst_search search) {
    if (self->motion->search == MST_SEARCH_NONE) {
        self->motion->search = search;
    }
}

// movement_walk.c

// `remaining` is how far it has to go before it must have stopped.
void mst_unit_walk(const mst_unit *self, mst_vec2 heading, float remaining);
void mst_unit_walk_to(const mst_unit *self, mst_vec2 point, float remaining);

// Whether the first `cells` of the straight way to `point` are open.
bool mst_unit_can_set_out(const mst_unit *self, mst_vec2 point, float cells);

// Whether all of it is, and is no longer than that.
bool mst_unit_can_walk_to(const mst_unit *self, mst_vec2 point, float cells);

void mst_unit_track_progress(const mst_unit *self, float distance);

// It is there, or as near as those in its way will let it get.
bool mst_unit_has_arrived(const mst_unit *self, float remaining);
void mst_unit_arrive(const mst_unit *self, mst_stance stance);

// movement_route.c

void mst_unit_follow_route(const mst_unit *self);
void mst_unit_approach(const mst_unit *self);

// movement_member.c

void mst_unit_follow_group(const mst_unit *self, const mst_group *group);

// movement_lanes.c

// The flow's direction, turned so as to keep the unit in its lane.
mst_vec2 mst_unit_keep_lane(const mst_unit *self, const mst_group_flow *flow, mst_vec2 direction);

// movement_stand.c

void mst_unit_stand(const mst_unit *self);
void mst_unit_renew_patience(const mst_unit *self);

// movement_jam.c

// Call it once the unit's stance is set. `cell` is the one that it is in.
void mst_unit_mind_jam(const mst_unit *self, mst_nav_cell cell);
