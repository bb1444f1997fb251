// The table `saves`: the user's saves and replays of this game, and the timeline of a replay. Scripts give names, and
// never paths.
#include "client/app/lua_tables.h"

#include "core/base/os.h"
#include "play/store/shelf.h"

#include <errno.h>
#include <string.h>

static mst_store_kind check_kind(lua_State *lua, int index) {
    static const char *const kinds[] = {[MST_STORE_SAVE] = "save", [MST_STORE_REPLAY] = "replay", NULL};
    return (mst_store_kind)luaL_checkoption(lua, index, NULL, kinds);
}

static bool find_file(lua_State *lua, mst_store_kind kind, int index, mst_path *path, mst_error *error) {
    const mst_app *app = mst_interface_context(lua);
    const char *name = luaL_checkstring(lua, index);
    mst_path folder;
    if (!mst_shelf_folder(app->game, kind, &folder, error)) {
        return false;
    }
    *path = mst_shelf_path(folder.text, kind, name);
    return true;
}

static json_t *describe(const mst_shelf_item *item) {
    const int64_t nanoseconds = 1000000000;
    const mst_heading *heading = &item->heading;
    char date[32];
    mst_os_format_time(item->modified / nanoseconds, "%Y-%m-%d %H:%M", date, sizeof date);
    json_t *name = json_stringn_nocheck(item->file_name, (size_t)(strrchr(item->file_name, '.') - item->file_name));
    json_t *json = json_pack("{so ss sI sb}", "name", name, "date", date, "size", (json_int_t)item->size, "temporary",
                             mst_shelf_is_passing_replay(item->file_name));
    json_object_update_new(
        json, !item->is_readable
                  ? json_pack("{ss}", "error", item->fault)
                  : json_pack("{sf so si ss sb}", "seconds", (double)item->last_tick / MST_TICKS_PER_SECOND, "setup",
                              mst_setup_to_json(&heading->setup), "player", heading->player, "engine", heading->engine,
                              "exact", heading->simulation == MST_SIMULATION_VERSION));
    return json;
}

static int saves_list(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    mst_store_kind kind = check_kind(lua, 1);
    mst_path folder;
    mst_error error;
    bool has_folder = mst_shelf_folder(app->game, kind, &folder, &error);
    mst_shelf_items items = has_folder ? mst_shelf_list(folder.text, kind) : (mst_shelf_items){0};
    json_t *list = json_array();
    for (int i = 0; i < items.count; i++) {
        json_array_append_new(list, describe(&items.items[i]));
    }
    mst_array_free(&items);
    mst_interface_push_json(lua, list);
    lua_pushstring(lua, has_folder ? folder.text : error.message);
    return 2;
}

static bool is_there(const mst_path *path) {
    return mst_os_file_status(path->text).kind != MST_FILE_MISSING;
}

static int saves_exists(lua_State *lua) {
    mst_path path;
    mst_error error;
    lua_pushboolean(lua, find_file(lua, check_kind(lua, 1), 2, &path, &error) && is_there(&path));
    return 1;
}

static int saves_remove(lua_State *lua) {
    mst_path path;
    mst_error error;
    bool is_removed =
        find_file(lua, check_kind(lua, 1), 2, &path, &error) &&
        (mst_os_remove(path.text) || mst_fail(&error, "%s: cannot remove: %s", path.text, strerror(errno)));
    return mst_interface_push_outcome(lua, is_removed, &error);
}

static int saves_rename(lua_State *lua) {
    mst_store_kind kind = check_kind(lua, 1);
    mst_path from;
    mst_path to;
    mst_error error;
    bool is_renamed =
        find_file(lua, kind, 2, &from, &error) && find_file(lua, kind, 3, &to, &error) &&
        (!is_there(&to) || mst_fail(&error, "%s is there already", mst_path_name(to.text))) &&
        (mst_os_rename(from.text, to.text) || mst_fail(&error, "%s: cannot rename: %s", from.text, strerror(errno)));
    return mst_interface_push_outcome(lua, is_renamed, &error);
}

