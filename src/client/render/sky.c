// The dome is no mesh: each pixel works out its own direction, so it has no seam and no pinch.
#include "client/render/sky.h"

#include "client/render/panorama.h"

// Mirrors sky_block in sky.glsl.
typedef struct sky_block {
    vec4s forward, right, up; // the last two reach the edges of the view
    vec4s pole_colour;        // the panorama's
} sky_block;

struct mst_sky {
    mst_gfx *gfx;
    mst_pipeline *procedural, *pictured;
    mst_texture *panorama; // or NULL
    mst_panorama_light light;
};

mst_sky *mst_sky_create(mst_renderer *renderer, mst_error *error) {
    mst_shader_file file = {.name = "sky.glsl", .blocks = {"sky_block"}, .textures = {"panorama"}};
    mst_shader *procedural = mst_renderer_shader(renderer, &file, error);
    file.defines[0] = "PANORAMA";
    mst_shader *pictured = procedural ? mst_renderer_shader(renderer, &file, error) : NULL;
    if (!pictured) {
        return NULL;
    }
    mst_sky *sky = MST_NEW(mst_sky);
    sky->gfx = mst_renderer_state(renderer)->gfx;
    sky->procedural = mst_pipeline_create(sky->gfx, &(mst_pipeline_def){.shader = procedural, .depth = MST_DEPTH_TEST});
    sky->pictured = mst_pipeline_create(sky->gfx, &(mst_pipeline_def){.shader = pictured, .depth = MST_DEPTH_TEST});
    return sky;
}

void mst_sky_destroy(mst_sky *sky) {
    if (sky) {
        mst_pipeline_destroy(sky->procedural);
        mst_pipeline_destroy(sky->pictured);
        mst_texture_destroy(sky->panorama);
        mst_free(sky);
    }
}

void mst_sky_set_panorama(mst_sky *sky, const mst_image *image) {
    mst_texture_destroy(sky->panorama);
    sky->panorama = NULL;
    if (!image) {
        return;
    }
    sky->panorama = mst_texture_create(sky->gfx, &(mst_texture_def){.width = image->width,
                                                                    .height = image->height,
                                                                    .format = MST_FORMAT_SRGBA8,
                                                                    .wrap = MST_WRAP_REPEAT_U,
                                                                    .pixels = image->pixels});
    sky->light = mst_panorama_measure(image);
}

mst_daylight mst_sky_daylight(const mst_sky *sky, float hour, const mst_conditions *conditions) {
    if (!sky->panorama) {
        return mst_daylight_at(hour, conditions);
    }
    mst_daylight daylight = mst_daylight_from(sky->light.sun, conditions);
    daylight.zenith = glms_vec3_lerp(sky->light.zenith, daylight.zenith, conditions->gloom);
    daylight.horizon = glms_vec3_lerp(sky->light.horizon, daylight.horizon, conditions->gloom);
    daylight.glow = glms_vec3_zero();
    return daylight;
}

// Whether the ground fills the view: if it stops the four corner rays, it stops those between them.
static bool is_hidden(const mst_render_state *state) {
    const mst_camera *camera = &state->camera;
    vec3s corners[4];
    mst_camera_corners(camera, camera->lens.far_distance, corners);
    mst_vec2 extent = state->map ? mst_map_extent(state->map) : (mst_vec2){0};
    vec3s eye = camera->position;
    bool hidden = state->map && eye.y > mst_map_height_at(state->map, (mst_vec2){eye.x, eye.z}) && eye.x > 0.0f &&
                  eye.z > 0.0f && eye.x < extent.x && eye.z < extent.z;
    for (int i = 0; i < MST_COUNT_OF(corners) && hidden; i++) {
        vec3s floor = glms_vec3_lerp(eye, corners[i], eye.y / (eye.y - corners[i].y));
        hidden = corners[i].y < 0.0f && floor.x > 0.0f && floor.z > 0.0f && floor.x < extent.x && floor.z < extent.z;
    }
    return hidden;
}

void mst_sky_draw(mst_sky *sky, const mst_render_state *state) {
    if (is_hidden(state)) {
        return;
    }
    const mst_camera *camera = &state->camera;
    sky_block block = {
        .forward = glms_vec4(camera->forward, 0.0f),
        .right = glms_vec4(glms_vec3_divs(camera->right, camera->projection.m00), 0.0f),
        .up = glms_vec4(glms_vec3_divs(camera->up, camera->projection.m11), 0.0f),
        .pole_colour = glms_vec4(sky->light.pole, 0.0f),
    };
    mst_gfx_set_block(sky->gfx, 0, &block, sizeof block);
    if (sky->panorama) {
        mst_gfx_set_texture(sky->gfx, 0, sky->panorama);
    }
    mst_gfx_draw(sky->gfx, &(mst_draw){.pipeline = sky->panorama ? sky->pictured : sky->procedural, .count = 3});
}
