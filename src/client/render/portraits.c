#include "client/render/portraits.h"

#include "client/render/layer.h"
#include "client/render/model_upload.h"
#include "core/base/hash.h"

#include <cglm/struct/cam.h>
#include <string.h>

enum { SAMPLES = 4 };

static const float filled_share = 0.94f;

typedef struct portrait {
    uint64_t key;
    int revision;
    mst_texture *texture;
} portrait;

// Mirrors portrait_block in portrait.glsl.
typedef struct portrait_block {
    mat4s to_picture;
    vec4s team_colour, tint_colour, team_rect;
    vec4s glow_and_cutoff;
    float has_colour_map, floor_height, padding[2];
} portrait_block;

struct mst_portraits {
    mst_renderer *renderer;
    bool has_tried;
    mst_pipeline *pipeline;
    mst_texture *white;
    MST_ARRAY(portrait) made;
};

mst_portraits *mst_portraits_create(mst_renderer *renderer) {
    mst_portraits *portraits = MST_NEW(mst_portraits);
    portraits->renderer = renderer;
    return portraits;
}

void mst_portraits_destroy(mst_portraits *portraits) {
    if (portraits) {
        for (int i = 0; i < portraits->made.count; i++) {
            mst_texture_destroy(portraits->made.items[i].texture);
        }
        mst_array_free(&portraits->made);
        mst_texture_destroy(portraits->white);
        mst_pipeline_destroy(portraits->pipeline);
        mst_free(portraits);
    }
}

static void prepare(mst_portraits *portraits) {
    const mst_render_state *state = mst_renderer_state(portraits->renderer);
    mst_shader_file file = {
        .name = "portrait.glsl", .blocks = {"portrait_block"}, .textures = {"colour_map", "team_map"}};
    mst_error error;
    mst_pipeline_def def = {
        .shader = mst_renderer_shader(portraits->renderer, &file, &error),
        .attributes = {{MST_ATTRIBUTE_FLOAT3, offsetof(mst_gpu_vertex, position), 0},
                       {MST_ATTRIBUTE_SNORM8X4, offsetof(mst_gpu_vertex, normal), 0},
                       {MST_ATTRIBUTE_FLOAT3, offsetof(mst_gpu_vertex, uv), 0},
                       {MST_ATTRIBUTE_UNORM8X4, offsetof(mst_gpu_vertex, colour), 0}},
        .buffers = {{sizeof(mst_gpu_vertex), false}},
        .depth = MST_DEPTH_WRITE,
    };
    portraits->has_tried = true;
    if (!def.shader) {
        mst_log_warning(state->log, "%s", error.message);
        return;
    }
    portraits->pipeline = mst_pipeline_create(state->gfx, &def);
    portraits->white =
        mst_texture_create(state->gfx, &(mst_texture_def){.width = 1, .height = 1, .pixels = &MST_NO_TINT});
}

// A building's footings are meant to be under the ground. What lies mostly below its origin is shown whole.
static float floor_of(const mst_model *model) {
    const float allowance = 0.02f;
    float top = model->bounds.max.y;
    return top > -model->bounds.min.y * 1.5f ? -allowance * top : model->bounds.min.y - 1.0f;
}

// From in front, a little to one side and above, with the model's own outline just filling the picture.
static mat4s frame_model(const mst_model *model) {
    vec3s towards_eye = model->billboard ? mst_xyz(0.0f, 0.0f, 1.0f) : mst_xyz(0.55f, 0.45f, 1.0f);
    mat4s view = glms_lookat(towards_eye, GLMS_VEC3_ZERO, GLMS_YUP);
    vec3s low = glms_vec3_fill(FLT_MAX);
    vec3s high = glms_vec3_fill(-FLT_MAX);
    for (int i = 0; i < model->vertices.count; i++) {
        vec3s place = model->vertices.items[i].position;
        vec3s seen = glms_mat4_mulv3(view, mst_xyz(place.x, mst_maxf(place.y, floor_of(model)), place.z), 1.0f);
        low = glms_vec3_minv(low, seen);
        high = glms_vec3_maxv(high, seen);
    }
    vec3s centre = glms_vec3_center(low, high);
    float half = 0.5f * mst_maxf(mst_maxf(high.x - low.x, high.y - low.y), 1e-4f) / filled_share;
    // Top and bottom change places, so that the first row is the top.
    mat4s lens =
        glms_ortho(centre.x - half, centre.x + half, centre.y + half, centre.y - half, -high.z - half, -low.z + half);
    return glms_mat4_mul(lens, view);
}

