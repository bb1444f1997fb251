#include "world/sim/starts.h"

#include "world/nav/route.h"
#include "world/sim/entities.h"
#include "world/sim/obstacles.h"
#include "world/sim/players.h"
#include "world/sim/supplies.h"

enum { SITES_A_SIDE = 24, SITE_PROBES = 24, MOST_SKIPPED_PLACES = 64, EXPANSIONS_EACH = 2 };

static const float site_radius = 12.0f;
static const float shore_distance = 30.0f;
static const float shore_bonus = 0.4f;
static const float home_radius = 26.0f;
static const float expansion_radius = 13.0f;
static const float least_base_spacing = 36.0f;

typedef struct site {
    mst_vec2 point;
    float quality; // 1 for level ground that is open all round, and more by a shore or with room for a base
    int region;    // the index of the first site that it can reach
    int region_size;
} site;

typedef MST_ARRAY(site) site_array;
typedef MST_ARRAY(mst_vec2) point_array;

static mst_vec2 on_spiral(mst_vec2 centre, int index, float distance) {
    float angle = MST_GOLDEN_ANGLE * (float)index;
    return mst_vec2_add(centre, mst_vec2_scale((mst_vec2){mst_cos(angle), mst_sin(angle)}, distance));
}

static float quality_at(const mst_sim *sim, const mst_nav_class *walker, mst_vec2 point, float radius) {
    float sum = 0.0f;
    for (int i = 0; i < SITE_PROBES; i++) {
        mst_vec2 probe = on_spiral(point, i, radius * sqrtf((float)(i + 1) / SITE_PROBES));
        float levelness = mst_map_normal_at(sim->map, probe).y;
        sum += mst_nav_line_is_walkable(walker, point, probe) ? levelness * levelness : 0.0f;
    }
    return sum / SITE_PROBES;
}

// Any boats then start near the rest.
static bool has_water_near(const mst_sim *sim, mst_vec2 point) {
    for (int i = 0; i < SITE_PROBES; i++) {
        if (mst_map_water_depth_at(sim->map, on_spiral(point, i, shore_distance)) > 0.0f) {
            return true;
        }
    }
    return false;
}

static bool connects(mst_router *router, const mst_nav_class *walker, mst_vec2 from, mst_vec2 to) {
    mst_vec2 nearest;
    return mst_route_nearest_reachable(router, walker, from, to, &nearest) == MST_ROUTE_FOUND;
}

// A base needs room to grow more than it needs a shore.
static void survey(const mst_sim *sim, const mst_bases *bases, const mst_nav_class *walker, site_array *sites) {
    mst_router *router = mst_router_create();
    mst_vec2 extent = mst_map_extent(sim->map);
    for (int i = 0; i < SITES_A_SIDE * SITES_A_SIDE; i++) {
        int row = i / SITES_A_SIDE;
        site next = {.point = {extent.x * ((float)(i % SITES_A_SIDE) + 0.5f) / SITES_A_SIDE,
                               extent.z * ((float)row + 0.5f) / SITES_A_SIDE}};
        if (!mst_nav_is_open(walker, mst_nav_cell_of(walker, next.point))) {
            continue;
        }
        next.quality = quality_at(sim, walker, next.point, site_radius);
        if (bases->is_given) {
            next.quality += quality_at(sim, walker, next.point, home_radius);
        } else if (has_water_near(sim, next.point)) {
            next.quality += shore_bonus;
        }
        while (next.region < sites->count && (sites->items[next.region].region != next.region ||
                                              !connects(router, walker, next.point, sites->items[next.region].point))) {
            next.region++;
        }
        mst_array_push(sites, next);
        sites->items[next.region].region_size++;
    }
    mst_router_destroy(router);
}

static float distance_to_nearest(const point_array *points, mst_vec2 point) {
    float nearest = MST_MAX_COORDINATE;
    for (int i = 0; i < points->count; i++) {
        nearest = mst_minf(nearest, mst_vec2_distance(point, points->items[i]));
    }
    return nearest;
}

