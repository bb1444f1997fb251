#include "client/render/framebuffer.h"

void mst_framebuffer_fit(mst_framebuffer *framebuffer, mst_gfx *gfx, int width, int height, int depth_samples) {
    mst_pixel_rect rect = framebuffer->target ? mst_target_rect(framebuffer->target) : (mst_pixel_rect){0};
    if (rect.width == width && rect.height == height) {
        return;
    }
    mst_framebuffer_free(framebuffer);
    framebuffer->colour = mst_texture_create(gfx, &(mst_texture_def){.width = width, .height = height});
    mst_target_def def = {.colour = framebuffer->colour, .depth_buffer = depth_samples > 0, .samples = depth_samples};
    framebuffer->target = mst_target_create(gfx, &def);
}

void mst_framebuffer_free(mst_framebuffer *framebuffer) {
    mst_target_destroy(framebuffer->target);
    mst_texture_destroy(framebuffer->colour);
    *framebuffer = (mst_framebuffer){0};
}
