// Each frame, the instances that can be seen, or whose shadows can, become entries with a pose and a group. Each view
// then sorts the entries that it sees by group, and draws every batch of a group once.
#include "client/render/models.h"

#include "client/render/model_pipelines.h"
#include "client/render/pose_cache.h"
#include "client/render/sphere_sieve.h"

// What sets an instance apart from the others of its model.
enum { STYLE_CUT = 1, STYLE_SEE_THROUGH = 2, STYLE_MIRRORED = 4, STYLES = 8 };
enum { GROUPS_PER_MODEL = MST_MODEL_LEVELS * STYLES };

// How many pixels a level of detail may stray by.
static const float allowed_errors[MST_QUALITY_COUNT] = {1.6f, 1.0f, 0.7f};

static const float longest_shadow = 80.0f; // metres
static const float least_blob_pixels = 3.0f;
static const float blob_darkness = 0.45f;
static const float blob_halving_altitude = 10.0f;

typedef struct entry {
    mst_sphere reach;
    int group;
    bool in_view;
} entry;

typedef struct span {
    const mst_model_instance *instances;
    int count;
} span;

// Instances in a buffer, group by group.
typedef struct draw_list {
    mst_buffer *buffer;
    MST_ARRAY(int) group_ends;
} draw_list;

struct mst_model_layer {
    mst_renderer *renderer;
    MST_ARRAY(mst_gpu_model *) models; // by slot; NULL where one was removed
    mst_shared_textures textures;
    mst_model_pipelines pipelines;
    mst_pose_cache poses;

    mst_sphere_sieve in_view, casts_into_view;
    MST_ARRAY(span) added;
    MST_ARRAY(entry) entries;
    MST_ARRAY(mst_pose_key) pose_keys; // one of these two for each entry
    MST_ARRAY(mst_gpu_instance) instances;
    MST_ARRAY(int) chosen;
    MST_ARRAY(mst_gpu_instance) sorted;
    draw_list seen, casters;
};

static float greatest_scale(const mat4s *transform) {
    return sqrtf(mst_maxf(glms_vec4_norm2(transform->col[0]),
                          mst_maxf(glms_vec4_norm2(transform->col[1]), glms_vec4_norm2(transform->col[2]))));
}

static int group_of(const mst_model_instance *instance, const mat4s *transform, float allowed_error) {
    int level = MST_MODEL_LEVELS - 1;
    while (level > 0 && instance->model->source->level_errors[level] > allowed_error) {
        level--;
    }
    vec3s third_axis = glms_vec3_cross(glms_vec3(transform->col[0]), glms_vec3(transform->col[1]));
    bool mirrored = glms_vec3_dot(third_axis, glms_vec3(transform->col[2])) < 0.0f;
    int style = (instance->unbuilt > 0.0f ? STYLE_CUT : 0) | (mirrored ? STYLE_MIRRORED : 0) |
                (instance->tint.alpha < UINT8_MAX ? STYLE_SEE_THROUGH : 0);
    return instance->model->slot * GROUPS_PER_MODEL + level * STYLES + style;
}

static void add_blob(mst_model_layer *layer, const mst_render_state *state, const mst_model_instance *instance,
                     float distance) {
    if (instance->blob_radius * state->pixels_per_metre > least_blob_pixels * distance) {
        mst_vec2 centre = {instance->transform.col[3].x, instance->transform.col[3].z};
        float altitude = state->map ? instance->transform.col[3].y - mst_map_height_at(state->map, centre) : 0.0f;
        float darkness = blob_darkness / (1.0f + mst_maxf(altitude, 0.0f) / blob_halving_altitude);
        mst_colour colour = {.alpha = (uint8_t)(darkness * UINT8_MAX)};
        mst_renderer_add_decal(layer->renderer, (mst_decal){centre, instance->blob_radius, colour, MST_DECAL_BLOB});
    }
}

