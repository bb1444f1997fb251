// Trees near the eye are meshes, with one draw for each form; all the others are billboards, in a single draw.
// Over a short stretch a tree is both, each dissolving into the other.
#include "client/render/trees.h"

#include "client/render/tree_billboards.h"
#include "client/render/tree_placement.h"

enum { PLOT_SIDE = 32, GROVE_SEED = 5, MOST_FALLING = 256 };

// How tall a usual tree shows, in pixels, where it turns into a billboard and where it is left out.
static const float usual_height = 6.5f;
static const float billboard_pixels[MST_QUALITY_COUNT] = {185.0f, 90.0f, 64.0f};
static const float vanishing_pixels[MST_QUALITY_COUNT] = {3.0f, 2.0f, 1.5f};
static const float crossover_share = 0.985f;

static const float longest_shadow = 60.0f;

// Seconds after the cut.
static const float landing_time = 1.7f;
static const float fading_time = 3.2f;
static const float gone_time = 4.2f;

// Mirrors tree_block in shaders/include/tree.glsl. Distances are from the eye.
typedef struct tree_block {
    float crossover_start, crossover_end;
    float vanishing_distance;
    float padding;
} tree_block;

typedef struct falling_tree {
    mst_plant plant;
    mst_vec2 direction;
    float landing_angle;
    float age;
} falling_tree;

struct mst_trees {
    const mst_render_state *state;
    const mst_nature *nature;
    mst_noise groves;
    mst_tree_stock stock;
    mst_billboards *billboards;
    mst_pipeline *solid, *shadow;
    mst_plots *plots;
    mst_plot_list relevant; // to this frame
    mst_plot_list found;    // in the view being drawn
    tree_block block;
    MST_ARRAY(falling_tree) falling;

    mst_plant_batch batches[1 + MST_MAX_CASCADES]; // for the camera, then each cascade
    mst_plant_array meshes[MST_MAX_TREE_FORMS];
    mst_buffer *mesh_plants;
};

static float height_of(const mst_trees *trees, const mst_plant *plant) {
    return trees->nature->species[(int)plant->form / MST_FORM_COUNT].height;
}

static void build_plot(void *context, const mst_map *map, mst_plot *plot) {
    const mst_trees *trees = context;
    mst_tree_array found = {0};
    mst_map_find_trees(map, plot->cells, &found);
    for (int index = 0; index < found.count; index++) {
        mst_plant plant = mst_tree_place(trees->nature, &trees->groves, map, found.items[index]);
        mst_plot_add_plant(plot, &plant, height_of(trees, &plant));
    }
    mst_array_free(&found);
}

// It falls the way it leans, until its crown meets the ground there.
static void start_falling(mst_trees *trees, const mst_map *map, mst_cell cell) {
    mst_plant plant = mst_tree_place(trees->nature, &trees->groves, map, (mst_tree){cell, false});
    mst_vec2 direction = mst_vec2_normalize(plant.lean);
    float length = height_of(trees, &plant) * plant.scale;
    mst_vec2 landing =
        mst_vec2_add(mst_vec3_on_ground(mst_from_glm(plant.position)), mst_vec2_scale(direction, length));
    float rise = mst_map_height_at(map, landing) + 0.12f * length - plant.position.y;
    mst_array_push(&trees->falling, (falling_tree){plant, direction, .landing_angle = atan2f(length, rise)});
}

static void notice_felling(mst_trees *trees, const mst_map *before, const mst_map *map) {
    if (!before || !map || !mst_map_same_def(before, map)) {
        return;
    }
    mst_cell_rect_array changed = {0};
    mst_tree_array found = {0};
    mst_map_compare(before, map, MST_LAYER_BIT(MST_LAYER_FELLED), &changed);
    for (int index = 0; index < changed.count; index++) {
        mst_map_find_trees(map, changed.items[index], &found);
    }
    for (int index = 0; index < found.count && trees->falling.count < MOST_FALLING; index++) {
        if (found.items[index].felled && mst_map_tree_at(before, found.items[index].cell) == MST_TREE_STANDING) {
            start_falling(trees, map, found.items[index].cell);
        }
    }
    mst_array_free(&found);
    mst_array_free(&changed);
}

