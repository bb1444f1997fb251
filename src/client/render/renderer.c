// The order of a frame: bring the state up to date, let the layers prepare, then the shadows, then the picture.
// Shaders tone map as they write, so the picture needs no floating-point target and no further pass.
#include "client/render/decals.h"
#include "client/render/framebuffer.h"
#include "client/render/ids.h"
#include "client/render/lines.h"
#include "client/render/shaders.h"
#include "client/render/shadows.h"
#include "client/render/shared.h"
#include "client/render/sky.h"
#include "client/render/terrain.h"

#define LONGEST_STEP 0.25f
#define MARGIN_SHARE 0.30f   // of the map's shorter side
#define REGION_PADDING 60.0f // above and below the ground

const char *const mst_quality_names[MST_QUALITY_COUNT + 1] = {"low", "medium", "high", NULL};

typedef struct preset {
    int most_rows; // a taller picture is drawn smaller, and stretched
    int samples;
    int cascades, cascade_side;
} preset;

static const preset presets[MST_QUALITY_COUNT] = {
    [MST_QUALITY_LOW] = {.most_rows = 540, .samples = 1},
    [MST_QUALITY_MEDIUM] = {.most_rows = 1440, .samples = 2, .cascades = 2, .cascade_side = 1536},
    [MST_QUALITY_HIGH] = {.most_rows = INT32_MAX, .samples = 4, .cascades = 3, .cascade_side = 2048},
};

struct mst_renderer {
    mst_render_state state;
    preset preset;
    bool has_drawn;
    mst_shaders *shaders;
    mst_shared shared;
    mst_shadows shadows;
    mst_sky *sky;
    mst_lines *lines;
    mst_pipeline *stretch;
    mst_decal_array decals;
    MST_ARRAY(mst_render_layer) layers;
    mst_framebuffer world, picture, ids;
};

mst_quality mst_quality_default(const mst_gfx *gfx) {
    return mst_gfx_get_info(gfx)->software ? MST_QUALITY_LOW : MST_QUALITY_HIGH;
}

static bool add_built_in_parts(mst_renderer *renderer, mst_error *error) {
    mst_shader_file file = {.name = "stretch.glsl", .textures = {"world"}};
    mst_pipeline_def stretch = {.shader = mst_renderer_shader(renderer, &file, error),
                                .primitive = MST_PRIMITIVE_STRIP};
    if (!stretch.shader) {
        return false;
    }
    renderer->stretch = mst_pipeline_create(renderer->state.gfx, &stretch);
    renderer->sky = mst_sky_create(renderer, error);
    renderer->lines = renderer->sky ? mst_lines_create(renderer, error) : NULL;
    return renderer->lines && mst_terrain_add(renderer, &renderer->shared.ground, renderer->shared.covers, error) &&
           mst_decals_add(renderer, &renderer->decals, error);
}