// False if it is out of sight.
static bool enter(mst_model_layer *layer, const mst_render_state *state, const mst_model_instance *instance) {
    const mst_model *source = instance->model->source;
    mat4s transform =
        source->billboard ? mst_camera_turn_to_face(&state->camera, instance->transform) : instance->transform;
    float scale = greatest_scale(&transform);
    mst_sphere reach = {mst_transform_point(&transform, source->reach.centre), source->reach.radius * scale};
    bool in_view = mst_sphere_sieve_passes(&layer->in_view, reach);
    if (!in_view && !mst_sphere_sieve_passes(&layer->casts_into_view, reach)) {
        return false;
    }
    float distance = mst_maxf(glms_vec3_distance(reach.centre, state->camera.position), reach.radius);
    float pixels_per_unit = state->pixels_per_metre * scale / distance;
    int group = group_of(instance, &transform, allowed_errors[state->quality] / pixels_per_unit);
    mst_array_push(&layer->entries, (entry){reach, group, in_view});

    float pixels = in_view ? 2.0f * glms_vec3_max(mst_box_half_size(source->bounds)) * pixels_per_unit : 0.0f;
    bool is_posed = instance->model->skinning != MST_SKINNING_NONE || instance->shown_attachments;
    mst_array_push(&layer->pose_keys,
                   is_posed ? mst_pose_key_of(instance->model, &instance->pose, pixels) : (mst_pose_key){0});

    float cut_height = mst_lerp(source->bounds.max.y, mst_maxf(source->bounds.min.y, 0.0f), instance->unbuilt);
    mst_colour team = instance->team;
    team.alpha = instance->glows ? UINT8_MAX : 0;
    mst_array_resize(&layer->instances, layer->entries.count);
    layer->instances.items[layer->entries.count - 1] =
        (mst_gpu_instance){mst_joint_matrix_pack(&transform), team, instance->tint, instance->id,
                           .cut_height = instance->unbuilt > 0.0f ? cut_height : FLT_MAX};
    if (state->quality == MST_QUALITY_LOW) {
        add_blob(layer, state, instance, distance);
    }
    return true;
}

static int find_pose(mst_model_layer *layer, int index) {
    const mst_gpu_model *model = layer->models.items[layer->entries.items[index].group / GROUPS_PER_MODEL];
    return mst_pose_cache_find(&layer->poses, model->source, layer->pose_keys.items[index]);
}

// Of the instance that was entered last.
static void enter_attachments(mst_model_layer *layer, const mst_render_state *state, const mst_model_instance *bearer) {
    int first_joint = find_pose(layer, layer->entries.count - 1);
    const mst_model_attachment *attachment = bearer->attachments;
    for (uint32_t shown = bearer->shown_attachments; shown; shown >>= 1, attachment++) {
        if (shown & 1 && attachment->model) {
            mat4s socket = mst_joint_matrix_unpack(&layer->poses.joints.items[first_joint + attachment->joint]);
            mst_model_instance carried = {
                .transform = glms_mat4_mul(bearer->transform, socket),
                .model = attachment->model,
                .id = bearer->id,
                .pose = mst_pose_at(MST_MODEL_NONE, 0.0f),
                .team = bearer->team,
                .tint = bearer->tint,
                .unbuilt = attachment->stands_whole ? 0.0f : bearer->unbuilt,
                .glows = bearer->glows,
            };
            enter(layer, state, &carried);
        }
    }
}

// A counting sort of the entries that the camera sees or, given one, a light's frustum.
static void fill_list(mst_model_layer *layer, draw_list *list, const mst_render_view *light) {
    mst_array_resize(&list->group_ends, layer->models.count * GROUPS_PER_MODEL);
    int *ends = list->group_ends.items;
    for (int group = 0; group < list->group_ends.count; group++) {
        ends[group] = 0;
    }
    mst_sphere_sieve lit = light ? mst_sphere_sieve_make(&light->frustum, glms_vec3_zero()) : layer->in_view;
    layer->chosen.count = 0;
    for (int i = 0; i < layer->entries.count; i++) {
        const entry *item = &layer->entries.items[i];
        if (light ? item->reach.radius > light->texel_size && mst_sphere_sieve_passes(&lit, item->reach)
                  : item->in_view) {
            mst_array_push(&layer->chosen, i);
            ends[item->group]++;
        }
    }
    for (int group = 0, start = 0; group < list->group_ends.count; group++) {
        int count = ends[group];
        ends[group] = start;
        start += count;
    }
    mst_array_resize(&layer->sorted, layer->chosen.count);
    for (int i = 0; i < layer->chosen.count; i++) {
        int index = layer->chosen.items[i];
        layer->sorted.items[ends[layer->entries.items[index].group]++] = layer->instances.items[index];
    }
    mst_buffer_replace(list->buffer, layer->sorted.items, layer->sorted.count * sizeof(mst_gpu_instance));
}

