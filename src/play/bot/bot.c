// Loading a bot's script, running its routines, and its memory.
#include "play/bot/internal.h"

#include <string.h>

enum { MEMORY_FORMAT = 1, MOST_REPORTED = 100 };

static void report(mst_bot *bot, const mst_error *fault) {
    uint64_t hash = mst_hash_bytes(fault->message, strlen(fault->message), 0);
    for (int i = 0; i < bot->reported.count; i++) {
        if (bot->reported.items[i] == hash) {
            return;
        }
    }
    if (bot->reported.count < MOST_REPORTED) {
        mst_array_push(&bot->reported, hash);
        mst_log_warning(bot->sim->log, "%s", fault->message);
    }
}

static void free_script(mst_bot_script *script) {
    mst_lua_destroy(script->sandbox);
    mst_array_free(&script->routines);
    script->sandbox = NULL;
}

// Fills bot->script, which holds nothing.
static bool load_script(mst_bot *bot, mst_error *error) {
    const mst_game *game = bot->sim->game;
    mst_bot_settings settings = mst_bot_read_settings(game, &(mst_problems){0});
    mst_lua *sandbox = mst_lua_create(
        &(mst_lua_def){.folder = game->folder.text, .log = bot->sim->log, .context = bot, .seed = bot->seed});
    bot->script.sandbox = sandbox;
    bool is_loaded = mst_lua_run(sandbox, mst_bot_open_api, NULL, error) &&
                     mst_lua_load(sandbox, game->folder.text, settings.script.text, error) &&
                     mst_lua_freeze(sandbox, error) && mst_lua_settle(sandbox, error);
    if (!is_loaded) {
        free_script(&bot->script);
    }
    return is_loaded;
}

static mst_bot *create_blank(mst_sim *sim, int player, const char *level, uint64_t seed) {
    mst_bot *bot = MST_NEW(mst_bot);
    *bot = (mst_bot){.sim = sim, .player = player, .seed = mst_hash_u64(seed) + (uint64_t)player};
    snprintf(bot->level, sizeof bot->level, "%s", level);
    return bot;
}

mst_bot *mst_bot_create(const mst_bot_def *def, mst_error *error) {
    mst_sim *sim = mst_match_sim(def->match);
    mst_problems problems = {0};
    mst_bot_levels levels = mst_bot_read_settings(sim->game, &problems).levels;
    if (levels.count == 0) {
        if (mst_problems_none(&problems, error)) {
            mst_error_set(error, "%s has no bot; give it a bot.lua", sim->game->name);
        }
        return NULL;
    }
    if (def->player == MST_NEUTRAL || !mst_player_exists(sim, def->player)) {
        mst_error_set(error, "the match has no player %d for a bot to play", def->player);
        return NULL;
    }
    int level = def->level && def->level[0] ? mst_bot_find_level(&levels, def->level, error) : levels.usual;
    if (level < 0) {
        return NULL;
    }
    mst_bot *bot = create_blank(sim, def->player, levels.names[level], def->seed);
    mst_error fault;
    if (!load_script(bot, &fault)) {
        report(bot, &fault);
    }
    return bot;
}

void mst_bot_destroy(mst_bot *bot) {
    if (bot) {
        free_script(&bot->script);
        mst_array_free(&bot->reported);
        mst_array_free(&bot->found);
        mst_array_free(&bot->trees);
        mst_record_free(&mst_job_schema, &bot->job);
        mst_free(bot);
    }
}

void mst_bot_check(mst_match *match, mst_problems *problems) {
    mst_sim *sim = mst_match_sim(match);
    mst_bot_levels levels = mst_bot_read_settings(sim->game, problems).levels;
    bool is_loaded = true;
    for (int i = 0; is_loaded && i < levels.count; i++) {
        mst_bot *bot = create_blank(sim, 1, levels.names[i], 0);
        mst_error error;
        is_loaded = mst_problems_check(problems, load_script(bot, &error), &error);
        mst_bot_destroy(bot);
    }
}

int mst_bot_player(const mst_bot *bot) {
    return bot->player;
}

const char *mst_bot_level(const mst_bot *bot) {
    return bot->level;
}

int mst_bot_fault_count(const mst_bot *bot) {
    return bot->reported.count;
}

// The kept table marks each routine that has run away, which would otherwise stall the match at every turn.
static void call_routine(lua_State *lua, void *argument) {
    int index = *(const int *)argument;
    mst_lua_push_table(lua, MST_LUA_KEPT);
    if (lua_rawgeti(lua, -1, index) == LUA_TNIL) {
        mst_lua_push_table(lua, MST_LUA_CONSTANTS);
        lua_geti(lua, -1, index);
        lua_call(lua, 0, 0);
    }
}

