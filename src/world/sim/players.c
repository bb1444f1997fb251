#include "world/sim/players.h"

#include "world/sim/entities.h"

enum { MOST_STARTING_UNITS = 100000 };

static const mst_field starting_units_fields[] = {
    {MST_FIELD(mst_starting_units, type, SYMBOL)},
    {MST_FIELD(mst_starting_units, count, INT), .low = 0, .high = MOST_STARTING_UNITS},
};

static const mst_schema starting_units_schema = {MST_SCHEMA("units", mst_starting_units, starting_units_fields)};

static const mst_field ally_fields[] = {
    {.name = "value", .type = MST_FIELD_INT, .low = 1, .high = MST_MAX_PLAYERS, .initial = 1},
};

static const mst_schema ally_schema = {MST_SCHEMA("ally", int, ally_fields)};

static const mst_field player_fields[] = {
    {MST_FIELD(mst_player, name, SYMBOL), .cosmetic = true},
    {MST_FIELD(mst_player, team, INT), .low = 0, .high = MST_MAX_PLAYERS},
    {MST_FIELD(mst_player, colour, VEC3), .low = 0, .high = 1, .initial = 0.75, .cosmetic = true},
    {MST_FIELD(mst_player, seat, BOOL)},
    {MST_FIELD(mst_player, allies, LIST), .item = &ally_schema},
    {MST_FIELD(mst_player, units, LIST), .item = &starting_units_schema, .keyed = true, .refers_to = "type"},
    {MST_FIELD(mst_player, number, INT), .low = MST_NEUTRAL, .high = MST_MAX_PLAYERS, .state = true},
    {MST_FIELD(mst_player, start, VEC2), .low = -MST_MAX_COORDINATE, .high = MST_MAX_COORDINATE, .state = true},
    {MST_FIELD(mst_player, defeated, BOOL), .state = true},
    {MST_FIELD(mst_player, closed, BOOL), .state = true, .cosmetic = true},
};

const mst_schema mst_player_schema = {MST_SCHEMA("player", mst_player, player_fields), .state = true};

static const struct {
    const char *name;
    mst_vec3 colour;
} liveries[MST_MAX_PLAYERS] = {
    {"Blue", {0.16f, 0.42f, 0.95f}},   {"Red", {0.90f, 0.18f, 0.15f}},    {"Yellow", {0.98f, 0.80f, 0.12f}},
    {"Purple", {0.60f, 0.28f, 0.85f}}, {"Orange", {0.98f, 0.50f, 0.10f}}, {"Teal", {0.10f, 0.75f, 0.72f}},
    {"Pink", {0.98f, 0.50f, 0.72f}},   {"Green", {0.10f, 0.55f, 0.20f}},  {"White", {0.95f, 0.95f, 0.95f}},
    {"Black", {0.14f, 0.14f, 0.16f}},  {"Brown", {0.48f, 0.30f, 0.14f}},  {"Lime", {0.65f, 0.92f, 0.20f}},
    {"Sky", {0.50f, 0.78f, 0.98f}},    {"Maroon", {0.50f, 0.08f, 0.18f}}, {"Navy", {0.08f, 0.14f, 0.48f}},
    {"Cream", {0.96f, 0.88f, 0.66f}},
};

const char *mst_player_usual_name(int number) {
    return liveries[mst_clamp(number, 1, MST_MAX_PLAYERS) - 1].name;
}

mst_vec3 mst_player_usual_colour(int number) {
    return liveries[mst_clamp(number, 1, MST_MAX_PLAYERS) - 1].colour;
}

int mst_entity_team(const mst_sim *sim, mst_entity entity) {
    const mst_player *owner = mst_player_get(sim, mst_entity_owner(sim, entity));
    return owner ? owner->team : 0;
}

static int find_ally(const mst_player *player, int other) {
    for (int i = 0; i < player->allies.count; i++) {
        if (player->allies.items[i] == other) {
            return i;
        }
    }
    return -1;
}

bool mst_players_are_allies(const mst_sim *sim, int player, int other) {
    const mst_player *first = mst_player_get(sim, player);
    const mst_player *second = mst_player_get(sim, other);
    return first && second && (first->team == second->team || find_ally(first, other) >= 0);
}

bool mst_players_are_enemies(const mst_sim *sim, int player, int other) {
    return player != MST_NEUTRAL && other != MST_NEUTRAL && !mst_players_are_allies(sim, player, other);
}

void mst_player_set_ally(mst_sim *sim, int player, int other, bool allied) {
    mst_player *record = mst_player_get(sim, player);
    int index = record ? find_ally(record, other) : -1;
    if (record && allied && index < 0 && player != MST_NEUTRAL && other != MST_NEUTRAL &&
        mst_player_exists(sim, other)) {
        mst_array_push(&record->allies, other);
    } else if (!allied && index >= 0) {
        mst_array_remove_swap(&record->allies, index);
    }
}

void mst_sim_declare_winner(mst_sim *sim, int team) {
    if (!sim->winner && team > 0 && team <= MST_MAX_PLAYERS) {
        sim->winner = team;
        mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "victory"), .amount = (float)team});
    }
}

void mst_player_defeat(mst_sim *sim, int player) {
    mst_player *record = mst_player_get(sim, player);
    if (!record || record->defeated || player == MST_NEUTRAL) {
        return;
    }
    record->defeated = true;
    mst_sim_emit(sim, (mst_event){.name = mst_sim_symbol(sim, "defeated"), .player = player});
    int team = 0;
    for (int number = 1; number <= MST_MAX_PLAYERS; number++) {
        const mst_player *other = mst_player_get(sim, number);
        if (other && other->seat && !other->defeated) {
            if (team && team != other->team) {
                return;
            }
            team = other->team;
        }
    }
    mst_sim_declare_winner(sim, team);
}

