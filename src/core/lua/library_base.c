// The global functions. Those that are not here are Lua's own.
#include "core/lua/internal.h"

#include <lualib.h>
#include <string.h>

static const char *const withheld_globals[] = {
    "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package", "warn", NULL,
};

// The first two would show when the collector runs; operators.c takes the last for itself.
static const char *const withheld_metamethods[] = {"__gc", "__mode", "__pow", NULL};

static int read_missing_global(lua_State *lua) {
    const char *name = mst_lua_push_text(lua, 2);
    for (int i = 0; withheld_globals[i]; i++) {
        if (strcmp(name, withheld_globals[i]) == 0) {
            mst_lua_raise(lua, "scripts have no \"%s\", so that a match is safe and the same everywhere", name);
        }
    }
    if (mst_lua_is_loading(lua)) {
        return 0; // for `Things = Things or {}`
    }
    mst_lua_raise(lua, "there is no global \"%s\"%s", name, mst_lua_hint_from_keys(lua, 1, name).text);
}

enum { LOOP_TABLE = 1, LOOP_KEYS, LOOP_POSITION }; // the upvalues of an iterator

static int step_through_keys(lua_State *lua) {
    lua_settop(lua, 0);
    mst_lua_push_contents(lua, lua_upvalueindex(LOOP_TABLE));
    mst_lua_push_contents(lua, lua_upvalueindex(LOOP_KEYS));
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(LOOP_POSITION));
    while (lua_rawgeti(lua, LOOP_KEYS, ++position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, LOOP_TABLE) != LUA_TNIL) {
            lua_pushinteger(lua, position);
            lua_replace(lua, lua_upvalueindex(LOOP_POSITION));
            return 2;
        }
        lua_pop(lua, 2); // removed since the loop began
    }
    return 1;
}

int mst_lua_push_iterator(lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    mst_lua_push_keys(lua, -1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_through_keys, LOOP_POSITION);
    return 1;
}

static int ordered_pairs(lua_State *lua) {
    enum { ITERATOR_VALUES = 3 };
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, ITERATOR_VALUES);
        return ITERATOR_VALUES;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    return mst_lua_push_iterator(lua, 1);
}

static int ordered_next(lua_State *lua) {
    enum { TABLE = 1, AFTER, KEYS };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, AFTER);
    mst_lua_push_keys(lua, TABLE);
    for (int position = 1; lua_rawgeti(lua, KEYS, position) != LUA_TNIL; position++) {
        if (lua_isnil(lua, AFTER) || mst_lua_compare_keys(lua, -1, AFTER) > 0) {
            lua_pushvalue(lua, -1);
            lua_gettable(lua, TABLE);
            return 2;
        }
        lua_pop(lua, 1);
    }
    return 1;
}

// Calls the function at `index` with the values above it, and leaves whether it succeeded and its results there.
static bool call_protected(lua_State *lua, int index) {
    bool succeeded = lua_pcall(lua, lua_gettop(lua) - index, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    mst_lua_charge(lua, 0); // raises a limit's error again
    lua_pushboolean(lua, succeeded);
    lua_insert(lua, index);
    return succeeded;
}

static int limited_pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    call_protected(lua, 1);
    return lua_gettop(lua);
}

// Calls the handler after the stack has unwound. Lua's own calls it from the hook, where nothing is counted.
static int limited_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    if (!call_protected(lua, 2)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        lua_call(lua, 1, 1);
    }
    return lua_gettop(lua) - 1;
}

static int plain_tostring(lua_State *lua) {
    luaL_checkany(lua, 1);
    mst_lua_push_text(lua, 1);
    return 1;
}

static int type_of(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushstring(lua, lua_islightuserdata(lua, 1) ? "entity" : luaL_typename(lua, 1));
    return 1;
}

static int print_to_log(lua_State *lua) {
    enum { INSTRUCTIONS_PER_LINE = 1000 };
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        mst_lua_push_text(lua, i);
        luaL_addvalue(&line);
        mst_lua_charge_text(lua, luaL_bufflen(&line));
    }
    luaL_pushresult(&line);
    mst_lua_charge(lua, INSTRUCTIONS_PER_LINE);
    mst_log_note(mst_lua_of(lua)->def.log, "%s", lua_tostring(lua, -1));
    return 0;
}