mst_renderer *mst_renderer_create(const mst_renderer_def *def, mst_error *error) {
    mst_renderer *renderer = MST_NEW(mst_renderer);
    renderer->state = (mst_render_state){.gfx = def->gfx, .log = def->log, .quality = def->quality};
    renderer->preset = presets[def->quality];
    renderer->shaders = mst_shaders_create(def, renderer->preset.cascades);
    renderer->shared = mst_shared_make(def->gfx, def->quality);
    renderer->shadows = mst_shadows_make(def->gfx, renderer->preset.cascades, renderer->preset.cascade_side);
    if (!add_built_in_parts(renderer, error)) {
        mst_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void mst_renderer_destroy(mst_renderer *renderer) {
    if (!renderer) {
        return;
    }
    for (int i = renderer->layers.count - 1; i >= 0; i--) {
        renderer->layers.items[i].destroy(renderer->layers.items[i].self);
    }
    mst_array_free(&renderer->layers);
    mst_array_free(&renderer->decals);
    mst_framebuffer_free(&renderer->world);
    mst_framebuffer_free(&renderer->picture);
    mst_framebuffer_free(&renderer->ids);
    mst_pipeline_destroy(renderer->stretch);
    mst_lines_destroy(renderer->lines);
    mst_sky_destroy(renderer->sky);
    mst_shadows_free(&renderer->shadows);
    mst_shared_free(&renderer->shared);
    mst_shaders_destroy(renderer->shaders);
    mst_free(renderer);
}

void mst_renderer_add_layer(mst_renderer *renderer, const mst_render_layer *layer) {
    mst_array_push(&renderer->layers, *layer);
}

const mst_render_state *mst_renderer_state(const mst_renderer *renderer) {
    return &renderer->state;
}

void mst_renderer_add_decal(mst_renderer *renderer, mst_decal decal) {
    mst_array_push(&renderer->decals, decal);
}

void mst_renderer_set_sea_colour(mst_renderer *renderer, vec3s colour) {
    renderer->shared.sea_colour = colour;
}

mst_shader *mst_renderer_shader(mst_renderer *renderer, const mst_shader_file *file, mst_error *error) {
    return mst_shaders_load(renderer->shaders, file, error);
}

void mst_renderer_set_cover(mst_renderer *renderer, mst_cover cover, const mst_image *image, float metres) {
    mst_covers_replace(renderer->shared.covers, cover, image, metres);
    mst_ground_maps_free(&renderer->shared.ground); // its colours may be baked in
    renderer->state.map = NULL;
}

const vec3s *mst_renderer_cover_colours(const mst_renderer *renderer) {
    return mst_covers_palette(renderer->shared.covers);
}

void mst_renderer_set_panorama(mst_renderer *renderer, const mst_image *image) {
    mst_sky_set_panorama(renderer->sky, image);
}

static void follow_map(mst_render_state *state, const mst_map *map) {
    mst_vec2 extent = map ? mst_map_extent(map) : (mst_vec2){1.0f, 1.0f};
    float top = map ? mst_map_describe(map)->height_range : 0.0f;
    float margin = MARGIN_SHARE * mst_minf(extent.x, extent.z);
    state->map = map;
    state->map_margin = margin;
    state->region = (mst_box){mst_xyz(-margin, -REGION_PADDING, -margin),
                              mst_xyz(extent.x + margin, top + REGION_PADDING, extent.z + margin)};
}

static void follow_time(mst_renderer *renderer, const mst_frame *frame) {
    mst_render_state *state = &renderer->state;
    if (renderer->has_drawn) {
        state->elapsed = mst_clampf((float)(frame->seconds - state->seconds), 0.0f, LONGEST_STEP);
        mst_conditions_approach(&state->conditions, frame->environment.weather, state->elapsed);
    } else {
        state->conditions = mst_conditions_of(frame->environment.weather);
    }
    state->seconds = frame->seconds;
    float hour = mst_environment_hour(&frame->environment, frame->seconds);
    state->daylight = mst_sky_daylight(renderer->sky, hour, &state->conditions);
}

static void follow_camera(mst_renderer *renderer, const mst_frame *frame) {
    mst_render_state *state = &renderer->state;
    mst_viewport viewport = frame->camera->viewport;
    int rows = mst_min(viewport.height, renderer->preset.most_rows);
    int columns = mst_max(viewport.width * rows / viewport.height, 1);
    mst_framebuffer_fit(&renderer->world, state->gfx, columns, rows, renderer->preset.samples);
    state->camera = *frame->camera;
    state->focus = frame->focus;
    state->focus_distance = glms_vec3_distance(frame->focus, frame->camera->position);
    state->pixels_per_metre = 0.5f * (float)rows * frame->camera->projection.m11;
}

static void set_view(mst_renderer *renderer, const mat4s *view_projection) {
    mst_gfx_set_block(renderer->state.gfx, MST_BLOCK_VIEW, view_projection, sizeof *view_projection);
}

static void prepare(mst_renderer *renderer, const mst_frame *frame) {
    mst_render_state *state = &renderer->state;
    mst_shaders_reload_changed(renderer->shaders);
    follow_map(state, frame->map);
    follow_time(renderer, frame);
    follow_camera(renderer, frame);
    mst_shared_update(&renderer->shared, state, frame);
    state->map = renderer->shared.ground.map; // a share, which picking can use after the frame
    if (renderer->shadows.count > 0) {
        mst_shadows_fit(&renderer->shadows, state);
    }
    set_view(renderer, &state->camera.view_projection);

    renderer->decals.count = 0;
    for (int i = 0; i < renderer->layers.count; i++) {
        if (renderer->layers.items[i].prepare) {
            renderer->layers.items[i].prepare(renderer->layers.items[i].self, state);
        }
    }
    for (int i = 0; i < frame->decal_count; i++) {
        mst_renderer_add_decal(renderer, frame->decals[i]);
    }
}

static void draw_layers(mst_renderer *renderer, const mst_render_view *view) {
    for (int i = 0; i < renderer->layers.count; i++) {
        renderer->layers.items[i].draw(renderer->layers.items[i].self, &renderer->state, view);
    }
}

static void draw_shadows(mst_renderer *renderer) {
    mst_gfx *gfx = renderer->state.gfx;
    const mst_shadows *shadows = &renderer->shadows;
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = shadows->target, .clear_depth = true});
    for (int i = 0; i < shadows->used; i++) {
        const mst_cascade *cascade = &shadows->cascades[i];
        mst_gfx_set_viewport(gfx, (mst_pixel_rect){i * shadows->side, 0, shadows->side, shadows->side});
        set_view(renderer, &cascade->view_projection);
        mst_frustum frustum = mst_frustum_from_matrix(&cascade->view_projection);
        draw_layers(renderer, &(mst_render_view){MST_PASS_SHADOW, frustum, i, cascade->texel_size});
    }
    mst_gfx_end_pass(gfx);
}

