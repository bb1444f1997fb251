#include "world/sim/supplies.h"

#include "world/nav/route.h"
#include "world/sim/entities.h"
#include "world/sim/obstacles.h"

enum { PLACE_TRIES = 200, TREES_IN_A_WOOD = 90, PLANTING_STEPS = 6 };

static const float cleared_radius = 16.0f;
static const float wood_radius = 34.0f;
static const float room_round_deposit = 4.0f;
static const float room_for_building = 9.0f;

static mst_cell_rect cells_round(const mst_map *map, mst_vec2 centre, float radius) {
    mst_cell low = mst_map_cell_at(map, (mst_vec2){centre.x - radius, centre.z - radius});
    mst_cell high = mst_map_cell_at(map, (mst_vec2){centre.x + radius, centre.z + radius});
    return (mst_cell_rect){low.x, low.z, high.x + 1, high.z + 1};
}

// Over a ring round the clearing, but for where the cosine of the angle from its back is under `least_behind`.
static void set_trees(mst_sim *sim, const mst_clearing *clearing, float inner, float outer, float least_behind,
                      int density) {
    mst_cell_rect rect = cells_round(sim->map, clearing->centre, outer);
    for (mst_cell cell = {.z = rect.z0}; cell.z < rect.z1; cell.z++) {
        for (cell.x = rect.x0; cell.x < rect.x1; cell.x++) {
            mst_vec2 offset = mst_vec2_subtract(mst_map_cell_centre(sim->map, cell), clearing->centre);
            float distance = mst_vec2_length(offset);
            if (distance >= inner && distance <= outer &&
                -mst_vec2_dot(offset, clearing->ahead) >= least_behind * distance) {
                mst_map_set(sim->map, MST_LAYER_TREES, cell, density);
            }
        }
    }
    mst_sim_terrain_changed(sim, rect);
    mst_nav_update(sim->nav);
}

// With open ground all round it, and in plain view of the middle if `is_fussy`.
static bool suits_deposit(mst_sim *sim, const mst_nav_class *walker, mst_vec2 middle, mst_vec2 point, bool is_fussy) {
    mst_footprint room = mst_footprint_round(point, room_round_deposit);
    mst_entity_list others = {0};
    mst_sim_find_obstacles(sim, &room, &others);
    bool suits = others.count == 0 && mst_vec2_distance(point, middle) >= room_for_building &&
                 mst_nav_line_is_walkable(walker, middle, point);
    mst_array_free(&others);
    for (int way = 0; suits && is_fussy && way < MST_WAYS; way++) {
        mst_vec2 out = mst_vec2_normalize((mst_vec2){(float)MST_WAY_X[way], (float)MST_WAY_Z[way]});
        suits = mst_nav_line_is_walkable(walker, point, mst_vec2_add(point, mst_vec2_scale(out, room_round_deposit)));
    }
    return suits;
}

// Searches outwards from `point`, on a spiral.
static bool find_place(mst_sim *sim, const mst_nav_class *walker, mst_vec2 middle, bool is_fussy, mst_vec2 *point) {
    for (int i = 0; i < PLACE_TRIES; i++) {
        float angle = MST_GOLDEN_ANGLE * (float)i;
        mst_vec2 tried =
            mst_vec2_add(*point, mst_vec2_scale((mst_vec2){mst_cos(angle), mst_sin(angle)}, 1.8f * sqrtf((float)i)));
        if (suits_deposit(sim, walker, middle, tried, is_fussy)) {
            *point = tried;
            return true;
        }
    }
    return false;
}

void mst_supplies_place_deposits(mst_sim *sim, const mst_nav_class *walker, const mst_clearing *clearing,
                                 const mst_deposits *deposits) {
    set_trees(sim, clearing, 0.0f, cleared_radius, -2.0f, 0);
    for (int i = 0; i < deposits->count; i++) {
        const mst_preset *type = mst_sim_find_type(sim, deposits->types[i]);
        mst_vec2 point = mst_deposit_place(clearing, i, deposits->count);
        if (type && (find_place(sim, walker, clearing->centre, true, &point) ||
                     find_place(sim, walker, clearing->centre, false, &point))) {
            mst_entity_spawn(sim, &(mst_spawn_def){.type = type, .point = point});
        }
    }
    mst_nav_update(sim->nav);
}

static int count_trees_in_reach(const mst_sim *sim, const mst_nav_class *walker, mst_vec2 middle) {
    mst_tree_array trees = {0};
    mst_map_find_trees(sim->map, cells_round(sim->map, middle, wood_radius), &trees);
    mst_router *router = mst_router_create();
    int count = 0;
    for (int i = 0; i < trees.count && count < TREES_IN_A_WOOD; i++) {
        mst_vec2 beside = mst_map_cell_centre(sim->map, (mst_cell){trees.items[i].cell.x + 1, trees.items[i].cell.z});
        mst_vec2 nearest;
        count += mst_vec2_distance(beside, middle) <= wood_radius &&
                 mst_route_nearest_reachable(router, walker, middle, beside, &nearest) == MST_ROUTE_FOUND;
    }
    mst_router_destroy(router);
    mst_array_free(&trees);
    return count;
}

void mst_supplies_plant_wood(mst_sim *sim, const mst_nav_class *walker, const mst_clearing *clearing) {
    for (int step = 1; step <= PLANTING_STEPS && count_trees_in_reach(sim, walker, clearing->centre) < TREES_IN_A_WOOD;
         step++) {
        // The last step still leaves a way out in front.
        float least_behind = 1.0f - 1.8f * (float)step / PLANTING_STEPS;
        set_trees(sim, clearing, cleared_radius + 1.0f, wood_radius, least_behind, MST_MAP_MAX_DENSITY);
    }
}
