// The land of a battlefield. Gentle hills cover it all, and lakes, crags and woods keep off the plan's sites and
// tracks, so that these are joined whatever the noise does. Every field is a sum or a least over all of a point's
// copies, which makes it symmetric with no seam.
#include "world/map/battlefield_plan.h"

#include "core/base/hash.h"
#include "core/base/noise.h"
#include "world/map/battlefield_walks.h"
#include "world/map/making.h"

// These layers are rounded, heights to about 3 cm, so that their pictures are small.
enum { HEIGHT_STEP = 32, FLORA_STEP = 16 };
enum { MOST_ATTEMPTS = 12 };

static const float height_range = 64.0f;
static const float water_level = 4.0f;
static const float lowland_level = 5.7f;
static const float track_half_width = 4.5f;
static const float least_plateau_radius = 20.0f; // a smaller one would have no room for a wood
static const float far_away = 1000.0f;

// By how much like walks may differ. On a grid, even a straight one is up to 8% longer at an angle.
static const float leeway = 0.04f;
static const float turned_leeway = 0.09f;

const char *const mst_battlefield_style_names[] = {"lowlands", "highlands", "island", "plains", NULL};

typedef struct style {
    float hills, plateau, peaks; // metres high
    float crags, lakes, woods;   // added to noise of about -0.4 to 0.4; each is where the sum is above zero
} style;

static const style styles[MST_BATTLEFIELD_STYLE_COUNT] = {
    [MST_BATTLEFIELD_LOWLANDS] = {.hills = 3.0f, .peaks = 5.0f, .crags = -0.14f, .lakes = 0.06f, .woods = 0.05f},
    [MST_BATTLEFIELD_HIGHLANDS] =
        {.hills = 2.5f, .plateau = 3.2f, .peaks = 12.0f, .crags = 0.05f, .lakes = -0.2f, .woods = 0.1f},
    [MST_BATTLEFIELD_ISLAND] = {.hills = 3.0f, .peaks = 8.0f, .crags = -0.03f, .lakes = -0.04f, .woods = 0.06f},
    [MST_BATTLEFIELD_PLAINS] = {.hills = 2.0f, .crags = -9.0f, .lakes = -9.0f, .woods = -0.3f},
};

typedef struct battlefield {
    mst_battlefield_plan plan;
    style style;
    mst_noise hills, wilds, woods, detail;
    float levels[MST_PLAN_MAX_SITES];
} battlefield;

// A point, as each player's share sees it.
typedef struct copies {
    mst_vec2 points[MST_BATTLEFIELD_MAX_PLAYERS];
    int count;
} copies;

static copies copies_of(const mst_battlefield_plan *plan, mst_vec2 point) {
    copies all = {.count = plan->players};
    for (int i = 0; i < all.count; i++) {
        all.points[i] = mst_symmetry_apply(plan->symmetries[i], point);
    }
    return all;
}

static float noise_at(const mst_noise *noise, const copies *place, float wavelength, int octaves) {
    float sum = 0.0f;
    for (int i = 0; i < place->count; i++) {
        mst_vec2 point = mst_vec2_scale(place->points[i], 1.0f / wavelength);
        sum += mst_noise_fractal(noise, point.x + 40.37f, point.z + 70.61f, octaves);
    }
    return sum / sqrtf((float)place->count);
}

static float distance_to_track(const mst_plan_track *track, const copies *place) {
    float least = far_away * far_away;
    for (int i = 0; i + 1 < MST_PLAN_TRACK_POINTS; i++) {
        mst_vec2 step = mst_vec2_subtract(track->points[i + 1], track->points[i]);
        mst_vec2 measure = mst_vec2_scale(step, 1.0f / mst_vec2_dot(step, step));
        for (int copy = 0; copy < place->count; copy++) {
            mst_vec2 offset = mst_vec2_subtract(place->points[copy], track->points[i]);
            float along = mst_clampf(mst_vec2_dot(offset, measure), 0.0f, 1.0f);
            mst_vec2 miss = mst_vec2_subtract(offset, mst_vec2_scale(step, along));
            least = mst_minf(least, mst_vec2_dot(miss, miss));
        }
    }
    return sqrtf(least);
}

static float hill_height(const battlefield *land, const copies *place) {
    return lowland_level + land->style.hills * mst_smoothstep(-0.45f, 0.55f, noise_at(&land->hills, place, 60.0f, 2));
}

