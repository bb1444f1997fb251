// A match is a value: its state and a tick's orders give the next state, bit for bit, on any machine and any number
// of threads. One thread at a time may use it.
#pragma once

#include "world/sim/sim.h"
#include "world/view/view.h"

enum { MST_SNAPSHOT_FORMAT = 1 };

typedef struct mst_match mst_match;

// A program's own components and systems, which come after the engine's and before the game's scripts.
typedef struct mst_extension {
    void (*install)(void *context, mst_sim *sim, mst_problems *problems); // may be NULL
    void *context;
} mst_extension;

typedef struct mst_match_def {
    const char *game;                 // a folder or an installed game's name; NULL for the default game
    const char *map;                  // one of the game's maps, a map folder or a heightmap; NULL for its default
    const mst_map_import_def *import; // for a heightmap; may be NULL
    uint64_t seed;
    const mst_setup *setup; // stands in for `import` and `seed`, and for `map` if that is NULL; NULL for the default
    int threads;            // zero is 1
    bool scalar;            // leaves SIMD unused; the results are the same
    mst_log log;            // hears of every problem in the game's files, and later of faults in its scripts

    mst_extension extension;

    // For checking a game, not for playing it.
    const mst_vocabulary *vocabularies; // of names that only the client knows, each with a `check`
    int vocabulary_count;
    bool despite_problems; // faulty values keep their defaults, so that scripts can run and show their own faults
} mst_match_def;

mst_match *mst_match_open(const mst_match_def *def, mst_error *error);

// Opening in two steps. Preparing takes a while on a large map, and meanwhile other threads may read the game and
// the level, which never change. A match that is not prepared can only be destroyed.
mst_match *mst_match_load(const mst_match_def *def, mst_error *error);
bool mst_match_prepare(mst_match *match, const mst_match_def *def, mst_error *error);
const mst_game *mst_match_game(const mst_match *match);
const mst_level *mst_match_level(const mst_match *match);

// As it was given, or the default for the map; with the map's name either way.
const mst_setup *mst_match_setup(const mst_match *match);

// From a game and a level that are open already, and which it takes over even if it fails.
mst_match *mst_match_create(mst_game *game, mst_level *level, const mst_match_def *def, mst_error *error);
void mst_match_destroy(mst_match *match);

// Gives a bare simulation the further systems of a match, in the order that they step, and so all its components.
void mst_match_install_systems(mst_sim *sim, mst_extension extension, mst_problems *problems);

void mst_match_step(mst_match *match, const mst_order *orders, int order_count);

mst_sim *mst_match_sim(const mst_match *match);

// Every player's figures over time, fog or no fog, as app.results gives them in docs/interface.md. Release it.
json_t *mst_match_history(const mst_match *match);

// Of everything that can affect what happens next.
uint64_t mst_match_hash(const mst_match *match);

// Appends a snapshot.
void mst_match_snapshot(const mst_match *match, mst_bytes *bytes);

// Into a match of the same game and map. The data is not trusted; if it is refused, the match is as it was.
bool mst_match_restore(mst_match *match, const mst_bytes *snapshot, mst_error *error);

// Names the first state in which two matches of one game differ: "entity 7 (archer), health.left". False if none.
bool mst_match_find_difference(const mst_match *a, const mst_match *b, mst_error *difference);

// Read the game's files again into the running match. With a problem, which the log hears of, the old ones stay.
// Only for a match that nobody else is running.
void mst_match_reload_types(mst_match *match);
void mst_match_reload_scripts(mst_match *match);

// Release it with mst_view_release.
const mst_view *mst_match_view(mst_match *match, const mst_view_request *request);

// Appends the last tick's events that the player may hear of.
void mst_match_events(const mst_match *match, int player, mst_event_array *events);
