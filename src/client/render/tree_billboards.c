// The atlas has a column for each form and a row for each species.
#include "client/render/tree_billboards.h"

enum { TILE_SIDE = 128 };

// Clear space round each picture, as a share of its size, so that coarse mipmaps do not mix neighbours.
static const float tile_padding = 0.04f;

// A change of direction in radians, or of light as a share, that is worth drawing the atlas again for.
static const float noticeable_turn = 0.05f;
static const float noticeable_light = 0.02f;

// Mirrors billboard_block in shaders/include/billboard.glsl.
typedef struct billboard_block {
    vec3s right;
    float columns;
    vec3s up;
    float rows;
    vec4s frames[MST_MAX_TREE_FORMS]; // left, bottom, right and top of each picture, in metres from the tree's foot
} billboard_block;

// All that the atlas depends on.
typedef struct sitting {
    vec3s towards_eye;
    mst_daylight daylight;
    mst_conditions conditions;
} sitting;

struct mst_billboards {
    mst_pipeline *bake, *solid, *shadow;
    mst_buffer *corners, *corner_indices;
    mst_buffer *sitters; // one plant in each form
    mst_texture *atlas;  // NULL until it is drawn
    mst_target *target;
    sitting last;
    billboard_block block;
};

static mst_pipeline *load_pipeline(mst_renderer *renderer, const char *name, const char *define, mst_blend blend,
                                   mst_error *error) {
    mst_shader_file file = {name, .defines = {define}, .blocks = {"tree_block", "billboard_block"},
                            .textures = {"pictures"}};
    mst_shader *shader = mst_renderer_shader(renderer, &file, error);
    return shader ? mst_plant_pipeline_create(mst_renderer_state(renderer)->gfx, shader, blend) : NULL;
}

static void make_buffers(mst_billboards *billboards, mst_gfx *gfx) {
    mst_plant_mesh card = {0};
    mst_plant_mesh_add_card(&card, (mst_plant_vertex){0}, mst_xyz(0.0f, 1.0f, 0.0f), mst_xyz(0.5f, 0.0f, 0.0f));
    mst_plant_mesh_upload(&card, gfx, &billboards->corners, &billboards->corner_indices);
    mst_plant_mesh_free(&card);
    mst_plant sitters[MST_MAX_TREE_FORMS];
    for (int form = 0; form < MST_MAX_TREE_FORMS; form++) {
        sitters[form] = (mst_plant){.scale = 1.0f, .form = (float)form, .tint = {128, 128, 128}, .presence = UINT8_MAX};
    }
    billboards->sitters = mst_buffer_create(gfx, &(mst_buffer_def){.data = sitters, .size = sizeof sitters});
}

mst_billboards *mst_billboards_create(mst_renderer *renderer, mst_error *error) {
    const mst_render_state *state = mst_renderer_state(renderer);
    mst_billboards *billboards = MST_NEW(mst_billboards);
    make_buffers(billboards, state->gfx);
    billboards->bake = load_pipeline(renderer, "tree.glsl", "BAKE", MST_BLEND_NONE, error);
    if (billboards->bake) {
        billboards->solid =
            load_pipeline(renderer, "tree_billboard.glsl", NULL, mst_plant_blend(state->quality), error);
    }
    if (billboards->solid) {
        billboards->shadow = load_pipeline(renderer, "tree_billboard.glsl", "SHADOW", MST_BLEND_NONE, error);
    }
    if (!billboards->shadow) {
        mst_billboards_destroy(billboards);
        return NULL;
    }
    return billboards;
}

void mst_billboards_forget(mst_billboards *billboards) {
    mst_target_destroy(billboards->target);
    mst_texture_destroy(billboards->atlas);
    billboards->target = NULL;
    billboards->atlas = NULL;
}

void mst_billboards_destroy(mst_billboards *billboards) {
    if (!billboards) {
        return;
    }
    mst_billboards_forget(billboards);
    mst_pipeline_destroy(billboards->bake);
    mst_pipeline_destroy(billboards->solid);
    mst_pipeline_destroy(billboards->shadow);
    mst_buffer_destroy(billboards->corners);
    mst_buffer_destroy(billboards->corner_indices);
    mst_buffer_destroy(billboards->sitters);
    mst_free(billboards);
}

