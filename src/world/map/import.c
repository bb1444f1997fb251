// Maps from pictures and raw heights, and heights back out to those.
#include "world/map/importers.h"

#include "core/base/file.h"
#include "core/base/os.h"

enum { RED, GREEN, BLUE };
enum { RAW_SAMPLE_SIZE = 2, PLANTING_SEED = 1 };

// Lossy compression leaves a grey picture's channels this far apart, of 65535.
enum { GREY_TOLERANCE = 2 * 257 };

static bool is_raw(const char *path) {
    return mst_path_has_extension(path, ".r16") || mst_path_has_extension(path, ".raw");
}

static bool find_raw_size(const char *path, size_t size, int *width, int *height, mst_error *error) {
    if (*width > 0) {
        size_t expected = (size_t)*width * (size_t)*height * RAW_SAMPLE_SIZE;
        return size == expected || mst_fail(error, "%s: has %zu bytes, but %dx%d 16-bit samples take %zu", path, size,
                                            *width, *height, expected);
    }
    int side = (int)sqrt((double)size / RAW_SAMPLE_SIZE);
    *width = side;
    *height = side;
    if (size == 0) {
        return mst_fail(error, "%s: the file is empty", path);
    }
    return (size_t)side * (size_t)side * RAW_SAMPLE_SIZE == size ||
           mst_fail(error,
                    "%s: %zu bytes is not a square of 16-bit samples; pass --size WxH to map import, or --raw-size WxH "
                    "to the rest",
                    path, size);
}

static bool load_raw(const char *path, const mst_map_import_def *def, mst_image *image, mst_error *error) {
    size_t size_limit = (size_t)MST_MAP_MAX_SIDE * MST_MAP_MAX_SIDE * RAW_SAMPLE_SIZE;
    if (mst_os_file_status(path).size > size_limit) {
        return mst_fail(error, "%s: too large; a map has at most %d samples on each side", path, MST_MAP_MAX_SIDE);
    }
    int width = def->raw_width;
    int height = def->raw_height;
    mst_bytes file = {0};
    bool loaded =
        mst_file_read(path, size_limit, &file, error) && find_raw_size(path, file.size, &width, &height, error);
    if (loaded) {
        *image = mst_image_create(width, height, 1, 16);
        mst_reader reader = mst_reader_of(&file);
        for (int index = 0; index < width * height; index++) {
            ((uint16_t *)image->pixels)[index] = mst_read_u16(&reader);
        }
    }
    mst_bytes_free(&file);
    return loaded;
}

static bool is_grey(const mst_image *picture) {
    size_t count = (size_t)picture->width * (size_t)picture->height * (size_t)picture->channels;
    for (size_t pixel = 0; picture->channels >= 3 && pixel < count; pixel += (size_t)picture->channels) {
        int red = mst_image_sample(picture, pixel + RED);
        int green = mst_image_sample(picture, pixel + GREEN);
        int blue = mst_image_sample(picture, pixel + BLUE);
        if (mst_max(red, mst_max(green, blue)) - mst_min(red, mst_min(green, blue)) > GREY_TOLERANCE) {
            return false;
        }
    }
    return true;
}

// A grey picture gives its grey for any channel.
static void read_channel(const mst_image *image, int channel, size_t first_pixel, size_t count, uint16_t *values) {
    size_t sample = first_pixel * (size_t)image->channels + (size_t)(image->channels >= 3 ? channel : 0);
    for (size_t index = 0; index < count; index++, sample += (size_t)image->channels) {
        values[index] = mst_image_sample(image, sample);
    }
}

void mst_map_write_channel(mst_map *map, mst_layer layer, const mst_image *image, int channel) {
    int shift = mst_layer_max_value(layer) == MST_MAP_MAX_SAMPLE ? 0 : 8;
    uint16_t *values = MST_NEW_ARRAY(uint16_t, image->width * MST_MAP_CHUNK_SIDE);
    for (int z = 0; z < image->height; z += MST_MAP_CHUNK_SIDE) {
        mst_cell_rect band = {0, z, image->width, mst_min(z + MST_MAP_CHUNK_SIDE, image->height)};
        size_t count = (size_t)(band.z1 - z) * (size_t)image->width;
        read_channel(image, channel, (size_t)z * (size_t)image->width, count, values);
        for (size_t index = 0; index < count; index++) {
            values[index] >>= shift;
        }
        mst_map_write(map, layer, band, values);
    }
    mst_free(values);
}

static mst_map *map_of_picture(const mst_image *picture, const mst_map_import_def *def) {
    mst_image heights = mst_image_create(picture->width, picture->height, 1, 16);
    read_channel(picture, BLUE, 0, (size_t)picture->width * (size_t)picture->height, heights.pixels);
    mst_map_def fitted = mst_map_fit_def(&heights, def);
    mst_map *map = mst_map_create(&fitted);
    mst_map_write(map, MST_LAYER_HEIGHT, mst_map_cells(map), heights.pixels);
    mst_image_free(&heights);

    if (is_grey(picture)) {
        if (def->plant) {
            mst_map_plant(map, PLANTING_SEED);
        }
        return map;
    }
    mst_map_write_channel(map, MST_LAYER_TREES, picture, GREEN);
    mst_map_write_channel(map, MST_LAYER_FLORA, picture, def->red_is_water ? GREEN : RED);
    if (def->red_is_water) {
        mst_map_dig_lakes(map, picture);
    }
    return map;
}

mst_map *mst_map_import(const char *path, const mst_map_import_def *def, mst_error *error) {
    if (mst_path_has_extension(path, ".map")) {
        return mst_map_import_grid(path, def, error);
    }
    mst_image picture = {0};
    bool loaded = is_raw(path) ? load_raw(path, def, &picture, error)
                               : mst_image_load(path, &(mst_image_def){.max_side = MST_MAP_MAX_SIDE}, &picture, error);
    if (!loaded) {
        return NULL;
    }
    mst_map *map = NULL;
    if (def->raw_width > 0 && (def->raw_width != picture.width || def->raw_height != picture.height)) {
        mst_error_set(error, "%s: the picture is %dx%d; --size gives a raw file's size, and does not resize", path,
                      picture.width, picture.height);
    } else {
        map = map_of_picture(&picture, def);
    }
    mst_image_free(&picture);
    return map;
}

static bool save_raw(const char *path, const mst_image *heights, mst_error *error) {
    mst_bytes file = {0};
    for (int index = 0; index < heights->width * heights->height; index++) {
        mst_write_u16(&file, mst_image_sample(heights, (size_t)index));
    }
    bool saved = mst_file_write(path, file.data, file.size, error);
    mst_bytes_free(&file);
    return saved;
}

bool mst_map_export_heights(const mst_map *map, const char *path, mst_error *error) {
    if (!is_raw(path) && !mst_path_has_extension(path, ".png")) {
        return mst_fail(error, "%s: the name must end in .png, .r16 or .raw, which says how to write it", path);
    }
    mst_cell_rect cells = mst_map_cells(map);
    mst_image heights = mst_image_create(cells.x1, cells.z1, 1, 16);
    mst_map_read(map, MST_LAYER_HEIGHT, cells, heights.pixels);
    bool saved = is_raw(path) ? save_raw(path, &heights, error) : mst_image_save_png(path, &heights, error);
    mst_image_free(&heights);
    return saved;
}
