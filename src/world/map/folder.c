// A map folder's terrain.json and the pictures that it names.
//
// A saved layer's file name ends in a hash of its contents. Saving therefore never changes a file that the old
// terrain.json relies on: the new one replaces it in one step, and only then are the old layers removed.
#include "world/map/importers.h"

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/inside.h"
#include "core/base/json.h"
#include "core/base/os.h"
#include "core/base/text.h"

#include <string.h>

enum { FORMAT = 1, HASH_DIGITS = 8, DEFAULT_GENERATED_SIDE = 256 };

static const char *const LAYER_KEYS[MST_LAYER_COUNT + 1] = {
    "heights", "lakes", "trees", "flora", "ground", "felled", "grass", "dirt", "rock", "sand", "snow", "road", NULL};

// One number, or a width and a height.
static bool read_size(const mst_json *object, int *width, int *height, mst_error *error) {
    mst_json size = mst_json_member(object, "size");
    if (mst_json_is_absent(&size)) {
        return true;
    }
    bool is_pair = json_is_array(size.value);
    if (is_pair && json_array_size(size.value) != 2) {
        return mst_json_fail(&size, error, "must be one number, or [width, height]");
    }
    mst_json first = is_pair ? mst_json_element(&size, 0) : size;
    mst_json second = is_pair ? mst_json_element(&size, 1) : size;
    return mst_json_to_int(&first, 1, MST_MAP_MAX_SIDE, width, error) &&
           mst_json_to_int(&second, 1, MST_MAP_MAX_SIDE, height, error);
}

static mst_map *read_generated(const mst_json *root, const mst_json *recipe, mst_log log, mst_error *error) {
    int seed = 1;
    mst_map_generate_def def = {.width = DEFAULT_GENERATED_SIDE, .height = DEFAULT_GENERATED_SIDE};
    if (!mst_json_expect_object(recipe, error) || !mst_json_get_int(recipe, "seed", 0, INT32_MAX, &seed, error) ||
        !read_size(recipe, &def.width, &def.height, error)) {
        return NULL;
    }
    mst_json_warn_unknown(root, (const char *const[]){"format", "generate", NULL}, log);
    mst_json_warn_unknown(recipe, (const char *const[]){"seed", "size", NULL}, log);
    def.seed = (uint64_t)seed;
    return mst_map_generate(&def);
}

static bool read_layer(mst_map *map, mst_layer layer, const mst_json *entry, const char *folder, mst_error *error) {
    const char *name = NULL;
    if (!mst_json_to_text(entry, &name, error)) {
        return false;
    }
    if (!name) {
        return true;
    }
    mst_path path;
    mst_image image;
    mst_error cause;
    if (!mst_path_find_inside(folder, name, &path, &cause) ||
        !mst_image_load(path.text, &(mst_image_def){.channels = 1, .max_side = MST_MAP_MAX_SIDE}, &image, &cause)) {
        return mst_json_fail(entry, error, "%s", cause.message);
    }
    const mst_map_def *def = mst_map_describe(map);
    bool fits = image.width == def->width && image.height == def->height;
    if (fits) {
        mst_map_write_channel(map, layer, &image, 0);
    } else {
        mst_json_error(entry, error, "%s is %dx%d, but the map's size is %dx%d", name, image.width, image.height,
                       def->width, def->height);
    }
    mst_image_free(&image);
    return fits;
}

static bool read_def(const mst_json *root, mst_map_def *def, mst_error *error) {
    return mst_json_require(root, "size", error) && read_size(root, &def->width, &def->height, error) &&
           (def->width * def->height > 0 || mst_json_fail(root, error, "the size may not hold null")) &&
           mst_json_get_float(root, "cell_size", MST_MAP_MIN_CELL_SIZE, MST_MAP_MAX_CELL_SIZE, &def->cell_size,
                              error) &&
           mst_json_get_float(root, "height_range", MST_MAP_MIN_HEIGHT_RANGE, MST_MAP_MAX_HEIGHT_RANGE,
                              &def->height_range, error) &&
           mst_json_get_float(root, "sea_level", 0.0f, MST_MAP_MAX_HEIGHT_RANGE, &def->sea_level, error);
}

