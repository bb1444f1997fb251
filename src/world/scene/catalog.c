#include "world/scene/catalog.h"

#include "core/base/hash.h"
#include "core/base/inside.h"
#include "core/base/memory.h"
#include "core/base/path.h"
#include "core/base/text.h"

#include <string.h>

static const float least_size = 1e-6f;
static const float greatest_size = 1e6f;

static const char *const axis_names[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};
static const char *const origin_names[] = {"file", "ground", "centre", NULL};

typedef struct reader {
    mst_arena *arena;
    mst_log log;
    mst_error *error;
} reader;

static bool read_text(const reader *in, const mst_json *json, const char **result) {
    const char *text = NULL;
    if (!mst_json_to_text(json, &text, in->error)) {
        return false;
    }
    if (text) {
        *result = mst_arena_text(in->arena, text);
    }
    return true;
}

static bool get_text(const reader *in, const mst_json *object, const char *key, const char **result) {
    mst_json json = mst_json_member(object, key);
    return read_text(in, &json, result);
}

static bool read_path(const reader *in, const mst_json *json, const char **result) {
    if (!read_text(in, json, result)) {
        return false;
    }
    if (*result && mst_path_leads_out(*result)) {
        return mst_json_fail(json, in->error,
                             "\"%s\" is outside the game's folder; copy it in and give its path from there", *result);
    }
    return true;
}

static bool get_path(const reader *in, const mst_json *object, const char *key, const char **result) {
    mst_json json = mst_json_member(object, key);
    return read_path(in, &json, result);
}

static bool get_vec3(const reader *in, const mst_json *object, const char *key, float low, float high,
                     mst_vec3 *result) {
    mst_json json = mst_json_member(object, key);
    float values[3] = {result->x, result->y, result->z};
    bool read = mst_json_to_floats(&json, 3, low, high, values, in->error);
    *result = (mst_vec3){values[0], values[1], values[2]};
    return read;
}

// One name, or a list of them.
static bool get_names(const reader *in, const mst_json *object, const char *key, mst_catalog_names *names) {
    mst_json json = mst_json_member(object, key);
    if (mst_json_is_absent(&json)) {
        return true;
    }
    bool listed = json_is_array(json.value);
    names->count = listed ? (int)json_array_size(json.value) : 1;
    names->items = MST_ARENA_ARRAY(in->arena, const char *, names->count);
    for (int i = 0; i < names->count; i++) {
        mst_json name = listed ? mst_json_element(&json, i) : json;
        names->items[i] = "";
        if (!read_text(in, &name, &names->items[i])) {
            return false;
        }
    }
    return true;
}

static bool expect_keys(const reader *in, const mst_json *json, const char *const *known) {
    if (!mst_json_expect_object(json, in->error)) {
        return false;
    }
    mst_json_warn_unknown(json, known, in->log);
    return true;
}

static bool get_axis(const reader *in, const mst_json *entry, const char *key, mst_axis *axis) {
    mst_json json = mst_json_member(entry, key);
    int choice = (int)*axis;
    bool read = mst_json_to_choice(&json, axis_names, &choice, in->error);
    *axis = (mst_axis)choice;
    return read;
}

static bool read_axes(const reader *in, const mst_json *entry, mst_catalog_model *model) {
    if (!get_axis(in, entry, "up", &model->up)) {
        return false;
    }
    if (model->up == MST_AXIS_PLUS_Z || model->up == MST_AXIS_MINUS_Z) {
        model->forward = MST_AXIS_MINUS_Y; // as in the programs that have Z up
    }
    if (!get_axis(in, entry, "forward", &model->forward)) {
        return false;
    }
    if (model->forward / 2 == model->up / 2) {
        return mst_json_fail(entry, in->error, "forward is %s and up is %s; they must be different axes",
                             axis_names[model->forward], axis_names[model->up]);
    }
    return true;
}

static bool read_origin(const reader *in, const mst_json *entry, mst_catalog_model *model) {
    mst_json json = mst_json_member(entry, "origin");
    if (json_is_array(json.value)) {
        model->origin = MST_ORIGIN_POINT;
        return get_vec3(in, entry, "origin", -greatest_size, greatest_size, &model->origin_point);
    }
    int choice = (int)model->origin;
    bool read = mst_json_to_choice(&json, origin_names, &choice, in->error);
    model->origin = (mst_catalog_origin)choice;
    return read;
}

static bool read_material_textures(const reader *in, const mst_json *json, mst_catalog_textures *textures) {
    if (!json_is_object(json->value)) {
        return read_path(in, json, &textures->colour);
    }
    return expect_keys(in, json, (const char *const[]){"colour", "normal", "emissive", NULL}) &&
           get_path(in, json, "colour", &textures->colour) && get_path(in, json, "normal", &textures->normal) &&
           get_path(in, json, "emissive", &textures->emissive);
}