// Ever faster, then a bounce, and then it dissolves.
static mst_plant pose_of(const falling_tree *tree) {
    float fallen = mst_minf(tree->age / landing_time, 1.0f);
    float since_landing = mst_maxf(tree->age - landing_time, 0.0f);
    float bounce = 0.09f * fabsf(sinf(7.0f * since_landing)) * expf(-3.5f * since_landing);
    float angle = mst_lerp(mst_vec2_length(tree->plant.lean), tree->landing_angle, fallen * fallen * fallen) - bounce;
    mst_plant plant = tree->plant;
    plant.lean = mst_vec2_scale(tree->direction, angle);
    plant.presence = (uint8_t)(UINT8_MAX * mst_smoothstep(gone_time, fading_time, tree->age));
    return plant;
}

// Those in view, and those whose shadows could reach into it.
static void find_plots(mst_trees *trees, const mst_render_state *state) {
    mst_frustum frustum = state->camera.frustum;
    float shadow_length =
        mst_minf(2.0f * usual_height / mst_maxf(state->daylight.light_direction.y, 0.01f), longest_shadow);
    for (int side = 0; side < MST_FRUSTUM_SIDES && state->quality != MST_QUALITY_LOW; side++) {
        frustum.planes[side].offset += shadow_length;
    }
    mst_sphere range = {state->camera.position, trees->block.vanishing_distance};
    mst_plots_find(trees->plots, state, &frustum, range, &trees->relevant);
}

static void prepare(void *self, const mst_render_state *state) {
    mst_trees *trees = self;
    for (int index = trees->falling.count - 1; index >= 0; index--) {
        trees->falling.items[index].age += state->elapsed;
        if (trees->falling.items[index].age >= gone_time) {
            mst_array_remove_swap(&trees->falling, index);
        }
    }
    notice_felling(trees, mst_plots_map(trees->plots), state->map);
    mst_plots_follow(trees->plots, state);

    float billboard_distance = usual_height * state->pixels_per_metre / billboard_pixels[state->quality];
    trees->block =
        (tree_block){crossover_share * billboard_distance, billboard_distance,
                     .vanishing_distance = usual_height * state->pixels_per_metre / vanishing_pixels[state->quality]};
    find_plots(trees, state);
    if (trees->relevant.plots.count > 0) {
        mst_gfx_set_block(state->gfx, 0, &trees->block, sizeof trees->block);
        mst_billboards_refresh(trees->billboards, state, &trees->stock, billboard_distance);
    }
}

static void gather_near(mst_trees *trees, const mst_plot *plot, vec3s eye, const mst_frustum *frustum) {
    const mst_plant *plants = (const mst_plant *)plot->items.data;
    float reach = trees->block.crossover_end;
    for (size_t index = 0; index < plot->items.size / sizeof *plants; index++) {
        const mst_plant *plant = &plants[index];
        float size = height_of(trees, plant) * plant->scale;
        mst_sphere bounds = {mst_along(plant->position, mst_xyz(0.0f, 0.5f, 0.0f), size), 0.7f * size};
        if (glms_vec3_distance2(plant->position, eye) < reach * reach && mst_frustum_sees_sphere(frustum, bounds)) {
            mst_array_push(&trees->meshes[(int)plant->form], *plant);
        }
    }
}

static void draw_meshes(mst_trees *trees, const mst_render_state *state, const mst_render_view *view) {
    for (int index = 0; index < trees->found.plots.count; index++) {
        const mst_plot *plot = trees->found.plots.items[index];
        if (mst_box_distance(plot->box, state->camera.position) < trees->block.crossover_end) {
            gather_near(trees, plot, state->camera.position, &view->frustum);
        }
    }
    for (int index = 0; index < trees->falling.count; index++) {
        mst_plant plant = pose_of(&trees->falling.items[index]);
        plant.presence = (uint8_t)mst_min(plant.presence, UINT8_MAX - 1); // which keeps it a mesh at any distance
        mst_array_push(&trees->meshes[(int)plant.form], plant);
    }
    mst_pipeline *pipeline = view->pass == MST_PASS_SHADOW ? trees->shadow : trees->solid;
    for (int form = 0; form < trees->stock.form_count; form++) {
        mst_plant_array *plants = &trees->meshes[form];
        if (plants->count > 0) {
            mst_buffer_replace(trees->mesh_plants, plants->items, (size_t)plants->count * sizeof(mst_plant));
            mst_tree_stock_draw(&trees->stock, state->gfx, pipeline, form, trees->mesh_plants,
                                (mst_index_range){0, plants->count});
            plants->count = 0;
        }
    }
}

