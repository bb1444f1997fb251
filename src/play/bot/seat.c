// The bot's own seat: its routines, the clock, its stock, and how it stands with the other players.
#include "play/bot/internal.h"

#include "world/sim/stock.h"

enum { MOST_ROUTINES = 256 };

static int every(lua_State *lua) {
    const float longest_seconds = 86400.0f;
    mst_bot_script *script = &mst_bot_of(lua)->script;
    if (!mst_lua_is_loading(lua)) {
        mst_lua_raise(lua, "routines can be added only while the bot loads; move this to the file's top level");
    }
    int period = mst_max(mst_ticks_of(mst_api_check_number(lua, 1, "the seconds", 0.0f, longest_seconds)), 1);
    if (!lua_isfunction(lua, 2)) {
        mst_lua_raise(lua, "the routine should be a function, not %s", mst_lua_describe(lua, 2));
    }
    if (script->routines.count == MOST_ROUTINES) {
        mst_lua_raise(lua, "a bot may have %d routines", MOST_ROUTINES);
    }
    mst_lua_push_table(lua, MST_LUA_CONSTANTS);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, script->routines.count);
    mst_array_push(&script->routines, (mst_bot_routine){period});
    return 0;
}

static int get_player(lua_State *lua) {
    lua_pushinteger(lua, mst_bot_of(lua)->player);
    return 1;
}

static int get_level(lua_State *lua) {
    lua_pushstring(lua, mst_bot_of(lua)->level);
    return 1;
}

static int get_tick(lua_State *lua) {
    lua_pushinteger(lua, mst_bot_thinking(lua)->sim->tick);
    return 1;
}

static int get_time(lua_State *lua) {
    mst_lua_push_number(lua, (double)mst_bot_thinking(lua)->sim->tick / MST_TICKS_PER_SECOND);
    return 1;
}

static int get_player_count(lua_State *lua) {
    int count = 0;
    while (mst_player_exists(mst_bot_of(lua)->sim, count + 1)) {
        count++;
    }
    lua_pushinteger(lua, count);
    return 1;
}

static int check_player(lua_State *lua) {
    int player = (int)mst_api_check_number(lua, 1, "the player", MST_NEUTRAL, MST_MAX_PLAYERS);
    if (!mst_player_exists(mst_bot_thinking(lua)->sim, player)) {
        mst_lua_raise(lua, "the match has no player %d", player);
    }
    return player;
}

static int stance(lua_State *lua) {
    const mst_bot *bot = mst_bot_of(lua);
    int other = check_player(lua);
    bool is_enemy = mst_players_are_enemies(bot->sim, bot->player, other);
    lua_pushstring(lua, is_enemy ? "enemy" : other == MST_NEUTRAL ? "neutral" : "ally");
    return 1;
}

static int defeated(lua_State *lua) {
    lua_pushboolean(lua, mst_player_get(mst_bot_of(lua)->sim, check_player(lua))->defeated);
    return 1;
}

static int stock(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    const mst_economy *economy = bot->sim->economy;
    mst_suggestion suggestion = {.typed = luaL_checkstring(lua, 1)};
    mst_symbol resource = mst_symbols_find(&bot->sim->ecs->symbols, suggestion.typed);
    for (int i = 0; i < economy->resources.count; i++) {
        if (economy->resources.items[i].name == resource) {
            float cap = mst_stock_cap(bot->sim, bot->player, resource);
            mst_lua_push_number(lua, mst_stock_of(bot->sim, bot->player, resource));
            mst_lua_push_number(lua, cap < MST_MOST_AMOUNT ? cap : HUGE_VAL);
            return 2;
        }
    }
    for (int i = 0; i < economy->resources.count; i++) {
        mst_suggestion_offer(&suggestion, economy->resources.items[i].name);
    }
    mst_lua_raise(lua, "there is no resource \"%s\"%s", suggestion.typed, mst_suggestion_hint(&suggestion).text);
}

static int population(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    int limit = bot->sim->economy->population_limit;
    mst_lua_charge(lua, MST_BOT_INSTRUCTIONS_PER_SURVEY);
    mst_population total = mst_population_of(bot->sim, bot->player);
    lua_pushinteger(lua, total.uses);
    lua_pushinteger(lua, total.houses);
    mst_lua_push_number(lua, limit > 0 ? limit : HUGE_VAL);
    return 3;
}

static int researched(lua_State *lua) {
    const mst_bot *bot = mst_bot_thinking(lua);
    lua_pushinteger(lua, mst_researched_count(bot->sim, bot->player, mst_bot_check_type(lua, 1)->name));
    return 1;
}

const mst_api_member mst_bot_seat_members[] = {
    {"every", .call = every},           {"player", .get = get_player},      {"level", .get = get_level},
    {"tick", .get = get_tick},          {"time", .get = get_time},          {"player_count", .get = get_player_count},
    {"stance", .call = stance},         {"defeated", .call = defeated},     {"stock", .call = stock},
    {"population", .call = population}, {"researched", .call = researched}, {0},
};