// A player's own keys and its components stand side by side in one object.
static void read_player(mst_sim *sim, const mst_json *json, mst_player *player, mst_preset *parts,
                        mst_problems *problems) {
    static const char *const own_keys[] = {"name", "team", "colour", "seat", "allies", "units", NULL};
    mst_record_reader reader = mst_sim_reader(sim, problems);
    mst_error error;
    if (!mst_problems_check(problems, mst_json_expect_object(json, &error), &error)) {
        return;
    }
    for (int i = 0; own_keys[i]; i++) {
        const mst_field *field = mst_schema_find(&mst_player_schema, own_keys[i]);
        mst_json member = mst_json_member(json, own_keys[i]);
        mst_problems_check(problems, mst_field_from_json(&reader, field, mst_field_in(field, player), &member, &error),
                           &error);
    }
    mst_preset_read_parts(parts, sim->ecs, &reader, json, own_keys);
}

static void add_player(mst_sim *sim, int number, const mst_player *player, const mst_preset *parts) {
    mst_entity entity = mst_ecs_spawn(sim->ecs);
    sim->players[number] = entity;
    mst_preset_apply(parts, sim->ecs, entity);
    mst_record_copy(&mst_player_schema, mst_ecs_add(sim->ecs, sim->player_records, entity), player);
    *(mst_identity *)mst_ecs_add(sim->ecs, sim->identities, entity) = (mst_identity){.owner = number, .absent = true};
}

static void take_seat(mst_sim *sim, const mst_seat *seat, mst_player *player) {
    player->team = seat->team >= 1 && seat->team <= MST_MAX_PLAYERS ? seat->team : player->team;
    player->name = seat->name[0] ? mst_sim_symbol(sim, seat->name) : player->name;
    if (seat->kind == MST_SEAT_CLOSED) {
        player->closed = true;
        player->defeated = true;
        player->units.count = 0;
    }
}

// `usual` and `usual_parts` are what the game gives every seat.
static void create_player(mst_sim *sim, int number, const mst_json *json, const mst_player *usual,
                          const mst_preset *usual_parts, mst_problems *problems) {
    mst_player player;
    mst_preset parts = {0};
    if (json_is_false(json_object_get(json->value, "seat"))) {
        mst_record_init(&mst_player_schema, &player);
    } else {
        mst_record_copy(&mst_player_schema, &player, usual);
        mst_preset_inherit(&parts, usual_parts);
    }
    player.name = mst_sim_symbol(sim, liveries[number - 1].name);
    player.colour = liveries[number - 1].colour;
    player.number = number;
    read_player(sim, json, &player, &parts, problems);
    player.team = player.team ? player.team : number;
    const mst_seat *seat = mst_setup_seat(sim->setup, number);
    if (seat && player.seat) {
        take_seat(sim, seat, &player);
    }
    add_player(sim, number, &player, &parts);
    mst_record_free(&mst_player_schema, &player);
    mst_preset_free(&parts);
}

// "players" is a list of objects, or just how many there are. The level's stands in for the game's.
static int count_players(const mst_json *players, mst_problems *problems) {
    int count = 1;
    mst_error error;
    if (!json_is_array(players->value)) {
        mst_problems_check(problems, mst_json_to_int(players, 1, MST_MAX_PLAYERS, &count, &error), &error);
        return count;
    }
    count = (int)json_array_size(players->value);
    if (count < 1 || count > MST_MAX_PLAYERS) {
        mst_json_error(players, &error, "lists %d players; a match has from 1 to %d", count, MST_MAX_PLAYERS);
        mst_problems_add(problems, &error);
    }
    return mst_clamp(count, 1, MST_MAX_PLAYERS);
}

void mst_players_create(mst_sim *sim, mst_problems *problems) {
    mst_player usual;
    mst_preset usual_parts = {0};
    mst_record_init(&mst_player_schema, &usual);
    usual.name = mst_sim_symbol(sim, "Neutral");
    add_player(sim, MST_NEUTRAL, &usual, &usual_parts);

    usual.seat = true;
    mst_json defaults = mst_json_member(&sim->game->root, "defaults");
    mst_json usual_json = mst_json_member(&defaults, "player");
    read_player(sim, &usual_json, &usual, &usual_parts, problems);

    mst_json players = mst_json_member(&sim->level->root, "players");
    if (mst_json_is_absent(&players)) {
        players = mst_json_member(&sim->game->root, "players");
    }
    int count = count_players(&players, problems);
    for (int number = 1; number <= count; number++) {
        mst_json json = mst_json_element(&players, number - 1);
        create_player(sim, number, &json, &usual, &usual_parts, problems);
    }
    mst_record_free(&mst_player_schema, &usual);
    mst_preset_free(&usual_parts);
}

bool mst_players_index(mst_sim *sim, mst_error *error) {
    for (int number = 0; number <= MST_MAX_PLAYERS; number++) {
        sim->players[number] = 0;
    }
    for (int i = 0; i < sim->player_records->count; i++) {
        const mst_player *player = mst_pool_at(sim->player_records, i);
        sim->players[player->number] = sim->player_records->entities[i];
    }
    if (!sim->players[MST_NEUTRAL] || sim->identities->count != sim->ecs->living.count) {
        return mst_fail(error, "players or identities are missing");
    }
    for (int i = 0; i < sim->identities->count; i++) {
        if (!mst_player_exists(sim, ((const mst_identity *)mst_pool_at(sim->identities, i))->owner)) {
            return mst_fail(error, "entity %u belongs to a player who is not in the match",
                            sim->identities->entities[i]);
        }
    }
    return true;
}
