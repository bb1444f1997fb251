// What is chosen before a match begins: the map, the seed, and who sits where. It is plain data, which a menu or a
// lobby fills in, and saves, replays and peers pass on. It holds no path.
#pragma once

#include "world/scene/game.h"
#include "world/scene/level.h"

enum { MST_MAX_SEATS = 8, MST_SEAT_TEXT_CAPACITY = 64, MST_MAP_NAME_CAPACITY = 256 };

typedef enum mst_seat_kind { MST_SEAT_CLOSED, MST_SEAT_HUMAN, MST_SEAT_BOT } mst_seat_kind;

// "closed", "human" and "bot", then NULL.
extern const char *const mst_seat_kind_names[];

// Only the team, and whether it is closed, reach the match's hash, so a bot can take over from a person.
typedef struct mst_seat {
    int player; // its number in the match
    mst_seat_kind kind;
    int team;                           // zero keeps the map's
    char level[MST_SEAT_TEXT_CAPACITY]; // a bot's: "easy", "normal", "hard"; empty for the usual one
    char name[MST_SEAT_TEXT_CAPACITY];  // empty keeps the map's, or the colour's
} mst_seat;

typedef struct mst_setup {
    char map[MST_MAP_NAME_CAPACITY]; // one of the game's maps; empty for its default
    bool map_is_outside;             // then `map` is only what to call it, and mst_match_def.map says where it is
    mst_map_import_def import;       // for a bare heightmap
    uint64_t seed;
    int seat_count;
    mst_seat seats[MST_MAX_SEATS]; // in order of player; a player who is not here is as the map says
} mst_setup;

// A seat for each of the map's first eight players that a person or a bot may play: a person in the first, and bots
// in the rest. `map` is as in mst_match_def. It reads no terrain, so it is quick.
bool mst_setup_default(const mst_game *game, const char *map, mst_setup *setup, mst_error *error);

// The parts of that, for a map that is open already.
void mst_setup_name_map(mst_setup *setup, const mst_game *game, const char *map);
void mst_setup_fill_seats(mst_setup *setup, const mst_game *game, const mst_json *level_root);

// The player's seat, or NULL. `setup` may be NULL.
const mst_seat *mst_setup_seat(const mst_setup *setup, int player);

// The first seat's player that is a person's; MST_NEUTRAL, who sees everything, if there is none.
int mst_setup_first_human(const mst_setup *setup);

// Copies as many whole characters as fit, with a "?" for each byte that is not printable UTF-8.
void mst_setup_copy_text(char *destination, size_t capacity, const char *text);

// {"map": "valley", "seed": 1, "seats": [{"player": 1, "kind": "bot", "level": "hard", "team": 1, "name": "Ada"}]}
// A seed above 2^31 is text, in decimal. Neither reader trusts its data; unknown keys are passed over.
json_t *mst_setup_to_json(const mst_setup *setup);
bool mst_setup_from_json(const mst_json *json, mst_setup *setup, mst_error *error);
void mst_setup_write(const mst_setup *setup, mst_bytes *bytes);
bool mst_setup_read(mst_reader *reader, mst_setup *setup, mst_error *error);