static void prepare(void *self, const mst_render_state *state) {
    mst_model_layer *layer = self;
    layer->entries.count = 0;
    layer->pose_keys.count = 0;
    layer->instances.count = 0;
    vec3s shadow =
        glms_vec3_scale(state->daylight.light_direction, state->quality == MST_QUALITY_LOW ? 0.0f : -longest_shadow);
    layer->in_view = mst_sphere_sieve_make(&state->camera.frustum, glms_vec3_zero());
    layer->casts_into_view = mst_sphere_sieve_make(&state->camera.frustum, shadow);
    mst_pose_cache_begin(&layer->poses);
    for (int i = 0; i < layer->added.count; i++) {
        span added = layer->added.items[i];
        for (const mst_model_instance *instance = added.instances; added.count-- > 0; instance++) {
            if (instance->model && enter(layer, state, instance) && instance->shown_attachments) {
                enter_attachments(layer, state, instance);
            }
        }
    }
    layer->added.count = 0;
    // In a loop of their own, the look-ups wait for memory together.
    for (int i = 0; i < layer->entries.count; i++) {
        layer->instances.items[i].first_joint = layer->pose_keys.items[i].main ? (uint32_t)find_pose(layer, i) : 0;
    }
    mst_pose_cache_upload(&layer->poses, state->gfx);
    fill_list(layer, &layer->seen, NULL);
}

// False if the batch has no part in the pass.
static bool choose_variant(const mst_gpu_model *model, const mst_model_batch *batch, int style, mst_render_pass pass,
                           mst_model_variant *variant) {
    bool glassy = batch->material.alpha == MST_ALPHA_BLEND;
    bool blended = glassy || style & STYLE_SEE_THROUGH;
    bool masked = batch->material.alpha == MST_ALPHA_MASK;
    bool two_sided = batch->material.flags & MST_MATERIAL_TWO_SIDED || style & STYLE_CUT;
    *variant = (mst_model_variant){
        .skinning = model->skinning,
        .surface = batch->surface,
        .cuts = masked || style & STYLE_CUT,
        .cull = two_sided                ? MST_CULL_NONE
                : style & STYLE_MIRRORED ? MST_CULL_FRONT
                                         : MST_CULL_BACK,
        .depth = MST_DEPTH_WRITE,
    };
    if (pass == MST_PASS_SHADOW || pass == MST_PASS_ID) {
        variant->output = pass == MST_PASS_ID ? MST_OUTPUT_ID : MST_OUTPUT_DEPTH;
        variant->surface =
            (masked || glassy) && batch->textures[MST_MAP_COLOUR] ? MST_SURFACE_TEXTURED : MST_SURFACE_PLAIN;
        variant->cuts = variant->cuts || glassy || pass == MST_PASS_ID;
        return pass == MST_PASS_ID || !(style & STYLE_SEE_THROUGH);
    }
    variant->blend = blended ? MST_BLEND_ALPHA : MST_BLEND_NONE;
    variant->depth = glassy ? MST_DEPTH_TEST : MST_DEPTH_WRITE;
    return pass == (blended ? MST_PASS_EFFECTS : MST_PASS_SOLID);
}

static void set_material(mst_gfx *gfx, const mst_gpu_model *model, const mst_model_batch *batch, mst_render_pass pass) {
    // What is blended in colour is cut out in depth and ids.
    mst_alpha_mode alpha = batch->material.alpha;
    bool cut_out = alpha == MST_ALPHA_MASK || (alpha == MST_ALPHA_BLEND && pass != MST_PASS_EFFECTS);
    mst_material_block block = {
        .team_rect = model->source->team_rect,
        .emissive = batch->material.emissive,
        .alpha_cutoff = cut_out ? batch->material.alpha_cutoff : -1.0f,
        .uses_alpha = alpha == MST_ALPHA_BLEND,
    };
    mst_gfx_set_block(gfx, 0, &block, sizeof block);
    for (int slot = 0; slot < MST_BATCH_TEXTURES && batch->textures[slot]; slot++) {
        mst_gfx_set_texture(gfx, slot, batch->textures[slot]);
    }
}

