// A Lua 5.4 state that gives the same results in every process, and reaches no file or program.
//
// Its life: create it, add bindings and load scripts, freeze it; then, for each tick, run handlers and settle.
// From one settling to the next only the lasting tables and the random numbers change, so they are all that a
// snapshot needs. A state that is never saved or compared, such as an interface's, need not freeze or settle.
#pragma once

#include "core/base/file.h"
#include "core/base/log.h"

#include <lauxlib.h>
#include <lua.h>

enum { MST_LUA_MAX_TEXT = 1 << 20 };

typedef struct mst_lua mst_lua;

typedef struct mst_lua_def {
    const char *folder; // `require` reads under here
    mst_log log;        // hears `print`
    void *context;      // for bindings
    uint64_t seed;      // of math.random
    bool never_settles; // nor freezes: it keeps no notes for that, and math.random always works

    // Zero for the defaults.
    int64_t instruction_limit; // of one run; going past it is an error, at the same place on every machine
    size_t memory_limit;       // over a megabyte; going past it stops the sandbox
    double seconds_limit;      // of one run, for the few instructions whose cost has no bound; stops it too
} mst_lua_def;

mst_lua *mst_lua_create(const mst_lua_def *def);
void mst_lua_destroy(mst_lua *sandbox);

// Calls `body` on an empty stack. It may raise Lua errors; `error` then has the file, line and traceback.
// Every use of the Lua state is inside such a body. A run inside another shares that one's instructions.
typedef void mst_lua_body(lua_State *lua, void *argument);
bool mst_lua_run(mst_lua *sandbox, mst_lua_body *body, void *argument, mst_error *error);

// Whether the last run used up its instructions.
bool mst_lua_ran_away(const mst_lua *sandbox);

// Why nothing will run any more, or NULL. Machines differ in when memory or time runs out, so a script never sees
// that happen, and its match cannot go on.
const char *mst_lua_stop_reason(const mst_lua *sandbox);

// Runs a script under `folder`, unless `require` has already. Errors call it `relative`.
bool mst_lua_load(mst_lua *sandbox, const char *folder, const char *relative, mst_error *error);

// Calls `visit` with the path of each script that has been loaded or required, in no fixed order.
void mst_lua_visit_scripts(mst_lua *sandbox, void (*visit)(void *context, const char *path), void *context);

// Ends loading: the globals, and every table that they or a function can reach, become read-only.
bool mst_lua_freeze(mst_lua *sandbox, mst_error *error);

// Undoes what a snapshot would lose: a changed file-level local gets its value back, and what is not plain data
// leaves the lasting tables. Fails with the first of these, having mended them all.
bool mst_lua_settle(mst_lua *sandbox, mst_error *error);

// The lasting tables and random numbers of a settled sandbox. Equal states give equal bytes.
void mst_lua_write(mst_lua *sandbox, mst_bytes *bytes);

// The data is not trusted; after a failure the lasting tables are empty.
bool mst_lua_read(mst_lua *sandbox, mst_reader *reader, mst_error *error);

// Given what two sandboxes wrote, names the first place where they differ: "state.waves[2].left".
void mst_lua_name_difference(mst_reader first, mst_reader second, mst_error *place);

// For bodies and bindings

typedef enum mst_lua_table {
    MST_LUA_STATE,     // lasting: the scripts' global `state`
    MST_LUA_KEPT,      // lasting: the owner's, which scripts cannot see
    MST_LUA_CONSTANTS, // the owner's, frozen with the globals: the place for handlers
    MST_LUA_PUBLIC_TABLES,
} mst_lua_table;

void mst_lua_push_table(lua_State *lua, mst_lua_table table);
void *mst_lua_context(lua_State *lua);
bool mst_lua_is_loading(lua_State *lua);

// Counts work done in C as so many instructions. The amount must be the same on every machine.
void mst_lua_charge(lua_State *lua, int64_t instructions);

// Raises an error at the script's present line.
MST_PRINTF(2) _Noreturn void mst_lua_raise(lua_State *lua, const char *format, ...);
