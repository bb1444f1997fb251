// muster model info: a model as the engine loads it, with the names that a catalog entry can use.
#include "cli/cli.h"
#include "client/model/load.h"
#include "device/platform/platform.h"

static json_t *text_at(const mst_model *model, int offset) {
    return json_string(mst_model_text(model, offset));
}

static void describe_geometry(const mst_model *model, json_t *facts) {
    json_t *levels = json_array();
    for (int level = 0; level < MST_MODEL_LEVELS; level++) {
        json_array_append_new(levels, json_integer(mst_model_triangle_count(model, level)));
    }
    mst_box box = mst_model_stored_bounds(model);
    json_t *bounds = json_array();
    for (int i = 0; i < 6; i++) {
        json_array_append_new(bounds, mst_json_from_float(i < 3 ? box.min.raw[i] : box.max.raw[i - 3]));
    }
    json_object_set(facts, "triangles", json_array_get(levels, 0));
    json_object_set_new(facts, "level_triangles", levels);
    json_object_set_new(facts, "bounds", bounds);
    json_object_set_new(facts, "skinned", json_boolean(model->skinned_part_count > 0));
}

static json_t *add_list(json_t *facts, const char *key) {
    json_t *list = json_array();
    json_object_set_new(facts, key, list);
    return list;
}

static void describe_names(const mst_model *model, json_t *facts) {
    json_t *clips = add_list(facts, "clips");
    json_t *seconds = add_list(facts, "clip_seconds");
    for (int i = 0; i < model->clips.count; i++) {
        json_array_append_new(clips, text_at(model, model->clips.items[i].name));
        json_array_append_new(seconds, mst_json_from_float(model->clips.items[i].duration));
    }
    json_t *nodes = add_list(facts, "nodes");
    for (int i = 0; i < model->nodes.count; i++) {
        json_array_append_new(nodes, text_at(model, model->nodes.items[i].name));
    }
    json_t *materials = add_list(facts, "materials");
    for (int i = 0; i < model->materials.count; i++) {
        json_array_append_new(materials, text_at(model, model->materials.items[i].name));
    }
    json_t *missing = add_list(facts, "missing_textures");
    for (int i = 0; i < model->problems.count; i++) {
        json_array_append_new(missing, text_at(model, model->problems.items[i].file_name));
    }
}

static int run(cli_call *call) {
    const char *path = NULL;
    const cli_option options[] = {
        {"FILE", NULL, "glTF, GLB, FBX, OBJ, Collada, or another format of Assimp's", .required = true, .text = &path},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_error error;
    mst_path cache;
    bool cached = mst_user_folder_path(MST_USER_CACHE, &cache, &error);
    mst_model_load_def def = {.path = path, .cache_folder = cached ? cache.text : NULL, .log = cli_log()};
    mst_model *model = mst_model_load(&def, &error);
    if (!model) {
        return cli_report(&error);
    }
    json_t *facts = json_object();
    describe_geometry(model, facts);
    describe_names(model, facts);
    mst_model_destroy(model);
    return cli_print_result(call, facts);
}

const cli_command cli_model_info = {"model info", "Describe a model as the engine loads it.", run};
