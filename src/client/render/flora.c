// Every plant is the same few crossed cards, so all of them take one draw. Towards the edge of a circle round the
// focus, and as they grow too small to see, they sink into the ground.
#include "client/render/flora.h"

#include "client/render/plant_art.h"
#include "client/render/plant_mesh.h"
#include "core/base/noise.h"
#include "core/base/random.h"

enum { PLOT_SIDE = 8, BEACH_WIDTH = 4, PLACE_SEED = 21, DRIFT_SEED = 22, MOST_IN_A_CELL = 32 };

static const float drift_span = 9.0f;     // metres across a drift of one kind
static const float drift_contrast = 7.0f; // how much likelier that kind is there
static const float least_flatness = 0.84f;

static const float tallest = 4.0f;

typedef struct flora_preset {
    float plants_per_square_metre; // at full density
    float radius;                  // round the focus, in metres
    float least_pixels;            // that a metre must cover
    int cards;
} flora_preset;

static const flora_preset presets[MST_QUALITY_COUNT] = {
    [MST_QUALITY_LOW] = {0.6f, 36.0f, 5.5f, 2},
    [MST_QUALITY_MEDIUM] = {2.0f, 48.0f, 6.0f, 3},
    [MST_QUALITY_HIGH] = {3.2f, 64.0f, 7.0f, 3},
};

// Mirrors flora_block in shaders/flora.glsl.
typedef struct flora_block {
    float radius;
    float farthest; // from the eye
    float padding[2];
} flora_block;

typedef struct flora_layer {
    const mst_nature *nature;
    flora_preset preset;
    mst_noise drifts;
    mst_plots *plots;
    mst_plot_list found;
    mst_plant_batch batch;
    mst_buffer *vertices, *indices;
    mst_texture *pictures;
    mst_pipeline *pipeline;
} flora_layer;

static float share_at(const mst_map *map, mst_layer layer, mst_cell cell) {
    return (float)mst_map_get(map, layer, cell) / MST_MAP_MAX_DENSITY;
}

static bool is_by_water(const mst_map *map, mst_cell cell) {
    for (int z = cell.z - BEACH_WIDTH; z <= cell.z + BEACH_WIDTH; z += BEACH_WIDTH) {
        for (int x = cell.x - BEACH_WIDTH; x <= cell.x + BEACH_WIDTH; x += BEACH_WIDTH) {
            if (mst_map_cell_water_depth(map, (mst_cell){x, z}) > 0.0f) {
                return true;
            }
        }
    }
    return false;
}

// The flora density, less where the ground is by water, steep, paved or painted bare.
static float growth_at(const mst_map *map, mst_cell cell) {
    static const mst_layer bare[] = {MST_LAYER_PAINT_ROCK, MST_LAYER_PAINT_SAND, MST_LAYER_PAINT_SNOW,
                                     MST_LAYER_PAINT_ROAD};
    float growth = share_at(map, MST_LAYER_FLORA, cell);
    if (growth == 0.0f || mst_map_get(map, MST_LAYER_GROUND, cell) == MST_GROUND_ROAD || is_by_water(map, cell) ||
        mst_map_normal_at(map, mst_map_cell_centre(map, cell)).y < least_flatness) {
        return 0.0f;
    }
    for (int index = 0; index < MST_COUNT_OF(bare); index++) {
        growth *= 1.0f - share_at(map, bare[index], cell);
    }
    return growth;
}

static void weigh_kinds(const flora_layer *flora, const mst_map *map, mst_cell cell, float *weights) {
    mst_vec2 place = mst_vec2_scale(mst_map_cell_centre(map, cell), 1.0f / drift_span);
    float shade = share_at(map, MST_LAYER_TREES, cell);
    for (int index = 0; index < flora->nature->flora_count; index++) {
        const mst_flora_kind *kind = &flora->nature->flora[index];
        float drift = mst_noise_at(&flora->drifts, place.x, 3.37f * (float)index + 0.5f, place.z);
        weights[index] = mst_lerp(kind->abundance, kind->woodland, shade) * exp2f(drift_contrast * drift);
    }
}

static void sow_cell(const flora_layer *flora, const mst_map *map, mst_cell cell, mst_plot *plot) {
    float cell_size = mst_map_describe(map)->cell_size;
    float growth = growth_at(map, cell);
    mst_random random = {mst_hash_place(cell.x, cell.z, PLACE_SEED)};
    float expected = growth * flora->preset.plants_per_square_metre * cell_size * cell_size;
    int count = mst_min((int)(expected + mst_random_fraction(&random)), MOST_IN_A_CELL);
    if (count == 0) {
        return;
    }
    float weights[MST_MAX_FLORA_KINDS];
    weigh_kinds(flora, map, cell, weights);
    for (int index = 0; index < count; index++) {
        mst_vec2 place;
        place.x = ((float)cell.x + mst_random_fraction(&random)) * cell_size;
        place.z = ((float)cell.z + mst_random_fraction(&random)) * cell_size;
        int kind = mst_pick_weighted(weights, flora->nature->flora_count, mst_random_fraction(&random));
        uint8_t tint = (uint8_t)mst_random_between(&random, 120.0f, 136.0f);
        mst_plant plant = {.position = mst_xyz(place.x, mst_map_height_at(map, place), place.z),
                           .form = (float)kind,
                           .tint = {tint, tint, tint},
                           .presence = UINT8_MAX};
        plant.scale = flora->nature->flora[kind].height * mst_random_between(&random, 0.7f, 1.0f + 0.25f * growth);
        plant.yaw = mst_random_between(&random, 0.0f, 2.0f * MST_PI);
        mst_plot_add_plant(plot, &plant, 1.0f);
    }
}

