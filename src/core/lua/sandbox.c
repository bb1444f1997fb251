// The state, its limits, and the way into it.
#include "core/lua/internal.h"

#include "core/base/os.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_INSTRUCTIONS = 10000000,
    DEFAULT_MEGABYTES = 256,
    DEFAULT_SECONDS = 20,
    INSTRUCTIONS_PER_HOOK = 1000,
    HOOKS_PER_LOOK_AT_CLOCK = 32,
    MOST_TRACED_CALLS = 10,
    MOST_MESSAGE_BYTES = 500, // which leaves room in an mst_error for the traceback
};

typedef struct run {
    mst_lua_body *body;
    void *argument;
} run;

// After a refusal Lua collects its garbage and asks again. Only if that fails too has memory run out.
static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    mst_lua *sandbox = context;
    size_t held = block ? old_size : 0;
    if (new_size == 0) {
        sandbox->memory_used -= held;
        mst_free(block);
        return NULL;
    }
    if (new_size > held && new_size - held > sandbox->def.memory_limit - sandbox->memory_used) {
        sandbox->refused_size = new_size;
        return NULL;
    }
    if (new_size == sandbox->refused_size) {
        sandbox->refused_size = 0;
    }
    sandbox->memory_used += new_size - held;
    return mst_reallocate(block, new_size, 1);
}

// Finds the innermost call that is in a script.
static bool find_script_call(lua_State *lua, lua_Debug *call) {
    for (int level = 0; lua_getstack(lua, level, call); level++) {
        lua_getinfo(lua, "Sl", call);
        if (call->currentline > 0) {
            return true;
        }
    }
    return false;
}

void mst_lua_raise(lua_State *lua, const char *format, ...) {
    mst_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    lua_Debug call;
    if (find_script_call(lua, &call)) {
        mst_error_prefix(&error, "%s:%d", call.short_src, call.currentline);
    }
    lua_pushstring(lua, error.message);
    lua_error(lua);
    abort();
}

static bool has_stopped(mst_lua *sandbox) {
    if (sandbox->refused_size > 0) {
        mst_error_set(&sandbox->stop_reason, "the scripts used more than their %zu MB of memory",
                      sandbox->def.memory_limit / MST_MEGABYTE);
    }
    return mst_lua_stop_reason(sandbox);
}

static void count_instructions(lua_State *lua, lua_Debug *event) {
    (void)event;
    mst_lua *sandbox = mst_lua_of(lua);
    if (++sandbox->hook_count % HOOKS_PER_LOOK_AT_CLOCK == 0) {
        double now = mst_os_thread_seconds();
        sandbox->deadline = sandbox->deadline > 0.0 ? sandbox->deadline : now + sandbox->def.seconds_limit;
        if (now > sandbox->deadline) {
            mst_error_set(&sandbox->stop_reason, "a script ran for more than %g seconds", sandbox->def.seconds_limit);
        }
    }
    mst_lua_charge(lua, INSTRUCTIONS_PER_HOOK);
}

void mst_lua_charge(lua_State *lua, int64_t instructions) {
    mst_lua *sandbox = mst_lua_of(lua);
    sandbox->instructions_left =
        instructions > sandbox->instructions_left ? -1 : sandbox->instructions_left - instructions;
    if (has_stopped(sandbox) || mst_lua_ran_away(sandbox)) {
        // A __close handler runs as the error unwinds. It gets no further than its first instruction.
        lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
        mst_lua_raise(lua, "the script ran past its limit of %lld instructions; is there an endless loop?",
                      (long long)sandbox->def.instruction_limit);
    }
}

void mst_lua_charge_text(lua_State *lua, size_t length) {
    if (length > MST_LUA_MAX_TEXT) {
        mst_lua_raise(lua, "a string may hold at most %d bytes", MST_LUA_MAX_TEXT);
    }
    mst_lua_charge(lua, (int64_t)length / MST_LUA_BYTES_PER_INSTRUCTION);
}

static void add_traced_call(luaL_Buffer *text, const lua_Debug *call) {
    lua_State *lua = text->L;
    lua_pushfstring(lua, "\n    %s:%d: in ", call->short_src, call->currentline);
    luaL_addvalue(text);
    if (strcmp(call->what, "main") == 0) {
        lua_pushliteral(lua, "the file's top level");
    } else if (call->name) {
        lua_pushfstring(lua, "function '%s'", call->name);
    } else {
        lua_pushfstring(lua, "the function from line %d", call->linedefined);
    }
    luaL_addvalue(text);
}

// Runs no script code, since it may be called from the hook, where instructions are not counted.
static int add_traceback(lua_State *lua) {
    const char *message =
        lua_type(lua, 1) == LUA_TSTRING
            ? lua_tostring(lua, 1)
            : lua_pushfstring(lua, "the script raised %s as an error, not a message", mst_lua_describe(lua, 1));
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    luaL_addlstring(&text, message, strnlen(message, MOST_MESSAGE_BYTES));
    lua_Debug call;
    int traced = 0;
    for (int level = 1; traced < MOST_TRACED_CALLS && lua_getstack(lua, level, &call); level++) {
        lua_getinfo(lua, "Sln", &call);
        if (call.currentline > 0) {
            add_traced_call(&text, &call);
            traced++;
        }
    }
    luaL_pushresult(&text);
    return 1;
}