static mst_map *read_terrain(const mst_json *root, const char *folder, mst_log log, mst_error *error) {
    mst_json recipe = mst_json_member(root, "generate");
    if (!mst_json_is_absent(&recipe)) {
        return read_generated(root, &recipe, log, error);
    }
    mst_json_warn_unknown(
        root,
        (const char *const[]){"format", "generate", "size", "cell_size", "height_range", "sea_level", "layers", NULL},
        log);
    mst_map_def def = {0};
    mst_json layers = mst_json_member(root, "layers");
    if (!read_def(root, &def, error) || !mst_json_expect_object(&layers, error)) {
        return NULL;
    }
    mst_json_warn_unknown(&layers, LAYER_KEYS, log);
    mst_map *map = mst_map_create(&def);
    for (mst_layer layer = 0; layer < MST_LAYER_COUNT; layer++) {
        mst_json entry = mst_json_member(&layers, LAYER_KEYS[layer]);
        if (!read_layer(map, layer, &entry, folder, error)) {
            mst_map_destroy(map);
            return NULL;
        }
    }
    return map;
}

bool mst_map_folder_has_terrain(const char *folder) {
    mst_path path;
    return mst_batch_find(folder, MST_TERRAIN_FILE, &path);
}

static mst_map *open_terrain_file(const char *path, const char *folder, mst_log log, mst_error *error) {
    json_t *document = mst_json_load(path, error);
    if (!document) {
        return NULL;
    }
    mst_json root = mst_json_root(document, path);
    mst_map *map = mst_json_check_format(&root, FORMAT, error) ? read_terrain(&root, folder, log, error) : NULL;
    json_decref(document);
    return map;
}

static bool shapes_a_heightmap(const mst_map_import_def *def) {
    return def->raw_width > 0 || def->height_range > 0.0f || def->has_sea_level || def->red_is_water || def->plant;
}

bool mst_map_is_heightmap(const char *path) {
    return mst_os_file_status(path).kind != MST_FILE_FOLDER && !mst_path_has_extension(path, ".json") &&
           !mst_path_has_extension(path, ".map");
}

mst_map *mst_map_open(const char *path, const mst_map_import_def *def, mst_log log, mst_error *error) {
    static const mst_map_import_def defaults = {0};
    def = def ? def : &defaults;
    bool is_folder = mst_os_file_status(path).kind == MST_FILE_FOLDER;
    bool is_stored = is_folder || mst_path_has_extension(path, ".json");
    if (!mst_map_is_heightmap(path) && (shapes_a_heightmap(def) || (is_stored && def->cell_size > 0.0f))) {
        mst_log_warning(log, "%s: not a heightmap, so the options for one have no effect", path);
    }
    if (!is_stored) {
        return mst_map_import(path, def, error);
    }
    mst_path file;
    if (is_folder && !mst_batch_find(path, MST_TERRAIN_FILE, &file)) {
        mst_error_set(error, "%s: not a map folder, as it has no " MST_TERRAIN_FILE, path);
        return NULL;
    }
    if (is_folder && !mst_path_expect_inside(path, file.text, error)) {
        return NULL;
    }
    return is_folder ? open_terrain_file(file.text, path, log, error)
                     : open_terrain_file(path, mst_path_folder(path).text, log, error);
}

static mst_image image_of_layer(const mst_map *map, mst_layer layer) {
    mst_cell_rect cells = mst_map_cells(map);
    mst_image image = mst_image_create(cells.x1, cells.z1, 1, 16);
    const uint16_t *values = image.pixels;
    mst_map_read(map, layer, cells, image.pixels);
    if (mst_layer_max_value(layer) <= UINT8_MAX) {
        image.bits = 8;
        for (int index = 0; index < cells.x1 * cells.z1; index++) {
            ((uint8_t *)image.pixels)[index] = (uint8_t)values[index];
        }
    }
    return image;
}

