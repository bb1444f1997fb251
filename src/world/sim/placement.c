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

bool mst_plot_is_in_sight(const mst_sim *sim, int player, const mst_plot *plot) {
    mst_knowledge known;
    if (!mst_vision_knowledge(sim, player, &known)) {
        return true;
    }
    mst_footprint footprint = mst_plot_footprint(sim, plot);
    mst_vec2 extent = mst_footprint_extent(&footprint);
    mst_cell low = mst_sight_cell_at(&known.grid, mst_vec2_subtract(plot->point, extent));
    mst_cell high = mst_sight_cell_at(&known.grid, mst_vec2_add(plot->point, extent));
    for (mst_cell cell = low; cell.z <= high.z; cell.z++) {
        for (cell.x = low.x; cell.x <= high.x; cell.x++) {
            if (!mst_sight_has_cell(&known.grid, known.seen, cell)) {
                return false;
            }
        }
    }
    return true;
}

// Something near a plot, as it is or as the player remembers it.
typedef struct occupant {
    mst_entity entity;
    const mst_preset *type;
    int owner;
    mst_footprint footprint;
    bool is_finished;
    bool blocks;
} occupant;

typedef MST_ARRAY(occupant) occupant_array;

typedef struct inquiry {
    mst_sim *sim;
    int player;
    placement rules;
    bool is_fogged; // it goes by `known`, and not by what is really there
    mst_knowledge known;
} inquiry;

static inquiry inquire(mst_sim *sim, int player, const mst_preset *type, bool heeds_fog) {
    inquiry asked = {sim, player, .rules = rules_of(sim, player, type)};
    asked.is_fogged = heeds_fog && mst_vision_knowledge(sim, player, &asked.known);
    return asked;
}

// Allied units step out of the way. So do hidden ones, which a refusal would give away. Aircraft do not count.
static bool blocks(const mst_sim *sim, int player, const mst_neighbour *other) {
    const mst_mover *mover = mst_pool_get(sim->movers, other->entity);
    return mover ? !(mover->surfaces & MST_SURFACE_AIR) && !mst_players_are_allies(sim, other->owner, player) &&
                       mst_entity_is_seen(sim, player, other->entity)
                 : mst_pool_get(sim->obstacles, other->entity) != NULL;
}

static occupant_array find_occupants(const inquiry *asked, mst_vec2 point, float distance) {
    mst_sim *sim = asked->sim;
    occupant_array found = {0};
    mst_neighbour_array near = {0};
    mst_neighbours_find(sim, point, distance, &near);
    for (int i = 0; i < near.count; i++) {
        mst_entity entity = near.items[i].entity;
        if (!asked->is_fogged || mst_entity_is_seen(sim, asked->player, entity)) {
            mst_array_push(&found, (occupant){entity, mst_entity_type(sim, entity), near.items[i].owner,
                                              mst_entity_footprint(sim, entity), mst_entity_is_working(sim, entity),
                                              blocks(sim, asked->player, &near.items[i])});
        }
    }
    mst_array_free(&near);
    for (int i = 0; asked->is_fogged && i < asked->known.memories->count; i++) {
        const mst_memory *memory = &asked->known.memories->items[i];
        mst_plot plot = {NULL, mst_vec3_on_ground(memory->position), memory->rotation.y};
        if (mst_vec2_distance(plot.point, point) <= distance + memory->radius) {
            plot.type = mst_presets_find(&sim->types, memory->type);
            mst_footprint footprint = plot.type ? mst_plot_footprint(sim, &plot)
                                                : mst_footprint_box(plot.point, mst_vec2_scale(memory->extent, 2), 0);
            bool is_solid = plot.type ? mst_preset_get(plot.type, sim->obstacles) != NULL : memory->radius > 0.0f;
            mst_array_push(
                &found, (occupant){memory->entity, plot.type, memory->owner, footprint, memory->built >= 1, is_solid});
        }
    }
    return found;
}

// The nearest finished entity of one of the types; its `entity` is zero if there is none. `owner` is a player, or -1
// for any.
static occupant find_nearest(const inquiry *asked, const mst_symbol_list *types, int owner, mst_vec2 point,
                             float distance) {
    occupant_array near = find_occupants(asked, point, distance);
    occupant best = {0};
    float least = MST_MAX_COORDINATE;
    for (int i = 0; i < near.count; i++) {
        const occupant *other = &near.items[i];
        float apart = mst_vec2_distance(other->footprint.centre, point);
        if (apart < least && (owner < 0 || other->owner == owner) && other->is_finished &&
            mst_types_include(types, other->type)) {
            least = apart;
            best = *other;
        }
    }
    mst_array_free(&near);
    return best;
}