static int saves_save(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    mst_path path;
    mst_error error;
    bool can_save = find_file(lua, MST_STORE_SAVE, 1, &path, &error) &&
                    (app->play || mst_fail(&error, "no match is being played")) &&
                    (!mst_runner_status_of(app->play->runner).halted || mst_fail(&error, "the match has stopped"));
    if (can_save) {
        mst_runner_save(app->play->runner, path.text, lua_tostring(lua, 1));
    }
    return mst_interface_push_outcome(lua, can_save, &error);
}

// The file and its map are read first, so that a faulty one does not cost the match that is being played.
static int saves_open(lua_State *lua) {
    mst_app *app = mst_interface_context(lua);
    mst_store_kind kind = check_kind(lua, 1);
    mst_path path;
    mst_error error;
    mst_session_def def = {.match = {.game = app->def.session.match.game, .map = app->def.session.match.map}};
    *(kind == MST_STORE_SAVE ? &def.save : &def.replay) = path.text;
    mst_session *trial = find_file(lua, kind, 2, &path, &error) ? mst_session_load(&def, &error) : NULL;
    if (trial) {
        def.match.map = mst_match_setup(mst_session_match(trial))->map_is_outside ? def.match.map : NULL;
        mst_app_start(app, &(mst_app_match){.def = def, .player = MST_FIRST_HUMAN});
    }
    bool is_sound = trial != NULL;
    mst_session_destroy(trial);
    return mst_interface_push_outcome(lua, is_sound, &error);
}

static int saves_status(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    mst_save_status status = app->play ? mst_runner_status_of(app->play->runner).saves : (mst_save_status){0};
    mst_interface_push_json(lua, json_pack("{si si sb so*}", "pending", status.pending, "finished", status.finished,
                                           "autosave", status.is_autosave, "error",
                                           status.failed ? json_string_nocheck(status.error.message) : NULL));
    return 1;
}

static int saves_timeline(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    mst_runner_status status = app->play ? mst_runner_status_of(app->play->runner) : (mst_runner_status){0};
    const mst_replay_status *replay = &status.replay;
    const double tick = 1.0 / MST_TICKS_PER_SECOND;
    mst_interface_push_json(lua, replay->is_replay
                                     ? json_pack("{sf sf sf sb sb sb}", "first", replay->first_tick * tick, "last",
                                                 replay->last_tick * tick, "now", status.sought_tick * tick, "ended",
                                                 status.sought_tick >= replay->last_tick, "cut", replay->is_cut,
                                                 "differs", replay->differs)
                                     : NULL);
    return 1;
}

static int saves_seek(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    int tick = mst_ticks_of(mst_interface_check_number(lua, 1));
    if (app->play) {
        mst_runner_seek(app->play->runner, tick);
    }
    return 0;
}

static int saves_note(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    const char *key = luaL_checkstring(lua, 1);
    mst_interface_push_json(lua, app->play ? mst_session_copy_note(app->session, key) : NULL);
    return 1;
}

static int saves_set_note(lua_State *lua) {
    const mst_app *app = mst_interface_context(lua);
    const char *key = luaL_checkstring(lua, 1);
    bool is_removed = lua_isnoneornil(lua, 2);
    if (app->play && !mst_session_set_note(app->session, key, is_removed ? NULL : mst_interface_check_json(lua, 2))) {
        mst_lua_raise(lua, "a match may have 64 notes of up to 1 MB each, with UTF-8 keys");
    }
    return 0;
}

const luaL_Reg mst_saves_functions[] = {
    {"list", saves_list}, {"exists", saves_exists}, {"remove", saves_remove},     {"rename", saves_rename},
    {"save", saves_save}, {"open", saves_open},     {"status", saves_status},     {"timeline", saves_timeline},
    {"seek", saves_seek}, {"note", saves_note},     {"set_note", saves_set_note}, {NULL, NULL},
};
