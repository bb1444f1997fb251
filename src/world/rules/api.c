// Builds `game`, and gives entities their members. A table of members holds, by name, a function, a pointer to the
// description of a value, or the number of a component's pool.
#include "world/rules/api.h"

#define MEMBERS lua_upvalueindex(1)

const mst_api_member *const mst_api_of_game[] = {
    mst_api_event_members,
    mst_api_timer_members,
    mst_api_hook_members,
    mst_api_defined_order_members,
    mst_api_world_members,
    mst_api_player_members,
    mst_api_query_members,
    mst_api_route_members,
    mst_api_order_members,
    mst_api_economy_members,
    NULL,
};

const mst_api_member *const mst_api_of_entities[] = {mst_api_entity_members, mst_api_entity_region_members,
                                                     mst_api_entity_order_members, mst_api_entity_economy_members,
                                                     NULL};

mst_rules *mst_rules_defining(lua_State *lua) {
    if (!mst_lua_is_loading(lua)) {
        mst_lua_raise(lua, "handlers can be added only while scripts load; move this to the file's top level");
    }
    return mst_lua_context(lua);
}

mst_rules *mst_rules_running(lua_State *lua) {
    if (mst_lua_is_loading(lua)) {
        mst_lua_raise(lua, "there is no match yet while scripts load; do this in game.on(\"start\", ...)");
    }
    return mst_lua_context(lua);
}

mst_rules *mst_rules_acting(lua_State *lua) {
    mst_rules *rules = mst_rules_running(lua);
    if (rules->is_deciding) {
        mst_lua_raise(lua, "the engine is in the middle of its work, so this cannot be done here; do it in a timer, or "
                           "when an event comes");
    }
    return rules;
}

void mst_api_push_members(lua_State *lua, const mst_api_member *const *lists) {
    lua_newtable(lua);
    for (; *lists; lists++) {
        for (const mst_api_member *member = *lists; member->name; member++) {
            if (member->call) {
                lua_pushcfunction(lua, member->call);
            } else {
                lua_pushlightuserdata(lua, (void *)member);
            }
            lua_setfield(lua, -2, member->name);
        }
    }
}

// Pushes the member whose name is at index 2, and returns its Lua type.
static int push_member(lua_State *lua, const char *owner) {
    lua_pushvalue(lua, 2);
    int type = lua_gettable(lua, MEMBERS);
    if (type == LUA_TNIL) {
        const char *name = mst_lua_push_text(lua, 2);
        mst_lua_raise(lua, "%s has no \"%s\"%s", owner, name, mst_lua_hint_from_keys(lua, MEMBERS, name).text);
    }
    return type;
}

static int read_member(lua_State *lua) {
    const mst_api_member *member = lua_touserdata(lua, -1);
    return member ? member->get(lua) : 1;
}

static int read_game(lua_State *lua) {
    push_member(lua, "game");
    return read_member(lua);
}

static int write_game(lua_State *lua) {
    mst_lua_raise(lua, "cannot set game.%s; keep your own values in `state`", mst_lua_push_text(lua, 2));
}

static mst_pool *pool_on_top(lua_State *lua) {
    return &mst_rules_running(lua)->sim->ecs->pools[lua_tointeger(lua, -1)];
}

static int read_entity(lua_State *lua) {
    if (push_member(lua, "an entity") != LUA_TNUMBER) {
        return read_member(lua);
    }
    mst_component_push(lua, mst_api_check_entity(lua, 1, "the entity"), pool_on_top(lua));
    return 1;
}

static int write_entity(lua_State *lua) {
    if (push_member(lua, "an entity") == LUA_TNUMBER) {
        mst_component_assign(lua, mst_api_check_entity(lua, 1, "the entity"), pool_on_top(lua), 3);
        return 0;
    }
    const mst_api_member *member = lua_touserdata(lua, -1);
    if (!member || !member->set) {
        mst_lua_raise(lua, "an entity's \"%s\" cannot be set", lua_tostring(lua, 2));
    }
    member->set(lua);
    return 0;
}

// Pops a table of members, and gives a metatable that uses them to the value under it.
static void set_accessors(lua_State *lua, lua_CFunction read, lua_CFunction write) {
    lua_newtable(lua);
    lua_insert(lua, -2);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"__index", read}, {"__newindex", write}, {NULL, NULL}}, 1);
    lua_setmetatable(lua, -2);
}

// It takes the place of any member of its name, so that one which a later engine adds cannot break a game.
static void add_component(lua_State *lua, const mst_sim *sim, const mst_pool *pool) {
    const char *name = pool->schema->name;
    if (lua_getfield(lua, -1, name) != LUA_TNIL) {
        mst_log_warning(sim->log, "%s: components.%s: in scripts, this hides an entity's own \"%s\"",
                        sim->game->file.text, name, name);
    }
    lua_pushinteger(lua, pool->id);
    lua_setfield(lua, -3, name);
    lua_pop(lua, 1);
}

void mst_api_open(lua_State *lua, void *rules) {
    const mst_sim *sim = ((const mst_rules *)rules)->sim;
    const mst_ecs *ecs = sim->ecs;
    mst_components_open(lua);

    lua_newuserdatauv(lua, 0, 0);
    mst_api_push_members(lua, mst_api_of_game);
    set_accessors(lua, read_game, write_game);
    lua_setglobal(lua, "game");

    mst_lua_push_entity(lua, 1);
    mst_api_push_members(lua, mst_api_of_entities);
    for (int i = 0; i < ecs->pool_count; i++) {
        if (mst_component_is_public(&ecs->pools[i])) {
            add_component(lua, sim, &ecs->pools[i]);
        }
    }
    set_accessors(lua, read_entity, write_entity);
}