static void draw_group(mst_model_layer *layer, const draw_list *list, int group, mst_render_pass pass) {
    const mst_render_state *state = mst_renderer_state(layer->renderer);
    const mst_gpu_model *model = layer->models.items[group / GROUPS_PER_MODEL];
    int first = group > 0 ? list->group_ends.items[group - 1] : 0;
    int count = list->group_ends.items[group] - first;
    for (int i = 0; count > 0 && i < model->batches.count; i++) {
        const mst_model_batch *batch = &model->batches.items[i];
        mst_model_variant variant;
        if (!choose_variant(model, batch, group % STYLES, pass, &variant)) {
            continue;
        }
        mst_error error = {0};
        mst_pipeline *pipeline = mst_model_pipelines_find(&layer->pipelines, layer->renderer, &variant, &error);
        if (pipeline) {
            set_material(state->gfx, model, batch, pass);
            mst_index_range range = batch->levels[group % GROUPS_PER_MODEL / STYLES];
            mst_gfx_draw(state->gfx, &(mst_draw){.pipeline = pipeline,
                                                 .buffers = {model->vertices, list->buffer},
                                                 .indices = model->indices,
                                                 .first = range.first,
                                                 .count = range.count,
                                                 .first_instance = first,
                                                 .instance_count = count});
        } else if (error.message[0]) {
            mst_log_warning(state->log, "%s", error.message);
        }
    }
}

static void draw(void *self, const mst_render_state *state, const mst_render_view *view) {
    mst_model_layer *layer = self;
    if (view->pass == MST_PASS_WATER) {
        return;
    }
    draw_list *list = &layer->seen;
    if (view->pass == MST_PASS_SHADOW) {
        list = &layer->casters;
        fill_list(layer, list, view);
    }
    mst_gfx_set_texture(state->gfx, MST_MODEL_POSE_TEXTURE, layer->poses.texture);
    for (int group = 0; group < list->group_ends.count; group++) {
        draw_group(layer, list, group, view->pass);
    }
}

static void free_list(draw_list *list) {
    mst_buffer_destroy(list->buffer);
    mst_array_free(&list->group_ends);
}

static void destroy(void *self) {
    mst_model_layer *layer = self;
    mst_array_free(&layer->models);
    mst_array_free(&layer->textures);
    mst_model_pipelines_free(&layer->pipelines);
    mst_pose_cache_free(&layer->poses);
    mst_array_free(&layer->added);
    mst_array_free(&layer->entries);
    mst_array_free(&layer->pose_keys);
    mst_array_free(&layer->instances);
    mst_array_free(&layer->chosen);
    mst_array_free(&layer->sorted);
    free_list(&layer->seen);
    free_list(&layer->casters);
    mst_free(layer);
}

mst_model_layer *mst_model_layer_create(mst_renderer *renderer, mst_error *error) {
    mst_model_layer *layer = MST_NEW(mst_model_layer);
    layer->renderer = renderer;
    // The commonest variant, so that a missing or broken shader is an error now.
    mst_model_variant plain = {.cull = MST_CULL_BACK, .depth = MST_DEPTH_WRITE};
    if (!mst_model_pipelines_find(&layer->pipelines, renderer, &plain, error)) {
        destroy(layer);
        return NULL;
    }
    mst_gfx *gfx = mst_renderer_state(renderer)->gfx;
    layer->seen.buffer = mst_buffer_create(gfx, &(mst_buffer_def){0});
    layer->casters.buffer = mst_buffer_create(gfx, &(mst_buffer_def){0});
    mst_renderer_add_layer(renderer, &(mst_render_layer){layer, prepare, draw, destroy});
    return layer;
}

mst_gpu_model *mst_model_layer_upload(mst_model_layer *layer, const mst_model *model) {
    const mst_render_state *state = mst_renderer_state(layer->renderer);
    mst_gpu_model *uploaded = mst_gpu_model_create(state->gfx, state->quality, &layer->textures, model);
    while (uploaded->slot < layer->models.count && layer->models.items[uploaded->slot]) {
        uploaded->slot++;
    }
    mst_array_resize(&layer->models, mst_max(layer->models.count, uploaded->slot + 1));
    layer->models.items[uploaded->slot] = uploaded;
    return uploaded;
}

void mst_model_layer_remove(mst_model_layer *layer, mst_gpu_model *model) {
    if (!model) {
        return;
    }
    // All of these may refer to it.
    layer->added.count = 0;
    layer->entries.count = 0;
    layer->seen.group_ends.count = 0;
    mst_pose_cache_clear(&layer->poses);
    layer->models.items[model->slot] = NULL;
    mst_gpu_model_destroy(model, &layer->textures);
}

void mst_model_layer_add(mst_model_layer *layer, const mst_model_instance *instances, int count) {
    mst_array_push(&layer->added, (span){instances, count});
}
