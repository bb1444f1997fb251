// Finding and loading scripts: the game's interface folder first, then the engine's.
#include "client/interface/internal.h"

#include "core/base/os.h"
#include "core/lua/compile.h"
#include "core/lua/console.h"

#include <string.h>

enum { MOST_SCRIPT_MEGABYTES = 16 };

static const char engine_prefix[] = "default.";
static const char modules_key[] = "modules";

static bool find_under(const char *folder, const char *stem, mst_path *path, mst_path *relative) {
    static const char *const endings[] = {".lua", "/init.lua"};
    for (int i = 0; folder[0] && i < MST_COUNT_OF(endings); i++) {
        mst_error outside;
        *relative = mst_path_format("interface/%s%s", stem, endings[i]);
        if (mst_path_find_inside(folder, relative->text, path, &outside) &&
            mst_os_file_status(path->text).kind == MST_FILE_REGULAR) {
            return true;
        }
    }
    return false;
}

bool mst_script_find(const mst_interface *interface, const char *name, mst_path *path, mst_path *title) {
    bool wants_engine = strncmp(name, engine_prefix, strlen(engine_prefix)) == 0;
    mst_path stem = mst_path_format("%s", wants_engine ? name + strlen(engine_prefix) : name);
    for (char *dot = strchr(stem.text, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '/';
    }
    if (!wants_engine && find_under(interface->game_folder.text, stem.text, path, title)) {
        return true;
    }
    mst_path relative;
    bool found = find_under(mst_path_of_data("data").text, stem.text, path, &relative);
    *title = mst_path_join("data", found ? relative.text : "");
    return found;
}

void mst_script_push_compiled(lua_State *lua, const char *path, const char *title) {
    const char *chunk_name = lua_pushfstring(lua, "@%s", title);
    mst_error error;
    char *source = mst_file_read_text(path, MOST_SCRIPT_MEGABYTES * MST_MEGABYTE, &error);
    if (!source) {
        mst_lua_raise(lua, "%s", error.message);
    }
    int status = mst_lua_compile(lua, source, strlen(source), chunk_name);
    mst_free(source);
    if (status != LUA_OK) {
        lua_error(lua);
    }
    lua_remove(lua, -2);
}

// Runs the file, unless it has run under another name, and pushes what it returned.
static void push_module(lua_State *lua, int modules, const char *name) {
    mst_interface *self = mst_interface_of(lua);
    mst_path path;
    mst_path title;
    if (!mst_script_find(self, name, &path, &title)) {
        mst_lua_raise(lua, "there is no script \"%s\" in the game's interface folder, or in Muster's", name);
    }
    if (lua_getfield(lua, modules, path.text) != LUA_TNIL) {
        if (lua_rawequal(lua, -1, modules)) {
            mst_lua_raise(lua,
                          "%s has not finished loading: it has an error, or scripts require each other. "
                          "To build on Muster's own, require \"%s%s\"",
                          title.text, engine_prefix, name);
        }
        return;
    }
    mst_interface_watch(self, path.text);
    if (self->game_folder.text[0] && strncmp(title.text, "data/", strlen("data/")) == 0) {
        mst_interface_watch(
            self,
            mst_path_join(self->game_folder.text, strchr(title.text, '/') + 1).text); // in case the game gets its own
    }
    mst_script_push_compiled(lua, path.text, title.text);
    lua_pushvalue(lua, modules); // marks it as loading
    lua_setfield(lua, modules, path.text);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, path.text);
}

int mst_script_require(lua_State *lua) {
    enum { NAME = 1, MODULES };
    const char *name = luaL_checkstring(lua, NAME);
    lua_settop(lua, NAME);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, modules_key);
    if (lua_getfield(lua, MODULES, name) == LUA_TNIL) {
        push_module(lua, MODULES, name);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, MODULES, name);
    }
    return 1;
}

// As an expression if it is one, so that its value is shown.
int mst_script_evaluate(lua_State *lua) {
    const char *source = luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    int status = mst_lua_compile_line(lua, source);
    status = status == LUA_OK ? lua_pcall(lua, 0, LUA_MULTRET, 0) : status;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    mst_lua_charge(lua, 0); // raises a limit's error again
    lua_pushboolean(lua, status == LUA_OK);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}