// The view of the nearest billboards, where any difference from the meshes would show most.
static sitting sitting_for(const mst_render_state *state, float nearest) {
    float rise = (state->camera.position.y - state->focus.y) / mst_maxf(nearest, state->focus_distance);
    rise = mst_clampf(rise, 0.05f, 0.97f);
    vec3s back = glms_vec3_normalize(glms_vec3_cross(state->camera.right, mst_xyz(0.0f, 1.0f, 0.0f)));
    vec3s towards_eye = mst_along(mst_xyz(0.0f, rise, 0.0f), back, sqrtf(1.0f - rise * rise));
    return (sitting){towards_eye, state->daylight, state->conditions};
}

static bool look_alike(const sitting *a, const sitting *b) {
    float light = glms_vec3_norm(a->daylight.light_colour) + glms_vec3_norm(a->daylight.sky_light);
    float light_change = glms_vec3_distance(a->daylight.light_colour, b->daylight.light_colour) +
                         glms_vec3_distance(a->daylight.sky_light, b->daylight.sky_light);
    float weather_change =
        fabsf(a->conditions.snow - b->conditions.snow) + fabsf(a->conditions.rain - b->conditions.rain);
    return glms_vec3_distance(a->towards_eye, b->towards_eye) < noticeable_turn &&
           glms_vec3_distance(a->daylight.light_direction, b->daylight.light_direction) < noticeable_turn &&
           light_change <= noticeable_light * light && weather_change < noticeable_light;
}

static vec4s frame_form(const mst_tree_stock *stock, int form, vec3s right, vec3s up) {
    mst_box box = {0};
    mst_index_range range = stock->forms[form];
    for (int index = range.first; index < range.first + range.count; index++) {
        vec3s position = stock->mesh.vertices.items[stock->mesh.indices.items[index]].position;
        box = mst_box_add_point(box, mst_xyz(glms_vec3_dot(position, right), glms_vec3_dot(position, up), 0.0f));
    }
    box = mst_box_around(mst_box_centre(box), glms_vec3_scale(mst_box_half_size(box), 1.0f + 2.0f * tile_padding));
    return (vec4s){{box.min.x, box.min.y, box.max.x, box.max.y}};
}

static void draw_atlas(mst_billboards *billboards, mst_gfx *gfx, const mst_tree_stock *stock) {
    billboard_block *block = &billboards->block;
    block->right = glms_vec3_normalize(glms_vec3_cross(mst_xyz(0.0f, 1.0f, 0.0f), billboards->last.towards_eye));
    block->up = glms_vec3_cross(billboards->last.towards_eye, block->right);
    for (int form = 0; form < stock->form_count; form++) {
        block->frames[form] = frame_form(stock, form, block->right, block->up);
    }
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = billboards->target, .clear_colour = true, .clear_depth = true});
    mst_gfx_set_block(gfx, 1, block, sizeof *block);
    for (int form = 0; form < stock->form_count; form++) {
        mst_tree_stock_draw(stock, gfx, billboards->bake, form, billboards->sitters, (mst_index_range){form, 1});
    }
    mst_gfx_end_pass(gfx);
    mst_texture_make_mipmaps(billboards->atlas);
}

void mst_billboards_refresh(mst_billboards *billboards, const mst_render_state *state, const mst_tree_stock *stock,
                            float nearest) {
    sitting now = sitting_for(state, nearest);
    if (billboards->atlas && look_alike(&billboards->last, &now)) {
        return;
    }
    if (!billboards->atlas) {
        int rows = stock->form_count / MST_FORM_COUNT;
        mst_filter filter = mst_quality_filter(state->quality);
        billboards->block.columns = MST_FORM_COUNT;
        billboards->block.rows = (float)rows;
        billboards->atlas = mst_texture_create(
            state->gfx,
            &(mst_texture_def){.width = MST_FORM_COUNT * TILE_SIDE, .height = rows * TILE_SIDE, .filter = filter});
        billboards->target = mst_target_create(state->gfx, &(mst_target_def){billboards->atlas, .depth_buffer = true});
    }
    billboards->last = now;
    draw_atlas(billboards, state->gfx, stock);
}

void mst_billboards_draw(const mst_billboards *billboards, const mst_render_state *state, mst_render_pass pass,
                         const mst_plant_batch *plants) {
    if (!billboards->atlas) {
        return;
    }
    mst_gfx_set_block(state->gfx, 1, &billboards->block, sizeof billboards->block);
    mst_gfx_set_texture(state->gfx, 0, billboards->atlas);
    mst_gfx_draw(state->gfx, &(mst_draw){.pipeline = pass == MST_PASS_SHADOW ? billboards->shadow : billboards->solid,
                                         .buffers = {billboards->corners, plants->buffer},
                                         .indices = billboards->corner_indices,
                                         .count = MST_CARD_INDICES,
                                         .instance_count = plants->count});
}
