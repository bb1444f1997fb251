// Numbers, colours and plain data between Lua and C.
#include "client/interface/internal.h"

#include "core/base/maths.h"
#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 32, INSTRUCTIONS_A_VALUE = 20 };

// Far beyond any screen or map, and well within what a float holds to the pixel.
static const float largest_number = 1e7f;

float mst_interface_check_number(lua_State *lua, int index) {
    lua_Number number = luaL_checknumber(lua, index);
    luaL_argcheck(lua, isfinite(number), index, "not a finite number");
    return (float)fmax(fmin(number, largest_number), -largest_number);
}

mst_area mst_interface_check_area(lua_State *lua, int first) {
    float numbers[4];
    for (int i = 0; i < 4; i++) {
        numbers[i] = mst_interface_check_number(lua, first + i);
    }
    return (mst_area){numbers[0], numbers[1], numbers[2], numbers[3]};
}

mst_rgba mst_interface_check_colour(lua_State *lua, int index) {
    uint8_t parts[4] = {0, 0, 0, UINT8_MAX};
    size_t length = 0;
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : "";
    bool is_sound =
        text[0] == '#' && (length == 7 || length == 9) && strspn(text + 1, "0123456789abcdefABCDEF") == length - 1;
    if (is_sound) {
        unsigned long bits = strtoul(text + 1, NULL, 16);
        for (size_t i = length / 2; i-- > 0; bits >>= 8) {
            parts[i] = (uint8_t)bits;
        }
    } else if (lua_istable(lua, index)) {
        is_sound = true;
        for (int i = 0; i < 4; i++) {
            int type = lua_rawgeti(lua, index, i + 1);
            is_sound &= type == LUA_TNUMBER || (i == 3 && type == LUA_TNIL);
            lua_Number part = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : 1.0;
            parts[i] = (uint8_t)lrint(fmin(fmax(part, 0.0), 1.0) * UINT8_MAX);
            lua_pop(lua, 1);
        }
    }
    if (!is_sound) {
        mst_lua_raise(lua, "a colour is \"#rrggbb\", \"#rrggbbaa\" or {red, green, blue, alpha}, not %s",
                      text[0] ? lua_pushfstring(lua, "\"%s\"", text) : mst_lua_describe(lua, index));
    }
    return (mst_rgba){parts[0], parts[1], parts[2], parts[3]};
}

void mst_interface_check_options(lua_State *lua, int index, const char *const *keys) {
    if (lua_isnoneornil(lua, index)) {
        lua_settop(lua, mst_max(lua_gettop(lua), index));
        lua_newtable(lua);
        lua_replace(lua, index);
    }
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        int known = 0;
        while (keys[known] && strcmp(keys[known], key) != 0) {
            known++;
        }
        if (!keys[known]) {
            mst_suggestion suggestion = {.typed = key};
            for (int i = 0; keys[i]; i++) {
                mst_suggestion_offer(&suggestion, keys[i]);
            }
            mst_lua_raise(lua, "there is no option \"%s\"%s", key, mst_suggestion_hint(&suggestion).text);
        }
    }
}

int mst_interface_push_outcome(lua_State *lua, bool succeeded, const mst_error *error) {
    lua_pushboolean(lua, succeeded);
    lua_pushstring(lua, succeeded ? NULL : error->message);
    return 2;
}

static int release_json(lua_State *lua) {
    json_decref(*(json_t **)lua_touserdata(lua, 1));
    return 0;
}

json_t **mst_interface_hold_json(lua_State *lua) {
    json_t **held = lua_newuserdatauv(lua, sizeof(json_t *), 0);
    *held = NULL;
    if (luaL_newmetatable(lua, "held json")) {
        lua_pushcfunction(lua, release_json);
        lua_setfield(lua, -2, "__gc");
    }
    lua_setmetatable(lua, -2);
    return held;
}

static void push_value(lua_State *lua, json_t *value) {
    luaL_checkstack(lua, 3, NULL);
    if (json_is_object(value)) {
        const char *key;
        json_t *member;
        lua_createtable(lua, 0, (int)json_object_size(value));
        json_object_foreach(value, key, member) {
            push_value(lua, member);
            lua_setfield(lua, -2, key);
        }
    } else if (json_is_array(value)) {
        lua_createtable(lua, (int)json_array_size(value), 0);
        for (size_t i = 0; i < json_array_size(value); i++) {
            push_value(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        mst_lua_push_number(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushstring(lua, json_string_value(value));
    }
}

void mst_interface_push_json(lua_State *lua, json_t *value) {
    json_t **held = mst_interface_hold_json(lua);
    *held = value;
    push_value(lua, value);
    *held = NULL;
    json_decref(value);
    lua_remove(lua, -2);
}

// A table comes back empty.
static json_t *shallow_json(lua_State *lua, int index) {
    size_t length = 0;
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? json_integer(lua_tointeger(lua, index))
                                         : json_real(lua_tonumber(lua, index));
    case LUA_TSTRING:
        lua_tolstring(lua, index, &length);
        mst_lua_charge(lua, (int64_t)length);
        return json_string(lua_tostring(lua, index));
    case LUA_TTABLE:
        return lua_rawlen(lua, index) > 0 ? json_array() : json_object();
    default:
        return NULL;
    }
}

static json_t *checked_shallow_json(lua_State *lua, int index) {
    mst_lua_charge(lua, INSTRUCTIONS_A_VALUE);
    json_t *json = shallow_json(lua, index);
    if (!json) {
        mst_lua_raise(lua,
                      "this is %s that is not plain data: booleans, finite numbers, UTF-8 text and tables of those",
                      mst_lua_describe(lua, index));
    }
    return json;
}

// Each value joins its parent before it is filled, so the root owns all that has been made.
static void fill_json(lua_State *lua, int index, json_t *json, int depth) {
    if (!lua_istable(lua, index)) {
        return;
    }
    if (depth > DEEPEST) {
        mst_lua_raise(lua, "tables lie more than %d deep; does one hold itself?", DEEPEST);
    }
    luaL_checkstack(lua, 3, NULL);
    lua_Integer length = json_is_array(json) ? (lua_Integer)lua_rawlen(lua, index) : 0;
    for (lua_Integer i = 1; i <= length; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, i);
        json_t *item = checked_shallow_json(lua, -1);
        json_array_append_new(json, item);
        fill_json(lua, lua_gettop(lua), item, depth + 1);
    }
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_isinteger(lua, -2) && lua_tointeger(lua, -2) >= 1 && lua_tointeger(lua, -2) <= length) {
            continue;
        }
        json_t *member = length == 0 && lua_type(lua, -2) == LUA_TSTRING ? checked_shallow_json(lua, -1) : NULL;
        if (!member || json_object_set_new(json, lua_tostring(lua, -2), member) != 0) {
            mst_lua_raise(lua, "a table of plain data is either a list, or has only text as keys");
        }
        mst_lua_charge(lua, (int64_t)lua_rawlen(lua, -2));
        fill_json(lua, lua_gettop(lua), member, depth + 1);
    }
}

json_t *mst_interface_check_json(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_isnone(lua, index)) {
        return json_null();
    }
    json_t **held = mst_interface_hold_json(lua);
    *held = checked_shallow_json(lua, index);
    fill_json(lua, index, *held, 0);
    json_t *json = *held;
    *held = NULL;
    lua_pop(lua, 1);
    return json;
}
