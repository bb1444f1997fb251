// Scripts from files. Each runs once, and only as text: bytecode is not checked by Lua, and could do anything.
#include "core/lua/internal.h"

#include "core/base/os.h"
#include "core/lua/compile.h"

#include <string.h>

enum { MOST_SCRIPT_MEGABYTES = 16 };

typedef struct script {
    const char *folder;
    const char *relative;
} script;

static int push_argument_as_text(lua_State *lua) {
    lua_pushstring(lua, lua_touserdata(lua, 1));
    return 1;
}

static void push_source(lua_State *lua, const char *path) {
    mst_error error;
    char *source = mst_file_read_text(path, MOST_SCRIPT_MEGABYTES * MST_MEGABYTE, &error);
    if (!source) {
        mst_lua_raise(lua, "%s", error.message);
    }
    // Protected, so that running out of memory does not leak the text.
    lua_pushcfunction(lua, push_argument_as_text);
    lua_pushlightuserdata(lua, source);
    int status = lua_pcall(lua, 1, 1, 0);
    mst_free(source);
    if (status != LUA_OK) {
        lua_error(lua);
    }
}

static void compile_top(lua_State *lua, const char *chunk_name) {
    size_t length;
    const char *source = lua_tolstring(lua, -1, &length);
    if (source[0] == LUA_SIGNATURE[0]) {
        mst_lua_raise(lua, "%s is compiled; a script must be text", chunk_name + 1);
    }
    if (mst_lua_compile(lua, source, length, chunk_name) != LUA_OK) {
        lua_error(lua);
    }
}

// The script is compiled as written first, so that a syntax error quotes the author's own text.
static void push_compiled(lua_State *lua, const char *path, const char *relative) {
    int result = lua_gettop(lua) + 1;
    const char *chunk_name = lua_pushfstring(lua, "@%s", relative);
    push_source(lua, path);
    compile_top(lua, chunk_name);
    mst_lua_push_rewritten(lua, lua_tostring(lua, -2));
    compile_top(lua, chunk_name);
    lua_replace(lua, result);
    lua_settop(lua, result);
}

// Runs the script if it has not run, and pushes what it returned.
static void push_module(lua_State *lua, const script *wanted) {
    mst_path path;
    mst_error error;
    // Whatever the cause, the message is one that every machine gives, since a script can catch it.
    if (!mst_path_find_inside(wanted->folder, wanted->relative, &path, &error) ||
        mst_os_file_status(path.text).kind != MST_FILE_REGULAR) {
        mst_lua_raise(lua, "there is no script \"%s\" inside the game's folder", wanted->relative);
    }
    mst_lua_push_private(lua, MST_LUA_MODULES);
    int modules = lua_gettop(lua);
    if (lua_getfield(lua, modules, path.text) != LUA_TNIL) {
        if (lua_rawequal(lua, -1, modules)) {
            mst_lua_raise(lua, "\"%s\" has not finished loading; do scripts require each other?", wanted->relative);
        }
        return;
    }
    lua_pushvalue(lua, modules); // marks it as loading
    lua_setfield(lua, modules, path.text);
    push_compiled(lua, path.text, wanted->relative);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, path.text);
}

static int require_module(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    if (!mst_lua_is_loading(lua)) {
        mst_lua_raise(lua, "require works only while scripts load; move it to the top of the file");
    }
    bool is_path = mst_path_has_extension(name, ".lua");
    const char *relative = is_path ? name : lua_pushfstring(lua, "%s.lua", luaL_gsub(lua, name, ".", "/"));
    push_module(lua, &(script){mst_lua_of(lua)->folder.text, relative});
    return 1;
}

void mst_lua_open_require(lua_State *lua) {
    lua_register(lua, "require", require_module);
}

static void load_script(lua_State *lua, void *argument) {
    push_module(lua, argument);
}

bool mst_lua_load(mst_lua *sandbox, const char *folder, const char *relative, mst_error *error) {
    bool loaded = mst_lua_run(sandbox, load_script, &(script){folder, relative}, error);
    if (!loaded && !strstr(error->message, relative)) {
        mst_error_prefix(error, "%s", relative);
    }
    return loaded;
}

typedef struct script_visitor {
    void (*visit)(void *context, const char *path);
    void *context;
} script_visitor;

static void visit_modules(lua_State *lua, void *argument) {
    const script_visitor *visitor = argument;
    mst_lua_push_private(lua, MST_LUA_MODULES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        visitor->visit(visitor->context, lua_tostring(lua, -2));
    }
}

void mst_lua_visit_scripts(mst_lua *sandbox, void (*visit)(void *context, const char *path), void *context) {
    mst_error ignored; // only a sandbox that has stopped fails
    mst_lua_run(sandbox, visit_modules, &(script_visitor){visit, context}, &ignored);
}
