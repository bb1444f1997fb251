// The simulation: the state of a match, and the systems that advance it a tick at a time.
//
// A tick takes orders, starts and updates each unit's current one, steps the systems in the order that they were
// added, and then destroys what was removed. A system keeps its state in components wherever it can, since those
// are hashed and saved for it. Everything here runs on one thread.
#pragma once

#include "core/base/random.h"
#include "world/scene/event.h"
#include "world/scene/game.h"
#include "world/scene/level.h"
#include "world/scene/order.h"
#include "world/scene/setup.h"
#include "world/sim/movement.h"

// Goes up with each release in which the same orders may give another match. Peers must have the same one; a snapshot
// from another has its routes worked out again.
enum { MST_SIMULATION_VERSION = 1 };

typedef struct mst_sim mst_sim;

// Any function may be NULL.
typedef struct mst_system {
    const char *name; // of its section in a snapshot
    void *self;

    // The types are read or read again: check them, and work out what follows from them.
    void (*prepare)(void *self, mst_problems *problems);

    // Its own files have changed, in a match that nobody else is running.
    void (*reload)(void *self, mst_problems *problems);

    // The level and the players' units are placed, and the first tick is next.
    void (*begin)(void *self);
    void (*step)(void *self);

    // An entity enters or leaves the world. A change of type or owner is a detach and then an attach.
    void (*attach)(void *self, mst_entity entity);
    void (*detach)(void *self, mst_entity entity);

    // Its owner is losing it, whether or not it is in the world: it is `removed`, or about to be another's.
    void (*release)(void *self, mst_entity entity);

    // State that is in no component; it is hashed too. A restore replaces the entities and the terrain with no
    // attach or detach, and then calls each system's `read`, whose data is not trusted, and its `restored`, which
    // rebuilds caches.
    void (*write)(const void *self, mst_bytes *bytes);
    bool (*read)(void *self, mst_reader *reader, mst_error *error);
    void (*restored)(void *self);
    void (*destroy)(void *self);

    // In place of `read`, if what it writes means something only to this version of the simulation.
    void (*start_afresh)(void *self);

    // What is hashed in place of `write`, if some of that is cosmetic.
    void (*write_hashed)(const void *self, mst_bytes *bytes);

    // Given what `write` gave in two matches, says where they differ.
    void (*name_difference)(mst_reader first, mst_reader second, mst_error *place);
} mst_system;

// Where rules may refuse or alter what the simulation is about to do. Any may be NULL. A refusal is a reason for
// the player, and NULL allows. A hook may spawn entities, so fetch components again after one.
typedef struct mst_hooks {
    void *context;
    const char *(*order)(void *context, mst_order *order);
    const char *(*placement)(void *context, int player, mst_symbol type, mst_vec2 *point, float *yaw);
    bool (*target)(void *context, mst_entity attacker, mst_entity target);
    float (*damage)(void *context, mst_entity target, mst_entity attacker, mst_symbol kind, float amount);
} mst_hooks;

// Who sees what. With no functions, everyone sees everything.
typedef struct mst_sight {
    const void *context;
    bool (*sees)(const void *context, int player, mst_entity entity);
    bool (*sees_point)(const void *context, int player, mst_vec2 point);
} mst_sight;

// Every entity has one.
typedef struct mst_identity {
    mst_symbol type; // may be NULL
    int owner;
    bool absent;         // inside another, or removed: it is not attached, seen, found or given orders
    bool removed;        // will be destroyed when the tick ends
    bool unfinished;     // a building site: it can be hurt, but does not move, fire or produce
    mst_symbol activity; // what it is shown doing; NULL leaves that to its speed
    float aim;           // degrees that its turret is shown turned from its front
} mst_identity;

struct mst_sim {
    const mst_game *game;
    const mst_level *level;
    const mst_setup *setup; // may be NULL
    mst_workers *workers;
    mst_log log;

