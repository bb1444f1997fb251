// What tools draw over the viewport: lines, shapes and labels, turned into pixels as they are added. The viewport
// paints them last, so they are crisp at any quality and nothing hides them.
#pragma once

#include "client/render/renderer.h"
#include "client/stage/places.h"
#include "core/base/arena.h"

typedef enum mst_stroke_kind {
    MST_STROKE_LINE,
    MST_STROKE_TRIANGLE,
    MST_STROKE_RECTANGLE,
    MST_STROKE_DISC,
    MST_STROKE_LABEL
} mst_stroke_kind;

// In pixels from the viewport's top left.
typedef struct mst_stroke {
    mst_stroke_kind kind;
    vec2s points[3];
    float size; // a line's width, or a disc's radius
    mst_colour colour;
    const char *text; // centred on the first point
} mst_stroke;

// A zeroed one is ready for mst_sketch_begin.
typedef struct mst_sketch {
    MST_ARRAY(mst_stroke) strokes;
    const mst_camera *camera;
    const mst_map *map; // may be NULL
    float scale;        // of the display; the sizes given below are multiplied by it
    mst_arena texts;
} mst_sketch;

// Empties it.
void mst_sketch_begin(mst_sketch *sketch, const mst_camera *camera, const mst_map *map, float scale);
void mst_sketch_free(mst_sketch *sketch);

typedef struct mst_pen {
    mst_colour colour;
    float width; // pixels
} mst_pen;

// In the world.

void mst_sketch_line(mst_sketch *sketch, vec3s from, vec3s to, mst_pen pen);
void mst_sketch_triangle(mst_sketch *sketch, vec3s a, vec3s b, vec3s c, mst_colour colour);
void mst_sketch_box(mst_sketch *sketch, mst_box box, const mat4s *transform, mst_pen pen);

// A disc of `radius` pixels with a dark rim.
void mst_sketch_dot(mst_sketch *sketch, vec3s point, float radius, mst_colour colour);

// `rise` pixels above the point. The text is copied.
void mst_sketch_label(mst_sketch *sketch, vec3s point, float rise, const char *text, mst_colour colour);

// Along the ground, or the water.

void mst_sketch_ground_line(mst_sketch *sketch, mst_vec2 from, mst_vec2 to, mst_pen pen);
void mst_sketch_ground_circle(mst_sketch *sketch, mst_vec2 centre, float radius, mst_pen pen);
