#include "world/sim/errands.h"

#include "world/sim/entities.h"
#include "world/sim/neighbours.h"
#include "world/sim/obstacles.h"

enum { EXITS_A_RING = 16, MOST_RINGS = 12, PERFECT_SCORE = 8 };

static bool is_within(const mst_sim *sim, mst_entity entity, const mst_footprint *footprint, float range) {
    mst_footprint own = mst_entity_footprint(sim, entity);
    mst_footprint reach = mst_footprint_round(own.centre, own.half_size.x + range);
    return mst_footprints_overlap(&reach, footprint);
}

mst_errand_state mst_errand_reach(mst_sim *sim, mst_entity entity, mst_footprint footprint, float range,
                                  const char *activity) {
    const float slack = 0.25f;
    mst_move_status status = mst_movement_status(sim->movement, entity);
    if (status == MST_MOVE_ARRIVED) {
        // An obstacle closes every cell that it touches, and a wide unit keeps further cells clear.
        range += 2.0f * mst_map_describe(sim->map)->cell_size;
    }
    bool is_there = is_within(sim, entity, &footprint, range + slack);
    mst_entity_identity(sim, entity)->activity = is_there ? mst_sim_symbol(sim, activity) : NULL;
    if (status != MST_MOVE_ARRIVED) {
        // One that stood firm at a tree would stop up the way between that and the next.
        bool holds = activity && footprint.half_size.x > mst_map_describe(sim->map)->cell_size / 2.0f;
        mst_movement_approach(sim->movement, entity, &(mst_approach_def){footprint, range, holds, .is_errand = !holds});
    }
    if (is_there) {
        mst_vec2 position = mst_vec3_on_ground(mst_entity_position(sim, entity));
        mst_movement_face(sim->movement, entity, mst_vec2_subtract(footprint.centre, position));
        return MST_ERRAND_THERE;
    }
    return status == MST_MOVE_ARRIVED || !mst_entity_can_move(sim, entity) ? MST_ERRAND_UNREACHABLE
                                                                           : MST_ERRAND_UNDER_WAY;
}

void mst_errand_end(void *economy, mst_entity entity, const mst_order_task *task) {
    (void)task;
    mst_sim *sim = ((mst_economy *)economy)->sim;
    mst_movement_stop(sim->movement, entity);
    mst_entity_identity(sim, entity)->activity = NULL;
}

void mst_errand_start(void *economy, int player, const mst_entity_list *entities, const mst_order_task *task) {
    (void)player;
    for (int i = 0; i < entities->count; i++) {
        mst_errand_end(economy, entities->items[i], task);
    }
}

// How far the footprint reaches from its centre in a direction.
static float edge_distance(const mst_footprint *footprint, mst_vec2 direction) {
    if (footprint->kind == MST_FOOTPRINT_ROUND) {
        return footprint->half_size.x;
    }
    float along = fabsf(mst_vec2_dot(direction, footprint->axis)) / footprint->half_size.x;
    float across = fabsf(mst_vec2_cross(direction, footprint->axis)) / footprint->half_size.z;
    return 1.0f / mst_maxf(along, across);
}

// Rings go outwards, and each is walked to either side in turn from the way that faces `towards`.
static mst_vec2 exit_candidate(const mst_exit_def *def, int index, float radius, float ring_spacing) {
    int ring = index / EXITS_A_RING;
    int turns = (index % EXITS_A_RING + 1) / 2 * (index % 2 ? 1 : -1);
    float yaw = mst_yaw_of(mst_vec2_subtract(def->towards, def->from.centre)) + 360.0f * (float)turns / EXITS_A_RING;
    mst_vec2 direction = mst_yaw_direction(yaw);
    float distance = edge_distance(&def->from, direction) + radius + ring_spacing * ((float)ring + 0.25f);
    return mst_vec2_add(def->from.centre, mst_vec2_scale(direction, distance));
}

static bool is_free(mst_sim *sim, mst_vec2 point, float radius) {
    mst_neighbour_array near = {0};
    mst_neighbours_find(sim, point, radius, &near);
    bool free = true;
    for (int i = 0; i < near.count; i++) {
        free = free && !mst_pool_get(sim->movers, near.items[i].entity);
    }
    mst_array_free(&near);
    return free;
}

// Whether an obstacle or blocked ground lies between the footprint's edge and the point.
static bool is_walled_off(const mst_sim *sim, const mst_footprint *from, mst_vec2 point) {
    const float hair = 0.02f;
    float yaw = mst_yaw_of(mst_vec2_subtract(point, from->centre));
    mst_vec2 direction = mst_yaw_direction(yaw);
    float length = mst_vec2_distance(point, from->centre) - edge_distance(from, direction) - 4.0f * hair;
    mst_footprint way = mst_footprint_box(mst_vec2_subtract(point, mst_vec2_scale(direction, length / 2.0f)),
                                          (mst_vec2){hair, length}, yaw * MST_RADIANS_PER_DEGREE);
    mst_entity_list walls = {0};
    mst_sim_find_obstacles(sim, &way, &walls);
    bool is_walled = walls.count > 0;
    mst_array_free(&walls);
    float stride = mst_map_describe(sim->map)->cell_size / 2.0f;
    for (int step = 0; !is_walled && (float)step * stride < length; step++) {
        mst_vec2 passed = mst_vec2_subtract(point, mst_vec2_scale(direction, (float)step * stride));
        is_walled = mst_map_get(sim->map, MST_LAYER_GROUND, mst_map_cell_at(sim->map, passed)) == MST_GROUND_BLOCKED;
    }
    return is_walled;
}

bool mst_errand_find_exit(mst_sim *sim, const mst_exit_def *def, mst_vec2 *exit) {
    if (!def->mover || !sim->has_terrain) {
        *exit = exit_candidate(def, 0, 1.0f, 1.0f);
        return true;
    }
    const mst_nav_class *ground = mst_movement_class(sim->movement, def->mover, def->team);
    float radius = def->mover->radius;
    float ring_spacing = mst_maxf(mst_maxf(2.0f * radius, ground->cell_size), def->range / MOST_RINGS);
    int ring_count = 1 + (int)(def->range / ring_spacing);
    mst_vec2 goal = def->towards;
    mst_nav_way_out(ground, def->towards, &goal);
    int best_score = 0;
    for (int index = 0; index < ring_count * EXITS_A_RING && best_score < PERFECT_SCORE; index++) {
        mst_vec2 point = exit_candidate(def, index, radius, ring_spacing);
        if (!mst_nav_is_open(ground, mst_nav_cell_of(ground, point)) ||
            (!(def->mover->surfaces & MST_SURFACE_AIR) && is_walled_off(sim, &def->from, point))) {
            continue;
        }
        mst_vec2 nearest;
        bool leads_on =
            mst_route_nearest_reachable(sim->economy->router, ground, point, goal, &nearest) == MST_ROUTE_FOUND;
        int score = 1 + 4 * !mst_nav_is_pocket(ground, mst_nav_cell_of(ground, point)) + 2 * leads_on +
                    is_free(sim, point, radius);
        if (score > best_score) {
            best_score = score;
            *exit = point;
        }
    }
    return best_score > 0;
}