static bool read_textures(const reader *in, const mst_json *entry, mst_catalog_model *model) {
    mst_json json = mst_json_member(entry, "textures");
    model->textures = MST_ARENA_ARRAY(in->arena, mst_catalog_textures, json_object_size(json.value) + 1);
    if (json_is_string(json.value)) {
        return read_material_textures(in, &json, &model->textures[model->texture_count++]);
    }
    if (!mst_json_expect_object(&json, in->error)) {
        return false;
    }
    const char *material;
    json_t *value;
    json_object_foreach(json.value, material, value) {
        mst_catalog_textures *textures = &model->textures[model->texture_count++];
        textures->material = strcmp(material, "*") == 0 ? NULL : mst_arena_text(in->arena, material);
        mst_json member = mst_json_member(&json, material);
        if (!read_material_textures(in, &member, textures)) {
            return false;
        }
    }
    return true;
}

static bool read_team(const reader *in, const mst_json *entry, mst_catalog_team *team) {
    mst_json json = mst_json_member(entry, "team");
    mst_json rect = mst_json_member(&json, "rect");
    return expect_keys(in, &json, (const char *const[]){"material", "mask", "rect", NULL}) &&
           get_names(in, &json, "material", &team->materials) && get_path(in, &json, "mask", &team->mask) &&
           mst_json_to_floats(&rect, 4, 0.0f, 1.0f, team->rect, in->error);
}

static bool read_clip(const reader *in, const mst_json *json, mst_catalog_clip *clip) {
    if (!json_is_object(json->value)) {
        clip->clip = "";
        return read_text(in, json, &clip->clip);
    }
    return expect_keys(in, json, (const char *const[]){"clip", "speed", NULL}) &&
           mst_json_require(json, "clip", in->error) && get_text(in, json, "clip", &clip->clip) &&
           mst_json_get_float(json, "speed", 0.01f, 1000.0f, &clip->speed, in->error);
}

static bool read_clips(const reader *in, const mst_json *entry, mst_catalog_model *model) {
    mst_json json = mst_json_member(entry, "clips");
    if (!mst_json_expect_object(&json, in->error)) {
        return false;
    }
    model->clips = MST_ARENA_ARRAY(in->arena, mst_catalog_clip, json_object_size(json.value));
    const char *activity;
    json_t *value;
    json_object_foreach(json.value, activity, value) {
        if (mst_json_is_comment_key(activity)) {
            continue;
        }
        mst_catalog_clip *clip = &model->clips[model->clip_count++];
        clip->activity = mst_arena_text(in->arena, activity);
        mst_json member = mst_json_member(&json, activity);
        if (!read_clip(in, &member, clip)) {
            return false;
        }
    }
    return true;
}

static bool read_attachment(const reader *in, const mst_json *json, mst_catalog_attachment *attachment) {
    static const char *const keys[] = {"model", "node", "during", "position", "rotation", "scale", NULL};
    attachment->scale = 1.0f;
    return expect_keys(in, json, keys) && mst_json_require(json, "model", in->error) &&
           mst_json_require(json, "node", in->error) && get_path(in, json, "model", &attachment->model) &&
           get_text(in, json, "node", &attachment->node) && get_text(in, json, "during", &attachment->during) &&
           get_vec3(in, json, "position", -greatest_size, greatest_size, &attachment->position) &&
           get_vec3(in, json, "rotation", -360.0f, 360.0f, &attachment->rotation) &&
           mst_json_get_float(json, "scale", least_size, greatest_size, &attachment->scale, in->error);
}

static bool read_attachments(const reader *in, const mst_json *entry, mst_catalog_model *model) {
    mst_json json = mst_json_member(entry, "attachments");
    if (!mst_json_expect_array(&json, in->error)) {
        return false;
    }
    if (json_array_size(json.value) > MST_CATALOG_MAX_ATTACHMENTS) {
        return mst_json_fail(&json, in->error, "a model may have at most %d", MST_CATALOG_MAX_ATTACHMENTS);
    }
    model->attachment_count = (int)json_array_size(json.value);
    model->attachments = MST_ARENA_ARRAY(in->arena, mst_catalog_attachment, model->attachment_count);
    for (int i = 0; i < model->attachment_count; i++) {
        mst_json element = mst_json_element(&json, i);
        if (!read_attachment(in, &element, &model->attachments[i])) {
            return false;
        }
    }
    return true;
}

static bool read_source(const reader *in, const mst_json *entry, mst_catalog_model *model) {
    if (!get_path(in, entry, "file", &model->file) || !get_text(in, entry, "shape", &model->shape)) {
        return false;
    }
    if (!model->file == !model->shape) {
        return mst_json_fail(entry, in->error, "give either a \"file\" or a \"shape\"");
    }
    return true;
}

