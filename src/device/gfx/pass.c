// Targets and passes: the checks that every back end shares.
#include "device/gfx/backend.h"

#include "core/base/maths.h"
#include "core/base/memory.h"

static bool check_target(mst_gfx *gfx, const mst_target_def *def) {
    const mst_texture_def *colour = def->colour ? &def->colour->def : NULL;
    const mst_texture_def *depth = def->depth ? &def->depth->def : NULL;
    bool colour_fits =
        !colour || (colour->format != MST_FORMAT_DEPTH && colour->format != MST_FORMAT_SRGBA8 && colour->layers == 0);
    bool one_size = !colour || !depth || (colour->width == depth->width && colour->height == depth->height);
    return mst_gfx_require(gfx, colour || depth, "a target needs a texture") &&
           mst_gfx_require(gfx, colour_fits, "a target cannot draw colour into that kind of texture") &&
           mst_gfx_require(gfx, !depth || depth->format == MST_FORMAT_DEPTH, "a target's depth has a colour format") &&
           mst_gfx_require(gfx, one_size, "a target's textures differ in size") &&
           mst_gfx_require(gfx, !depth || (def->samples <= 1 && !def->depth_buffer),
                           "a target with a depth texture has one sample and no depth buffer");
}

mst_target *mst_target_create(mst_gfx *gfx, const mst_target_def *def) {
    if (!check_target(gfx, def)) {
        return NULL;
    }
    const mst_texture *texture = def->colour ? def->colour : def->depth;
    mst_target *target = MST_NEW(mst_target);
    *target = (mst_target){.gfx = gfx, .def = *def, .width = texture->def.width, .height = texture->def.height};
    target->def.samples = mst_clamp(def->samples, 1, gfx->info.max_samples);
    mst_backend_create_target(target);
    return target;
}

void mst_target_destroy(mst_target *target) {
    if (target && mst_gfx_require(target->gfx, target->gfx->target != target, "a target is destroyed in its pass")) {
        mst_backend_destroy_target(target);
        mst_free(target);
    }
}

mst_pixel_rect mst_target_rect(const mst_target *target) {
    return (mst_pixel_rect){0, 0, target->width, target->height};
}

mst_texture *mst_target_colour(const mst_target *target) {
    return target->def.colour;
}

static bool check_copy(const mst_target *target) {
    return mst_gfx_require(target->gfx, !target->gfx->target, "a target is read or copied during a pass") &&
           mst_gfx_require(target->gfx, target->def.colour, "a target with no colour is read or copied");
}

void mst_target_read(mst_target *target, mst_pixel_rect rect, uint8_t *pixels) {
    if (check_copy(target) && mst_gfx_require(target->gfx, mst_pixel_rect_fits(rect, target->width, target->height),
                                              "a read lies outside its target")) {
        mst_backend_read_target(target, rect, pixels);
    }
}

void mst_target_present(mst_target *from, int window_pixel_width, int window_pixel_height) {
    if (check_copy(from)) {
        mst_backend_present(from, window_pixel_width, window_pixel_height);
    }
}

void mst_gfx_begin_pass(mst_gfx *gfx, const mst_pass_def *def) {
    if (mst_gfx_require(gfx, !gfx->target, "a pass begins inside another") &&
        mst_gfx_require(gfx, def->target, "a pass has no target")) {
        gfx->target = def->target;
        mst_backend_set_viewport(gfx, mst_target_rect(def->target));
        mst_backend_set_scissor(gfx, mst_target_rect(def->target));
        mst_backend_begin_pass(gfx, def);
    }
}

void mst_gfx_end_pass(mst_gfx *gfx) {
    if (mst_gfx_require(gfx, gfx->target, "a pass ends that did not begin")) {
        mst_backend_end_pass(gfx);
        gfx->target = NULL;
    }
}

static bool check_rect(mst_gfx *gfx, mst_pixel_rect rect) {
    return mst_gfx_require(gfx, gfx->target, "a viewport or scissor is set outside any pass") &&
           mst_gfx_require(gfx, rect.width >= 0 && rect.height >= 0, "a viewport or scissor has a negative size");
}

void mst_gfx_set_viewport(mst_gfx *gfx, mst_pixel_rect rect) {
    if (check_rect(gfx, rect)) {
        mst_backend_set_viewport(gfx, rect);
    }
}

void mst_gfx_set_scissor(mst_gfx *gfx, mst_pixel_rect rect) {
    if (check_rect(gfx, rect)) {
        mst_backend_set_scissor(gfx, rect);
    }
}

void mst_gfx_set_texture(mst_gfx *gfx, int slot, mst_texture *texture) {
    if (mst_gfx_require(gfx, slot >= 0 && slot < MST_GFX_MAX_TEXTURES, "there is no texture slot %d", slot) &&
        mst_gfx_require(gfx, texture, "no texture is given for slot %d", slot)) {
        mst_backend_set_texture(gfx, slot, texture);
    }
}

void mst_gfx_set_block(mst_gfx *gfx, int slot, const void *data, size_t size) {
    if (mst_gfx_require(gfx, slot >= 0 && slot < MST_GFX_MAX_BLOCKS, "there is no block slot %d", slot) &&
        mst_gfx_require(gfx, size > 0 && size <= MST_GFX_MAX_BLOCK_SIZE, "a block cannot have %zu bytes", size)) {
        gfx->counts.uploaded_bytes += (int64_t)size;
        mst_backend_set_block(gfx, slot, data, size);
    }
}
