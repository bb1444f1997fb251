// A texture that a canvas can draw: from a file, from pixels that C keeps up to date, or rendered by someone else.
#pragma once

#include "device/gfx/gfx.h"

// sRGB, with alpha that is not premultiplied. Zeroed, it is invisible.
typedef struct mst_rgba {
    uint8_t red, green, blue, alpha;
} mst_rgba;

// To show a texture of your own, fill one in yourself, and do not free it.
typedef struct mst_picture {
    mst_texture *texture; // its colours are premultiplied by its alpha
    int width, height;
    bool is_rendered; // drawn into through a target, so its top is at v = 1
    bool is_opaque;   // its alpha means nothing
} mst_picture;

// `pixels` has the top row first, and may be NULL.
mst_picture mst_picture_create(mst_gfx *gfx, int width, int height, const mst_rgba *pixels, mst_filter filter);
bool mst_picture_load(mst_gfx *gfx, const char *path, mst_picture *picture, mst_error *error);
void mst_picture_free(mst_picture *picture);

// `pixels` covers `rect` alone. Mipmaps are left as they were.
void mst_picture_update(mst_picture *picture, mst_pixel_rect rect, const mst_rgba *pixels);
