// What the files of the canvas share. Here, lengths are in pixels.
#pragma once

#include "client/canvas/canvas.h"
#include "client/canvas/fonts.h"
#include "core/base/maths.h"

typedef struct mst_canvas_vertex {
    mst_point position;
    mst_point uv;
    mst_rgba colour; // premultiplied
} mst_canvas_vertex;

typedef struct mst_canvas_batch {
    mst_texture *texture;
    bool is_opaque;
    mst_pixel_rect clip;
    int first_index;
} mst_canvas_batch;

// A corner of a shape's edge.
typedef struct mst_canvas_corner {
    mst_point position;
    mst_point outwards; // as long as it takes to move both its sides out by a pixel
    mst_point along;    // where on an arc it is, from 0 to 1: clockwise, then outwards
} mst_canvas_corner;

struct mst_canvas {
    mst_gfx *gfx;
    mst_shader *shader;
    mst_pipeline *pipeline;
    mst_buffer *vertex_buffer, *index_buffer;
    mst_fonts *fonts;

    int width, height;
    float scale, opacity;
    MST_ARRAY(mst_pixel_rect) clips;
    MST_ARRAY(mst_canvas_vertex) vertices;
    MST_ARRAY(uint32_t) indices;
    MST_ARRAY(mst_canvas_batch) batches;
    MST_ARRAY(mst_canvas_corner) corners; // of the shape that is being made
};

// What follows is drawn with this texture. False if it could not be seen, or the frame is full.
bool mst_canvas_use(mst_canvas *canvas, mst_texture *texture, bool is_opaque);

// Premultiplies, with the canvas's opacity.
mst_rgba mst_canvas_ink(const mst_canvas *canvas, mst_rgba colour, float alpha);

void mst_canvas_add_triangle(mst_canvas *canvas, int first, int second, int third);
void mst_canvas_add_quad(mst_canvas *canvas, mst_area area, mst_area uv, mst_rgba ink);