// The first start is drawn to the middle, and each later one to a fair walk from those that are taken. Bases face
// each other across the middle instead, and keep further apart.
static mst_vec2 choose_start(const mst_sim *sim, const mst_bases *bases, const site_array *sites,
                             const point_array *taken) {
    mst_vec2 middle = mst_vec2_scale(mst_map_extent(sim->map), 0.5f);
    float site_spacing = 2.0f * mst_maxf(middle.x, middle.z) / SITES_A_SIDE; // nearer than this is the same site
    float widest = bases->is_given ? mst_vec2_length(middle) : mst_minf(middle.x, middle.z);
    float apart = mst_maxf(site_spacing, mst_minf(bases->apart, widest));
    float from_middle = bases->is_given ? 0.5f * apart : 0.0f;
    mst_vec2 best = middle;
    float best_score = -MST_MAX_COORDINATE;
    for (int i = 0; i < sites->count; i++) {
        const site *candidate = &sites->items[i];
        float miss = taken->count == 0
                         ? fabsf(mst_vec2_distance(candidate->point, middle) - from_middle) / mst_vec2_length(middle)
                         : fabsf(distance_to_nearest(taken, candidate->point) - apart) / apart;
        float share = (float)sites->items[candidate->region].region_size / (float)sites->count;
        float score = candidate->quality + 2.0f * share - miss;
        if (score > best_score) {
            best_score = score;
            best = candidate->point;
        }
    }
    return best;
}

// Bases must be able to reach each other, however good the ground is elsewhere.
static void keep_largest_region(site_array *sites) {
    int largest = 0;
    for (int i = 0; i < sites->count; i++) {
        largest = sites->items[i].region_size > sites->items[largest].region_size ? i : largest;
    }
    int kept = 0;
    for (int i = 0; i < sites->count; i++) {
        if (sites->items[i].region == largest) { // the first of these is the one that holds the region's size
            sites->items[kept] = sites->items[i];
            sites->items[kept++].region = 0;
        }
    }
    sites->count = kept;
}

// Good ground a short walk from `home`, and clear of every other base.
static const site *choose_expansion(const site_array *sites, const point_array *taken, mst_vec2 home) {
    const site *best = NULL;
    float best_score = -MST_MAX_COORDINATE;
    for (int i = 0; i < sites->count; i++) {
        const site *candidate = &sites->items[i];
        float score = candidate->quality - 0.02f * mst_vec2_distance(candidate->point, home);
        if (score > best_score && distance_to_nearest(taken, candidate->point) >= least_base_spacing) {
            best_score = score;
            best = candidate;
        }
    }
    return best;
}

static mst_clearing clearing_at(const mst_sim *sim, mst_vec2 centre, float radius) {
    mst_vec2 inwards = mst_vec2_subtract(mst_vec2_scale(mst_map_extent(sim->map), 0.5f), centre);
    return (mst_clearing){centre, mst_vec2_length(inwards) > 0.0f ? mst_vec2_normalize(inwards) : (mst_vec2){0, 1},
                          radius};
}

// `taken` holds the starts, and gains the expansions, which the players take in turn.
static void supply_bases(mst_sim *sim, const mst_bases *bases, const mst_nav_class *walker, const site_array *sites,
                         point_array *taken) {
    int homes = taken->count;
    for (int i = 0; bases->expansion.count > 0 && i < homes * EXPANSIONS_EACH; i++) {
        const site *expansion = choose_expansion(sites, taken, taken->items[i % homes]);
        if (expansion) {
            mst_array_push(taken, expansion->point);
        }
    }
    for (int i = 0; bases->woods && i < homes; i++) {
        mst_clearing home = clearing_at(sim, taken->items[i], home_radius);
        mst_supplies_plant_wood(sim, walker, &home);
    }
    for (int i = 0; i < taken->count; i++) {
        mst_clearing clearing = clearing_at(sim, taken->items[i], i < homes ? home_radius : expansion_radius);
        mst_supplies_place_deposits(sim, walker, &clearing, i < homes ? &bases->home : &bases->expansion);
    }
}

static bool find_marker(const mst_sim *sim, int player, mst_vec2 *point) {
    const mst_pool *markers = mst_ecs_register(sim->ecs, &mst_start_schema);
    for (int i = 0; i < markers->count; i++) {
        if (((const mst_start *)mst_pool_at(markers, i))->player == player) {
            *point = mst_vec3_on_ground(mst_entity_position(sim, markers->entities[i]));
            return true;
        }
    }
    return false;
}

static float room_for(const mst_sim *sim, const mst_preset *type) {
    const mst_obstacle_shape *obstacle = mst_preset_get(type, sim->obstacles);
    const mst_mover *mover = mst_preset_get(type, sim->movers);
    if (obstacle) {
        return obstacle->radius > 0.0f ? obstacle->radius : mst_vec2_length(obstacle->size) / 2.0f;
    }
    return mover ? mover->radius : 0.0f;
}

