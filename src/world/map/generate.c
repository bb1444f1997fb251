// The generated landscape: an island with a bay, a road past its open middle, a lake, hills, crags and a
// mountain. Distances are in metres, which are cells. A stored map may be no more than a seed and a size,
// so any change to the numbers here needs a new format version.
#include "world/map/importers.h"

#include "core/base/noise.h"
#include "core/base/random.h"
#include "world/map/making.h"

static const float height_range = 64.0f;
static const float sea_level = 6.0f;
static const float lake_level = 8.6f;
static const float snow_line = 35.0f;

// In radii of the lake: its layer reaches into the bank, and the land has forgotten it by the end of its basin.
static const float lake_layer_reach = 1.2f;
static const float lake_basin_reach = 2.3f;

typedef struct landscape {
    mst_noise coast, hills, crags, detail;
    mst_vec2 centre;
    mst_vec2 ahead, across; // towards the mountain, and along the road
    float scale;            // the shorter side
    mst_vec2 peak, bay, lake_centre;
    float lake_radius;
} landscape;

// What one cell becomes.
typedef struct site {
    float height;
    bool in_lake;
    float road, dirt, snow;
} site;

static float noise_at(const mst_noise *noise, mst_vec2 point, float wavelength, int octaves) {
    return mst_noise_fractal(noise, point.x / wavelength, point.z / wavelength, octaves);
}

// `across` and `ahead` are shares of the shorter side, from the centre.
static mst_vec2 place_at(const landscape *land, float across, float ahead) {
    mst_vec2 offset = mst_vec2_add(mst_vec2_scale(land->across, across), mst_vec2_scale(land->ahead, ahead));
    return mst_vec2_add(land->centre, mst_vec2_scale(offset, land->scale));
}

// The mountain lies roughly to the north, where a camera looks at first.
static landscape plan_landscape(const mst_map_generate_def *def) {
    mst_random random = mst_random_seeded(def->seed);
    landscape land = {.centre = {0.5f * (float)def->width, 0.5f * (float)def->height},
                      .scale = (float)mst_min(def->width, def->height)};
    land.coast = mst_noise_seeded(mst_random_next(&random));
    land.hills = mst_noise_seeded(mst_random_next(&random));
    land.crags = mst_noise_seeded(mst_random_next(&random));
    land.detail = mst_noise_seeded(mst_random_next(&random));
    float bearing = mst_random_between(&random, -0.5f, 0.5f);
    float side = mst_random_below(&random, 2) ? 1.0f : -1.0f;
    land.ahead = (mst_vec2){mst_sin(bearing), -mst_cos(bearing)};
    land.across = (mst_vec2){side * mst_cos(bearing), side * mst_sin(bearing)};
    land.peak = place_at(&land, 0.12f, 0.22f);
    land.bay = place_at(&land, mst_random_between(&random, -0.2f, 0.2f), -0.43f);
    land.lake_centre = place_at(&land, -0.125f, 0.085f);
    land.lake_radius = 0.062f * land.scale;
    return land;
}

// 1 at `centre`, and 0 from a share of the shorter side away.
static float nearness(const landscape *land, mst_vec2 point, mst_vec2 centre, float share) {
    return mst_smoothstep(share * land->scale, 0.0f, mst_vec2_distance(point, centre));
}

// Below zero at sea. The island is a rounded rectangle with a bay, headlands and coves.
static float distance_from_shore(const landscape *land, mst_vec2 point) {
    float rounding = 0.44f * land->scale;
    mst_vec2 past_core = {fabsf(point.x - land->centre.x) - land->centre.x + rounding,
                          fabsf(point.z - land->centre.z) - land->centre.z + rounding};
    mst_vec2 outside = {mst_maxf(past_core.x, 0.0f), mst_maxf(past_core.z, 0.0f)};
    float from_edge = rounding - mst_vec2_length(outside) - mst_minf(mst_maxf(past_core.x, past_core.z), 0.0f);
    float headlands = 0.16f * land->scale * noise_at(&land->coast, point, 0.3f * land->scale, 1);
    float coves = mst_minf(0.11f * land->scale, 30.0f) * noise_at(&land->coast, point, 36.0f, 4);
    float bay = 0.2f * land->scale * nearness(land, point, land->bay, 0.27f);
    return mst_minf(from_edge - 0.055f * land->scale + headlands - bay + coves, from_edge - 0.015f * land->scale);
}