    int tick;          // how many have been done
    int winner;        // a team, or 0 while the match goes on
    mst_symbol halted; // why it can go no further, such as scripts out of memory; a step then does nothing
    mst_random random;
    mst_ecs *ecs;
    mst_presets types;
    mst_entity players[MST_MAX_PLAYERS + 1]; // zero where there is no such player
    mst_event_array events;                  // of this tick

    // A level with no terrain gets one blank cell, and nothing is attached to its movement.
    bool has_terrain;
    mst_map *base_map; // as the match began
    mst_map *map;
    mst_nav *nav;
    mst_movement *movement;

    mst_pool *identities;
    mst_pool *transforms;
    mst_pool *movers;
    mst_pool *obstacles;
    mst_pool *player_records;
    mst_pool *totals;

    MST_ARRAY(mst_system) systems;
    MST_ARRAY(mst_vocabulary) vocabularies;
    mst_hooks hooks;
    mst_sight sight;

    // Hears as a tick starts, with no name, and as each system has stepped, so that a caller can time them. May be
    // NULL.
    void (*lap)(void *context, const char *system);
    void *lap_context;

    struct mst_orders *orders;
    struct mst_stats *stats;
    struct mst_neighbours *neighbours;
    struct mst_healths *healths;
    struct mst_economy *economy;
    struct mst_shots *shots;
    mst_entity_list removed;
};

// Everything is borrowed.
typedef struct mst_sim_def {
    const mst_game *game;
    const mst_level *level;
    uint64_t seed;
    mst_workers *workers;
    mst_log log;
    bool scalar;            // leaves SIMD unused; the results are the same
    const mst_setup *setup; // whose seats to close, rename and move to other teams; may be NULL
} mst_sim_def;

// Setting up: create, add systems, load the types, begin.

// With movement, obstacles, stats and the orders that only move.
mst_sim *mst_sim_create(const mst_sim_def *def);
void mst_sim_destroy(mst_sim *sim);
void mst_sim_add_system(mst_sim *sim, const mst_system *system);

// The `self` of the system with this name, or NULL.
void *mst_sim_find_system(const mst_sim *sim, const char *name);

// The names that fields which refer to `kind` may hold. Fill it before the types are loaded.
mst_symbol_list *mst_sim_vocabulary(mst_sim *sim, const char *kind);

// For reading a game's JSON into this simulation's records. It lasts until a vocabulary is added.
mst_record_reader mst_sim_reader(mst_sim *sim, mst_problems *problems);

// Reads the game's types. Loading them again gives each entity the values that changed, unless there are problems.
void mst_sim_load_types(mst_sim *sim, mst_problems *problems);

// Calls each system's `reload`.
void mst_sim_reload_systems(mst_sim *sim, mst_problems *problems);

// Places the level, the players and their units. False if problems keep it from beginning, as a file of types that
// cannot be read always does.
bool mst_sim_begin(mst_sim *sim, bool despite_problems, mst_problems *problems);

// Running.

void mst_sim_step(mst_sim *sim, const mst_order *orders, int order_count);

static inline mst_symbol mst_sim_symbol(const mst_sim *sim, const char *text) {
    return mst_symbols_intern(&sim->ecs->symbols, text);
}

// For an event about an entity, fills in its type, player and position from that entity.
void mst_sim_emit(mst_sim *sim, mst_event event);

// Call it after editing those cells of sim->map.
void mst_sim_terrain_changed(mst_sim *sim, mst_cell_rect cells);

// On the ground, or on the water there.
mst_vec3 mst_sim_surface_at(const mst_sim *sim, mst_vec2 point);

// To the nearest whole tick.
static inline int mst_ticks_of(float seconds) {
    return (int)(mst_clampf(seconds, 0.0f, 1e7f) * MST_TICKS_PER_SECOND + 0.5f);
}

// Snapshots, between ticks.

void mst_sim_write(const mst_sim *sim, mst_bytes *bytes, mst_record_detail detail);

uint64_t mst_sim_hash(const mst_sim *sim);

// The data is not trusted. After a failure, the simulation must be read again before it is used.
bool mst_sim_read(mst_sim *sim, mst_reader *reader, mst_error *error);
