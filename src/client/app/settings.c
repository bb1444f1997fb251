#include "client/app/settings.h"

#include "core/base/file.h"
#include "device/platform/platform.h"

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
    };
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

static bool read_keys(mst_settings *settings, const mst_json *root, mst_log log, mst_error *error) {
    static const char *const keys[] = {"format",        "width",           "height",   "vsync",
                                       "quality",       "interface_scale", "edge_pan", "confine_cursor",
                                       "exact_picking", "volumes",         "controls", NULL};
    mst_json quality = mst_json_member(root, "quality");
    mst_json controls = mst_json_member(root, "controls");
    int quality_index = settings->quality + 1;
    bool read = mst_json_check_format(root, SETTINGS_FORMAT, error) &&
                mst_json_get_int(root, "width", LEAST_SIDE, GREATEST_SIDE, &settings->width, error) &&
                mst_json_get_int(root, "height", LEAST_SIDE, GREATEST_SIDE, &settings->height, error) &&
                mst_json_get_bool(root, "vsync", &settings->vsync, error) &&
                mst_json_to_choice(&quality, quality_names, &quality_index, error) &&
                mst_json_get_float(root, "interface_scale", 0.5f, 4.0f, &settings->interface_scale, error) &&
                mst_json_get_bool(root, "edge_pan", &settings->edge_pan, error) &&
                mst_json_get_bool(root, "confine_cursor", &settings->confine_cursor, error) &&
                mst_json_get_bool(root, "exact_picking", &settings->exact_picking, error) &&
                read_volumes(&settings->volumes, root, log, error);
    settings->key_choices = read ? json_incref(controls.value) : NULL;
    settings->quality = quality_index - 1;
    mst_json_warn_unknown(root, keys, log);
    return read;
}

bool mst_settings_read(mst_settings *settings, const char *path, mst_log log, mst_error *error) {
    mst_settings changed = *settings;
    mst_json root = mst_json_root(mst_json_load(path, error), path);
    bool read = root.value && read_keys(&changed, &root, log, error);
    json_decref(root.value);
    if (read) {
        *settings = changed;
    }
    return read;
}

static bool write_settings(const mst_settings *settings, const char *path, mst_error *error) {
    json_t *json =
        json_pack("{si si si sb ss so sb sb sb so so}", "format", SETTINGS_FORMAT, "width", settings->width, "height",
                  settings->height, "vsync", settings->vsync, "quality", quality_names[settings->quality + 1],
                  "interface_scale", mst_json_from_float(settings->interface_scale), "edge_pan", settings->edge_pan,
                  "confine_cursor", settings->confine_cursor, "exact_picking", settings->exact_picking, "volumes",
                  volumes_to_json(&settings->volumes), "controls", json_object());
    mst_path folder = mst_path_folder(path);
    bool written = mst_folder_create(folder.text, error) && mst_json_save(path, json, error);
    json_decref(json);
    return written;
}

mst_settings mst_settings_of_user(bool may_create, mst_log log) {
    mst_settings settings = mst_settings_default();
    mst_path folder;
    mst_path file;
    mst_error error;
    if (!mst_user_folder_path(MST_USER_CONFIG, &folder, &error)) {
        return settings;
    }
    bool exists = mst_path_find(folder.text, "settings.json", &file);
    if (exists ? !mst_settings_read(&settings, file.text, log, &error)
               : may_create && !write_settings(&settings, file.text, &error)) {
        mst_log_warning(log, "%s; using the default settings", error.message);
    }
    return settings;
}
