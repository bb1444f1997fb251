// Checks what scripts pass, and fills the tables that they are given.
#include "world/rules/api.h"
#include "world/scene/reserved.h"

#include <string.h>

static _Noreturn void refuse(lua_State *lua, int index, const char *what, const char *wanted) {
    bool is_number = lua_type(lua, index) == LUA_TNUMBER;
    mst_lua_raise(lua, "%s should be %s, not %s", what, wanted,
                  is_number ? mst_lua_push_text(lua, index) : mst_lua_describe(lua, index));
}

static mst_sim *sim_of(lua_State *lua) {
    return ((mst_rules *)mst_lua_context(lua))->sim;
}

mst_record_reader mst_rules_reader(mst_sim *sim) {
    mst_record_reader reader = mst_sim_reader(sim, &(mst_problems){0});
    reader.problems = NULL; // so that it stops at the first
    return reader;
}

mst_entity mst_api_check_entity_id(lua_State *lua, int index, const char *what) {
    if (!lua_islightuserdata(lua, index)) {
        refuse(lua, index, what, "an entity");
    }
    return mst_lua_to_entity(lua, index);
}

mst_entity mst_api_check_entity(lua_State *lua, int index, const char *what) {
    mst_entity entity = mst_api_check_entity_id(lua, index, what);
    if (!mst_entity_identity(sim_of(lua), entity)) {
        mst_lua_raise(lua, "entity %u is gone; test its `exists` first", entity);
    }
    return entity;
}

mst_entity mst_api_check_region(lua_State *lua, int index) {
    mst_entity region = mst_api_check_entity(lua, index, "the region");
    if (!mst_pool_get(mst_rules_running(lua)->regions, region)) {
        mst_lua_raise(lua, "entity %u has no region component", region);
    }
    return region;
}

float mst_api_check_number(lua_State *lua, int index, const char *what, float low, float high) {
    double number = lua_tonumber(lua, index);
    if (lua_type(lua, index) != LUA_TNUMBER || !(number >= low && number <= high)) {
        mst_hint wanted;
        snprintf(wanted.text, sizeof wanted.text, "a number from %.0f to %.0f", low, high);
        refuse(lua, index, what, wanted.text);
    }
    return (float)number;
}

float mst_api_optional_yaw(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index)
               ? 0.0f
               : mst_api_check_number(lua, index, "the yaw", -MST_MAX_COORDINATE, MST_MAX_COORDINATE);
}

// Of the table on top of the stack. It is read raw, so that no script runs in the middle of a binding.
static float check_coordinate(lua_State *lua, const char *key, const char *what) {
    lua_pushstring(lua, key);
    lua_rawget(lua, -2);
    float coordinate = mst_api_check_number(lua, -1, what, -MST_MAX_COORDINATE, MST_MAX_COORDINATE);
    lua_pop(lua, 1);
    return coordinate;
}

mst_vec2 mst_api_check_point(lua_State *lua, int index, const char *what) {
    if (lua_islightuserdata(lua, index)) {
        return mst_vec3_on_ground(mst_entity_position(sim_of(lua), mst_api_check_entity(lua, index, what)));
    }
    if (!lua_istable(lua, index)) {
        refuse(lua, index, what, "a point, such as {x = 10, z = 20}, or an entity");
    }
    mst_lua_push_contents(lua, index);
    float x = check_coordinate(lua, "x", "a point's x");
    float z = check_coordinate(lua, "z", "a point's z");
    lua_pop(lua, 1);
    return (mst_vec2){x, z};
}

int mst_api_check_player(lua_State *lua, int index, const char *what) {
    int is_whole;
    lua_Integer player = lua_tointegerx(lua, index, &is_whole);
    if (lua_type(lua, index) != LUA_TNUMBER || !is_whole || player < 0 || player > MST_MAX_PLAYERS ||
        !mst_player_exists(sim_of(lua), (int)player)) {
        refuse(lua, index, what, "the number of a player in the match");
    }
    return (int)player;
}

