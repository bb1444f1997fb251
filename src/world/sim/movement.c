// Attaching units, and giving them orders.
#include "world/sim/movement_state.h"

#include "core/base/hash.h"

enum { LEAST_GROUP = 5 }; // fewer units find their own routes sooner than a flow is built

static const float gathered_density = 0.7f;
static const float least_approach = 0.05f;
static const float retry_seconds = 2.0f;
static const float any_slope_degrees = 89.9f;

const char *const mst_formation_names[] = {"none", "line", "box", "wedge", NULL};

mst_movement *mst_movement_create(const mst_movement_def *def) {
    mst_movement *movement = MST_NEW(mst_movement);
    movement->def = *def;
    movement->transforms = mst_ecs_register(def->ecs, &mst_transform_schema);
    movement->movers = mst_ecs_register(def->ecs, &mst_mover_schema);
    movement->motions = mst_ecs_register(def->ecs, &mst_motion_schema);
    movement->crowd = mst_crowd_create(&(mst_crowd_def){def->workers, def->tick_seconds, def->scalar ? 1 : 0});
    for (int i = 0; i < mst_workers_count(def->workers); i++) {
        movement->routers[i] = mst_router_create();
    }
    return movement;
}

void mst_movement_destroy(mst_movement *movement) {
    if (!movement) {
        return;
    }
    for (int i = 0; i < movement->groups.count; i++) {
        mst_group_free(&movement->groups.items[i]);
    }
    for (int i = 0; i < MST_MAX_THREADS && movement->routers[i]; i++) {
        mst_router_destroy(movement->routers[i]);
    }
    mst_crowd_destroy(movement->crowd);
    mst_array_free(&movement->groups);
    mst_array_free(&movement->queue);
    mst_array_free(&movement->chores);
    mst_free(movement);
}

static mst_footing footing_of(const mst_mover *mover, int team) {
    return (mst_footing){mover->surfaces, mover->radius, mover->climb, mover->descend, mover->draught, team};
}

static float slope_of(float degrees) {
    float angle = degrees * MST_RADIANS_PER_DEGREE;
    return degrees < any_slope_degrees ? mst_sin(angle) / mst_cos(angle) : 0.0f;
}

static mst_nav_class_def class_def_of(const mst_footing *footing) {
    return (mst_nav_class_def){
        .land = footing->surfaces & MST_SURFACE_LAND || !footing->surfaces,
        .water = footing->surfaces & MST_SURFACE_WATER,
        .air = footing->surfaces & MST_SURFACE_AIR,
        .radius = footing->radius,
        .climb = slope_of(footing->climb),
        .descend = slope_of(footing->descend),
        .draught = footing->draught,
        .team = footing->team,
    };
}

mst_nav_class_def mst_mover_class_def(const mst_mover *mover, int team) {
    mst_footing footing = footing_of(mover, team);
    return class_def_of(&footing);
}

const mst_nav_class *mst_footing_class(mst_nav *nav, const mst_footing *footing) {
    mst_nav_class_def def = class_def_of(footing);
    return mst_nav_find_class(nav, &def);
}

const mst_nav_class *mst_movement_class(mst_movement *movement, const mst_mover *mover, int team) {
    mst_footing footing = footing_of(mover, team);
    return mst_footing_class(movement->def.nav, &footing);
}

const mst_nav_class *mst_motion_find_ground(const mst_movement *movement, mst_entity entity) {
    mst_motion *motion = mst_pool_get(movement->motions, entity);
    const mst_mover *mover = mst_movement_mover(movement, entity);
    if (!mst_motion_knows_ground(motion, mover)) {
        motion->footing = footing_of(mover, motion->body.team);
        motion->ground = mst_footing_class(movement->def.nav, &motion->footing);
    }
    return motion->ground;
}

bool mst_motion_leave_wall(mst_motion *motion) {
    mst_vec2 *position = &motion->body.position;
    return !mst_nav_is_open(motion->ground, mst_nav_cell_of(motion->ground, *position)) &&
           mst_nav_way_out(motion->ground, *position, position);
}

void mst_motion_follow(mst_motion *motion, mst_guidance guidance) {
    motion->guidance = guidance;
    motion->nearest = MST_MAX_COORDINATE;
    motion->stalled = 0;
}

void mst_motion_rest(mst_motion *motion, mst_move_status status, mst_stance stance) {
    mst_motion_follow(motion, MST_GUIDANCE_NONE);
    motion->status = status;
    motion->search = MST_SEARCH_NONE;
    motion->group = 0;
    motion->route.count = 0;
    motion->waypoint = motion->body.position;
    motion->patience = 0;
    motion->body.stance = stance;
}

