// What a game wants round each start and at each expansion ("bases" in game.json), and fair levels made to suit it.
#pragma once

#include "world/map/battlefield.h"
#include "world/scene/game.h"
#include "world/scene/level.h"

enum { MST_MAX_DEPOSITS = 8 };

// A type's name for each entity, borrowed from the game.
typedef struct mst_deposits {
    const char *types[MST_MAX_DEPOSITS];
    int count;
} mst_deposits;

typedef struct mst_bases {
    bool is_given;
    float apart; // metres between the starts that are chosen for a map with none
    bool woods;  // each of those needs trees near it
    mst_deposits home, expansion;
} mst_bases;

// With a reader, the types' names are checked too. It may be NULL.
bool mst_bases_read(const mst_game *game, const mst_record_reader *reader, mst_bases *bases, mst_error *error);

// Where one of a clearing's deposits stands: on an arc at its back, with room for a building in the middle.
mst_vec2 mst_deposit_place(const mst_clearing *clearing, int index, int count);

// A whole level: fair terrain, "players", a `start` for each, and the game's deposits. Every entity has an id. Keep it
// with mst_map_save and mst_level_save_document. NULL if the def is out of range or the game's "bases" is faulty.
mst_level *mst_level_generate(const mst_game *game, const mst_battlefield_def *def, mst_error *error);
