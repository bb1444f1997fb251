// Compiling a user's Lua, for the sandbox and the interface alike.
#pragma once

#include <lua.h>

// Takes text only. Pushes the function or the error, and returns Lua's status.
int mst_lua_compile(lua_State *lua, const char *source, size_t length, const char *chunk_name);