// How a point lies to the plan. Distances are in metres, and below zero inside.
typedef struct bearings {
    float road, track;     // from the middle of the road, and of any track
    float centre;          // of any site
    float clearing, reach; // from the edges of those
    float home;            // from the edge of a home's reach
    float grove;           // 1 in the wood behind a site
    float height;          // of the hills, levelled under the sites
} bearings;

static bearings take_bearings(const battlefield *land, const copies *place) {
    const mst_battlefield_plan *plan = &land->plan;
    bearings found = {.centre = far_away, .clearing = far_away, .reach = far_away, .home = far_away};
    found.road = found.track = distance_to_track(&plan->tracks[0], place);
    for (int i = 1; i < plan->track_count; i++) {
        found.track = mst_minf(found.track, distance_to_track(&plan->tracks[i], place));
    }
    float weights = 1.0f;
    float heights = hill_height(land, place);
    for (int i = 0; i < plan->site_count; i++) {
        const mst_plan_site *site = &plan->sites[i];
        float radius = site->clearing.radius;
        for (int copy = 0; copy < place->count; copy++) {
            mst_vec2 offset = mst_vec2_subtract(place->points[copy], site->clearing.centre);
            float distance = mst_vec2_length(offset);
            float levelled = mst_smoothstep(radius + 16.0f, radius - 2.0f, distance);
            float weight = levelled / (1.001f - levelled);
            weights += weight;
            heights += weight * land->levels[i];
            found.centre = mst_minf(found.centre, distance);
            found.reach = mst_minf(found.reach, distance - site->reach);
            found.home = i == 0 ? mst_minf(found.home, distance - site->reach) : found.home;

            // A home's wood comes into its clearing at the back, to spare its workers a long walk.
            float behind = -mst_vec2_dot(offset, site->clearing.ahead) / mst_maxf(distance, 1.0f);
            float inner = radius - mst_maxf(radius - 17.0f, 0.0f) * mst_smoothstep(0.2f, 0.8f, behind);
            float outer = mst_maxf(site->reach, radius + 7.0f);
            found.clearing = mst_minf(found.clearing, distance - inner);
            found.grove = mst_maxf(found.grove, mst_smoothstep(0.0f, 0.3f, behind) *
                                                    mst_smoothstep(outer + 3.0f, outer - 1.0f, distance));
        }
    }
    found.height = heights / weights;
    return found;
}

// A cliff all round a home, but for a ramp wherever a track leaves it.
static float plateau_height(const battlefield *land, const bearings *at, float from_rim, bool *is_cliff) {
    float sheerness = mst_smoothstep(track_half_width, track_half_width + 5.0f, at->track);
    float half_width = mst_lerp(7.0f, 1.3f, sheerness);
    *is_cliff = land->style.plateau > 0.0f && sheerness > 0.6f && fabsf(from_rim) < 1.3f;
    return land->style.plateau * mst_smoothstep(half_width, -half_width, from_rim);
}

// A cliff, and ridges above it. `mass` is above zero on a crag.
static float crag_height(const battlefield *land, const copies *place, float mass) {
    if (mass <= 0.0f) {
        return 0.0f;
    }
    float ridge = mst_maxf(1.0f - 1.9f * fabsf(noise_at(&land->detail, place, 23.0f, 3)), 0.0f);
    return 3.2f * mst_smoothstep(0.0f, 0.06f, mass) +
           land->style.peaks * mst_smoothstep(0.03f, 0.42f, mass) * (0.4f + 0.8f * ridge * ridge);
}

// Metres to the sea or a lake, roughly; below zero in it.
static float distance_to_water(const battlefield *land, const copies *place, float wilds, float from_plan) {
    float from_edge = mst_plan_distance_to_edge(&land->plan, place->points[0]);
    float from_lake = 55.0f * (wilds - land->style.lakes);
    from_lake += 12.0f * mst_smoothstep(16.0f, 0.0f, from_plan) + 30.0f * mst_smoothstep(18.0f, 0.0f, from_edge);
    if (land->plan.has_sea) {
        float coves = 34.0f * noise_at(&land->hills, place, 38.0f, 3);
        from_lake = mst_minf(from_lake, mst_minf(from_edge - 14.0f + coves, from_edge - 4.0f));
    }
    return mst_maxf(from_lake, 4.0f - from_plan);
}

// The lie of the land at one point.
typedef struct relief {
    float roughness; // fine noise, which frays every edge
    float from_plan; // metres beyond all that the plan keeps open
    float from_water;
    float crag; // how much of the height is a crag's
    float height;
    bool is_blocked;
} relief;

