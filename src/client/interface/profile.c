// What a game's interface keeps between matches and runs, and the table `profile`.
#include "client/interface/internal.h"

#include "core/base/os.h"

enum { PROFILE_FORMAT = 1, MOST_PROFILE_MEGABYTES = 4, LONGEST_KEY = 256 };

mst_profile mst_profile_open(const char *path, mst_log log) {
    mst_profile profile = {.path = mst_path_format("%s", path ? path : "")};
    if (path && mst_os_file_status(path).kind != MST_FILE_MISSING) {
        mst_error error;
        mst_json root = mst_json_root(mst_json_load(path, &error), path);
        mst_json values = mst_json_member(&root, "values");
        if (root.value && mst_json_check_format(&root, PROFILE_FORMAT, &error) &&
            mst_json_expect_object(&values, &error)) {
            profile.document = json_incref(root.value);
        } else {
            mst_log_warning(log, "%s; it is left as it is, and nothing from this run will be kept", error.message);
            profile.path.text[0] = '\0';
        }
        json_decref(root.value);
    }
    profile.document = profile.document ? profile.document : json_object();
    json_object_set_new(profile.document, "format", json_integer(PROFILE_FORMAT));
    if (!json_is_object(json_object_get(profile.document, "values"))) {
        json_object_set_new(profile.document, "values", json_object());
    }
    profile.values = json_object_get(profile.document, "values");
    return profile;
}

void mst_profile_save(mst_profile *profile, mst_log log) {
    mst_error error;
    if (profile->unsaved_seconds > 0.0f && profile->path.text[0] &&
        !(mst_folder_create(mst_path_folder(profile->path.text).text, &error) &&
          mst_json_save(profile->path.text, profile->document, &error))) {
        mst_log_warning(log, "%s", error.message);
    }
    profile->unsaved_seconds = 0.0f;
}

// A copy, so that changing it changes nothing until it is set.
static int profile_get(lua_State *lua) {
    json_t *value = json_object_get(mst_interface_of(lua)->profile.values, luaL_checkstring(lua, 1));
    lua_settop(lua, 2);
    if (value) {
        mst_interface_push_json(lua, json_incref(value));
    }
    return 1;
}

static int profile_set(lua_State *lua) {
    mst_profile *profile = &mst_interface_of(lua)->profile;
    const char *key = luaL_checkstring(lua, 1);
    luaL_argcheck(lua, lua_rawlen(lua, 1) <= LONGEST_KEY, 1, "the key is too long");
    lua_settop(lua, 2);
    json_t **value = mst_interface_hold_json(lua);
    json_t **old = mst_interface_hold_json(lua);
    *value = mst_interface_check_json(lua, 2);
    *old = json_incref(json_object_get(profile->values, key));
    if (json_equal(*value, *old ? *old : json_null())) {
        return 0;
    }
    int status =
        json_is_null(*value) ? json_object_del(profile->values, key) : json_object_set(profile->values, key, *value);
    luaL_argcheck(lua, status == 0, 1, "the key is not UTF-8");
    size_t size = json_dumpb(profile->values, NULL, 0, JSON_COMPACT);
    if (size > MOST_PROFILE_MEGABYTES * MST_MEGABYTE && !json_is_null(*value)) {
        if (json_object_set(profile->values, key, *old) != 0) {
            json_object_del(profile->values, key);
        }
        mst_lua_raise(lua, "a profile may hold at most %d MB", MOST_PROFILE_MEGABYTES);
    }
    profile->unsaved_seconds += 1e-6f;
    mst_lua_charge(lua, (int64_t)size / 8);
    return 0;
}

const luaL_Reg mst_profile_functions[] = {{"get", profile_get}, {"set", profile_set}, {NULL, NULL}};
