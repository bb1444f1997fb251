// Steering cannot undo every jam: two files that meet in a way one cell wide would stand there for ever. So a unit that
// has got nowhere for long enough sidles: for a moment, it and its allies pass through each other.
#include "world/sim/movement_unit.h"

// In seconds. A group's members queue for good reason, so they wait longest, and only the narrowest ways count.
static const float narrow_patience = 1.5f;
static const float usual_patience = 5.0f;
static const float group_patience = 10.0f;
static const float sidling_seconds = 1.5f;

// It has got somewhere when it has gone as far as it could in this time, or this many metres.
static const float headway_seconds = 0.5f;
static const float most_headway = 1.5f;

static bool is_narrow(mst_nav_cell cell) {
    const unsigned across = 1u << MST_WAY_EAST | 1u << MST_WAY_WEST;
    const unsigned along = 1u << MST_WAY_NORTH | 1u << MST_WAY_SOUTH;
    return !(cell.exits & across) || !(cell.exits & along);
}

static float patience_of(const mst_motion *motion, mst_nav_cell cell) {
    if (motion->body.met & MST_MET_BLOCKER) {
        return motion->on_errand ? usual_patience : MST_FAR;
    }
    if (motion->group != 0) {
        return is_narrow(cell) ? group_patience : MST_FAR;
    }
    return is_narrow(cell) ? narrow_patience : usual_patience;
}

void mst_unit_mind_jam(const mst_unit *self, mst_nav_cell cell) {
    mst_motion *motion = self->motion;
    mst_body *body = &motion->body;
    float tick_seconds = self->movement->def.tick_seconds;
    int sidling_ticks = (int)(sidling_seconds / tick_seconds);
    float headway = mst_minf(headway_seconds * self->gait->top_speed, most_headway);
    if (!mst_motion_has_order(motion)) {
        motion->held_up = 0;
        body->sidles = false;
    } else if (body->sidles) {
        motion->held_up = is_narrow(cell) ? sidling_ticks : mst_max(motion->held_up - 1, 0);
        body->sidles = motion->held_up > 0;
    } else if (motion->held_up == 0) {
        motion->snag = body->position;
        motion->held_up = 1;
    } else if (mst_unit_distance_to(self, motion->snag) >= headway) {
        motion->held_up = 0;
    } else {
        body->sidles = (float)motion->held_up * tick_seconds >= patience_of(motion, cell);
        motion->held_up = body->sidles ? sidling_ticks : mst_min(motion->held_up + 1, MST_MOTION_MOST_TICKS);
    }
}
