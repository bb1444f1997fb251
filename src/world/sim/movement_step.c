// The tick. Its loops run on the worker pool, and leave what only one thread may do as chores.
#include "world/sim/movement_unit.h"

enum { UNITS_PER_BATCH = 256, PREFETCH_DISTANCE = 16, SLEEPER_CHECK_PERIOD = 16, GATHERING_PERIOD = 4 };

static const float wedged_seconds = 1.0f;

// Such a unit is guided only now and then, in case its mover has been rewritten.
static bool is_dormant(const mst_motion *motion) {
    return !motion->body.awake && !mst_motion_has_order(motion) && !mst_motion_is_displaced(motion) &&
           motion->look.x == 0.0f && motion->look.z == 0.0f;
}

static void describe_gait(const mst_unit *self, mst_nav_cell cell) {
    const mst_mover *mover = self->mover;
    const mst_body *body = &self->motion->body;
    // A vehicle that is wedged backs and fills, which here is to turn on the spot.
    bool is_wedged =
        mst_unit_stalled_seconds(self) >= wedged_seconds && mst_vec2_length(body->velocity) < 0.5f * body->pace;
    *self->gait = (mst_gait){
        .ground = self->motion->ground,
        .range = MST_FAR,
        .flocking = 1.0f,
        .pushiness = 1.0f,
        .resolve = 1.0f,
        .top_speed = mover->speed * mst_nav_speed_factor(cell),
        .least_speed = mover->least_speed,
        .acceleration = mover->acceleration,
        .turn_rate = mover->turn_rate * MST_RADIANS_PER_DEGREE,
        .turn_radius = is_wedged ? 0.0f : mover->turn_radius,
    };
}

static void travel(const mst_unit *self) {
    const mst_motion *motion = self->motion;
    if (motion->group != 0) {
        mst_unit_follow_group(self, &self->movement->groups.items[motion->group - 1]);
    } else if (motion->approaches) {
        mst_unit_approach(self);
    } else if (motion->guidance == MST_GUIDANCE_ROUTE) {
        mst_unit_follow_route(self);
    } else {
        mst_unit_ask_for(self, MST_SEARCH_FIND);
    }
}

static void guide(const mst_unit *self) {
    mst_motion *motion = self->motion;
    mst_body *body = &motion->body;
    mst_nav_cell cell = mst_nav_cell_at(motion->ground, mst_nav_cell_of(motion->ground, body->position));
    if ((cell.cost == 0 && mst_motion_leave_wall(motion)) || body->radius != self->mover->radius) {
        body->radius = self->mover->radius;
        body->awake = true;
    }
    body->layer = mst_motion_layer(self->movement->def.map, self->mover, body->position);
    describe_gait(self, cell);
    if (mst_motion_has_order(motion)) {
        body->party &= ~MST_PARTY_PASSING;
        travel(self);
    }
    if (mst_motion_has_order(motion)) {
        bool walks = self->gait->wished_speed > 0.0f;
        body->stance = walks ? MST_STANCE_WALKING : MST_STANCE_YIELDING;
        body->party |= walks ? 0 : MST_PARTY_PASSING; // it has not gathered, but only waits
    } else {
        mst_unit_stand(self);
    }
    if (motion->held_up > 0 || cell.exits != UINT8_MAX || body->met & MST_MET_BLOCKER) {
        mst_unit_mind_jam(self, cell);
    }
    self->gait->flocking *= cell.exits == UINT8_MAX ? 1.0f : 0.0f; // it would lead into the wall
    body->awake |= self->gait->wished_speed > 0.0f;
}

// Returns the unit's chores. With MST_CHORE_GROUND, nothing has been done yet.
static uint8_t prepare_unit(const mst_movement *movement, int index) {
    mst_motion *motion = mst_pool_at(movement->motions, index);
    mst_entity entity = movement->motions->entities[index];
    bool dormant = is_dormant(motion);
    if (dormant && !mst_movement_is_due(movement, entity, SLEEPER_CHECK_PERIOD)) {
        mst_crowd_enter(movement->crowd, index, &motion->body);
        return 0;
    }
    const mst_mover *mover = mst_movement_mover(movement, entity);
    if (!mst_motion_knows_ground(motion, mover)) {
        return MST_CHORE_GROUND;
    }
    bool was_queued = motion->search != MST_SEARCH_NONE;
    guide(&(mst_unit){movement, entity, motion, mover, mst_crowd_gait(movement->crowd, index)});
    mst_crowd_enter(movement->crowd, index, &motion->body);
    return MST_CHORE_POSE | (!was_queued && motion->search != MST_SEARCH_NONE ? MST_CHORE_QUEUE : 0);
}

