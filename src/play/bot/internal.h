// What the files of the bot share. docs/bots.md and data/lua/bot.lua describe each member of the API, and a test keeps
// them in step.
#pragma once

#include "play/bot/bot.h"
#include "world/rules/api.h"
#include "world/sim/recipes.h"

// For a call that looks at every entity. It is the same however many there are, since the fog hides that.
enum { MST_BOT_INSTRUCTIONS_PER_SURVEY = 1000 };

// Its function is in the sandbox's constants, under its index.
typedef struct mst_bot_routine {
    int period; // in ticks
} mst_bot_routine;

// All that loading makes, and that a reload replaces.
typedef struct mst_bot_script {
    mst_lua *sandbox; // NULL if it did not load
    MST_ARRAY(mst_bot_routine) routines;
} mst_bot_script;

struct mst_bot {
    mst_sim *sim;
    int player;
    char level[MST_BOT_LEVEL_CAPACITY];
    uint64_t seed;
    mst_bot_script script;
    MST_ARRAY(uint64_t) reported; // a hash of each fault that has been logged
    mst_order_array *orders;      // while it thinks

    // Scratch. It is kept here so that a Lua error cannot leak it.
    MST_ARRAY(uint64_t) found;
    mst_tree_array trees;
    mst_job job;
};

// settings.c

typedef struct mst_bot_settings {
    mst_bot_levels levels;
    mst_path script; // from the game's folder
} mst_bot_settings;

mst_bot_settings mst_bot_read_settings(const mst_game *game, mst_problems *problems);

// api.c

// Each list ends with a zeroed member.
extern const mst_api_member mst_bot_seat_members[];
extern const mst_api_member mst_bot_type_members[];
extern const mst_api_member mst_bot_ground_members[];
extern const mst_api_member mst_bot_query_members[];
extern const mst_api_member mst_bot_order_members[];
extern const mst_api_member mst_bot_entity_members[];
extern const mst_api_member mst_bot_entity_order_members[];

// These end with NULL.
extern const mst_api_member *const mst_bot_api_of_bot[];
extern const mst_api_member *const mst_bot_api_of_entities[];

void mst_bot_open_api(lua_State *lua, void *unused);

static inline mst_bot *mst_bot_of(lua_State *lua) {
    return mst_lua_context(lua);
}

// For a binding that tells of the match. Loading may not depend on that, or a restored bot would differ.
mst_bot *mst_bot_thinking(lua_State *lua);

// These raise an error unless the value at `index` is what they return.
const mst_preset *mst_bot_check_type(lua_State *lua, int index);
mst_vec2 mst_bot_check_place(lua_State *lua, int index, const char *what); // a point, or an entity that it knows of

// entities.c

// An entity as the bot's team sees or remembers it.
typedef struct mst_glimpse {
    mst_entity entity; // zero if it knows of no such thing
    mst_symbol type;
    int owner;
    mst_vec2 point;
    const struct mst_memory *memory; // NULL while it is in sight
} mst_glimpse;

mst_glimpse mst_bot_glimpse(const mst_bot *bot, mst_entity entity);
