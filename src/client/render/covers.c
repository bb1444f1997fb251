// Medium and high quality sample an array with a layer for each cover, and one more for the slopes of the rock.
// Low quality can afford one sample, so it gets the brightness of four covers in one texture.
#include "client/render/covers.h"

#include "client/render/cover_art.h"
#include "client/render/layer.h"

enum { RELIEF_LAYER = MST_COVER_COUNT, MIDDLE = 128 };
enum { SWATCH_SIDE = 32 }; // enough to find a mean colour

#define RELIEF_STRENGTH 11.0f // how many times a full rise in alpha fits across the rock's picture, over 255 levels

struct mst_covers {
    mst_gfx *gfx;
    int side;
    mst_texture *texture;
    mst_colour *packed; // on low quality only
    vec3s palette[MST_COVER_COUNT];
    float metres[MST_COVER_COUNT];
};

static vec3s mean_colour(const mst_colour *pixels, int count) {
    int64_t sums[3] = {0};
    for (int i = 0; i < count; i++) {
        sums[0] += pixels[i].red;
        sums[1] += pixels[i].green;
        sums[2] += pixels[i].blue;
    }
    return glms_vec3_divs(mst_xyz((float)sums[0], (float)sums[1], (float)sums[2]), (float)count * UINT8_MAX);
}

static uint8_t around_middle(float offset) {
    return (uint8_t)mst_clampf(MIDDLE + offset + 0.5f, 0.0f, UINT8_MAX);
}

// Sand and snow borrow the dirt's pattern.
static bool has_own_pattern(mst_cover cover) {
    return cover != MST_COVER_SAND && cover != MST_COVER_SNOW;
}

static void pack_brightness(mst_covers *covers, mst_cover cover, const mst_colour *pixels) {
    if (!has_own_pattern(cover)) {
        return;
    }
    int channel = mst_min(cover, MST_COVER_ROCK + 1);
    vec3s mean = covers->palette[cover];
    float mean_sum = mst_maxf((mean.r + mean.g + mean.b) * UINT8_MAX, 1.0f);
    for (int i = 0; i < covers->side * covers->side; i++) {
        float ratio = (float)(pixels[i].red + pixels[i].green + pixels[i].blue) / mean_sum;
        float relief = cover == MST_COVER_ROCK ? 0.2f * (float)(pixels[i].alpha - MIDDLE) : 0.0f;
        ((uint8_t *)&covers->packed[i])[channel] = around_middle((ratio - 1.0f) * UINT8_MAX + 2.0f * relief);
    }
    mst_texture_update(covers->texture, 0, (mst_pixel_rect){0, 0, covers->side, covers->side}, covers->packed);
}

static void store_relief(mst_covers *covers, const mst_colour *rock) {
    int side = covers->side;
    float gain = (float)side / (4.0f * RELIEF_STRENGTH);
    mst_colour *slopes = MST_NEW_ARRAY(mst_colour, side * side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            int across = rock[y * side + (x + side - 1) % side].alpha - rock[y * side + (x + 1) % side].alpha;
            int down = rock[(y + side - 1) % side * side + x].alpha - rock[(y + 1) % side * side + x].alpha;
            slopes[y * side + x].red = around_middle((float)across * gain);
            slopes[y * side + x].green = around_middle((float)down * gain);
        }
    }
    mst_texture_update(covers->texture, RELIEF_LAYER, (mst_pixel_rect){0, 0, side, side}, slopes);
    mst_free(slopes);
}

static void store(mst_covers *covers, mst_cover cover, const mst_colour *pixels, float metres) {
    covers->palette[cover] = mean_colour(pixels, covers->side * covers->side);
    covers->metres[cover] = metres;
    if (covers->packed) {
        pack_brightness(covers, cover, pixels);
        return;
    }
    mst_texture_update(covers->texture, cover, (mst_pixel_rect){0, 0, covers->side, covers->side}, pixels);
    if (cover == MST_COVER_ROCK) {
        store_relief(covers, pixels);
    }
}

mst_covers *mst_covers_create(mst_gfx *gfx, mst_quality quality) {
    bool low = quality == MST_QUALITY_LOW;
    int side = quality == MST_QUALITY_HIGH ? 512 : 256;
    mst_covers *covers = MST_NEW(mst_covers);
    covers->gfx = gfx;
    covers->side = side;
    covers->packed = low ? MST_NEW_ARRAY(mst_colour, side * side) : NULL;
    covers->texture = mst_texture_create(gfx, &(mst_texture_def){.width = side,
                                                                 .height = side,
                                                                 .layers = low ? 0 : RELIEF_LAYER + 1,
                                                                 .filter = mst_quality_filter(quality),
                                                                 .wrap = MST_WRAP_REPEAT});
    mst_colour *pixels = MST_NEW_ARRAY(mst_colour, side * side);
    for (mst_cover cover = 0; cover < MST_COVER_COUNT; cover++) {
        if (low && !has_own_pattern(cover)) {
            mst_cover_paint(cover, SWATCH_SIDE, pixels);
            covers->palette[cover] = mean_colour(pixels, SWATCH_SIDE * SWATCH_SIDE);
            covers->metres[cover] = mst_cover_metres(cover);
            continue;
        }
        mst_cover_paint(cover, side, pixels);
        store(covers, cover, pixels, mst_cover_metres(cover));
    }
    mst_free(pixels);
    mst_texture_make_mipmaps(covers->texture);
    return covers;
}

void mst_covers_destroy(mst_covers *covers) {
    mst_texture_destroy(covers->texture);
    mst_free(covers->packed);
    mst_free(covers);
}

// The mean of the image's pixels under one of ours. A photograph has no heights, so brightness stands in.
static mst_colour resample(const mst_image *image, int side, int x, int y) {
    int left = x * image->width / side;
    int top = y * image->height / side;
    int width = mst_max((x + 1) * image->width / side - left, 1);
    int height = mst_max((y + 1) * image->height / side - top, 1);
    vec3s sum = glms_vec3_zero();
    for (int row = top; row < top + height; row++) {
        sum = glms_vec3_add(sum, mean_colour((const mst_colour *)image->pixels + row * image->width + left, width));
    }
    vec3s mean = glms_vec3_adds(glms_vec3_scale(sum, UINT8_MAX / (float)height), 0.5f);
    return (mst_colour){(uint8_t)mean.r, (uint8_t)mean.g, (uint8_t)mean.b,
                        (uint8_t)((mean.r + mean.g + mean.b) / 3.0f)};
}

void mst_covers_replace(mst_covers *covers, mst_cover cover, const mst_image *image, float metres) {
    int side = covers->side;
    mst_colour *pixels = MST_NEW_ARRAY(mst_colour, side * side);
    for (int i = 0; image && i < side * side; i++) {
        pixels[i] = resample(image, side, i % side, i / side);
    }
    if (!image) {
        mst_cover_paint(cover, side, pixels);
    }
    store(covers, cover, pixels, image ? metres : mst_cover_metres(cover));
    mst_free(pixels);
    mst_texture_make_mipmaps(covers->texture);
}

const vec3s *mst_covers_palette(const mst_covers *covers) {
    return covers->palette;
}

void mst_covers_bind(const mst_covers *covers, int texture_slot, int block_slot) {
    vec4s block[MST_COVER_COUNT];
    for (mst_cover cover = 0; cover < MST_COVER_COUNT; cover++) {
        block[cover] = glms_vec4(covers->palette[cover], 1.0f / covers->metres[cover]);
    }
    mst_gfx_set_texture(covers->gfx, texture_slot, covers->texture);
    mst_gfx_set_block(covers->gfx, block_slot, block, sizeof block);
}
