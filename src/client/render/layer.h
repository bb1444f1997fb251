// How anything joins the picture. A layer's own create function loads its shaders and adds itself:
//
//     mst_water *mst_water_create(mst_renderer *renderer, mst_error *error) {
//         mst_shader *shader = mst_renderer_shader(renderer, &(mst_shader_file){.name = "water.glsl"}, error);
//         ...
//         mst_renderer_add_layer(renderer, &(mst_render_layer){water, prepare, draw, destroy});
//
// Its shaders include "include/surface.glsl", and so get the same light, shadows, haze and mask as everything else.
#pragma once

#include "client/render/renderer.h"

// A layer's own slots are those below these. The renderer fills the rest.
enum { MST_LAYER_TEXTURES = 10, MST_LAYER_BLOCKS = 4 };

enum { MST_MAX_CASCADES = 3, MST_MAX_DEFINES = 6 };

// What is known of the frame being drawn. Before the first, only `gfx`, `log` and `quality` are set.
typedef struct mst_render_state {
    mst_gfx *gfx;
    mst_log log;
    mst_quality quality;

    mst_camera camera;
    vec3s focus;
    float focus_distance;
    float pixels_per_metre; // as drawn, at a distance of one metre: size * this / distance chooses a level of detail
    double seconds;
    float elapsed; // since the last frame; never negative, nor over a quarter of a second
    mst_conditions conditions;
    mst_daylight daylight;

    const mst_map *map; // or NULL. To learn what changes, keep a share of it and use mst_map_compare.
    float map_margin;   // scenery goes on for this many metres past the map's edges, and has faded out by then
    mst_box region;     // holds the map, its margin and all that stands on it; for an mst_culler
} mst_render_state;

// For a texture with mipmaps.
static inline mst_filter mst_quality_filter(mst_quality quality) {
    return quality == MST_QUALITY_LOW ? MST_FILTER_FAST_MIPMAPS : MST_FILTER_MIPMAPS;
}

// In the order of drawing. The ground and its decals come before SOLID, and the sky after it.
typedef enum mst_render_pass {
    MST_PASS_SHADOW, // depth alone, once for each cascade; never on low quality
    MST_PASS_SOLID,
    MST_PASS_WATER,
    MST_PASS_EFFECTS, // blended
    MST_PASS_ID,      // only when picking, after the frame: write id_colour(id), or stay out of it
} mst_render_pass;

// The shader's `view_projection` is already this view's.
typedef struct mst_render_view {
    mst_render_pass pass;
    mst_frustum frustum;
    int cascade;      // in the shadow pass: 0 is the nearest
    float texel_size; // in the shadow pass, in metres: what is not several of these wide can be left out
} mst_render_view;

typedef struct mst_render_layer {
    void *self;

    // Once a frame, outside any pass. The shared textures and blocks are set, for the camera's view. May be NULL.
    void (*prepare)(void *self, const mst_render_state *state);

    // For every pass: return from those that are not wanted.
    void (*draw)(void *self, const mst_render_state *state, const mst_render_view *view);

    // As the renderer is destroyed.
    void (*destroy)(void *self);
} mst_render_layer;

// Within a pass, layers draw in the order that they were added.
void mst_renderer_add_layer(mst_renderer *renderer, const mst_render_layer *layer);
const mst_render_state *mst_renderer_state(const mst_renderer *renderer);

// One more decal for this frame, such as a blob shadow on low quality. Call it from `prepare`.
void mst_renderer_add_decal(mst_renderer *renderer, mst_decal decal);

// The linear colour of deep water, for the open sea past the margin.
void mst_renderer_set_sea_colour(mst_renderer *renderer, vec3s colour);

// One file holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`. It has no #version line, may
// `#include "path/under/shaders"` (each file once), and can test `#if QUALITY == LOW`, MEDIUM or HIGH.
// The texts must outlast the renderer.
typedef struct mst_shader_file {
    const char *name;                     // under shaders/
    const char *defines[MST_MAX_DEFINES]; // "SKINNED", "BONES 4"; NULL ones are passed over
    const char *blocks[MST_LAYER_BLOCKS];
    const char *textures[MST_LAYER_TEXTURES];
} mst_shader_file;

// The renderer owns the shader, and reloads it when one of its files changes.
mst_shader *mst_renderer_shader(mst_renderer *renderer, const mst_shader_file *file, mst_error *error);
