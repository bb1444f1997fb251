// The field tables of the movement system's state, and the part of a snapshot that the ECS does not hold.
// Flow fields are built again from their areas.
#include "world/sim/movement_state.h"

#include "core/ecs/record_bytes.h"

#define STATE(record, member, kind) MST_FIELD(record, member, kind), .state = true
#define BETWEEN(least, most) .low = (least), .high = (most)
#define EITHER_WAY(most) BETWEEN(-(most), (most))
#define POINT EITHER_WAY(MST_MAX_COORDINATE)
#define DIRECTION EITHER_WAY(1.01f)

// Twice the fastest, for roads and pushes.
#define MOST_SPEED (2.0f * MST_BODY_MOST_SPEED)

static const mst_field point_fields[] = {{.name = "point", .type = MST_FIELD_VEC2, POINT}};
static const mst_schema point_schema = {MST_SCHEMA("point", mst_vec2, point_fields)};

static const mst_field motion_fields[] = {
    {STATE(mst_motion, body.position, VEC2), BETWEEN(0, MST_MAX_COORDINATE)},
    {STATE(mst_motion, body.velocity, VEC2), EITHER_WAY(MOST_SPEED)},
    {STATE(mst_motion, body.facing, VEC2), DIRECTION},
    {STATE(mst_motion, body.swerve, VEC2), POINT},
    {STATE(mst_motion, corner.point, VEC2), POINT},
    {STATE(mst_motion, corner.room, FLOAT), POINT},
    {STATE(mst_motion, body.pace, FLOAT), .high = MOST_SPEED},
    {STATE(mst_motion, body.radius, FLOAT), BETWEEN(MST_BODY_LEAST_RADIUS, MST_BODY_MOST_RADIUS), .initial = 1},
    {STATE(mst_motion, body.layer, INT), .high = MST_BODY_LAYERS - 1},
    {STATE(mst_motion, body.stance, INT), .high = MST_STANCES - 1},
    {STATE(mst_motion, body.team, INT), .high = MST_NAV_MAX_TEAM - 1},
    {STATE(mst_motion, body.party, INT), .high = MST_BODY_PARTIES - 1},
    {STATE(mst_motion, body.veer, INT), EITHER_WAY(MST_BODY_MOST_VEER)},
    {STATE(mst_motion, body.met, FLAGS)},
    {STATE(mst_motion, body.awake, BOOL)},
    {STATE(mst_motion, status, INT), .high = MST_MOVE_ARRIVED},
    {STATE(mst_motion, guidance, INT), .high = MST_GUIDANCE_SEAT},
    {STATE(mst_motion, search, INT), .high = MST_SEARCH_REPAIR},
    {STATE(mst_motion, group, INT), .high = MST_MAX_ENTITIES},
    {STATE(mst_motion, waypoint, VEC2), POINT},
    {STATE(mst_motion, seat, VEC2), POINT},
    {STATE(mst_motion, look, VEC2), EITHER_WAY(2)},
    {STATE(mst_motion, held_up, INT), .high = MST_MOTION_MOST_TICKS},
    {STATE(mst_motion, snag, VEC2), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE},
    {STATE(mst_motion, on_errand, BOOL)},
    {STATE(mst_motion, body.sidles, BOOL)},
    {STATE(mst_motion, lingered, INT), .high = MST_MOTION_MOST_TICKS},
    {STATE(mst_motion, lane, FLOAT), .high = 1},
    {STATE(mst_motion, swing, FLOAT), EITHER_WAY(1)},
    {STATE(mst_motion, nearest, FLOAT)},
    {STATE(mst_motion, stalled, INT), .high = MST_MOTION_MOST_TICKS},
    {STATE(mst_motion, patience, INT), .high = MST_MOTION_MOST_TICKS},
    {STATE(mst_motion, has_seat, BOOL)},
    {STATE(mst_motion, approaches, BOOL)},
    {STATE(mst_motion, holds_on_arrival, BOOL)},
    {STATE(mst_motion, route, LIST), .item = &point_schema},
    {STATE(mst_motion, goal, VEC2), POINT},
    {STATE(mst_motion, beyond, FLOAT)},
    {STATE(mst_motion, reach, FLOAT), .high = MST_MAX_COORDINATE},
    {STATE(mst_motion, target.kind, INT), .high = MST_FOOTPRINT_BOX},
    {STATE(mst_motion, target.centre, VEC2), POINT},
    {STATE(mst_motion, target.half_size, VEC2), POINT},
    {STATE(mst_motion, target.axis, VEC2), DIRECTION},
    {STATE(mst_motion, arrival_tick, INT), BETWEEN(-1, MST_MOTION_MOST_TICKS)},
};
const mst_schema mst_motion_schema = {MST_SCHEMA("motion", mst_motion, motion_fields), .state = true};

static const mst_field flow_fields[] = {
    {STATE(mst_group_flow, footing.surfaces, FLAGS)},
    {STATE(mst_group_flow, footing.radius, FLOAT), .high = MST_BODY_MOST_RADIUS},
    {STATE(mst_group_flow, footing.climb, FLOAT), .high = 90},
    {STATE(mst_group_flow, footing.descend, FLOAT), .high = 90},
    {STATE(mst_group_flow, footing.draught, FLOAT), .high = MST_MAX_COORDINATE},
    {STATE(mst_group_flow, footing.team, INT), .high = MST_NAV_MAX_TEAM - 1},
    {STATE(mst_group_flow, end, VEC2), POINT},
    {STATE(mst_group_flow, area, LIST), .item = &mst_int_schema},
};
static const mst_schema flow_schema = {MST_SCHEMA("flow", mst_group_flow, flow_fields)};

