// Builds `bot`, gives entities their members, and checks what scripts pass.
#include "play/bot/internal.h"

#define MEMBERS lua_upvalueindex(1)
#define OWNER lua_upvalueindex(2)

const mst_api_member *const mst_bot_api_of_bot[] = {mst_bot_seat_members,   mst_bot_type_members,
                                                    mst_bot_ground_members, mst_bot_query_members,
                                                    mst_bot_order_members,  NULL};

const mst_api_member *const mst_bot_api_of_entities[] = {mst_bot_entity_members, mst_bot_entity_order_members, NULL};

mst_bot *mst_bot_thinking(lua_State *lua) {
    if (mst_lua_is_loading(lua)) {
        mst_lua_raise(lua, "there is no match yet while the bot loads; do this in bot.every(...)");
    }
    return mst_bot_of(lua);
}

const mst_preset *mst_bot_check_type(lua_State *lua, int index) {
    const mst_sim *sim = mst_bot_of(lua)->sim;
    if (lua_type(lua, index) != LUA_TSTRING) {
        mst_lua_raise(lua, "the type should be a string, not %s", mst_lua_describe(lua, index));
    }
    mst_suggestion suggestion = {.typed = lua_tostring(lua, index)};
    const mst_preset *type = mst_sim_find_type(sim, suggestion.typed);
    if (!type) {
        for (int i = 0; i < sim->types.count; i++) {
            mst_suggestion_offer(&suggestion, sim->types.items[i].name);
        }
        mst_lua_raise(lua, "there is no type \"%s\"%s", suggestion.typed, mst_suggestion_hint(&suggestion).text);
    }
    return type;
}

mst_vec2 mst_bot_check_place(lua_State *lua, int index, const char *what) {
    if (!lua_islightuserdata(lua, index)) {
        return mst_api_check_point(lua, index, what);
    }
    mst_glimpse glimpse = mst_bot_glimpse(mst_bot_thinking(lua), mst_lua_to_entity(lua, index));
    if (!glimpse.entity) {
        mst_lua_raise(lua, "%s is gone or out of sight; test its `known` first", what);
    }
    return glimpse.point;
}

static int read_member(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_gettable(lua, MEMBERS) == LUA_TNIL) {
        const char *name = mst_lua_push_text(lua, 2);
        mst_lua_raise(lua, "%s has no \"%s\"%s", lua_tostring(lua, OWNER), name,
                      mst_lua_hint_from_keys(lua, MEMBERS, name).text);
    }
    const mst_api_member *member = lua_touserdata(lua, -1);
    return member ? member->get(lua) : 1;
}

static int refuse_write(lua_State *lua) {
    mst_lua_raise(lua, "cannot set \"%s\": a bot only gives orders, and keeps its own values in `state`",
                  mst_lua_push_text(lua, 2));
}

// To the value on top of the stack.
static void give_members(lua_State *lua, const char *owner, const mst_api_member *const *lists) {
    lua_newtable(lua);
    mst_api_push_members(lua, lists);
    lua_pushstring(lua, owner);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"__index", read_member}, {"__newindex", refuse_write}, {NULL, NULL}}, 2);
    lua_setmetatable(lua, -2);
}

void mst_bot_open_api(lua_State *lua, void *unused) {
    (void)unused;
    lua_newuserdatauv(lua, 0, 0);
    give_members(lua, "bot", mst_bot_api_of_bot);
    lua_setglobal(lua, "bot");
    mst_lua_push_entity(lua, 1);
    give_members(lua, "an entity", mst_bot_api_of_entities);
}