static void mark_runaway(lua_State *lua, void *argument) {
    mst_lua_push_table(lua, MST_LUA_KEPT);
    lua_pushboolean(lua, true);
    lua_rawseti(lua, -2, *(const int *)argument);
}

// Routines and seats are staggered, so that no one tick has all the work.
static bool is_due(const mst_bot *bot, int index) {
    enum { TICKS_BETWEEN_SEATS = 7 };
    int period = bot->script.routines.items[index].period;
    return bot->sim->tick % period == (bot->player * TICKS_BETWEEN_SEATS % MST_TICKS_PER_SECOND + index) % period;
}

void mst_bot_think(mst_bot *bot, mst_order_array *orders) {
    mst_lua *sandbox = bot->script.sandbox;
    const mst_player *player = mst_player_get(bot->sim, bot->player);
    if (!sandbox || mst_lua_stop_reason(sandbox) || !player || player->defeated || bot->sim->winner) {
        return;
    }
    mst_error fault;
    bot->orders = orders;
    for (int index = 0; index < bot->script.routines.count; index++) {
        if (is_due(bot, index) && !mst_lua_run(sandbox, call_routine, &index, &fault)) {
            report(bot, &fault);
            if (mst_lua_ran_away(sandbox)) {
                mst_lua_run(sandbox, mark_runaway, &index, &fault);
            }
        }
    }
    if (!mst_lua_stop_reason(sandbox) && !mst_lua_settle(sandbox, &fault)) {
        report(bot, &fault);
    }
    bot->orders = NULL;
}

static bool has_memory(const mst_bot *bot) {
    return bot->script.sandbox && !mst_lua_stop_reason(bot->script.sandbox);
}

void mst_bot_save(mst_bot *bot, mst_bytes *bytes) {
    mst_write_u32(bytes, MEMORY_FORMAT);
    if (has_memory(bot)) {
        mst_lua_write(bot->script.sandbox, bytes);
    }
}

static bool read_memory(mst_bot *bot, const mst_bytes *memory, mst_error *error) {
    mst_reader reader = mst_reader_of(memory);
    uint32_t format = mst_read_u32(&reader);
    if (format > MEMORY_FORMAT) {
        return mst_fail(error, "the bot's memory has format %u, and this Muster reads up to %d; update Muster", format,
                        MEMORY_FORMAT);
    }
    bool is_blank = reader.position == reader.size || !has_memory(bot);
    bool is_read = format > 0 &&
                   (is_blank || (mst_lua_read(bot->script.sandbox, &reader, error) && reader.position == reader.size));
    return is_read || mst_fail(error, "the bot's memory is damaged");
}

// Into a script that is loaded afresh, so that a refusal loses nothing, and a bot that had stopped runs again.
bool mst_bot_restore(mst_bot *bot, const mst_bytes *memory, mst_error *error) {
    mst_bot_script old = bot->script;
    bot->script = (mst_bot_script){0};
    mst_error fault;
    if (!load_script(bot, &fault)) {
        report(bot, &fault);
    }
    bool is_read = read_memory(bot, memory, error);
    free_script(is_read ? &old : &bot->script);
    bot->script = is_read ? bot->script : old;
    return is_read;
}

// Reads the old memory over the new, but keeps any key of `state` that only the new script sets.
static void adopt_memory(lua_State *lua, void *memory) {
    enum { STATE = 1, FRESH, KEPT };
    mst_lua_push_table(lua, MST_LUA_STATE);
    lua_newtable(lua);
    mst_lua_copy_entries(lua, STATE, FRESH);
    mst_error error;
    if (!read_memory(mst_bot_of(lua), memory, &error)) {
        mst_lua_raise(lua, "%s", error.message);
    }
    mst_lua_copy_entries(lua, STATE, FRESH);
    mst_lua_copy_entries(lua, FRESH, STATE);
    mst_lua_push_table(lua, MST_LUA_KEPT);
    for (int index = 0; index < mst_bot_of(lua)->script.routines.count; index++) {
        lua_pushnil(lua);
        lua_rawseti(lua, KEPT, index);
    }
}

void mst_bot_reload(mst_bot *bot) {
    mst_bytes memory = {0};
    mst_bot_save(bot, &memory);
    mst_bot_script old = bot->script;
    bot->script = (mst_bot_script){0};
    mst_error error;
    if (load_script(bot, &error) && mst_lua_run(bot->script.sandbox, adopt_memory, &memory, &error) &&
        mst_lua_settle(bot->script.sandbox, &error)) {
        free_script(&old);
        bot->reported.count = 0;
    } else {
        free_script(&bot->script);
        bot->script = old;
        mst_log_warning(bot->sim->log, "%s; the bot stays as it was", error.message);
    }
    mst_bytes_free(&memory);
}