// Crags and cliffs are blocked ground. By their slopes alone, the grid would let one player up where another is not.
static relief shape_land(const battlefield *land, const copies *place, const bearings *at) {
    relief here = {.roughness = mst_clampf(noise_at(&land->detail, place, 9.0f, 2), -0.5f, 0.5f)};
    float wilds = noise_at(&land->wilds, place, 52.0f, 3);
    here.from_plan = mst_minf(at->track - track_half_width, at->reach) - 2.0f + 4.0f * here.roughness;
    here.from_water = distance_to_water(land, place, wilds, here.from_plan);
    float mass = mst_minf(wilds + land->style.crags, 0.035f * mst_minf(here.from_plan, here.from_water + 2.0f));
    here.crag = crag_height(land, place, mass);
    float bed = water_level - 0.9f * mst_smoothstep(0.0f, -3.0f, here.from_water) -
                2.6f * mst_smoothstep(-1.0f, -18.0f, here.from_water);
    float bank = mst_clampf(here.from_water / 16.0f, 0.0f, 1.0f);
    float plateau = plateau_height(land, at, at->home - 2.0f + 4.0f * here.roughness, &here.is_blocked);
    here.height = mst_lerp(bed, at->height, bank * (2.0f - bank)) + here.crag +
                  plateau * mst_smoothstep(0.0f, 4.0f, here.from_water);
    here.is_blocked = (here.is_blocked && here.from_water > 0.0f) || here.crag > 0.5f;
    return here;
}

// None grows where a woodcutter could see it and not get to it.
static float woods_at(const battlefield *land, const copies *place, const bearings *at, const relief *here) {
    float untrodden = mst_smoothstep(track_half_width, track_half_width + 2.0f, at->track) *
                      mst_smoothstep(0.0f, 1.5f, at->clearing + 3.0f * mst_minf(here->roughness, 0.0f));
    float growth = noise_at(&land->woods, place, 36.0f, 2) + land->style.woods;
    float wild = 0.85f * mst_smoothstep(0.0f, 0.09f, growth) * mst_smoothstep(0.0f, 5.0f, here->from_plan);
    bool is_under_plateau = land->style.plateau > 0.0f && at->home > 0.0f && at->home < 16.0f;
    return here->is_blocked || is_under_plateau ? 0.0f : untrodden * mst_maxf(wild, at->grove);
}

static void make_cell(const mst_map *map, const void *context, mst_cell cell, mst_map_block *block, int index) {
    const battlefield *land = context;
    copies place = copies_of(&land->plan, mst_vec2_subtract(mst_map_cell_centre(map, cell), land->plan.half_size));
    bearings at = take_bearings(land, &place);
    relief here = shape_land(land, &place, &at);
    float fray = here.roughness;
    float soil = mst_smoothstep(2.5f, 4.5f, here.from_water);
    float woods = woods_at(land, &place, &at, &here);
    float road = mst_smoothstep(2.1f, 1.0f, at.road + fray) * mst_smoothstep(5.0f, 9.0f, at.centre);
    float worn = mst_maxf(0.62f * mst_smoothstep(2.8f, 0.6f, at.track + 2.5f * fray),
                          0.6f * mst_smoothstep(9.5f, 5.0f, at.centre + 7.0f * fray));
    float meadow = mst_smoothstep(-0.25f, 0.3f, noise_at(&land->woods, &place, 15.0f, 1));
    float flora = soil * mst_smoothstep(0.4f, 0.1f, worn) * mst_smoothstep(-8.0f, 4.0f, at.clearing) *
                  mst_lerp(0.1f + 0.8f * meadow, 0.3f, woods);
    float turf = mst_smoothstep(2.9f, 3.25f, here.crag) * mst_smoothstep(6.0f, 3.8f, here.crag + 5.0f * fray);
    mst_ground ground = road > 0.25f ? MST_GROUND_ROAD : MST_GROUND_OPEN;
    bool is_lake = !land->plan.has_sea && here.from_water < 4.0f;

    block->values[MST_LAYER_HEIGHT][index] = (uint16_t)(mst_map_sample_of_height(map, here.height) & -HEIGHT_STEP);
    block->values[MST_LAYER_LAKE][index] = is_lake ? (uint16_t)mst_map_sample_of_height(map, water_level) : 0;
    block->values[MST_LAYER_GROUND][index] = (uint16_t)(here.is_blocked ? MST_GROUND_BLOCKED : ground);
    block->values[MST_LAYER_TREES][index] = mst_density_of(soil * woods);
    block->values[MST_LAYER_FLORA][index] = (uint16_t)(mst_density_of(flora) & -FLORA_STEP);
    block->values[MST_LAYER_PAINT_GRASS][index] = mst_density_of(0.75f * turf);
    block->values[MST_LAYER_PAINT_DIRT][index] = mst_density_of(worn);
    block->values[MST_LAYER_PAINT_ROAD][index] = mst_density_of(road);
    block->values[MST_LAYER_PAINT_SNOW][index] = mst_density_of(mst_smoothstep(11.0f, 14.0f, here.crag + 5.0f * fray));
}