static bool read_model(const reader *in, const mst_json *entry, mst_catalog_model *model) {
    static const char *const keys[] = {"file",   "shape",  "forward",     "up",   "scale", "height",
                                       "origin", "colour", "textures",    "team", "hide",  "aim",
                                       "wheels", "clips",  "attachments", NULL};
    if (json_is_string(entry->value)) {
        return read_path(in, entry, &model->file);
    }
    return expect_keys(in, entry, keys) && read_source(in, entry, model) && read_axes(in, entry, model) &&
           mst_json_get_float(entry, "scale", least_size, greatest_size, &model->scale, in->error) &&
           mst_json_get_float(entry, "height", least_size, greatest_size, &model->height, in->error) &&
           read_origin(in, entry, model) && get_vec3(in, entry, "colour", 0.0f, 1.0f, &model->colour) &&
           read_textures(in, entry, model) && read_team(in, entry, &model->team) &&
           get_names(in, entry, "hide", &model->hide) && get_names(in, entry, "aim", &model->aim) &&
           get_names(in, entry, "wheels", &model->wheels) && read_clips(in, entry, model) &&
           read_attachments(in, entry, model);
}

static int hash_piece(const char *text, size_t size, void *hash) {
    *(uint64_t *)hash = mst_hash_bytes(text, size, *(uint64_t *)hash);
    return 0;
}

static bool add_model(const reader *in, const mst_json *entry, const char *name, mst_catalog *catalog) {
    const mst_catalog_model *twin = mst_catalog_find_model(catalog, name);
    if (twin) {
        return mst_json_fail(entry, in->error, "differs from \"%s\" only in letter case", twin->name);
    }
    mst_catalog_model *model = &catalog->models[catalog->model_count++];
    *model = mst_catalog_default_model(mst_arena_text(in->arena, name));
    json_dump_callback(entry->value, hash_piece, &model->fingerprint, JSON_ENCODE_ANY);
    int earlier_faults = entry->problems->count;
    bool read = read_model(in, entry, model);
    model->is_faulty = !read || entry->problems->count > earlier_faults;
    return read;
}

static bool read_models(const reader *in, const mst_json *root, mst_problems *problems, mst_catalog *catalog) {
    mst_json models = mst_json_member(root, "models");
    if (!mst_json_expect_object(&models, in->error)) {
        return false;
    }
    models.problems = problems;
    catalog->models = MST_ARENA_ARRAY(in->arena, mst_catalog_model, json_object_size(models.value));
    const char *name;
    json_t *value;
    json_object_foreach(models.value, name, value) {
        if (!mst_json_is_comment_key(name)) {
            mst_json entry = mst_json_member(&models, name);
            mst_problems_check(problems, add_model(in, &entry, name, catalog), in->error);
        }
    }
    return true;
}

bool mst_catalog_read_json(mst_catalog *catalog, const mst_json *root, mst_problems *problems) {
    *catalog = (mst_catalog){0};
    mst_error error;
    reader in = {&catalog->arena, problems->log, &error};
    bool read = mst_json_check_format(root, MST_CATALOG_FORMAT, &error) &&
                expect_keys(&in, root, (const char *const[]){"format", "models", "sounds", NULL}) &&
                read_models(&in, root, problems, catalog);
    return mst_problems_check(problems, read, &error);
}

bool mst_catalog_read(mst_catalog *catalog, const char *game_folder, mst_problems *problems) {
    *catalog = (mst_catalog){0};
    mst_path path;
    if (!mst_path_find(game_folder, MST_CATALOG_FILE, &path)) {
        return true;
    }
    mst_error error;
    mst_json root = mst_json_root(mst_json_load_inside(game_folder, path.text, &error), path.text);
    bool read =
        mst_problems_check(problems, root.value != NULL, &error) && mst_catalog_read_json(catalog, &root, problems);
    json_decref(root.value);
    return read;
}

void mst_catalog_free(mst_catalog *catalog) {
    mst_arena_free(&catalog->arena);
    *catalog = (mst_catalog){0};
}

const mst_catalog_model *mst_catalog_find_model(const mst_catalog *catalog, const char *name) {
    for (int i = 0; i < catalog->model_count; i++) {
        if (mst_text_equal_any_case(catalog->models[i].name, name)) {
            return &catalog->models[i];
        }
    }
    return NULL;
}

mst_catalog_model mst_catalog_default_model(const char *name) {
    return (mst_catalog_model){
        .name = name,
        .forward = MST_AXIS_PLUS_Z,
        .up = MST_AXIS_PLUS_Y,
        .scale = 1.0f,
        .colour = {1.0f, 1.0f, 1.0f},
    };
}
