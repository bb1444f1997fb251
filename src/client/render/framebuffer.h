// A target together with its texture, made again when its size changes.
#pragma once

#include "device/gfx/gfx.h"

// Zeroed, it holds nothing.
typedef struct mst_framebuffer {
    mst_texture *colour;
    mst_target *target;
} mst_framebuffer;

// With `depth_samples` of zero it has no depth buffer.
void mst_framebuffer_fit(mst_framebuffer *framebuffer, mst_gfx *gfx, int width, int height, int depth_samples);
void mst_framebuffer_free(mst_framebuffer *framebuffer);
