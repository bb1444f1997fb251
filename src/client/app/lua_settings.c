// The table `settings`, whose keys are those of the settings file.
#include "client/app/lua_tables.h"

static int settings_get(lua_State *lua) {
    const mst_shell *shell = mst_interface_context(lua);
    const char *key = luaL_checkstring(lua, 1);
    json_t *all = mst_settings_to_json(&shell->settings);
    json_t *value = json_incref(json_object_get(all, key));
    json_decref(all);
    if (!value) {
        mst_lua_raise(lua, "there is no setting \"%s\"", key);
    }
    mst_interface_push_json(lua, value);
    return 1;
}

static int settings_set(lua_State *lua) {
    mst_shell *shell = mst_interface_context(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    mst_settings before = shell->settings;
    mst_error error;
    mst_json changes = mst_json_root(mst_interface_check_json(lua, 1), "the settings");
    bool is_sound = mst_settings_change(&shell->settings, &changes, shell->def.log, &error);
    json_decref(changes.value);
    if (!is_sound) {
        mst_lua_raise(lua, "%s", error.message);
    }
    mst_shell_apply_settings(shell, &before);
    return 0;
}

static int settings_save(lua_State *lua) {
    const mst_shell *shell = mst_interface_context(lua);
    mst_error error;
    return mst_interface_push_outcome(lua, mst_settings_save(&shell->settings, &error), &error);
}

const luaL_Reg mst_settings_functions[] = {
    {"get", settings_get}, {"set", settings_set}, {"save", settings_save}, {NULL, NULL}};