// Places on a sunflower's spiral, each with room in proportion to its unit's size.
typedef struct spiral {
    mst_vec2 centre;
    float squared_distance;
    int count;
} spiral;

// Skips places that are closed to `ground`, as units would crowd into the nearest open cell. It may be NULL.
static mst_vec2 take_place(spiral *places, float radius, const mst_nav_class *ground) {
    const float spread = 1.75f;
    float room = spread * radius;
    for (int skipped = 0;; skipped++) {
        float distance = places->count > 0 ? sqrtf(places->squared_distance) + room : 0.0f;
        mst_vec2 place = on_spiral(places->centre, places->count++, distance);
        places->squared_distance += room * room;
        if (!ground || mst_nav_is_open(ground, mst_nav_cell_of(ground, place)) || skipped == MOST_SKIPPED_PLACES) {
            return place;
        }
    }
}

// In the order listed. Boats gather in the nearest water, and are left out if there is none.
static void place_units(mst_sim *sim, int player) {
    spiral camp = {.centre = mst_player_get(sim, player)->start};
    spiral harbour = {0};
    for (int kind = 0; kind < mst_player_get(sim, player)->units.count; kind++) {
        const mst_player *record = mst_player_get(sim, player);
        mst_starting_units units = record->units.items[kind];
        const mst_preset *type = mst_presets_find(&sim->types, units.type);
        const mst_mover *mover = type && sim->has_terrain ? mst_preset_get(type, sim->movers) : NULL;
        const mst_nav_class *ground = mover ? mst_movement_class(sim->movement, mover, record->team) : NULL;
        bool is_boat = mover && mover->surfaces == MST_SURFACE_WATER;
        mst_vec2 water = {0};
        if (!type || (is_boat && !mst_nav_nearest_open(ground, camp.centre, &water))) {
            continue;
        }
        if (harbour.count == 0) {
            harbour.centre = water;
        }
        for (int i = 0; i < units.count; i++) {
            mst_vec2 place = take_place(is_boat ? &harbour : &camp, room_for(sim, type), ground);
            mst_entity_spawn(sim, &(mst_spawn_def){.type = type, .owner = player, .point = place});
        }
    }
}

// The first unit that the player starts with stands for all, so that its class is one that the match needs anyway.
// Buildings alone are placed as for the default mover.
static const mst_nav_class *class_of_walker(const mst_sim *sim, const mst_player *player) {
    for (int i = 0; i < player->units.count; i++) {
        const mst_preset *type = mst_presets_find(&sim->types, player->units.items[i].type);
        const mst_mover *mover = type ? mst_preset_get(type, sim->movers) : NULL;
        if (mover) {
            return mst_movement_class(sim->movement, mover, player->team);
        }
    }
    mst_mover usual;
    mst_record_init(&mst_mover_schema, &usual);
    return player->units.count > 0 ? mst_movement_class(sim->movement, &usual, player->team) : NULL;
}

void mst_starts_place(mst_sim *sim, const mst_bases *bases) {
    point_array taken = {0};
    mst_vec2 marked;
    for (int number = 1; mst_player_exists(sim, number); number++) {
        if (find_marker(sim, number, &marked)) {
            mst_array_push(&taken, marked);
        }
    }
    bool is_bare = json_array_size(json_object_get(sim->level->root.value, "entities")) == 0;
    const mst_nav_class *walker = NULL;
    site_array sites = {0};
    for (int number = 1; mst_player_exists(sim, number); number++) {
        mst_player *player = mst_player_get(sim, number);
        if (find_marker(sim, number, &player->start) || !sim->has_terrain) {
            continue;
        }
        const mst_nav_class *own = sites.count == 0 ? class_of_walker(sim, player) : NULL;
        if (own) {
            walker = own;
            survey(sim, bases, walker, &sites);
            if (bases->is_given) {
                keep_largest_region(&sites);
            }
        }
        player->start = choose_start(sim, bases, &sites, &taken);
        mst_array_push(&taken, player->start);
    }
    if (bases->is_given && is_bare && sites.count > 0) {
        supply_bases(sim, bases, walker, &sites, &taken);
    }
    mst_array_free(&taken);
    mst_array_free(&sites);
    for (int number = 1; mst_player_exists(sim, number); number++) {
        place_units(sim, number);
    }
}