// The road winds across the island, just south of its middle.
static float distance_from_road(const landscape *land, mst_vec2 point) {
    mst_vec2 offset = mst_vec2_subtract(point, land->centre);
    mst_vec2 along = {mst_vec2_dot(offset, land->across), 0.0f};
    float winding = noise_at(&land->hills, along, 0.3f * land->scale, 2);
    return fabsf(mst_vec2_dot(offset, land->ahead) + land->scale * (0.055f + 0.1f * winding));
}

// A shelving sea bed, a beach, and then rolling hills.
static float lowland_height(const landscape *land, mst_vec2 point, float from_shore) {
    float sea_bed = 1.0f * mst_smoothstep(2.0f, -12.0f, from_shore) + 4.4f * mst_smoothstep(-4.0f, -45.0f, from_shore);
    float beach = 1.7f * mst_smoothstep(-5.0f, 15.0f, from_shore);
    float hills = mst_smoothstep(-0.4f, 0.5f, noise_at(&land->hills, point, 64.0f, 3));
    float bumps = noise_at(&land->detail, point, 13.0f, 2);
    return sea_level - sea_bed + beach + 0.3f * bumps + 7.0f * hills * mst_smoothstep(4.0f, 55.0f, from_shore);
}

// Shelves, whose edges are cliffs in some places and ramps in others, and the ridged mountain on top of one.
static float crag_height(const landscape *land, mst_vec2 point, float wildness) {
    float mountain = nearness(land, point, land->peak, 0.24f);
    float mass = noise_at(&land->crags, point, 70.0f, 4) + 0.55f * wildness + 1.1f * mountain - 0.6f;
    float sheerness = mst_smoothstep(-0.15f, 0.15f, noise_at(&land->coast, point, 33.0f, 1));
    float edge = mst_lerp(0.24f, 0.04f, sheerness);
    float shelf = 4.0f * mst_smoothstep(0.1f - edge, 0.1f + edge, mass);
    if (mass < 0.2f) {
        return shelf;
    }
    float ridge = 1.0f - fabsf(noise_at(&land->detail, point, 27.0f, 3)) * 1.7f;
    float cone = mst_maxf(1.0f - mst_vec2_distance(point, land->peak) / (0.2f * land->scale), 0.0f);
    float summit = mst_minf(0.065f * land->scale, 22.0f) * cone * cone;
    return shelf + mst_smoothstep(0.2f, 0.8f, mass) * (summit + (7.0f + 9.0f * cone) * ridge * ridge * ridge);
}

// In radii of the lake.
static float distance_from_lake(const landscape *land, mst_vec2 point) {
    float distance = mst_vec2_distance(point, land->lake_centre) / land->lake_radius;
    return distance + 1.1f * noise_at(&land->hills, point, 1.6f * land->lake_radius, 3);
}

// The bed and the bank meet the water at one radius.
static float basin_height(float from_lake) {
    return lake_level + 0.7f - 1.4f * mst_smoothstep(1.25f, 0.75f, from_lake) -
           2.2f * mst_smoothstep(0.95f, 0.3f, from_lake);
}

static site survey(const landscape *land, mst_vec2 point) {
    float from_shore = distance_from_shore(land, point);
    float from_road = distance_from_road(land, point);
    float from_lake = distance_from_lake(land, point);
    float wildness = (1.0f - nearness(land, point, land->centre, 0.3f)) * mst_smoothstep(4.0f, 26.0f, from_road);

    float crags = crag_height(land, point, wildness) * mst_smoothstep(-3.0f, 18.0f, from_shore);
    float height = lowland_height(land, point, from_shore) + crags;
    height = mst_lerp(basin_height(from_lake), height, mst_smoothstep(lake_layer_reach, lake_basin_reach, from_lake));
    float wear = noise_at(&land->detail, point, 5.0f, 2);
    float on_land = mst_smoothstep(5.0f, 10.0f, from_shore) * (from_lake > lake_layer_reach);
    return (site){.height = height,
                  .in_lake = from_lake < lake_layer_reach,
                  .snow = mst_smoothstep(snow_line - 4.0f, snow_line + 4.0f, height + 9.0f * wear),
                  .road = on_land * mst_smoothstep(2.3f, 1.1f, from_road + 0.5f * wear),
                  .dirt = on_land * 0.6f * mst_smoothstep(3.8f, 1.6f, from_road + 2.0f * wear)};
}

