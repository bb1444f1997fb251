#include "client/canvas/picture.h"

#include "core/base/memory.h"
#include "core/image/image.h"

static uint8_t scaled(uint8_t value, uint8_t alpha) {
    return (uint8_t)((value * alpha + UINT8_MAX / 2) / UINT8_MAX);
}

// Filtering then takes no colour from clear pixels. Free the result.
static mst_rgba *premultiplied(const mst_rgba *pixels, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    mst_rgba *result = MST_NEW_ARRAY(mst_rgba, count);
    for (size_t i = 0; pixels && i < count; i++) {
        mst_rgba pixel = pixels[i];
        result[i] = (mst_rgba){scaled(pixel.red, pixel.alpha), scaled(pixel.green, pixel.alpha),
                               scaled(pixel.blue, pixel.alpha), pixel.alpha};
    }
    return result;
}

mst_picture mst_picture_create(mst_gfx *gfx, int width, int height, const mst_rgba *pixels, mst_filter filter) {
    mst_rgba *ready = premultiplied(pixels, width, height);
    mst_texture *texture = mst_texture_create(
        gfx, &(mst_texture_def){.width = width, .height = height, .filter = filter, .pixels = ready});
    mst_free(ready);
    return (mst_picture){.texture = texture, .width = width, .height = height};
}

bool mst_picture_load(mst_gfx *gfx, const char *path, mst_picture *picture, mst_error *error) {
    enum { LARGEST_SIDE = 8192 };
    int largest = mst_gfx_get_info(gfx)->max_texture_size;
    mst_image_def def = {.channels = 4, .bits = 8, .max_side = largest < LARGEST_SIDE ? largest : LARGEST_SIDE};
    mst_image image;
    if (!mst_image_load(path, &def, &image, error)) {
        return false;
    }
    *picture = mst_picture_create(gfx, image.width, image.height, image.pixels, MST_FILTER_MIPMAPS);
    mst_image_free(&image);
    return true;
}

void mst_picture_free(mst_picture *picture) {
    mst_texture_destroy(picture->texture);
    *picture = (mst_picture){0};
}

void mst_picture_update(mst_picture *picture, mst_pixel_rect rect, const mst_rgba *pixels) {
    mst_rgba *ready = premultiplied(pixels, rect.width, rect.height);
    mst_texture_update(picture->texture, 0, rect, ready);
    mst_free(ready);
}
