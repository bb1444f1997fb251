// JSON Schemas (draft 7) of a game's files, for text editors. Whatever has a field table is described from it, by the
// rules of core/ecs/record_json.c. The keys round those are in data/schemas/outline.json.
#pragma once

#include "world/scene/game.h"

// Every definition, with the game's own components. Release it with json_decref.
json_t *mst_json_schema_definitions(const mst_game *game, mst_log log, mst_error *error);

// The schema of "game", "types", "level" or "catalog", which holds the definitions that it uses. Release it too.
json_t *mst_json_schema_of_file(json_t *definitions, const char *kind);