static mst_vec2 onto_map(const mst_movement *movement, mst_vec2 point) {
    mst_vec2 extent = mst_map_extent(movement->def.map);
    float inset = 0.05f * mst_map_describe(movement->def.map)->cell_size;
    return (mst_vec2){mst_clampf(point.x, inset, extent.x - inset), mst_clampf(point.z, inset, extent.z - inset)};
}

// True if it had to go somewhere else.
static bool put_down(mst_movement *movement, mst_entity entity, mst_vec2 point) {
    mst_motion *motion = mst_pool_get(movement->motions, entity);
    const mst_mover *mover = mst_movement_mover(movement, entity);
    mst_body *body = &motion->body;
    mst_nav_update(movement->def.nav);
    const mst_nav_class *ground = mst_motion_find_ground(movement, entity);
    bool is_open = mst_nav_is_open(ground, mst_nav_cell_of(ground, point));
    body->position = is_open ? point : onto_map(movement, point);
    mst_motion_leave_wall(motion);
    body->radius = mover->radius;
    body->layer = mst_motion_layer(movement->def.map, mover, body->position);
    body->pace = mst_maxf(body->pace, mover->least_speed);
    body->awake = true;
    if (!mst_motion_has_order(motion)) {
        motion->waypoint = body->position;
    }
    mst_motion_pose(movement->def.map, body, mst_yaw_of(body->facing), mover, 0.0f,
                    mst_pool_get(movement->transforms, entity));
    return !is_open;
}

bool mst_movement_attach(mst_movement *movement, mst_entity entity, int team) {
    const mst_transform *transform = mst_pool_get(movement->transforms, entity);
    if (!transform || !mst_pool_get(movement->movers, entity)) {
        mst_movement_detach(movement, entity);
        return false;
    }
    mst_motion *motion = mst_ecs_add(movement->def.ecs, movement->motions, entity);
    motion->body.team = mst_clamp(team, 0, MST_NAV_MAX_TEAM - 1);
    motion->body.facing = mst_vec2_normalize(mst_yaw_direction(transform->rotation.y));
    return put_down(movement, entity, mst_vec3_on_ground(transform->position));
}

void mst_movement_detach(mst_movement *movement, mst_entity entity) {
    if (mst_pool_get(movement->motions, entity)) {
        mst_ecs_remove(movement->def.ecs, movement->motions, entity);
    }
}

void mst_group_prune(mst_movement *movement, int index) {
    mst_group *group = &movement->groups.items[index];
    int kept = 0;
    for (int i = 0; i < group->members.count; i++) {
        const mst_motion *motion = mst_pool_get(movement->motions, group->members.items[i]);
        group->members.items[kept] = group->members.items[i];
        kept += motion && motion->group == index + 1;
    }
    group->members.count = kept;
    if (kept == 0) {
        mst_group_free(group);
    }
}

// Returns its index.
static int add_group(mst_movement *movement, mst_vec2 goal, mst_formation formation) {
    int index = 0;
    while (index < movement->groups.count && movement->groups.items[index].members.count > 0) {
        index++;
    }
    mst_array_resize(&movement->groups, mst_max(movement->groups.count, index + 1));
    movement->groups.items[index] = (mst_group){.goal = goal, .formation = (int)formation};
    return index;
}

// Not zero, and without MST_PARTY_PASSING.
static int32_t party_of(uint64_t hash) {
    return 2 + 2 * (int32_t)(hash % (MST_BODY_PARTIES / 2 - 1));
}

// Units that are sent to one point gather there, even if each had an order of its own.
static int32_t party_at(mst_vec2 goal) {
    return party_of(mst_hash_bytes(&goal, sizeof goal, 0));
}

static void begin_order(mst_motion *motion, mst_vec2 goal) {
    mst_motion_rest(motion, MST_MOVE_WAITING, MST_STANCE_YIELDING);
    motion->goal = goal;
    motion->look = (mst_vec2){0};
    motion->has_seat = false;
    motion->lingered = 0;
    motion->corner = (mst_corner){motion->body.position, 0.0f};
    motion->approaches = false;
    motion->holds_on_arrival = false;
    motion->on_errand = false;
    motion->body.party = 0;
    motion->body.met = 0;
}