static void prepare_units(void *context, int begin, int end, int worker) {
    (void)worker;
    const mst_movement *movement = context;
    for (int i = begin; i < end; i++) {
        const mst_motion *soon =
            mst_pool_at(movement->motions, mst_min(i + PREFETCH_DISTANCE, movement->motions->count - 1));
        __builtin_prefetch(soon);
        __builtin_prefetch(&soon->status);
        __builtin_prefetch(&soon->route);
        __builtin_prefetch(&soon->ground);
        movement->chores.items[i] = prepare_unit(movement, i);
    }
}

static void do_serial_chores(mst_movement *movement) {
    uint8_t *chores = movement->chores.items;
    int count = movement->chores.count;
    for (int i = 0; i < count; i++) {
        if (chores[i] & MST_CHORE_GROUND) {
            mst_motion_find_ground(movement, movement->motions->entities[i]);
            chores[i] = prepare_unit(movement, i);
        }
        if (chores[i] & MST_CHORE_QUEUE) {
            mst_array_push(&movement->queue, (mst_search_request){.unit = movement->motions->entities[i]});
        }
    }
}

// Yaws are found for the whole batch at once, which is much quicker.
static void pose_units(void *context, int begin, int end, int worker) {
    (void)worker;
    const mst_movement *movement = context;
    int indices[UNITS_PER_BATCH];
    float facing_x[UNITS_PER_BATCH];
    float facing_z[UNITS_PER_BATCH];
    float angles[UNITS_PER_BATCH];
    int count = 0;
    for (int i = begin; i < end; i++) {
        if (movement->chores.items[i] & MST_CHORE_POSE) {
            const mst_motion *motion = mst_pool_at(movement->motions, i);
            indices[count] = i;
            facing_x[count] = motion->body.facing.x;
            facing_z[count++] = motion->body.facing.z;
        }
    }
    if (count == 0) {
        return;
    }
    mst_atan2_each(facing_x, facing_z, angles, count);
    for (int i = 0; i < count; i++) {
        // The next batch's first loop is too short to hide its own waits.
        const mst_motion *later =
            mst_pool_at(movement->motions, mst_min(indices[i] + UNITS_PER_BATCH, movement->motions->count - 1));
        __builtin_prefetch(&later->body.position);
        __builtin_prefetch(&later->body.facing.z);
        const mst_motion *motion = mst_pool_at(movement->motions, indices[i]);
        mst_entity entity = movement->motions->entities[indices[i]];
        mst_motion_pose(movement->def.map, &motion->body, angles[i] / MST_RADIANS_PER_DEGREE,
                        mst_movement_mover(movement, entity), movement->def.tick_seconds,
                        mst_pool_get(movement->transforms, entity));
    }
}

static void advance_groups(mst_movement *movement) {
    for (int i = 0; i < movement->groups.count; i++) {
        const mst_group *group = &movement->groups.items[i];
        bool is_plain = group->formation == MST_FORMATION_NONE;
        if (is_plain && group->is_seated && !mst_movement_is_due(movement, (uint32_t)i, GATHERING_PERIOD)) {
            continue;
        }
        mst_group_prune(movement, i);
        if (group->members.count > 0) {
            (is_plain ? mst_gathering_advance : mst_formation_advance)(movement, i);
        }
    }
}

void mst_movement_step(mst_movement *movement) {
    int count = movement->motions->count;
    mst_movement_note_changes(movement);
    mst_movement_serve_searches(movement);
    advance_groups(movement);

    mst_array_resize(&movement->chores, count);
    mst_crowd_begin(movement->crowd, count);
    mst_workers_run(movement->def.workers, count, UNITS_PER_BATCH, prepare_units, movement);
    do_serial_chores(movement);
    mst_crowd_solve(movement->crowd);
    mst_workers_run(movement->def.workers, count, UNITS_PER_BATCH, pose_units, movement);
    movement->tick = (movement->tick + 1) & (MST_MOTION_MOST_TICKS - 1);
}