static void draw(void *self, const mst_render_state *state, const mst_render_view *view) {
    mst_trees *trees = self;
    if (view->pass != MST_PASS_SOLID && view->pass != MST_PASS_SHADOW) {
        return;
    }
    mst_plot_list_narrow(&trees->relevant, &view->frustum, &trees->found);
    mst_gfx_set_block(state->gfx, 0, &trees->block, sizeof trees->block);
    draw_meshes(trees, state, view);
    mst_plant_batch *batch = &trees->batches[view->pass == MST_PASS_SHADOW ? 1 + view->cascade : 0];
    mst_plant_batch_fill(batch, state->gfx, &trees->found);
    mst_billboards_draw(trees->billboards, state, view->pass, batch);
}

static void destroy(void *self) {
    mst_trees *trees = self;
    for (int index = 0; index < MST_COUNT_OF(trees->batches); index++) {
        mst_buffer_destroy(trees->batches[index].buffer);
    }
    for (int form = 0; form < MST_MAX_TREE_FORMS; form++) {
        mst_array_free(&trees->meshes[form]);
    }
    mst_buffer_destroy(trees->mesh_plants);
    mst_array_free(&trees->falling);
    mst_array_free(&trees->relevant.plots);
    mst_array_free(&trees->found.plots);
    mst_plots_destroy(trees->plots);
    mst_pipeline_destroy(trees->solid);
    mst_pipeline_destroy(trees->shadow);
    mst_billboards_destroy(trees->billboards);
    mst_tree_stock_free(&trees->stock);
    mst_free(trees);
}

mst_trees *mst_trees_create(mst_renderer *renderer, const mst_nature *nature, mst_error *error) {
    mst_shader_file file = {"tree.glsl", .blocks = {"tree_block"}, .textures = {"pictures"}};
    mst_shader *solid = mst_renderer_shader(renderer, &file, error);
    file.defines[0] = "SHADOW";
    mst_shader *shadow = solid ? mst_renderer_shader(renderer, &file, error) : NULL;
    mst_billboards *billboards = shadow ? mst_billboards_create(renderer, error) : NULL;
    if (!billboards) {
        return NULL;
    }
    const mst_render_state *state = mst_renderer_state(renderer);
    float tallest = 0.0f;
    for (int index = 0; index < nature->species_count; index++) {
        tallest = mst_maxf(tallest, MST_LARGEST_TREE_SCALE * nature->species[index].height);
    }
    mst_trees *trees = MST_NEW(mst_trees);
    *trees = (mst_trees){
        .state = state,
        .nature = nature,
        .groves = mst_noise_seeded(GROVE_SEED),
        .stock = mst_tree_stock_make(state, nature, NULL),
        .billboards = billboards,
        .solid = mst_plant_pipeline_create(state->gfx, solid, mst_plant_blend(state->quality)),
        .shadow = mst_plant_pipeline_create(state->gfx, shadow, MST_BLEND_NONE),
        .plots = mst_plots_create(&(mst_plots_def){PLOT_SIDE, MST_LAYERS_TREES, .halo = 1, .overhang = tallest,
                                                   .context = trees, .build = build_plot}),
        .mesh_plants = mst_buffer_create(state->gfx, &(mst_buffer_def){0}),
    };
    mst_renderer_add_layer(renderer, &(mst_render_layer){trees, prepare, draw, destroy});
    return trees;
}

void mst_trees_set_models(mst_trees *trees, const mst_model *const *models) {
    mst_tree_stock_free(&trees->stock);
    trees->stock = mst_tree_stock_make(trees->state, trees->nature, models);
    mst_billboards_forget(trees->billboards);
}
