#include "core/lua/console.h"

#include "core/lua/compile.h"
#include "core/lua/values.h"

#include <string.h>

enum { MOST_DEPTH = 3, MOST_SHOWN_BYTES = 900 };

typedef struct line {
    const char *source;
    char shown[MOST_SHOWN_BYTES + 1];
    size_t length;
} line;

int mst_lua_compile_line(lua_State *lua, const char *source) {
    const char *expression = lua_pushfstring(lua, "return %s", source);
    int status = mst_lua_compile(lua, expression, strlen(expression), "=console");
    if (status != LUA_OK) {
        lua_pop(lua, 1);
        status = mst_lua_compile(lua, source, strlen(source), "=console");
    }
    lua_remove(lua, -2);
    return status;
}

static void append(line *self, const char *text) {
    for (; *text && self->length < MOST_SHOWN_BYTES; text++) {
        self->shown[self->length++] = *text;
    }
}

static void show(lua_State *lua, line *self, int index, int depth) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    if (!lua_istable(lua, index) || depth == MOST_DEPTH) {
        const char *quote = lua_type(lua, index) == LUA_TSTRING && depth > 0 ? "\"" : "";
        append(self, quote);
        append(self, lua_istable(lua, index) ? "{...}" : mst_lua_push_text(lua, index));
        append(self, quote);
        lua_settop(lua, top);
        return;
    }
    int count = mst_lua_push_keys(lua, index);
    append(self, "{");
    for (int i = 1; i <= count && self->length < MOST_SHOWN_BYTES; i++) {
        append(self, i > 1 ? ", " : "");
        lua_rawgeti(lua, top + 1, i);
        if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) != i) {
            append(self, mst_lua_push_text(lua, top + 2));
            append(self, " = ");
            lua_settop(lua, top + 2);
        }
        lua_gettable(lua, index);
        show(lua, self, top + 2, depth + 1);
        lua_settop(lua, top + 1);
    }
    append(self, "}");
    lua_settop(lua, top);
}

static void evaluate(lua_State *lua, void *argument) {
    line *self = argument;
    int top = lua_gettop(lua);
    if (mst_lua_compile_line(lua, self->source) != LUA_OK) {
        lua_error(lua);
    }
    lua_call(lua, 0, LUA_MULTRET);
    for (int index = top + 1; index <= lua_gettop(lua); index++) {
        append(self, index > top + 1 ? ", " : "");
        show(lua, self, index, 0);
    }
}

bool mst_lua_evaluate(mst_lua *sandbox, const char *source, mst_log output, mst_error *error) {
    line self = {.source = source};
    bool succeeded = mst_lua_run(sandbox, evaluate, &self, error);
    if (succeeded && self.length > 0) {
        mst_log_note(output, "%s%s", self.shown, self.length == MOST_SHOWN_BYTES ? "..." : "");
    }
    return succeeded;
}
