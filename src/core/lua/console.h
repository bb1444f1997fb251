// A line of Lua that a person has typed.
#pragma once

#include "core/lua/sandbox.h"

// Pushes it as a function: as an expression if it is one, so that its value comes back. Returns Lua's status.
int mst_lua_compile_line(lua_State *lua, const char *source);

// Runs it, and writes what it returns to `output`, with the contents of tables.
bool mst_lua_evaluate(mst_lua *sandbox, const char *source, mst_log output, mst_error *error);
