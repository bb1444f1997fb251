// Draws the world into a target of its own, from a plain description of one frame. The ground, the sky, decals and
// lines are built in; everything else joins as a layer (see layer.h).
#pragma once

#include "client/geom/camera.h"
#include "client/render/environment.h"
#include "core/image/image.h"
#include "device/gfx/gfx.h"
#include "world/map/map.h"

typedef enum mst_quality { MST_QUALITY_LOW, MST_QUALITY_MEDIUM, MST_QUALITY_HIGH, MST_QUALITY_COUNT } mst_quality;

// Ends with NULL.
extern const char *const mst_quality_names[MST_QUALITY_COUNT + 1];

// Low on a software renderer, and otherwise high.
mst_quality mst_quality_default(const mst_gfx *gfx);

typedef struct mst_renderer mst_renderer;

typedef struct mst_renderer_def {
    mst_gfx *gfx;
    mst_quality quality;
    mst_log log;
    const char *shader_folder; // NULL for Muster's own
} mst_renderer_def;

mst_renderer *mst_renderer_create(const mst_renderer_def *def, mst_error *error);
void mst_renderer_destroy(mst_renderer *renderer);

// As a screen shows it (sRGB), and not premultiplied.
typedef struct mst_colour {
    uint8_t red, green, blue, alpha;
} mst_colour;

// Opaque, from red, green and blue of 0 to 1.
static inline mst_colour mst_colour_of(mst_vec3 colour) {
    return (mst_colour){(uint8_t)mst_clampf(colour.x * UINT8_MAX + 0.5f, 0.0f, UINT8_MAX),
                        (uint8_t)mst_clampf(colour.y * UINT8_MAX + 0.5f, 0.0f, UINT8_MAX),
                        (uint8_t)mst_clampf(colour.z * UINT8_MAX + 0.5f, 0.0f, UINT8_MAX), UINT8_MAX};
}

typedef enum mst_decal_shape {
    MST_DECAL_RING,
    MST_DECAL_DISC,
    MST_DECAL_SQUARE,
    MST_DECAL_BLOB, // fades from its centre, as a shadow does
} mst_decal_shape;

// A mark that lies on the ground or the water, under whatever stands there.
typedef struct mst_decal {
    mst_vec2 centre;
    float radius;
    mst_colour colour;
    mst_decal_shape shape;
} mst_decal;

// Drawn over everything.
typedef struct mst_line {
    vec3s from, to;
    mst_colour colour;
} mst_line;

enum { MST_MASK_UNEXPLORED = 0, MST_MASK_REMEMBERED = 128, MST_MASK_SEEN = 255 };

// How well each part of the map is known: a grid of any size, stretched over the whole map, row by row.
typedef struct mst_sight_mask {
    const uint8_t *values; // NULL when all is seen
    int width, height;
    uint64_t revision; // change it when the values change
} mst_sight_mask;

// Nothing here is borrowed for longer than mst_renderer_draw.
typedef struct mst_frame {
    const mst_camera *camera; // its viewport is the size of the picture
    vec3s focus;              // what the camera looks at: haze, shadows and detail are fitted to it
    const mst_map *map;       // may be NULL
    double seconds;           // moves the sun, clouds, wind and waves
    mst_environment environment;
    mst_sight_mask mask;
    const mst_decal *decals;
    int decal_count;
    const mst_line *lines;
    int line_count;
} mst_frame;

// The target has the viewport's size and one sample: draw the HUD over it, then present or read it.
// It lasts until the next call.
mst_target *mst_renderer_draw(mst_renderer *renderer, const mst_frame *frame);

typedef MST_ARRAY(uint32_t) mst_id_array;

// Replaces `ids` with those of the objects that showed in a rectangle of the last frame, in rising order.
// The ground hides what is behind it.
void mst_renderer_pick(mst_renderer *renderer, mst_pixel_rect rect, mst_id_array *ids);

// What covers the ground, in the order of the map's paint layers.
typedef enum mst_cover {
    MST_COVER_GRASS,
    MST_COVER_DIRT,
    MST_COVER_ROCK,
    MST_COVER_SAND,
    MST_COVER_SNOW,
    MST_COVER_ROAD,
    MST_COVER_COUNT
} mst_cover;

// A game's own art, as 8-bit RGBA; NULL goes back to Muster's. A cover's picture repeats every `metres`.
void mst_renderer_set_cover(mst_renderer *renderer, mst_cover cover, const mst_image *image, float metres);

// Each cover's mean colour, as a screen shows it, from 0 to 1.
const vec3s *mst_renderer_cover_colours(const mst_renderer *renderer);

// The whole sky, from straight up to straight down, with -Z in the middle. The light then comes from its sun.
void mst_renderer_set_panorama(mst_renderer *renderer, const mst_image *image);
