#include "world/sim/placement.h"

#include "world/sim/entities.h"
#include "world/sim/neighbours.h"
#include "world/sim/obstacles.h"
#include "world/sim/players.h"
#include "world/sim/stats.h"
#include "world/sim/vision.h"

enum { ON_LAND, ON_WATER, ON_SHORE, ON_ANY };

typedef struct placement {
    int surface;
    float slope; // degrees
    float grid;  // metres; zero for none
    mst_symbol_list near;
    float distance; // to one of the player's `near`
    mst_symbol_list on;
    bool dragged; // an interface lays it out in rows
} placement;

static const char *const surface_names[] = {"land", "water", "shore", "any", NULL};

static const mst_field placement_fields[] = {
    {MST_FIELD(placement, surface, CHOICE), .choices = surface_names},
    {MST_FIELD(placement, slope, FLOAT), .low = 0, .high = 90, .initial = 25},
    {MST_FIELD(placement, grid, FLOAT), .low = 0, .high = 64},
    {MST_TYPES_FIELD(placement, near)},
    {MST_FIELD(placement, distance, FLOAT), .low = 0, .high = 10000, .initial = 16},
    {MST_TYPES_FIELD(placement, on)},
    {MST_FIELD(placement, dragged, BOOL), .cosmetic = true},
};

static const mst_schema placement_schema = {MST_SCHEMA("placement", placement, placement_fields),
                                            .shorthand = "surface"};

// With the player's modifiers. Borrows the type's lists.
static placement rules_of(const mst_sim *sim, int player, const mst_preset *type) {
    const placement *own = mst_preset_get(type, sim->economy->placements);
    placement rules;
    mst_record_init(&placement_schema, &rules);
    rules = own ? *own : rules;
    mst_stats_preview(sim, player, type, sim->economy->placements, &rules);
    return rules;
}

mst_footprint mst_plot_footprint(const mst_sim *sim, const mst_plot *plot) {
    const float least_radius = 0.25f;
    const mst_obstacle_shape *shape = mst_preset_get(plot->type, sim->obstacles);
    const mst_mover *mover = mst_preset_get(plot->type, sim->movers);
    return shape ? mst_obstacle_footprint(shape, plot->point, plot->yaw)
                 : mst_footprint_round(plot->point, mover ? mover->radius : least_radius);
}

// The nearest finished entity of one of the types, or zero. `owner` is a player, or -1 for any.
static mst_entity find_nearest(mst_sim *sim, const mst_symbol_list *types, int owner, mst_vec2 point, float distance) {
    mst_neighbour_array near = {0};
    mst_neighbours_find(sim, point, distance, &near);
    mst_entity best = 0;
    float least = MST_MAX_COORDINATE;
    for (int i = 0; i < near.count; i++) {
        const mst_neighbour *other = &near.items[i];
        float apart = mst_vec2_distance(other->position, point);
        if (apart < least && (owner < 0 || other->owner == owner) && mst_entity_is_working(sim, other->entity) &&
            mst_types_include(types, mst_entity_type(sim, other->entity))) {
            least = apart;
            best = other->entity;
        }
    }
    mst_array_free(&near);
    return best;
}

static mst_entity find_base(mst_sim *sim, const placement *rules, const mst_plot *plot) {
    mst_footprint footprint = mst_plot_footprint(sim, plot);
    return rules->on.count > 0 ? find_nearest(sim, &rules->on, -1, plot->point, mst_vec2_length(footprint.half_size))
                               : 0;
}

static float snap_edge(float centre, float half_size, float grid) {
    return (float)mst_floor(mst_clampf((centre - half_size) / grid, -1e9f, 1e9f) + 0.5f) * grid + half_size;
}

void mst_placement_snap(mst_sim *sim, int player, mst_plot *plot) {
    placement rules = rules_of(sim, player, plot->type);
    plot->yaw = mst_turn_between(0.0f, plot->yaw);
    if (rules.grid > 0.0f) {
        plot->yaw = 90.0f * (float)mst_floor(plot->yaw / 90.0f + 0.5f);
        mst_footprint footprint = mst_plot_footprint(sim, plot);
        mst_vec2 extent = mst_footprint_extent(&footprint);
        plot->point =
            (mst_vec2){snap_edge(plot->point.x, extent.x, rules.grid), snap_edge(plot->point.z, extent.z, rules.grid)};
    }
    mst_entity base = find_base(sim, &rules, plot);
    if (base) {
        plot->point = mst_vec3_on_ground(mst_entity_position(sim, base));
    }
}

typedef struct survey {
    int land_cells, water_cells;
    float least_levelness; // the cosine of the steepest slope
    bool has_tree, has_blocked_ground;
} survey;