static const mst_field group_fields[] = {
    {STATE(mst_group, members, LIST), .item = &mst_entity_schema},
    {STATE(mst_group, goal, VEC2), POINT},
    {STATE(mst_group, searching, BOOL)},
    {STATE(mst_group, flows, LIST), .item = &flow_schema},
    {STATE(mst_group, formation, CHOICE), .choices = mst_formation_names},
    {STATE(mst_group, is_seated, BOOL)},
    {STATE(mst_group, centre, VEC2), POINT},
    {STATE(mst_group, facing, VEC2), DIRECTION},
    {STATE(mst_group, guide, LIST), .item = &point_schema},
};
static const mst_schema group_schema = {MST_SCHEMA("group", mst_group, group_fields)};

static const mst_field request_fields[] = {
    {STATE(mst_search_request, unit, ENTITY)},
    {STATE(mst_search_request, group, INT), .high = MST_MAX_ENTITIES},
};
static const mst_schema request_schema = {MST_SCHEMA("search", mst_search_request, request_fields)};

static const mst_field movement_fields[] = {
    {STATE(mst_movement, tick, INT), .high = MST_MOTION_MOST_TICKS},
    {STATE(mst_movement, groups, LIST), .item = &group_schema},
    {STATE(mst_movement, queue, LIST), .item = &request_schema},
};
static const mst_schema movement_schema = {MST_SCHEMA("movement", mst_movement, movement_fields)};

void mst_group_free(mst_group *group) {
    mst_group_drop_flows(group);
    mst_record_free(&group_schema, group);
    *group = (mst_group){0};
}

void mst_movement_write(const mst_movement *movement, mst_bytes *bytes) {
    mst_records_write(bytes, &movement_schema, movement, 1, MST_RECORD_WHOLE);
}

static void forget_everything(mst_movement *movement) {
    for (int i = 0; i < movement->groups.count; i++) {
        mst_group_free(&movement->groups.items[i]);
    }
    movement->tick = 0;
    movement->groups.count = 0;
    movement->queue.count = 0;
}

static bool is_rising(const mst_flow_area *area) {
    for (int i = 1; i < area->count; i++) {
        if (area->items[i] <= area->items[i - 1]) {
            return false;
        }
    }
    return true;
}

static bool check_groups(const mst_movement *movement, mst_error *error) {
    for (int i = 0; i < movement->queue.count; i++) {
        if (movement->queue.items[i].group > movement->groups.count) {
            return mst_fail(error, "movement: a search is for a group that does not exist");
        }
    }
    for (int i = 0; i < movement->groups.count; i++) {
        const mst_group *group = &movement->groups.items[i];
        if (group->flows.count > MST_GROUP_MOST_FLOWS || (group->searching && group->flows.count > 0)) {
            return mst_fail(error, "movement: a group has more flows than it can");
        }
        for (int j = 0; j < group->flows.count; j++) {
            if (!is_rising(&group->flows.items[j].area)) {
                return mst_fail(error, "movement: a flow's sectors are repeated or out of order");
            }
        }
    }
    return true;
}

static bool check_units(const mst_movement *movement, mst_error *error) {
    bool *is_listed = MST_NEW_ARRAY(bool, movement->motions->count);
    for (int i = 0; i < movement->groups.count; i++) {
        const mst_entity_list *members = &movement->groups.items[i].members;
        for (int j = 0; j < members->count; j++) {
            int index = mst_pool_index(movement->motions, members->items[j]);
            if (index >= 0) {
                is_listed[index] |= ((const mst_motion *)mst_pool_at(movement->motions, index))->group == i + 1;
            }
        }
    }
    bool sound = true;
    for (int i = 0; sound && i < movement->motions->count; i++) {
        const mst_motion *motion = mst_pool_at(movement->motions, i);
        mst_entity entity = movement->motions->entities[i];
        bool needs_group = motion->guidance == MST_GUIDANCE_FLOW || motion->guidance == MST_GUIDANCE_SEAT;
        if (!mst_pool_get(movement->movers, entity) || !mst_pool_get(movement->transforms, entity)) {
            sound = mst_fail(error, "movement: unit %u has no mover or no transform", entity);
        } else if ((motion->group != 0 || needs_group) && !is_listed[i]) {
            sound = mst_fail(error, "movement: unit %u is in a group that does not list it", entity);
        }
    }
    mst_free(is_listed);
    return sound;
}

static void rebuild_flows(mst_movement *movement) {
    mst_router *router = movement->routers[0];
    for (int i = 0; i < movement->groups.count; i++) {
        mst_group_flows *flows = &movement->groups.items[i].flows;
        for (int j = 0; j < flows->count; j++) {
            mst_group_flow *flow = &flows->items[j];
            flow->ground = mst_footing_class(movement->def.nav, &flow->footing);
            flow->field = mst_flow_build(router, flow->ground, flow->end, &flow->area);
        }
    }
    mst_router_take_steps(router);
}

bool mst_movement_read(mst_movement *movement, mst_reader *reader, mst_error *error) {
    forget_everything(movement);
    if (!mst_records_read(reader, &movement->def.ecs->symbols, &movement_schema, movement, 1, error) ||
        !check_groups(movement, error) || !check_units(movement, error)) {
        forget_everything(movement);
        return false;
    }
    mst_nav_update(movement->def.nav);
    mst_nav_clear_changes(movement->def.nav);
    rebuild_flows(movement);
    return true;
}

void mst_movement_forget(mst_movement *movement) {
    forget_everything(movement);
    mst_nav_update(movement->def.nav);
    mst_nav_clear_changes(movement->def.nav);
}