static void shape_cell(const mst_map *map, const void *context, mst_cell cell, mst_map_block *values, int index) {
    site place = survey(context, mst_map_cell_centre(map, cell));
    values->values[MST_LAYER_HEIGHT][index] = (uint16_t)mst_map_sample_of_height(map, place.height);
    values->values[MST_LAYER_LAKE][index] = place.in_lake ? (uint16_t)mst_map_sample_of_height(map, lake_level) : 0;
    values->values[MST_LAYER_GROUND][index] = place.road > 0.25f ? MST_GROUND_ROAD : MST_GROUND_OPEN;
    values->values[MST_LAYER_PAINT_ROAD][index] = mst_density_of(place.road);
    values->values[MST_LAYER_PAINT_DIRT][index] = mst_density_of(place.dirt);
    values->values[MST_LAYER_PAINT_SNOW][index] = mst_density_of(place.snow);
}

typedef struct vegetation {
    mst_noise woods, meadows;
} vegetation;

// Nothing grows on the beach, the peaks, worn ground or steep slopes.
static float fertility_at(const mst_map *map, mst_cell cell) {
    const mst_map_def *def = mst_map_describe(map);
    float height = mst_map_cell_height(map, cell);
    float level = mst_map_cell_water_level(map, cell);
    float above_water = level > 0.0f ? height - level : height_range;
    float tallness = mst_maxf((def->height_range - def->sea_level) / (height_range - sea_level), 1.0f);
    float altitude = (height - def->sea_level) / tallness; // a taller map has a higher tree line
    float wear = (float)mst_map_get(map, MST_LAYER_PAINT_DIRT, cell) / MST_MAP_MAX_DENSITY;
    float soil = mst_smoothstep(0.7f, 1.5f, above_water) * mst_smoothstep(26.0f, 19.0f, altitude) *
                 mst_smoothstep(0.35f, 0.05f, wear);
    if (soil == 0.0f) {
        return 0.0f;
    }
    return soil * mst_smoothstep(0.76f, 0.88f, mst_map_normal_at(map, mst_map_cell_centre(map, cell)).y);
}

static void plant_cell(const mst_map *map, const void *context, mst_cell cell, mst_map_block *values, int index) {
    const vegetation *plants = context;
    mst_vec2 point = mst_map_cell_centre(map, cell);
    float fertility = fertility_at(map, cell);
    if (fertility == 0.0f) { // spares the noise
        values->values[MST_LAYER_TREES][index] = values->values[MST_LAYER_FLORA][index] = 0;
        return;
    }
    float from_middle = mst_vec2_distance(point, mst_vec2_scale(mst_map_extent(map), 0.5f));
    float away_from_middle = mst_smoothstep(14.0f, 24.0f, from_middle);
    float growth = noise_at(&plants->woods, point, 40.0f, 3) - 0.7f * (1.0f - away_from_middle);
    float woods = mst_smoothstep(-0.02f, 0.13f, growth);
    float meadow = mst_smoothstep(-0.25f, 0.3f, noise_at(&plants->meadows, point, 17.0f, 2));
    float lone_trees = 0.012f * away_from_middle;
    values->values[MST_LAYER_TREES][index] = mst_density_of(fertility * (0.7f * woods + lone_trees));
    values->values[MST_LAYER_FLORA][index] = mst_density_of(fertility * mst_lerp(0.12f + 0.88f * meadow, 0.3f, woods));
}

void mst_map_plant(mst_map *map, uint64_t seed) {
    vegetation plants = {mst_noise_seeded(seed), mst_noise_seeded(~seed)};
    mst_map_make_cells(map, MST_LAYER_BIT(MST_LAYER_TREES) | MST_LAYER_BIT(MST_LAYER_FLORA), plant_cell, &plants);
}

mst_map *mst_map_generate(const mst_map_generate_def *def) {
    mst_map *map = mst_map_create(&(mst_map_def){
        .width = def->width, .height = def->height, .height_range = height_range, .sea_level = sea_level});
    landscape land = plan_landscape(def);
    mst_map_make_cells(map, MST_LAYERS_WATER | MST_LAYER_BIT(MST_LAYER_GROUND) | MST_LAYERS_PAINT, shape_cell, &land);
    mst_map_plant(map, def->seed);
    return map;
}