static void list_clearings(const mst_battlefield_plan *plan, mst_battlefield_clearings *clearings) {
    *clearings = (mst_battlefield_clearings){0};
    for (int site = 0; site < plan->site_count; site++) {
        for (int player = 0; player < plan->players; player++) {
            mst_clearing copy = plan->sites[site].clearing;
            copy.centre = mst_vec2_add(mst_symmetry_apply(plan->symmetries[player], copy.centre), plan->half_size);
            copy.ahead = mst_symmetry_apply(plan->symmetries[player], copy.ahead);
            *(site == 0 ? &clearings->homes[player] : &clearings->expansions[clearings->expansion_count++]) = copy;
        }
    }
}

static bool check_def(const mst_battlefield_def *def, mst_error *error) {
    if (def->players < 2 || def->players > MST_BATTLEFIELD_MAX_PLAYERS) {
        return mst_fail(error, "a generated map is for 2 to %d players, not %d", MST_BATTLEFIELD_MAX_PLAYERS,
                        def->players);
    }
    int least = mst_battlefield_least_side(def->players);
    if (mst_min(def->width, def->height) < least || mst_max(def->width, def->height) > MST_BATTLEFIELD_MAX_SIDE) {
        return mst_fail(error, "%dx%d does not suit %d players; each side should be from %d to %d", def->width,
                        def->height, def->players, least, MST_BATTLEFIELD_MAX_SIDE);
    }
    return (unsigned)def->style < MST_BATTLEFIELD_STYLE_COUNT || mst_fail(error, "there is no such style of map");
}

static mst_map *make_map(const mst_battlefield_def *def, mst_battlefield_clearings *clearings) {
    battlefield land = {.plan = mst_battlefield_plan_out(def),
                        .style = styles[def->style],
                        .hills = mst_noise_seeded(4 * def->seed),
                        .wilds = mst_noise_seeded(4 * def->seed + 1),
                        .woods = mst_noise_seeded(4 * def->seed + 2),
                        .detail = mst_noise_seeded(4 * def->seed + 3)};
    if (land.plan.sites[0].clearing.radius < least_plateau_radius) {
        land.style.plateau = 0.0f;
    }
    for (int i = 0; i < land.plan.site_count; i++) {
        copies centre = copies_of(&land.plan, land.plan.sites[i].clearing.centre);
        land.levels[i] = hill_height(&land, &centre);
    }
    list_clearings(&land.plan, clearings);
    mst_map *map = mst_map_create(&(mst_map_def){.width = def->width,
                                                 .height = def->height,
                                                 .height_range = height_range,
                                                 .sea_level = land.plan.has_sea ? water_level : 0.0f});
    mst_layers unused =
        MST_LAYER_BIT(MST_LAYER_FELLED) | MST_LAYER_BIT(MST_LAYER_PAINT_ROCK) | MST_LAYER_BIT(MST_LAYER_PAINT_SAND);
    mst_map_make_cells(map, MST_LAYERS_ALL & ~unused, make_cell, &land);
    mst_battlefield_clear_trees_out_of_reach(map, clearings->homes[0].centre);
    return map;
}

mst_map *mst_battlefield_generate(const mst_battlefield_def *def, mst_battlefield_clearings *clearings,
                                  mst_error *error) {
    if (!check_def(def, error)) {
        return NULL;
    }
    float allowed = 4 % def->players == 0 ? leeway : turned_leeway;
    mst_battlefield_def attempt = *def;
    for (int i = 0; i < MOST_ATTEMPTS; i++) {
        mst_map *map = make_map(&attempt, clearings);
        if (mst_battlefield_unfairness(map, clearings, def->players) <= allowed) {
            return map;
        }
        mst_map_destroy(map);
        attempt.seed = mst_hash_u64(attempt.seed + 1);
    }
    mst_error_set(error, "found no fair map for that seed; try another");
    return NULL;
}
