// The queue of searches. Each tick serves it in waves until the counted budget is spent. A wave runs on the worker
// pool and commits in the order of its requests; its size is fixed, so the number of threads changes nothing.
#include "world/sim/movement_state.h"

#include <string.h>

enum {
    STEPS_PER_TICK = 1000000,
    STEPS_PER_REQUEST = 100, // what the router does not count
    WAVE_SIZE = 16,
    WAVE_SHARE_OF_A_GROUP = 8,
};

typedef struct job {
    mst_motion *motion; // or else a group
    mst_search search;
    mst_route route;
    mst_group *group;
    mst_flow_plans plans;
    int64_t steps;
} job;

typedef struct wave {
    mst_movement *movement;
    job jobs[WAVE_SIZE];
    int count;
} wave;

void mst_movement_request(mst_movement *movement, mst_entity entity, mst_search search) {
    mst_motion *motion = mst_pool_get(movement->motions, entity);
    if (motion->search == MST_SEARCH_NONE) {
        motion->search = search;
        mst_array_push(&movement->queue, (mst_search_request){.unit = entity});
    }
}

void mst_movement_request_group(mst_movement *movement, int index) {
    mst_group *group = &movement->groups.items[index];
    mst_group_drop_flows(group);
    group->searching = true;
    mst_array_push(&movement->queue, (mst_search_request){.group = index + 1});
}

// From where the unit is, first point first.
static void copy_route(const mst_motion *motion, mst_route *route) {
    route->count = 0;
    mst_array_push(route, motion->body.position);
    mst_array_push(route, motion->waypoint);
    for (int i = motion->route.count - 1; i >= 0; i--) {
        mst_array_push(route, motion->route.items[i]);
    }
}

// An approach heads for the near side of its target, since the middle of a building is no nearer to any side.
static mst_vec2 search_goal(const mst_motion *motion) {
    if (!motion->approaches) {
        return motion->goal;
    }
    mst_vec2 edge = mst_motion_target_point(motion);
    if (motion->target.half_size.x == 0.0f) {
        return edge;
    }
    mst_vec2 outwards = mst_vec2_normalize(mst_vec2_subtract(motion->body.position, edge));
    return mst_vec2_add(edge, mst_vec2_scale(outwards, motion->body.radius));
}

static void run_jobs(void *context, int begin, int end, int worker) {
    wave *current = context;
    mst_router *router = current->movement->routers[worker];
    for (job *next = current->jobs + begin; next < current->jobs + end; next++) {
        const mst_motion *motion = next->motion;
        if (!motion) {
            for (int i = 0; i < next->plans.count; i++) {
                mst_flow_plan_run(&next->plans.items[i], next->group->goal, router);
            }
        } else if (next->search == MST_SEARCH_REPAIR && motion->guidance == MST_GUIDANCE_ROUTE) {
            copy_route(motion, &next->route);
            mst_route_repair(router, motion->ground, &next->route);
        } else {
            mst_route_find(router, motion->ground, motion->body.position, search_goal(motion), &next->route);
        }
        next->steps = mst_router_take_steps(router) + STEPS_PER_REQUEST;
    }
}

// A repair does not count as progress, or a unit that is pushed off its way again and again would never notice.
static void commit_route(mst_motion *motion, const mst_route *route) {
    if (motion->guidance != MST_GUIDANCE_ROUTE) {
        mst_motion_follow(motion, MST_GUIDANCE_ROUTE);
    }
    motion->status = MST_MOVE_MOVING;
    motion->waypoint = route->count > 1 ? route->items[1] : motion->body.position;
    motion->route.count = 0;
    motion->beyond = 0.0f;
    for (int i = route->count - 1; i > 1; i--) {
        mst_array_push(&motion->route, route->items[i]);
        motion->beyond += mst_vec2_distance(route->items[i - 1], route->items[i]);
    }
}

