// A tree's species follows altitude and the groves; the rest is chance.
#include "client/render/tree_placement.h"

#include "core/base/random.h"

enum { LOOKS_SEED = 11 };

static const float grove_span = 42.0f;     // metres
static const float grove_contrast = 7.0f;  // how purely a grove is of one species
static const float altitude_fringe = 6.0f; // metres over which a species dies out
static const float greatest_tilt = 0.09f;  // radians

typedef enum life_stage { SAPLING, YOUNG, MATURE, OLD, DEAD, STAGE_COUNT } life_stage;

static const float stage_shares[STAGE_COUNT] = {0.09f, 0.24f, 0.52f, 0.13f, 0.02f};

static const struct {
    float least_scale, greatest_scale;
    vec3s tint;
} stages[STAGE_COUNT] = {
    [SAPLING] = {0.34f, 0.48f, {{1.08f, 1.1f, 0.95f}}},
    [YOUNG] = {0.62f, 0.82f, {{1.03f, 1.05f, 0.98f}}},
    [MATURE] = {0.86f, 1.08f, {{1.0f, 1.0f, 1.0f}}},
    [OLD] = {1.12f, MST_LARGEST_TREE_SCALE, {{0.95f, 0.93f, 0.95f}}},
    [DEAD] = {0.6f, 0.8f, {{1.0f, 0.92f, 0.85f}}},
};

static int choose_species(const mst_nature *nature, const mst_noise *groves, mst_vec2 place, float altitude,
                          float chance) {
    float weights[MST_MAX_SPECIES];
    for (int index = 0; index < nature->species_count; index++) {
        const mst_species *species = &nature->species[index];
        float beyond = mst_maxf(species->altitude[0] - altitude, altitude - species->altitude[1]);
        float vigour = mst_maxf(mst_smoothstep(altitude_fringe, 0.0f, beyond), 1e-6f);
        float grove = mst_noise_at(groves, place.x / grove_span, 3.37f * (float)index + 0.5f, place.z / grove_span);
        weights[index] = species->abundance * vigour * exp2f(grove_contrast * grove);
    }
    return mst_pick_weighted(weights, nature->species_count, chance);
}

static mst_tree_form choose_form(life_stage stage, mst_random *random) {
    int grown = MST_FORM_GROWN_A + mst_random_below(random, MST_FORM_GROWN_C + 1);
    return stage == SAPLING ? MST_FORM_SAPLING : (stage == DEAD ? MST_FORM_DEAD : (mst_tree_form)grown);
}

mst_plant mst_tree_place(const mst_nature *nature, const mst_noise *groves, const mst_map *map, mst_tree tree) {
    const mst_map_def *def = mst_map_describe(map);
    mst_random random = {mst_hash_place(tree.cell.x, tree.cell.z, LOOKS_SEED)};
    mst_vec2 place = mst_map_cell_centre(map, tree.cell);
    place.x += def->cell_size * mst_random_between(&random, -0.3f, 0.3f);
    place.z += def->cell_size * mst_random_between(&random, -0.3f, 0.3f);
    float height = mst_map_height_at(map, place);
    int species = choose_species(nature, groves, place, height - def->sea_level, mst_random_fraction(&random));
    life_stage stage = (life_stage)mst_pick_weighted(stage_shares, STAGE_COUNT, mst_random_fraction(&random));
    mst_tree_form form = choose_form(stage, &random);

    mst_plant plant = {.position = mst_xyz(place.x, height, place.z),
                       .form = (float)(species * MST_FORM_COUNT + (int)(tree.felled ? MST_FORM_STUMP : form)),
                       .presence = UINT8_MAX};
    plant.scale = mst_random_between(&random, stages[stage].least_scale, stages[stage].greatest_scale);
    plant.yaw = mst_random_between(&random, 0.0f, 2.0f * MST_PI);
    plant.lean.x = mst_random_between(&random, -greatest_tilt, greatest_tilt);
    plant.lean.z = mst_random_between(&random, -greatest_tilt, greatest_tilt);
    float brightness = mst_random_between(&random, 0.92f, 1.06f);
    float warmth = mst_random_between(&random, -0.07f, 0.07f);
    for (int channel = 0; channel < 3; channel++) {
        float shift = warmth * (float)(1 - channel);
        plant.tint[channel] = (uint8_t)(128.0f * stages[stage].tint.raw[channel] * (brightness + shift));
    }
    return plant;
}