void mst_movement_move(mst_movement *movement, const mst_move_def *def) {
    mst_vec2 goal = onto_map(movement, def->goal);
    int count = 0;
    float squared_radii = 0.0f;
    for (int i = 0; i < def->count; i++) {
        mst_motion *motion = mst_pool_get(movement->motions, def->entities[i]);
        if (motion) {
            begin_order(motion, goal);
            squared_radii += motion->body.radius * motion->body.radius;
            count++;
        }
    }
    bool shares = count >= (def->formation == MST_FORMATION_NONE ? LEAST_GROUP : 2);
    int index = shares ? add_group(movement, goal, def->formation) : -1;
    for (int i = 0; i < def->count; i++) {
        mst_motion *motion = mst_pool_get(movement->motions, def->entities[i]);
        if (!motion || motion->body.party != 0) {
            continue; // not attached, or named twice
        }
        motion->body.party = party_at(goal);
        motion->reach = count > 1 ? sqrtf(squared_radii / gathered_density) : 0.0f;
        motion->group = index + 1;
        if (shares) {
            motion->guidance = MST_GUIDANCE_FLOW;
            mst_array_push(&movement->groups.items[index].members, def->entities[i]);
        } else {
            mst_movement_request(movement, def->entities[i], MST_SEARCH_FIND);
        }
    }
    if (shares) {
        mst_movement_request_group(movement, index);
    }
}

// A unit that got as near as it could does not search again each time that it is asked.
static bool has_just_given_up(const mst_movement *movement, const mst_motion *motion) {
    int ticks = (movement->tick - motion->arrival_tick) & (MST_MOTION_MOST_TICKS - 1);
    return motion->arrival_tick >= 0 && (float)ticks * movement->def.tick_seconds < retry_seconds &&
           mst_vec2_distance(motion->goal, motion->target.centre) < motion->body.radius;
}

void mst_movement_approach(mst_movement *movement, mst_entity entity, const mst_approach_def *def) {
    mst_motion *motion = mst_pool_get(movement->motions, entity);
    if (!motion) {
        return;
    }
    bool goes_on = motion->approaches && motion->status != MST_MOVE_IDLE;
    motion->target = def->target;
    motion->target.centre = onto_map(movement, def->target.centre);
    motion->reach = mst_clampf(def->distance, least_approach, MST_MAX_COORDINATE);
    if (goes_on && motion->status == MST_MOVE_ARRIVED) {
        goes_on = def->holds == motion->holds_on_arrival &&
                  (mst_motion_approach_gap(motion) <= 0.0f || has_just_given_up(movement, motion));
    }
    if (!goes_on) {
        begin_order(motion, motion->target.centre);
    }
    motion->approaches = true;
    motion->body.party = party_of(mst_hash_u64(entity));
    motion->holds_on_arrival = def->holds;
    motion->on_errand = def->is_errand;
}

static void halt(mst_motion *motion, mst_stance stance) {
    if (motion && (motion->status != MST_MOVE_IDLE || motion->body.stance != (int)stance)) {
        mst_motion_rest(motion, MST_MOVE_IDLE, stance);
        motion->body.party = 0;
    }
}

void mst_movement_stop(mst_movement *movement, mst_entity entity) {
    halt(mst_pool_get(movement->motions, entity), MST_STANCE_YIELDING);
}

void mst_movement_hold(mst_movement *movement, mst_entity entity) {
    halt(mst_pool_get(movement->motions, entity), MST_STANCE_HOLDING);
}

void mst_movement_face(mst_movement *movement, mst_entity entity, mst_vec2 direction) {
    mst_motion *motion = mst_pool_get(movement->motions, entity);
    if (motion) {
        motion->look = mst_vec2_normalize(direction);
    }
}

void mst_movement_teleport(mst_movement *movement, mst_entity entity, mst_vec2 point) {
    mst_motion *motion = mst_pool_get(movement->motions, entity);
    if (motion) {
        halt(motion, MST_STANCE_YIELDING);
        motion->body.velocity = (mst_vec2){0};
        motion->body.pace = 0.0f;
        put_down(movement, entity, point);
    }
}

mst_move_status mst_movement_status(const mst_movement *movement, mst_entity entity) {
    const mst_motion *motion = mst_pool_get(movement->motions, entity);
    return motion ? (mst_move_status)motion->status : MST_MOVE_IDLE;
}

mst_vec2 mst_movement_velocity(const mst_movement *movement, mst_entity entity) {
    const mst_motion *motion = mst_pool_get(movement->motions, entity);
    return motion ? motion->body.velocity : (mst_vec2){0};
}
