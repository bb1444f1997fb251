// What every way of travelling shares: heading for a point, noticing a lack of progress, and arriving.
#include "world/sim/movement_unit.h"

// How long a unit makes no progress before it takes that as having arrived, in seconds.
static const float settling_in_party = 0.2f;
static const float settling_outside_party = 1.0f;
static const float sliding_round_party = 2.0f;
static const float settling_alone = 1.0f;

// How far off it may then be, in radii: when allies, or blockers, stand on its goal.
static const float most_jostled_radii = 2.0f;
static const float most_blocked_radii = 16.0f;

static const float hopeless_seconds = 8.0f; // then allies count as blockers, as when they pin it to a corner
static const float deadlock_seconds = 4.0f;
static const float snagged_seconds = 0.5f;
static const float setback_radii = 6.0f;
static const float turning_room = 1.3f; // times the circle that would just do

// A unit goes its own way over the last of it, or when its fellows are leading it nowhere.
static const float flocking_radii = 16.0f;
static const float stuck_seconds = 1.0f;

// A line may pass a corner that the unit's width does not. The centre of the next cell on it is always clear.
static mst_vec2 unsnag(const mst_unit *self, mst_vec2 heading, float remaining) {
    const mst_nav_class *ground = self->gait->ground;
    mst_vec2 position = self->motion->body.position;
    mst_cell next = mst_nav_cell_of(ground, mst_vec2_add(position, mst_vec2_scale(heading, ground->cell_size)));
    bool is_by_a_wall = mst_nav_cell_at(ground, mst_nav_cell_of(ground, position)).exits != UINT8_MAX;
    if (!is_by_a_wall || remaining < ground->cell_size || !mst_nav_is_open(ground, next)) {
        return heading;
    }
    return mst_vec2_normalize(mst_vec2_subtract(mst_nav_centre_of(ground, next), position));
}

void mst_unit_walk(const mst_unit *self, mst_vec2 heading, float remaining) {
    mst_gait *gait = self->gait;
    float seconds = self->movement->def.tick_seconds;
    float stopping_squared = 2.0f * gait->acceleration * remaining;
    gait->heading = mst_unit_stalled_seconds(self) >= snagged_seconds ? unsnag(self, heading, remaining) : heading;
    gait->range = remaining;
    bool is_stuck = mst_unit_stalled_seconds(self) >= stuck_seconds;
    gait->resolve = mst_unit_stalled_seconds(self) >= deadlock_seconds ? 0.0f : 1.0f;
    gait->flocking = is_stuck ? 0.0f : mst_minf(remaining / (flocking_radii * self->motion->body.radius), 1.0f);
    gait->wished_speed = gait->top_speed;
    if (stopping_squared < gait->top_speed * gait->top_speed || remaining < gait->top_speed * seconds) {
        gait->wished_speed = mst_minf(sqrtf(stopping_squared), remaining / seconds);
    }
}

// A point inside the circle that a unit makes as it turns would be orbited for ever. So one that can slow down until
// the circle is small enough does that, and another first carries straight on.
void mst_unit_walk_to(const mst_unit *self, mst_vec2 point, float remaining) {
    const mst_body *body = &self->motion->body;
    mst_gait *gait = self->gait;
    mst_vec2 offset = mst_vec2_subtract(point, body->position);
    float squared = mst_vec2_dot(offset, offset);
    float aside = fabsf(mst_vec2_cross(body->facing, offset));
    float room = mst_vec2_dot(body->facing, offset) < 0.0f ? turning_room : 1.0f;
    bool is_too_tight = squared < 2.0f * room * mst_unit_tightest_turn(self) * (aside - 0.25f * body->radius);
    if (is_too_tight && gait->least_speed == 0.0f &&
        !mst_unit_can_set_out(self, mst_vec2_add(body->position, mst_vec2_scale(body->facing, gait->turn_radius)),
                              MST_FAR)) {
        gait->turn_radius = 0.0f; // with no room for that, it backs and fills
        is_too_tight = false;
    }
    mst_unit_walk(self, is_too_tight ? body->facing : mst_vec2_normalize(offset), remaining);
    if (2.0f * turning_room * aside * gait->wished_speed > gait->turn_rate * squared) {
        gait->wished_speed = mst_maxf(gait->turn_rate * squared / (2.0f * turning_room * aside),
                                      mst_minf(gait->wished_speed, gait->turn_rate * gait->turn_radius));
    }
}

