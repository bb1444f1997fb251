#include "core/lua/compile.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Lua quotes such a character as its first byte: near '<\194>'.
static bool is_near_wide_character(const char *message) {
    static const char mark[] = " near '<\\";
    const char *found = strstr(message, mark);
    return found && strtol(found + strlen(mark), NULL, 10) >= 0x80;
}

int mst_lua_compile(lua_State *lua, const char *source, size_t length, const char *chunk_name) {
    int status = luaL_loadbufferx(lua, source, length, chunk_name, "t");
    if (status == LUA_ERRSYNTAX && is_near_wide_character(lua_tostring(lua, -1))) {
        lua_pushliteral(lua, "; outside strings and comments Lua takes only ASCII, so look for an accent, "
                             "a curly quote or a no-break space");
        lua_concat(lua, 2);
    }
    return status;
}
