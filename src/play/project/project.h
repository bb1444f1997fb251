// A game as its author handles it: begun from a template, described to text editors, and packed for players.
#pragma once

#include "core/base/file.h"
#include "core/base/log.h"

// Copies the starter game into `folder`, which must be missing or empty, names it after the folder and annotates it.
// A failure leaves nothing behind.
bool mst_project_create(const char *folder, mst_log log, mst_error *error);

// Writes the game's JSON Schemas and the Lua annotations under .muster/, and points to them from .luarc.json and from
// each JSON file that has no "$schema" yet.
bool mst_project_annotate(const char *game, mst_log log, mst_error *error);

typedef struct mst_pack_def {
    const char *game;
    const char *folder;                                // missing or empty
    mst_names (*check)(const char *game, mst_log log); // lists a game's problems; a game with any is refused
    mst_log log;
} mst_pack_def;

// Makes a folder in which a copy of the running program, at `program`, starts the game. A failure leaves nothing
// behind.
bool mst_project_pack(const mst_pack_def *def, mst_path *program, mst_error *error);
