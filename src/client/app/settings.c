#include "client/app/settings.h"

#include "core/base/file.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/user_folders.h"

enum { SETTINGS_FORMAT = 1, LEAST_SIDE = 160, GREATEST_SIDE = 16384 };

// From index 1, in the order of mst_quality.
static const char *const quality_names[] = {"auto", "low", "medium", "high", NULL};

mst_settings mst_settings_default(void) {
    return (mst_settings){
        .width = 1280,
        .height = 720,
        .vsync = true,
        .quality = -1,
        .interface_scale = 1.0f,
        .edge_pan = true,
        .exact_picking = true,
        .volumes = {1.0f, {1.0f, 1.0f, 1.0f}},
        .controls = json_object(),
    };
}

void mst_settings_free(mst_settings *settings) {
    json_decref(settings->controls);
    settings->controls = NULL;
}

static bool read_volumes(mst_volumes *volumes, const mst_json *root, mst_log log, mst_error *error) {
    mst_json json = mst_json_member(root, "volumes");
    const char *keys[MST_BUS_COUNT + 2] = {"master"};
    bool read = mst_json_expect_object(&json, error) &&
                mst_json_get_float(&json, "master", 0.0f, 1.0f, &volumes->master, error);
    for (int bus = 0; bus < MST_BUS_COUNT; bus++) {
        keys[bus + 1] = mst_bus_names[bus];
        read = read && mst_json_get_float(&json, mst_bus_names[bus], 0.0f, 1.0f, &volumes->buses[bus], error);
    }
    mst_json_warn_unknown(&json, keys, log);
    return read;
}

static json_t *volumes_to_json(const mst_volumes *volumes) {
    json_t *json = json_pack("{so}", "master", mst_json_from_float(volumes->master));
    for (int bus = 0; bus < MST_BUS_COUNT; bus++) {
        json_object_set_new(json, mst_bus_names[bus], mst_json_from_float(volumes->buses[bus]));
    }
    return json;
}

bool mst_settings_change(mst_settings *settings, const mst_json *changes, mst_log log, mst_error *error) {
    static const char *const keys[] = {"format",  "width",           "height",   "fullscreen",     "vsync",
                                       "quality", "interface_scale", "edge_pan", "confine_cursor", "exact_picking",
                                       "volumes", "controls",        NULL};
    mst_settings changed = *settings;
    mst_json quality = mst_json_member(changes, "quality");
    int quality_index = settings->quality + 1;
    bool read = mst_json_expect_object(changes, error) && mst_json_check_format(changes, SETTINGS_FORMAT, error) &&
                mst_json_get_int(changes, "width", LEAST_SIDE, GREATEST_SIDE, &changed.width, error) &&
                mst_json_get_int(changes, "height", LEAST_SIDE, GREATEST_SIDE, &changed.height, error) &&
                mst_json_get_bool(changes, "fullscreen", &changed.fullscreen, error) &&
                mst_json_get_bool(changes, "vsync", &changed.vsync, error) &&
                mst_json_to_choice(&quality, quality_names, &quality_index, error) &&
                mst_json_get_float(changes, "interface_scale", 0.5f, 4.0f, &changed.interface_scale, error) &&
                mst_json_get_bool(changes, "edge_pan", &changed.edge_pan, error) &&
                mst_json_get_bool(changes, "confine_cursor", &changed.confine_cursor, error) &&
                mst_json_get_bool(changes, "exact_picking", &changed.exact_picking, error) &&
                read_volumes(&changed.volumes, changes, log, error);
    changed.quality = quality_index - 1;
    mst_json_warn_unknown(changes, keys, log);
    *settings = read ? changed : *settings;
    return read;
}

static bool check_controls(const mst_json *controls, mst_error *error) {
    bool is_sound = mst_json_expect_object(controls, error);
    const char *action;
    json_t *value;
    json_object_foreach(controls->value, action, value) {
        mst_control unused[MST_CONTROLS_AN_ACTION];
        mst_json member = mst_json_member(controls, action);
        is_sound = is_sound && (mst_json_is_comment_key(action) || mst_controls_from_json(&member, unused, error));
    }
    return is_sound;
}

