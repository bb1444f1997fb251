// What the files of the sandbox share.
#pragma once

#include "core/base/random.h"
#include "core/lua/sandbox.h"
#include "core/lua/values.h"

// Working through this many bytes of text counts as one instruction.
enum { MST_LUA_BYTES_PER_INSTRUCTION = 8 };

typedef enum mst_lua_private_table {
    MST_LUA_MODULES = MST_LUA_PUBLIC_TABLES, // what each script returned, by its path
    MST_LUA_METATABLES, // those set since the last settling, each with the table that the script gave for it
    MST_LUA_PINS,       // a function, the number of one of its upvalues, and that one's value; and so on
    MST_LUA_TABLES,
} mst_lua_private_table;

struct mst_lua {
    lua_State *lua;
    mst_lua_def def;
    mst_path folder;
    int tables[MST_LUA_TABLES]; // references into the registry
    mst_random random;
    bool frozen;
    bool unsettled;
    int pin_count;

    int depth; // of runs within runs
    int64_t instructions_left;
    int hook_count;
    double deadline; // zero until the run has gone on long enough to look at the clock

    size_t memory_used;
    size_t refused_size; // of an allocation that failed, unless it has succeeded since
    mst_error stop_reason;
};

static inline mst_lua *mst_lua_of(lua_State *lua) {
    return *(mst_lua **)lua_getextraspace(lua);
}

static inline void mst_lua_push_private(lua_State *lua, mst_lua_private_table table) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mst_lua_of(lua)->tables[table]);
}

// A run of the engine's own work, which has no limit on instructions and leaves the sandbox settled if it was.
bool mst_lua_run_uncounted(mst_lua *sandbox, mst_lua_body *body, void *argument, mst_error *error);

// Raises an error if text of this length is too long, and charges for it.
void mst_lua_charge_text(lua_State *lua, size_t length);

// Pushes `source` with its operators replaced by those that mst_lua_open_operators defines. Lines stay as they are.
void mst_lua_push_rewritten(lua_State *lua, const char *source);

void mst_lua_open_operators(lua_State *lua);
void mst_lua_open_base(lua_State *lua);
void mst_lua_open_require(lua_State *lua);
void mst_lua_open_math(lua_State *lua);
void mst_lua_open_table(lua_State *lua);
void mst_lua_open_string(lua_State *lua);

// Adds find, match, gmatch and gsub to the table on top of the stack.
void mst_lua_add_searches(lua_State *lua);

double mst_lua_power(double base, double exponent);

// Takes an absolute index, and asks no metatable.
void mst_lua_remove_entries(lua_State *lua, int table);

bool mst_lua_is_frozen(lua_State *lua, int index);

// Pushes the metatable that a script gave the table at `index`, or nil.
void mst_lua_push_given_metatable(lua_State *lua, int index);

// These mend what they find, and fill `problem` with the first unless it holds one already.
void mst_lua_settle_lasting(lua_State *lua, mst_error *problem);
void mst_lua_settle_metatables(lua_State *lua, mst_error *problem);