static const char *find_withheld_metamethod(lua_State *lua, int metatable) {
    for (int i = 0; withheld_metamethods[i]; i++) {
        lua_pushstring(lua, withheld_metamethods[i]);
        bool present = lua_rawget(lua, metatable) != LUA_TNIL;
        lua_pop(lua, 1);
        if (present) {
            return withheld_metamethods[i];
        }
    }
    return NULL;
}

static int set_metatable(lua_State *lua) {
    enum { TABLE = 1, GIVEN, ACTUAL, NOTED };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, GIVEN) || lua_istable(lua, GIVEN), GIVEN, "nil or table");
    if (mst_lua_is_frozen(lua, TABLE) || luaL_getmetafield(lua, TABLE, "__metatable") != LUA_TNIL) {
        mst_lua_raise(lua, "cannot change the metatable of a read-only or protected table");
    }
    lua_settop(lua, GIVEN);
    mst_lua_push_contents(lua, GIVEN);
    if (lua_istable(lua, ACTUAL)) {
        const char *withheld = find_withheld_metamethod(lua, ACTUAL);
        if (withheld) {
            mst_lua_raise(lua, "a metatable may not have %s", withheld);
        }
    }
    if (lua_istable(lua, ACTUAL) && !mst_lua_of(lua)->def.never_settles) {
        mst_lua_push_private(lua, MST_LUA_METATABLES);
        lua_pushvalue(lua, ACTUAL);
        lua_pushvalue(lua, GIVEN);
        lua_rawset(lua, NOTED);
    }
    lua_settop(lua, ACTUAL);
    lua_setmetatable(lua, TABLE);
    lua_settop(lua, TABLE);
    return 1;
}

// Catches a metamethod added after setmetatable looked.
void mst_lua_settle_metatables(lua_State *lua, mst_error *problem) {
    mst_lua_push_private(lua, MST_LUA_METATABLES);
    int noted = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, noted); lua_settop(lua, noted + 1)) {
        mst_lua_push_contents(lua, -1);
        const char *withheld = find_withheld_metamethod(lua, lua_gettop(lua));
        if (withheld && !problem->message[0]) {
            mst_error_set(problem, "a script added %s to a metatable, which may not have it", withheld);
        }
    }
    mst_lua_remove_entries(lua, noted);
    lua_pop(lua, 1);
}

// The metatables of the other types are the sandbox's own.
static int get_metatable(lua_State *lua) {
    if (!lua_istable(lua, 1)) {
        lua_pushnil(lua);
    } else if (luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL &&
               !(mst_lua_of(lua)->def.never_settles && lua_getmetatable(lua, 1))) {
        mst_lua_push_given_metatable(lua, 1);
    }
    return 1;
}

static int raw_get(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    mst_lua_push_contents(lua, 1);
    lua_insert(lua, 2);
    lua_rawget(lua, 2);
    return 1;
}

static int raw_set(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    if (mst_lua_is_frozen(lua, 1)) {
        lua_settable(lua, 1); // which refuses
    } else {
        lua_rawset(lua, 1);
    }
    return 1;
}

static int raw_length(lua_State *lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1, "table or string");
    lua_pushinteger(lua, lua_istable(lua, 1) ? mst_lua_length(lua, 1) : (lua_Integer)lua_rawlen(lua, 1));
    return 1;
}

void mst_lua_open_base(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"getmetatable", get_metatable},
        {"next", ordered_next},
        {"pairs", ordered_pairs},
        {"pcall", limited_pcall},
        {"print", print_to_log},
        {"rawget", raw_get},
        {"rawlen", raw_length},
        {"rawset", raw_set},
        {"setmetatable", set_metatable},
        {"tostring", plain_tostring},
        {"type", type_of},
        {"xpcall", limited_xpcall},
        {NULL, NULL},
    };
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 1);
    luaL_setfuncs(lua, functions, 0);
    for (int i = 0; withheld_globals[i]; i++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, withheld_globals[i]);
    }
    lua_newtable(lua);
    lua_pushcfunction(lua, read_missing_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