static int call_body(lua_State *lua) {
    const run *running = lua_touserdata(lua, 1);
    lua_pop(lua, 1);
    running->body(lua, running->argument);
    return 0;
}

static bool run_protected(mst_lua *sandbox, run *running, mst_error *error) {
    enum { SLOTS_TO_CALL = 3 };
    lua_State *lua = sandbox->lua;
    if (!lua_checkstack(lua, SLOTS_TO_CALL)) {
        return mst_fail(error, "scripts call each other too deeply");
    }
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, add_traceback);
    lua_pushcfunction(lua, call_body);
    lua_pushlightuserdata(lua, running);

    // The locale would change the order of strings, the classes of letters and the decimal point.
    void *outer_locale = mst_os_enter_plain_locale();
    sandbox->depth++;
    bool succeeded = lua_pcall(lua, 1, 0, top + 1) == LUA_OK;
    sandbox->depth--;
    mst_os_leave_plain_locale(outer_locale);

    if (!succeeded) {
        mst_error_set(error, "%s", lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "a script failed");
    }
    lua_settop(lua, top);
    return succeeded;
}

static bool run_within(mst_lua *sandbox, int64_t instructions, run running, mst_error *error) {
    if (sandbox->depth == 0) {
        sandbox->instructions_left = instructions;
        sandbox->hook_count = 0;
        sandbox->deadline = 0.0;
        lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_PER_HOOK);
    }
    bool succeeded = !mst_lua_stop_reason(sandbox) && run_protected(sandbox, &running, error);
    return has_stopped(sandbox) ? mst_fail(error, "%s", sandbox->stop_reason.message) : succeeded;
}

bool mst_lua_run(mst_lua *sandbox, mst_lua_body *body, void *argument, mst_error *error) {
    sandbox->unsettled = true;
    return run_within(sandbox, sandbox->def.instruction_limit, (run){body, argument}, error);
}

bool mst_lua_run_uncounted(mst_lua *sandbox, mst_lua_body *body, void *argument, mst_error *error) {
    return run_within(sandbox, INT64_MAX, (run){body, argument}, error);
}

bool mst_lua_ran_away(const mst_lua *sandbox) {
    return sandbox->instructions_left < 0;
}

const char *mst_lua_stop_reason(const mst_lua *sandbox) {
    return sandbox->stop_reason.message[0] ? sandbox->stop_reason.message : NULL;
}

static void open_libraries(lua_State *lua, void *argument) {
    mst_lua *sandbox = argument;
    for (int table = 0; table < MST_LUA_TABLES; table++) {
        lua_newtable(lua);
        sandbox->tables[table] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    mst_lua_open_base(lua);
    mst_lua_open_operators(lua);
    mst_lua_open_require(lua);
    mst_lua_open_math(lua);
    mst_lua_open_table(lua);
    mst_lua_open_string(lua);
    mst_lua_push_table(lua, MST_LUA_STATE);
    lua_setglobal(lua, "state");
}

mst_lua *mst_lua_create(const mst_lua_def *def) {
    mst_lua *sandbox = MST_NEW(mst_lua);
    sandbox->def = *def;
    sandbox->def.instruction_limit = def->instruction_limit > 0 ? def->instruction_limit : DEFAULT_INSTRUCTIONS;
    sandbox->def.seconds_limit = def->seconds_limit > 0.0 ? def->seconds_limit : DEFAULT_SECONDS;
    sandbox->def.memory_limit = def->memory_limit > MST_MEGABYTE ? def->memory_limit : DEFAULT_MEGABYTES * MST_MEGABYTE;
    sandbox->folder = mst_path_format("%s", def->folder);
    sandbox->random = mst_random_seeded(def->seed);
    sandbox->lua = lua_newstate(allocate, sandbox);
    *(mst_lua **)lua_getextraspace(sandbox->lua) = sandbox;

    mst_error impossible; // the libraries take a small part of the least memory limit
    mst_lua_run_uncounted(sandbox, open_libraries, sandbox, &impossible);
    return sandbox;
}

void mst_lua_destroy(mst_lua *sandbox) {
    if (!sandbox) {
        return;
    }
    lua_close(sandbox->lua);
    mst_free(sandbox);
}

void mst_lua_push_table(lua_State *lua, mst_lua_table table) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mst_lua_of(lua)->tables[table]);
}

void *mst_lua_context(lua_State *lua) {
    return mst_lua_of(lua)->def.context;
}

bool mst_lua_is_loading(lua_State *lua) {
    return !mst_lua_of(lua)->frozen;
}