// Returns the share of the wave that the request takes: none if it has been withdrawn.
static int add_job(wave *current, mst_search_request request) {
    mst_movement *movement = current->movement;
    job *next = &current->jobs[current->count];
    next->motion = mst_pool_get(movement->motions, request.unit);
    if (next->motion && next->motion->search != MST_SEARCH_NONE) {
        mst_motion_find_ground(movement, request.unit);
        next->search = (mst_search)next->motion->search;
        next->motion->search = MST_SEARCH_NONE;
        current->count++;
        return 1;
    }
    if (!next->motion && request.group != 0 && movement->groups.items[request.group - 1].searching) {
        next->group = &movement->groups.items[request.group - 1];
        next->group->searching = false;
        next->plans = mst_group_plan_flows(movement, request.group - 1);
        current->count++;
        return WAVE_SHARE_OF_A_GROUP;
    }
    return 0;
}

void mst_movement_serve_searches(mst_movement *movement) {
    wave current = {.movement = movement};
    int served = 0;
    int64_t steps = 0;
    while (served < movement->queue.count && steps < STEPS_PER_TICK) {
        current.count = 0;
        for (int filled = 0; filled < WAVE_SIZE && served < movement->queue.count; served++) {
            filled += add_job(&current, movement->queue.items[served]);
        }
        mst_workers_run(movement->def.workers, current.count, 1, run_jobs, &current);
        for (job *done = current.jobs; done < current.jobs + current.count; done++) {
            if (done->motion) {
                commit_route(done->motion, &done->route);
            } else {
                mst_group_commit_flows(done->group, &done->plans);
            }
            steps += done->steps;
        }
    }
    for (int i = 0; i < WAVE_SIZE; i++) {
        mst_array_free(&current.jobs[i].route);
    }
    if (served > 0) {
        movement->queue.count -= served;
        memmove(movement->queue.items, movement->queue.items + served,
                (size_t)movement->queue.count * sizeof *movement->queue.items);
    }
}

static bool is_near_a_change(const mst_movement *movement, const mst_body *body, const mst_cell_rects *changes) {
    mst_cell cell = mst_map_cell_at(movement->def.map, body->position);
    for (int i = 0; i < changes->count; i++) {
        if (mst_cell_rect_contains(mst_cell_rect_grow(changes->items[i], MST_NAV_MAX_CLEARANCE + 1), cell)) {
            return true;
        }
    }
    return false;
}

static bool has_changed_flow(const mst_group *group, const mst_cell_rects *changes) {
    for (int i = 0; i < group->flows.count; i++) {
        if (mst_flow_area_is_changed(&group->flows.items[i].area, group->flows.items[i].ground, changes)) {
            return true;
        }
    }
    return false;
}

void mst_movement_note_changes(mst_movement *movement) {
    mst_nav_update(movement->def.nav);
    const mst_cell_rects *changes = mst_nav_changes(movement->def.nav);
    if (changes->count == 0) {
        return;
    }
    for (int i = 0; i < movement->groups.count; i++) {
        if (has_changed_flow(&movement->groups.items[i], changes)) {
            mst_movement_request_group(movement, i);
        }
    }
    mst_route route = {0};
    for (int i = 0; i < movement->motions->count; i++) {
        mst_motion *motion = mst_pool_at(movement->motions, i);
        mst_entity entity = movement->motions->entities[i];
        if (is_near_a_change(movement, &motion->body, changes)) {
            // Before any search, which would start from the nearest open cell even if that is a pocket.
            mst_motion_find_ground(movement, entity);
            mst_motion_leave_wall(motion);
            motion->body.awake = true;
        }
        if (motion->guidance == MST_GUIDANCE_ROUTE) {
            copy_route(motion, &route);
            if (mst_route_is_blocked(mst_motion_find_ground(movement, entity), route.items, route.count, changes)) {
                mst_movement_request(movement, entity, MST_SEARCH_REPAIR);
            }
        }
    }
    mst_array_free(&route);
    mst_nav_clear_changes(movement->def.nav);
}