static occupant find_base(const inquiry *asked, const mst_plot *plot) {
    float reach = mst_vec2_length(mst_plot_footprint(asked->sim, plot).half_size);
    return asked->rules.on.count > 0 ? find_nearest(asked, &asked->rules.on, -1, plot->point, reach) : (occupant){0};
}

static float snap_edge(float centre, float half_size, float grid) {
    return (float)mst_floor(mst_clampf((centre - half_size) / grid, -1e9f, 1e9f) + 0.5f) * grid + half_size;
}

void mst_placement_snap(mst_sim *sim, int player, mst_plot *plot) {
    inquiry asked = inquire(sim, player, plot->type, true);
    placement rules = asked.rules;
    plot->yaw = mst_turn_between(0.0f, plot->yaw);
    if (rules.grid > 0.0f) {
        plot->yaw = 90.0f * (float)mst_floor(plot->yaw / 90.0f + 0.5f);
        mst_footprint footprint = mst_plot_footprint(sim, plot);
        mst_vec2 extent = mst_footprint_extent(&footprint);
        plot->point =
            (mst_vec2){snap_edge(plot->point.x, extent.x, rules.grid), snap_edge(plot->point.z, extent.z, rules.grid)};
    }
    occupant base = find_base(&asked, plot);
    if (base.entity) {
        plot->point = base.footprint.centre;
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

static const char *refuse_ground(const mst_map *map, const placement *rules, const mst_footprint *footprint) {
    const float rounding = 1e-3f;
    mst_vec2 extent = mst_footprint_extent(footprint);
    mst_vec2 low = mst_vec2_subtract(footprint->centre, extent);
    mst_vec2 beyond = mst_vec2_subtract(mst_vec2_add(footprint->centre, extent), mst_map_extent(map));
    if (low.x < -rounding || low.z < -rounding || beyond.x > rounding || beyond.z > rounding) {
        return "That is off the map";
    }
    survey ground = survey_ground(map, footprint);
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

static const char *refuse_neighbours(const inquiry *asked, const mst_plot *plot) {
    const placement *rules = &asked->rules;
    mst_economy *economy = asked->sim->economy;
    mst_footprint footprint = mst_plot_footprint(asked->sim, plot);
    mst_entity base = find_base(asked, plot).entity;
    if (rules->on.count > 0 && !base) {
        return mst_economy_refuse(economy, "It must stand on %s", mst_symbol_text(rules->on.items[0]));
    }
    if (rules->near.count > 0 &&
        !find_nearest(asked, &rules->near, asked->player, plot->point, rules->distance).entity) {
        return mst_economy_refuse(economy, "It must stand near %s", mst_symbol_text(rules->near.items[0]));
    }
    occupant_array near = find_occupants(asked, plot->point, mst_vec2_length(footprint.half_size));
    bool is_clear = true;
    for (int i = 0; is_clear && i < near.count; i++) {
        const occupant *other = &near.items[i];
        is_clear = other->entity == base || !other->blocks || !mst_footprints_overlap(&other->footprint, &footprint);
    }
    mst_array_free(&near);
    return is_clear ? NULL : "Something is in the way";
}

static const char *refuse_plot(const inquiry *asked, const mst_plot *plot) {
    const mst_sim *sim = asked->sim;
    mst_footprint footprint = mst_plot_footprint(sim, plot);
    if (!mst_vision_has_explored(sim, asked->player, plot->point)) {
        return "That ground is unexplored";
    }
    const mst_map *map = asked->is_fogged ? asked->known.terrain : sim->map;
    const char *reason = sim->has_terrain ? refuse_ground(map, &asked->rules, &footprint) : NULL;
    return reason ? reason : refuse_neighbours(asked, plot);
}

const char *mst_placement_foresee(mst_sim *sim, int player, mst_plot *plot) {
    mst_placement_snap(sim, player, plot);
    inquiry asked = inquire(sim, player, plot->type, true);
    return refuse_plot(&asked, plot);
}

// The hook is asked only of a plot that is sound, and one that it moves must be sound too.
const char *mst_placement_refuse(mst_sim *sim, int player, mst_plot *plot) {
    mst_placement_snap(sim, player, plot);
    inquiry asked = inquire(sim, player, plot->type, false);
    const char *reason = refuse_plot(&asked, plot);
    if (reason || !sim->hooks.placement) {
        return reason;
    }
    reason = sim->hooks.placement(sim->hooks.context, player, plot->type->name, &plot->point, &plot->yaw);
    asked = inquire(sim, player, plot->type, false);
    return reason ? reason : refuse_plot(&asked, plot);
}

void mst_placement_install(mst_economy *economy) {
    economy->placements = mst_ecs_register(economy->sim->ecs, &placement_schema);
}