// Names the file in `layers`.
static bool save_layer(const mst_map *map, mst_layer layer, mst_batch *batch, json_t *layers, mst_error *error) {
    mst_image image = image_of_layer(map, layer);
    mst_bytes file = {0};
    mst_image_encode_png(&image, &file);
    uint32_t hash = (uint32_t)mst_hash_bytes(file.data, file.size, 0);
    mst_path name = mst_path_format("%s.%0*x.png", LAYER_KEYS[layer], HASH_DIGITS, hash);
    mst_path path = mst_path_join(batch->folder.text, name.text);
    if (mst_os_file_status(path.text).kind == MST_FILE_MISSING) {
        mst_array_push(&batch->created, mst_duplicate_text(path.text));
    }
    json_object_set_new(layers, LAYER_KEYS[layer], json_string(name.text));
    bool saved = (mst_os_file_status(path.text).kind == MST_FILE_MISSING ||
                  mst_path_expect_inside(batch->folder.text, path.text, error)) &&
                 mst_file_write(path.text, file.data, file.size, error);
    mst_bytes_free(&file);
    mst_image_free(&image);
    return saved;
}

// A picture that a maker named in terrain.json is theirs, and stays.
static bool is_saved_layer_name(const char *name, const char *key) {
    size_t key_length = strlen(key);
    if (strncmp(name, key, key_length) != 0 || name[key_length] != '.') {
        return false;
    }
    const char *digits = name + key_length + 1;
    return strspn(digits, "0123456789abcdef") == HASH_DIGITS && strcmp(digits + HASH_DIGITS, ".png") == 0;
}

static void retire_replaced_layers(mst_batch *batch, const json_t *old_layers, const json_t *layers) {
    for (mst_layer layer = 0; layer < MST_LAYER_COUNT; layer++) {
        const json_t *old = json_object_get(old_layers, LAYER_KEYS[layer]);
        if (json_is_string(old) && is_saved_layer_name(json_string_value(old), LAYER_KEYS[layer]) &&
            !json_equal(old, json_object_get(layers, LAYER_KEYS[layer]))) {
            mst_array_push(&batch->obsolete,
                           mst_duplicate_text(mst_path_join(batch->folder.text, json_string_value(old)).text));
        }
    }
}

// What the old file said that this version does not know stays.
static json_t *describe_terrain(const mst_map_def *def, json_t *layers, json_t *old) {
    json_t *document =
        json_pack("{si s[ii] so so so sO}", "format", FORMAT, "size", def->width, def->height, "cell_size",
                  mst_json_from_float(def->cell_size), "height_range", mst_json_from_float(def->height_range),
                  "sea_level", mst_json_from_float(def->sea_level), "layers", layers);
    json_object_update_missing(document, old);
    json_object_del(document, "generate");
    const char *key;
    json_t *value;
    json_object_foreach(json_object_get(old, "layers"), key, value) {
        if (mst_text_find_choice(LAYER_KEYS, key) < 0) {
            json_object_set(layers, key, value);
        }
    }
    return document;
}

bool mst_map_stage(const mst_map *map, mst_batch *batch, mst_error *error) {
    mst_path staged = mst_batch_path(batch, MST_TERRAIN_FILE);
    if (!map) {
        return mst_file_write(staged.text, NULL, 0, error);
    }
    json_t *layers = json_object();
    bool saved = true;
    for (mst_layer layer = 0; saved && layer < MST_LAYER_COUNT; layer++) {
        saved = mst_map_is_blank(map, layer, mst_map_cells(map)) || save_layer(map, layer, batch, layers, error);
    }
    mst_path old_path;
    mst_path_find(batch->folder.text, MST_TERRAIN_FILE, &old_path);
    mst_error no_old_file;
    json_t *old = mst_json_load_inside(batch->folder.text, old_path.text, &no_old_file);
    json_t *document = describe_terrain(mst_map_describe(map), layers, old);
    saved = saved && mst_json_save(staged.text, document, error);
    retire_replaced_layers(batch, json_object_get(old, "layers"), layers);
    json_decref(document);
    json_decref(old);
    json_decref(layers);
    return saved;
}

bool mst_map_save(const mst_map *map, const char *folder, mst_error *error) {
    mst_batch batch;
    bool staged = mst_batch_begin(&batch, folder, error) && mst_map_stage(map, &batch, error);
    return mst_batch_end(&batch, staged, error);
}