static const char *check_text(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TSTRING) {
        refuse(lua, index, what, "a string");
    }
    size_t length = strlen(lua_tostring(lua, index));
    if (length == 0 || length > MST_MAX_SYMBOL_LENGTH) {
        mst_lua_raise(lua, "%s should be from 1 to %d bytes long", what, MST_MAX_SYMBOL_LENGTH);
    }
    return lua_tostring(lua, index);
}

mst_symbol mst_api_check_symbol(lua_State *lua, int index, const char *what) {
    enum { INSTRUCTIONS_PER_SYMBOL = 10 };
    mst_lua_charge(lua, INSTRUCTIONS_PER_SYMBOL);
    return mst_sim_symbol(sim_of(lua), check_text(lua, index, what));
}

mst_symbol mst_api_check_own_name(lua_State *lua, int index, const char *what) {
    mst_symbol name = mst_api_check_symbol(lua, index, what);
    mst_error error;
    if (!mst_name_is_unreserved(name, &error)) {
        mst_lua_raise(lua, "%s", error.message);
    }
    return name;
}

// Raises an error that calls the name a `what` unless it is one of the choices.
static int find_choice(lua_State *lua, const char *name, const char *what, const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], name) == 0) {
            return i;
        }
    }
    mst_suggestion suggestion = {.typed = name};
    for (int i = 0; choices[i]; i++) {
        mst_suggestion_offer(&suggestion, choices[i]);
    }
    mst_lua_raise(lua, "there is no %s \"%s\"%s%s", what, name, suggestion.nearest ? "" : "; use ",
                  (suggestion.nearest ? mst_suggestion_hint(&suggestion) : mst_text_list_choices(choices)).text);
}

int mst_api_check_choice(lua_State *lua, int index, const char *what, const char *const *choices) {
    return find_choice(lua, check_text(lua, index, what), what, choices);
}

mst_symbol mst_api_check_name_of(lua_State *lua, int index, const char *kind) {
    const char *name = check_text(lua, index, kind);
    mst_record_reader reader = mst_rules_reader(sim_of(lua));
    mst_json nowhere = mst_json_root(NULL, "");
    mst_error error;
    if (!mst_check_reference(&reader, kind, name, &nowhere, &error)) {
        mst_lua_raise(lua, "%s", error.message + strspn(error.message, ": "));
    }
    return mst_sim_symbol(sim_of(lua), name);
}

const mst_preset *mst_api_check_type(lua_State *lua, int index) {
    const mst_preset *type = mst_sim_find_type(sim_of(lua), check_text(lua, index, "the type"));
    if (!type) {
        mst_lua_raise(lua, "the type \"%s\" did not load", mst_api_check_name_of(lua, index, "type"));
    }
    return type;
}

int mst_api_push_options(lua_State *lua, int index, const char *const *keys) {
    int first = lua_gettop(lua) + 1;
    bool is_absent = lua_isnoneornil(lua, index);
    if (!is_absent && !lua_istable(lua, index)) {
        refuse(lua, index, "the options", "a table");
    }
    for (int i = 0; keys[i]; i++) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        lua_pushnil(lua);
    }
    if (is_absent) {
        return first;
    }
    int last = lua_gettop(lua);
    mst_lua_push_contents(lua, index);
    int count = mst_lua_push_keys(lua, index);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, last + 2, i);
        int option = find_choice(lua, check_text(lua, -1, "the name of an option"), "option", keys);
        lua_rawget(lua, last + 1);
        lua_replace(lua, first + option);
    }
    lua_settop(lua, last);
    return first;
}

int mst_api_push_outcome(lua_State *lua, const char *refusal) {
    lua_pushboolean(lua, !refusal);
    if (!refusal) {
        return 1;
    }
    lua_pushstring(lua, refusal);
    return 2;
}

void mst_api_set_entity(lua_State *lua, const char *key, mst_entity entity) {
    mst_lua_push_entity(lua, entity);
    lua_setfield(lua, -2, key);
}

void mst_api_set_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

void mst_api_set_number(lua_State *lua, const char *key, double number) {
    mst_lua_push_number(lua, number);
    lua_setfield(lua, -2, key);
}

void mst_api_set_point(lua_State *lua, const char *key, mst_vec2 point) {
    mst_lua_push_vec2(lua, point);
    lua_setfield(lua, -2, key);
}
