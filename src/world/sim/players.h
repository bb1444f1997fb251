// A player is an entity that is never in the world, so stock, research and a game's own data are its components.
#pragma once

#include "world/sim/sim.h"

typedef struct mst_starting_units {
    mst_symbol type;
    int count;
} mst_starting_units;

typedef struct mst_player {
    mst_symbol name;
    int team; // shares sight, gates and victory; 0 only for the neutral player
    mst_vec3 colour;
    bool seat;             // a person or a bot plays it; otherwise scripts do, or nobody
    MST_ARRAY(int) allies; // players of other teams that this one does not fight
    MST_ARRAY(mst_starting_units) units;
    int number;
    mst_vec2 start;
    bool defeated; // its orders are refused
    bool closed;   // the set-up left its seat empty: it has nothing, and counts as defeated
} mst_player;

extern const mst_schema mst_player_schema;

// NULL if there is no such player.
static inline mst_player *mst_player_get(const mst_sim *sim, int player) {
    bool in_range = player >= MST_NEUTRAL && player <= MST_MAX_PLAYERS;
    return in_range ? mst_pool_get(sim->player_records, sim->players[player]) : NULL;
}

static inline bool mst_player_exists(const mst_sim *sim, int player) {
    return mst_player_get(sim, player) != NULL;
}

int mst_entity_team(const mst_sim *sim, mst_entity entity);

// How `player` stands towards `other`. The neutral player is nobody's ally and nobody's enemy.
bool mst_players_are_allies(const mst_sim *sim, int player, int other);
bool mst_players_are_enemies(const mst_sim *sim, int player, int other);
void mst_player_set_ally(mst_sim *sim, int player, int other, bool allied);

// Emits "defeated". When the seats that are left are all of one team, it wins.
void mst_player_defeat(mst_sim *sim, int player);

// Emits "victory", with the team as its amount. Only the first call counts.
void mst_sim_declare_winner(mst_sim *sim, int team);

// For the simulation's own set-up and restore.
void mst_players_create(mst_sim *sim, mst_problems *problems);
bool mst_players_index(mst_sim *sim, mst_error *error);

// Unless the game gives them another.
mst_vec3 mst_player_usual_colour(int number);
const char *mst_player_usual_name(int number);
