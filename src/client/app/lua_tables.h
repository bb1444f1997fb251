// The Lua tables of the app. docs/interface.md describes them.
#pragma once

#include "client/app/app.h"

// `app`, whose context is the app.
extern const luaL_Reg mst_app_functions[];

// Adds to it what the set-up screen needs: the maps, their previews, and starting a match.
extern const luaL_Reg mst_app_setup_functions[];
extern const mst_app_part mst_app_setup_part;

// `saves`, whose context is the app.
extern const luaL_Reg mst_saves_functions[];

// `settings`, whose context is the shell.
extern const luaL_Reg mst_settings_functions[];