static survey survey_ground(const mst_map *map, const mst_footprint *footprint) {
    float cell_size = mst_map_describe(map)->cell_size;
    mst_vec2 extent = mst_footprint_extent(footprint);
    mst_cell low = mst_map_cell_at(map, mst_vec2_subtract(footprint->centre, extent));
    mst_cell high = mst_map_cell_at(map, mst_vec2_add(footprint->centre, extent));
    survey found = {.least_levelness = 1.0f};
    for (mst_cell cell = low; cell.z <= high.z; cell.z++) {
        for (cell.x = low.x; cell.x <= high.x; cell.x++) {
            mst_footprint square =
                mst_footprint_box(mst_map_cell_centre(map, cell), (mst_vec2){cell_size, cell_size}, 0.0f);
            if (!mst_footprints_overlap(&square, footprint)) {
                continue;
            }
            bool is_water = mst_map_cell_water_depth(map, cell) > 0.0f;
            found.water_cells += is_water;
            found.land_cells += !is_water;
            found.least_levelness =
                mst_minf(found.least_levelness, is_water ? 1.0f : mst_map_normal_at(map, square.centre).y);
            found.has_tree |= mst_map_tree_at(map, cell) == MST_TREE_STANDING;
            found.has_blocked_ground |= mst_map_get(map, MST_LAYER_GROUND, cell) == MST_GROUND_BLOCKED;
        }
    }
    return found;
}

static const char *refuse_ground(const mst_sim *sim, const placement *rules, const mst_footprint *footprint) {
    const float rounding = 1e-3f;
    mst_vec2 extent = mst_footprint_extent(footprint);
    mst_vec2 low = mst_vec2_subtract(footprint->centre, extent);
    mst_vec2 beyond = mst_vec2_subtract(mst_vec2_add(footprint->centre, extent), mst_map_extent(sim->map));
    if (low.x < -rounding || low.z < -rounding || beyond.x > rounding || beyond.z > rounding) {
        return "That is off the map";
    }
    survey ground = survey_ground(sim->map, footprint);
    if (rules->surface == ON_LAND && ground.water_cells > 0) {
        return "It must stand on land";
    }
    if (rules->surface == ON_WATER && ground.land_cells > 0) {
        return "It must stand on water";
    }
    if (rules->surface == ON_SHORE && (ground.land_cells == 0 || ground.water_cells == 0)) {
        return "It must stand on a shore";
    }
    if (ground.has_blocked_ground || ground.has_tree) {
        return ground.has_tree ? "A tree is in the way" : "The ground is blocked";
    }
    return ground.least_levelness + rounding < mst_cos(rules->slope * MST_RADIANS_PER_DEGREE)
               ? "The ground is too steep"
               : NULL;
}

// Allied units step out of the way. So do hidden ones, which a refusal would give away. Aircraft do not count.
static bool is_in_the_way(const mst_sim *sim, int player, const mst_neighbour *other, const mst_footprint *footprint) {
    const mst_mover *mover = mst_pool_get(sim->movers, other->entity);
    bool blocks = mover ? !(mover->surfaces & MST_SURFACE_AIR) && !mst_players_are_allies(sim, other->owner, player) &&
                              mst_entity_is_seen(sim, player, other->entity)
                        : mst_pool_get(sim->obstacles, other->entity) != NULL;
    mst_footprint taken = mst_entity_footprint(sim, other->entity);
    return blocks && mst_footprints_overlap(&taken, footprint);
}

static const char *refuse_neighbours(mst_sim *sim, int player, const placement *rules, const mst_plot *plot) {
    mst_footprint footprint = mst_plot_footprint(sim, plot);
    mst_entity base = find_base(sim, rules, plot);
    if (rules->on.count > 0 && !base) {
        return mst_economy_refuse(sim->economy, "It must stand on %s", mst_symbol_text(rules->on.items[0]));
    }
    if (rules->near.count > 0 && !find_nearest(sim, &rules->near, player, plot->point, rules->distance)) {
        return mst_economy_refuse(sim->economy, "It must stand near %s", mst_symbol_text(rules->near.items[0]));
    }
    mst_neighbour_array near = {0};
    mst_neighbours_find(sim, plot->point, mst_vec2_length(footprint.half_size), &near);
    bool is_clear = true;
    for (int i = 0; is_clear && i < near.count; i++) {
        is_clear = near.items[i].entity == base || !is_in_the_way(sim, player, &near.items[i], &footprint);
    }
    mst_array_free(&near);
    return is_clear ? NULL : "Something is in the way";
}

static const char *refuse_plot(mst_sim *sim, int player, const mst_plot *plot) {
    placement rules = rules_of(sim, player, plot->type);
    mst_footprint footprint = mst_plot_footprint(sim, plot);
    if (!mst_vision_has_explored(sim, player, plot->point)) {
        return "That ground is unexplored";
    }
    const char *reason = sim->has_terrain ? refuse_ground(sim, &rules, &footprint) : NULL;
    return reason ? reason : refuse_neighbours(sim, player, &rules, plot);
}

// The hook is asked only of a plot that is sound, and one that it moves must be sound too.
const char *mst_placement_refuse(mst_sim *sim, int player, mst_plot *plot) {
    mst_placement_snap(sim, player, plot);
    const char *reason = refuse_plot(sim, player, plot);
    if (reason || !sim->hooks.placement) {
        return reason;
    }
    reason = sim->hooks.placement(sim->hooks.context, player, plot->type->name, &plot->point, &plot->yaw);
    return reason ? reason : refuse_plot(sim, player, plot);
}

void mst_placement_install(mst_economy *economy) {
    economy->placements = mst_ecs_register(economy->sim->ecs, &placement_schema);
}
