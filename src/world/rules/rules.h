// Runs a game's Lua scripts, and its map's, as a system of the simulation. docs/lua.md is their manual.
#pragma once

#include "world/sim/sim.h"

// Also declares the game's own components. Install it last, so that handlers hear of all that a tick did.
// The scripts load with the types.
void mst_rules_install(mst_sim *sim, mst_problems *problems);

// Appends the path of each script of the rules, those that they require included.
void mst_rules_list_scripts(const mst_sim *sim, mst_names *paths);

// Runs a line of Lua between ticks, as a handler would. Only for a match that nobody else is running.
bool mst_rules_evaluate(mst_sim *sim, const char *source, mst_log output, mst_error *error);
