// A bot plays one seat from a Lua state of its own: it asks what its team knows, and gives orders as a person would.
//
// It thinks between ticks, on the thread that steps the match, and changes nothing in the match. Only one peer runs
// it, and a replay runs none. Its memory is saved beside a snapshot, and is not hashed.
#pragma once

#include "world/match/match.h"

enum { MST_BOT_MOST_LEVELS = 16, MST_BOT_LEVEL_CAPACITY = 32 };

// "bot" in game.json.
typedef struct mst_bot_levels {
    int count; // zero if the game has no bot
    char names[MST_BOT_MOST_LEVELS][MST_BOT_LEVEL_CAPACITY];
    int usual; // the index of the default
} mst_bot_levels;

// Faulty entries are left out; mst_bot_check names them.
mst_bot_levels mst_bot_levels_of(const mst_game *game);

// The index of a level, named in any letter case; or -1, with an error that lists them.
int mst_bot_find_level(const mst_bot_levels *levels, const char *name, mst_error *error);

// Reports the faults in "bot", and loads the script at each level.
void mst_bot_check(mst_match *match, mst_problems *problems);

typedef struct mst_bot mst_bot;

typedef struct mst_bot_def {
    mst_match *match;  // prepared, at any tick; it must outlive the bot, and its log hears of faults in the script
    int player;        // whose seat it takes
    const char *level; // NULL or empty for the game's default
    uint64_t seed;     // the match's will do: each seat gets different random numbers from it
} mst_bot_def;

// NULL if the game has no bot, or no such level or player. A script that does not load is logged, and gives a bot
// that does nothing.
mst_bot *mst_bot_create(const mst_bot_def *def, mst_error *error);
void mst_bot_destroy(mst_bot *bot);

int mst_bot_player(const mst_bot *bot);
const char *mst_bot_level(const mst_bot *bot);

// Call it once before every step. Appends orders, each of which owns its entities. They may be carried out some ticks
// late, as in a network game. A fault in the script is logged once, with its file and line, and the bot goes on.
void mst_bot_think(mst_bot *bot, mst_order_array *orders);

// Appends its memory. Take it with the match's snapshot: after a step, and before the next think.
void mst_bot_save(mst_bot *bot, mst_bytes *bytes);

// Into a bot of the same player and level. The data is not trusted; if it is refused, the bot is as it was.
bool mst_bot_restore(mst_bot *bot, const mst_bytes *memory, mst_error *error);

// Loads the script again and keeps the memory. If it does not load, the log hears why and the old one stays.
void mst_bot_reload(mst_bot *bot);

// How many different faults its script has had.
int mst_bot_fault_count(const mst_bot *bot);