static vec4s unit_colour(mst_colour colour) {
    return glms_vec4_divs((vec4s){{colour.red, colour.green, colour.blue, colour.alpha}}, UINT8_MAX);
}

static void paint(mst_portraits *portraits, mst_texture *texture, const mst_portrait_def *def) {
    mst_gfx *gfx = mst_renderer_state(portraits->renderer)->gfx;
    const mst_gpu_model *model = def->model;
    int samples = mst_min(SAMPLES, mst_gfx_get_info(gfx)->max_samples);
    mst_target *target =
        mst_target_create(gfx, &(mst_target_def){.colour = texture, .depth_buffer = true, .samples = samples});
    portrait_block block = {.to_picture = frame_model(model->source),
                            .team_colour = unit_colour(def->team),
                            .tint_colour = unit_colour(def->tint),
                            .team_rect = model->source->team_rect,
                            .floor_height = floor_of(model->source)};
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = target, .clear_colour = true, .clear_depth = true});
    for (int i = 0; i < model->batches.count; i++) {
        const mst_model_batch *batch = &model->batches.items[i];
        mst_texture *colour = batch->textures[MST_MAP_COLOUR];
        mst_texture *team = batch->textures[MST_BATCH_TEAM_MASK];
        bool has_glow_map = batch->material.textures[MST_MAP_EMISSIVE] != MST_MODEL_NONE;
        block.glow_and_cutoff = glms_vec4(has_glow_map ? GLMS_VEC3_ZERO : batch->material.emissive,
                                          batch->material.alpha == MST_ALPHA_OPAQUE ? 0.0f : 0.25f);
        block.has_colour_map = colour ? 1.0f : 0.0f;
        mst_gfx_set_block(gfx, 0, &block, sizeof block);
        mst_gfx_set_texture(gfx, 0, colour ? colour : portraits->white);
        mst_gfx_set_texture(gfx, 1, team ? team : portraits->white);
        mst_gfx_draw(gfx, &(mst_draw){.pipeline = portraits->pipeline,
                                      .buffers = {model->vertices},
                                      .indices = model->indices,
                                      .first = batch->levels[0].first,
                                      .count = batch->levels[0].count});
    }
    mst_gfx_end_pass(gfx);
    mst_target_destroy(target);
    mst_texture_make_mipmaps(texture);
}

static portrait *find_or_add(mst_portraits *portraits, uint64_t key) {
    for (int i = 0; i < portraits->made.count; i++) {
        if (portraits->made.items[i].key == key) {
            return &portraits->made.items[i];
        }
    }
    mst_texture_def def = {.width = MST_PORTRAIT_SIDE, .height = MST_PORTRAIT_SIDE, .filter = MST_FILTER_MIPMAPS};
    mst_texture *texture = mst_texture_create(mst_renderer_state(portraits->renderer)->gfx, &def);
    mst_array_push(&portraits->made, (portrait){.key = key, .revision = -1, .texture = texture});
    return &portraits->made.items[portraits->made.count - 1];
}

mst_texture *mst_portraits_get(mst_portraits *portraits, const char *name, const mst_portrait_def *def) {
    if (!portraits->has_tried) {
        prepare(portraits);
    }
    if (!portraits->pipeline) {
        return NULL;
    }
    const mst_colour colours[] = {def->team, def->tint};
    portrait *found =
        find_or_add(portraits, mst_hash_bytes(name, strlen(name), mst_hash_bytes(colours, sizeof colours, 0)));
    if (found->revision != def->revision) {
        found->revision = def->revision;
        paint(portraits, found->texture, def);
    }
    return found->texture;
}