static void build_plot(void *context, const mst_map *map, mst_plot *plot) {
    mst_cell_rect cells = mst_cell_rect_intersect(plot->cells, mst_map_cells(map));
    for (int z = cells.z0; z < cells.z1; z++) {
        for (int x = cells.x0; x < cells.x1; x++) {
            sow_cell(context, map, (mst_cell){x, z}, plot);
        }
    }
}

static void prepare(void *self, const mst_render_state *state) {
    flora_layer *flora = self;
    mst_plots_follow(flora->plots, state);
}

static void draw(void *self, const mst_render_state *state, const mst_render_view *view) {
    flora_layer *flora = self;
    flora_block block = {flora->preset.radius, .farthest = state->pixels_per_metre / flora->preset.least_pixels};
    if (view->pass != MST_PASS_SOLID || state->camera.position.y - state->focus.y > block.farthest) {
        return;
    }
    mst_plots_find(flora->plots, state, &view->frustum, (mst_sphere){state->focus, block.radius}, &flora->found);
    mst_plant_batch_fill(&flora->batch, state->gfx, &flora->found);
    mst_gfx_set_block(state->gfx, 0, &block, sizeof block);
    mst_gfx_set_texture(state->gfx, 0, flora->pictures);
    mst_gfx_draw(state->gfx, &(mst_draw){.pipeline = flora->pipeline,
                                         .buffers = {flora->vertices, flora->batch.buffer},
                                         .indices = flora->indices,
                                         .count = flora->preset.cards * MST_CARD_INDICES,
                                         .instance_count = flora->batch.count});
}

static void destroy(void *self) {
    flora_layer *flora = self;
    mst_plots_destroy(flora->plots);
    mst_array_free(&flora->found.plots);
    mst_buffer_destroy(flora->batch.buffer);
    mst_buffer_destroy(flora->vertices);
    mst_buffer_destroy(flora->indices);
    mst_texture_destroy(flora->pictures);
    mst_pipeline_destroy(flora->pipeline);
    mst_free(flora);
}

// Each card leans outwards a little, so that the plant also shows from above.
static void make_cards(flora_layer *flora, mst_gfx *gfx) {
    mst_plant_mesh mesh = {0};
    for (int card = 0; card < flora->preset.cards; card++) {
        float angle = (flora->preset.cards % 2 ? 2.0f : 1.0f) * MST_PI * (float)card / (float)flora->preset.cards;
        vec3s across = mst_xyz(0.6f * cosf(angle), 0.0f, 0.6f * sinf(angle));
        vec3s rise = mst_xyz(-0.5f * across.z, 1.0f, 0.5f * across.x);
        mst_plant_mesh_add_card(&mesh, (mst_plant_vertex){.position = mst_xyz(0.0f, -0.04f, 0.0f)}, rise, across);
    }
    mst_plant_mesh_upload(&mesh, gfx, &flora->vertices, &flora->indices);
    mst_plant_mesh_free(&mesh);
}

bool mst_flora_add(mst_renderer *renderer, const mst_nature *nature, mst_error *error) {
    if (nature->flora_count == 0) {
        return true;
    }
    mst_shader *shader = mst_renderer_shader(
        renderer, &(mst_shader_file){"flora.glsl", .blocks = {"flora_block"}, .textures = {"pictures"}}, error);
    if (!shader) {
        return false;
    }
    const mst_render_state *state = mst_renderer_state(renderer);
    mst_bytes pictures = {0};
    for (int index = 0; index < nature->flora_count; index++) {
        mst_paint_flora(&nature->flora[index], mst_bytes_extend(&pictures, MST_PLANT_PICTURE_SIZE));
    }
    flora_layer *flora = MST_NEW(flora_layer);
    *flora = (flora_layer){
        .nature = nature,
        .preset = presets[state->quality],
        .drifts = mst_noise_seeded(DRIFT_SEED),
        .plots = mst_plots_create(&(mst_plots_def){PLOT_SIDE, MST_LAYERS_ALL & ~MST_LAYER_BIT(MST_LAYER_FELLED),
                                                   .halo = BEACH_WIDTH, .overhang = tallest, .context = flora,
                                                   .build = build_plot}),
        .pictures = mst_plant_texture_create(state, &pictures),
        .pipeline = mst_plant_pipeline_create(state->gfx, shader, mst_plant_blend(state->quality)),
    };
    mst_bytes_free(&pictures);
    make_cards(flora, state->gfx);
    mst_renderer_add_layer(renderer, &(mst_render_layer){flora, prepare, draw, destroy});
    return true;
}