bool mst_settings_read(mst_settings *settings, const char *path, mst_log log, mst_error *error) {
    mst_json root = mst_json_root(mst_json_load(path, error), path);
    mst_json controls = mst_json_member(&root, "controls");
    bool read = root.value && mst_json_check_format(&root, SETTINGS_FORMAT, error) &&
                check_controls(&controls, error) && mst_settings_change(settings, &root, log, error);
    if (read) {
        json_object_update(settings->controls, controls.value);
        settings->file = mst_path_format("%s", path);
    }
    json_decref(root.value);
    return read;
}

json_t *mst_settings_to_json(const mst_settings *settings) {
    return json_pack("{si si si sb sb ss so sb sb sb so sO}", "format", SETTINGS_FORMAT, "width", settings->width,
                     "height", settings->height, "fullscreen", settings->fullscreen, "vsync", settings->vsync,
                     "quality", quality_names[settings->quality + 1], "interface_scale",
                     mst_json_from_float(settings->interface_scale), "edge_pan", settings->edge_pan, "confine_cursor",
                     settings->confine_cursor, "exact_picking", settings->exact_picking, "volumes",
                     volumes_to_json(&settings->volumes), "controls", settings->controls);
}

// The file as it is now, or an empty object if there is none. NULL if it is broken.
static json_t *load_for_saving(const char *path, mst_error *error) {
    if (mst_os_file_status(path).kind == MST_FILE_MISSING) {
        return json_object();
    }
    mst_settings trial = mst_settings_default();
    bool is_sound = mst_settings_read(&trial, path, (mst_log){0}, error);
    mst_settings_free(&trial);
    return is_sound ? mst_json_load(path, error) : NULL;
}

bool mst_settings_save(const mst_settings *settings, mst_error *error) {
    const char *path = settings->file.text;
    if (!path[0]) {
        return mst_fail(error, "there is no folder for settings");
    }
    json_t *document = load_for_saving(path, error);
    json_t *own = mst_settings_to_json(settings);
    json_object_update_missing(json_object_get(own, "volumes"), json_object_get(document, "volumes"));
    json_t *changed = json_copy(document);
    json_object_update(changed, own);
    bool saved = document && (json_equal(changed, document) || (mst_folder_create(mst_path_folder(path).text, error) &&
                                                                mst_json_save(path, changed, error)));
    json_decref(changed);
    json_decref(own);
    json_decref(document);
    return saved;
}

mst_settings mst_settings_of_file(const char *path, bool may_create, mst_log log) {
    mst_settings settings = mst_settings_default();
    settings.file = mst_path_format("%s", path);
    mst_error error;
    bool exists = mst_os_file_status(path).kind != MST_FILE_MISSING;
    if (exists ? !mst_settings_read(&settings, path, log, &error)
               : may_create && !mst_settings_save(&settings, &error)) {
        mst_log_warning(log, "%s; using the default settings", error.message);
    }
    return settings;
}

mst_settings mst_settings_of_user(bool may_create, mst_log log) {
    mst_path folder;
    mst_path file;
    mst_error error;
    if (!mst_user_folder_path(MST_USER_CONFIG, &folder, &error)) {
        return mst_settings_default();
    }
    mst_path_find(folder.text, "settings.json", &file);
    return mst_settings_of_file(file.text, may_create, log);
}

void mst_settings_warn_of_misspelt_actions(const mst_settings *settings, const mst_keys *keys, mst_log log) {
    const char *name;
    json_t *value;
    json_object_foreach(settings->controls, name, value) {
        mst_suggestion suggestion = {.typed = name};
        for (int i = 0; i < keys->actions.count; i++) {
            mst_suggestion_offer(&suggestion, keys->actions.items[i].name);
        }
        if (suggestion.nearest && !mst_keys_find(keys, name) && !mst_json_is_comment_key(name)) {
            mst_log_warning(log, "%s: controls: this game has no action \"%s\"%s", settings->file.text, name,
                            mst_suggestion_hint(&suggestion).text);
        }
    }
}