bool mst_unit_can_set_out(const mst_unit *self, mst_vec2 point, float cells) {
    mst_vec2 position = self->motion->body.position;
    float most = cells * self->gait->ground->cell_size;
    float distance = mst_vec2_distance(position, point);
    return mst_nav_line_is_walkable(self->gait->ground, position,
                                    distance > most ? mst_vec2_lerp(position, point, most / distance) : point);
}

bool mst_unit_can_walk_to(const mst_unit *self, mst_vec2 point, float cells) {
    return mst_unit_distance_to(self, point) <= cells * self->gait->ground->cell_size &&
           mst_nav_line_is_walkable(self->gait->ground, self->motion->body.position, point);
}

// Being pushed well back moves the mark too, or making that ground up would count as no progress.
void mst_unit_track_progress(const mst_unit *self, float distance) {
    mst_motion *motion = self->motion;
    float radius = motion->body.radius;
    float stride = mst_minf(0.5f * radius, 2.0f * self->gait->top_speed * self->movement->def.tick_seconds);
    motion->stalled = mst_min(motion->stalled + 1, MST_MOTION_MOST_TICKS);
    if (distance < motion->nearest - stride) {
        motion->nearest = distance;
        motion->stalled = 0;
    } else if (distance > motion->nearest + setback_radii * radius) {
        motion->nearest = distance;
    }
}

// One with no seat slides round the edge of its party for a while, in search of a hollow.
static bool has_joined_party(const mst_unit *self, float remaining) {
    mst_motion *motion = self->motion;
    if (!(motion->body.met & MST_MET_PARTY)) {
        return false;
    }
    if (motion->group == 0) {
        motion->lingered = mst_min(motion->lingered + 1, MST_MOTION_MOST_TICKS);
        if ((float)motion->lingered * self->movement->def.tick_seconds >= sliding_round_party) {
            return true;
        }
    }
    return mst_unit_stalled_seconds(self) >= (remaining <= motion->reach ? settling_in_party : settling_outside_party);
}

// The longer it tries, the further off it will settle.
static bool is_kept_off(const mst_unit *self, float remaining) {
    const mst_body *body = &self->motion->body;
    float tried = mst_unit_stalled_seconds(self) / settling_alone;
    if (tried < 1.0f || self->gait->top_speed == 0.0f) {
        return false;
    }
    bool is_blocked = body->met & MST_MET_BLOCKER;
    bool is_slow = mst_vec2_length(body->velocity) < 0.25f * self->gait->top_speed;
    bool has_given_up = mst_unit_stalled_seconds(self) >= hopeless_seconds;
    float most_radii = is_blocked || has_given_up ? most_blocked_radii : most_jostled_radii;
    return (is_blocked || is_slow) && remaining <= body->radius * mst_minf(2.0f * tried, most_radii);
}

bool mst_unit_has_arrived(const mst_unit *self, float remaining) {
    float radius = self->motion->body.radius;
    if (self->gait->least_speed > 0.0f) {
        return remaining <= mst_unit_tightest_turn(self) + radius;
    }
    return remaining <= (self->mover->turn_radius > 0.0f ? 0.5f * radius : MST_ARRIVAL_DISTANCE) ||
           has_joined_party(self, remaining) || is_kept_off(self, remaining);
}

void mst_unit_arrive(const mst_unit *self, mst_stance stance) {
    mst_motion *motion = self->motion;
    int number = motion->group;
    const mst_group *group = number != 0 ? &self->movement->groups.items[number - 1] : NULL;
    mst_motion_rest(motion, MST_MOVE_ARRIVED, stance);
    // One that has stopped against its party has no place of its own to go back to.
    if (!(motion->body.met & MST_MET_PARTY)) {
        mst_unit_renew_patience(self);
    }
    motion->body.party &= ~MST_PARTY_PASSING;
    motion->arrival_tick = self->movement->tick;
    if (self->gait->least_speed > 0.0f) {
        motion->waypoint = motion->goal;
    }
    if (group && group->formation != MST_FORMATION_NONE) {
        // It keeps its seat until all have arrived, so that the others' seats stay where they are.
        motion->group = number;
        motion->look = group->facing;
    }
}