static void draw_world(mst_renderer *renderer, const mst_frame *frame) {
    const mst_render_state *state = &renderer->state;
    mst_gfx_begin_pass(state->gfx,
                       &(mst_pass_def){.target = renderer->world.target, .clear_colour = true, .clear_depth = true});
    set_view(renderer, &state->camera.view_projection);
    draw_layers(renderer, &(mst_render_view){.pass = MST_PASS_SOLID, .frustum = state->camera.frustum});
    mst_sky_draw(renderer->sky, state);
    draw_layers(renderer, &(mst_render_view){.pass = MST_PASS_WATER, .frustum = state->camera.frustum});
    draw_layers(renderer, &(mst_render_view){.pass = MST_PASS_EFFECTS, .frustum = state->camera.frustum});
    mst_lines_draw(renderer->lines, frame->lines, frame->line_count);
    mst_gfx_end_pass(state->gfx);
}

static void stretch_world(mst_renderer *renderer) {
    mst_gfx *gfx = renderer->state.gfx;
    mst_viewport viewport = renderer->state.camera.viewport;
    mst_framebuffer_fit(&renderer->picture, gfx, viewport.width, viewport.height, 0);
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = renderer->picture.target});
    mst_gfx_set_texture(gfx, 0, renderer->world.colour);
    mst_gfx_draw(gfx, &(mst_draw){.pipeline = renderer->stretch, .count = 4});
    mst_gfx_end_pass(gfx);
}

mst_target *mst_renderer_draw(mst_renderer *renderer, const mst_frame *frame) {
    prepare(renderer, frame);
    if (renderer->shadows.count > 0) {
        draw_shadows(renderer);
    }
    draw_world(renderer, frame);
    stretch_world(renderer);
    renderer->has_drawn = true;
    return renderer->picture.target;
}

void mst_renderer_pick(mst_renderer *renderer, mst_pixel_rect rect, mst_id_array *ids) {
    mst_gfx *gfx = renderer->state.gfx;
    const mst_camera *camera = &renderer->state.camera;
    mst_viewport viewport = camera->viewport;
    mst_cell_rect inside =
        mst_cell_rect_intersect((mst_cell_rect){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height},
                                (mst_cell_rect){0, 0, viewport.width, viewport.height});
    ids->count = 0;
    if (mst_cell_rect_is_empty(inside)) {
        return;
    }
    rect = (mst_pixel_rect){inside.x0, inside.z0, inside.x1 - inside.x0, inside.z1 - inside.z0};
    float scale = viewport.display_scale > 0.0f ? viewport.display_scale : 1.0f;
    mst_frustum frustum =
        mst_camera_rectangle_frustum(camera, (vec2s){{(float)inside.x0 / scale, (float)inside.z0 / scale}},
                                     (vec2s){{(float)inside.x1 / scale, (float)inside.z1 / scale}});
    mst_framebuffer_fit(&renderer->ids, gfx, viewport.width, viewport.height, 1);
    mst_gfx_begin_pass(gfx, &(mst_pass_def){.target = renderer->ids.target, .clear_colour = true, .clear_depth = true});
    mst_gfx_set_scissor(gfx, rect);
    set_view(renderer, &camera->view_projection);
    draw_layers(renderer, &(mst_render_view){.pass = MST_PASS_ID, .frustum = frustum});
    mst_gfx_end_pass(gfx);
    mst_ids_read(renderer->ids.target, rect, ids);
}
