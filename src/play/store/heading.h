// The first chunk of a save or a replay: which game, map and seats it is of. It names no file.
#pragma once

#include "play/store/chunks.h"
#include "world/match/match.h"

enum { MST_HEADING_TEXT_CAPACITY = 128 };

typedef struct mst_heading {
    char engine[MST_HEADING_TEXT_CAPACITY]; // its version
    int simulation;                         // MST_SIMULATION_VERSION
    char game[MST_HEADING_TEXT_CAPACITY];   // its name
    char folder[MST_HEADING_TEXT_CAPACITY]; // that folder's own name, so that either may change
    char title[MST_HEADING_TEXT_CAPACITY];  // the player's, for a save
    uint64_t terrain_hash;                  // as the match began; zero with no terrain
    uint64_t level_hash;
    mst_setup setup;
    int player; // who stored it, or MST_NEUTRAL
    int tick;
} mst_heading;

// At tick zero, with no title.
mst_heading mst_heading_of(const mst_match *match);

// The file's mark, and then the heading.
void mst_heading_write(const mst_heading *heading, mst_store_kind kind, mst_bytes *file);
bool mst_heading_read(mst_reader *file, mst_store_kind kind, mst_heading *heading, mst_error *error);

// Like mst_match_load, on the map whose terrain is the heading's: the game's map of that name, or def->map, or
// another of the game's that is the same in all but name.
mst_match *mst_heading_load_match(const mst_heading *heading, const mst_match_def *def, mst_error *error);
