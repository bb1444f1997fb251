// The yardstick for a software renderer: one pass over the whole picture with four trilinear samples a pixel.
#pragma once

#include "client/render/framebuffer.h"

typedef struct baseline {
    mst_gfx *gfx;
    mst_framebuffer canvas;
    mst_texture *texture;
    mst_shader *shader;
    mst_pipeline *pipeline;
} baseline;

baseline baseline_make(mst_gfx *gfx, int width, int height);
void baseline_draw(const baseline *pass);
void baseline_free(baseline *pass);
