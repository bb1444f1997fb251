// The life of the Lua state, its frame, and the tables that other modules add to it.
#include "client/interface/internal.h"

#include "core/base/hash.h"
#include "core/base/maths.h"
#include "core/base/os.h"

#include <limits.h>
#include <string.h>

enum { MOST_REPORTS = 100, INSTRUCTION_LIMIT = 30000000, MEMORY_MEGABYTES = 256 };

static const mst_point usual_size = {1280.0f, 720.0f};
static const double seconds_limit = 5.0;
static const float seconds_between_looks = 0.5f;
static const float seconds_before_saving = 1.0f;

mst_interface *mst_interface_of(lua_State *lua) {
    return mst_lua_context(lua);
}

// An error is known by its traceback, since one that comes in every frame may name another value each time.
void mst_interface_report(mst_interface *interface, const char *message) {
    const char *traceback = strstr(message, "\n    ");
    const char *mark = traceback && !strstr(traceback, "top level") ? traceback : message;
    uint64_t hash = mst_hash_bytes(mark, strlen(mark), 0);
    for (int i = 0; i < interface->reported.count; i++) {
        if (interface->reported.items[i] == hash) {
            return;
        }
    }
    if (interface->reported.count < MOST_REPORTS) {
        mst_array_push(&interface->reported, hash);
        mst_log_warning(interface->log, "%s", message);
    }
}

bool mst_interface_call(mst_interface *interface, mst_lua_body *body, void *argument) {
    mst_error error;
    bool was_running = !mst_lua_stop_reason(interface->sandbox);
    if (mst_lua_run(interface->sandbox, body, argument, &error)) {
        return true;
    }
    if (mst_lua_stop_reason(interface->sandbox) && interface->running >= 0) {
        mst_error_prefix(&error, "the screen \"%s\" was stopped", interface->screens.items[interface->running].name);
    }
    if (was_running) {
        mst_interface_report(interface, error.message);
    }
    return false;
}

void *mst_interface_context(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

// Its upvalues are the context, the number of the table that it came with, and the function.
static int call_added_function(lua_State *lua) {
    const mst_interface *self = mst_interface_of(lua);
    lua_Integer number = lua_tointeger(lua, lua_upvalueindex(2));
    for (int i = 0; i < self->tables.count; i++) {
        if (self->tables.items[i].number == number) {
            return lua_tocfunction(lua, lua_upvalueindex(3))(lua);
        }
    }
    mst_lua_raise(lua, "this function belongs to something that has closed, such as a match");
}

static void install_table(lua_State *lua, void *argument) {
    const mst_added_table *table = argument;
    lua_pushglobaltable(lua);
    bool existed = luaL_getsubtable(lua, -1, table->name);
    for (const luaL_Reg *function = table->functions; function->name; function++) {
        lua_pushlightuserdata(lua, table->context);
        lua_pushinteger(lua, table->number);
        lua_pushcfunction(lua, function->func);
        lua_pushcclosure(lua, call_added_function, 3);
        lua_setfield(lua, -2, function->name);
    }
    if (!existed) {
        mst_lua_make_strict(lua, -1, table->name);
    }
}

void mst_interface_add_table(mst_interface *interface, const char *name, const luaL_Reg *functions, void *context) {
    mst_added_table table = {name, functions, context, ++interface->tables_ever};
    mst_array_push(&interface->tables, table);
    mst_interface_call(interface, install_table, &table);
}

static void remove_global(lua_State *lua, void *argument) {
    const mst_added_table *table = argument;
    lua_pushnil(lua);
    lua_setglobal(lua, table->name);
}

void mst_interface_remove_tables(mst_interface *interface, const void *context) {
    for (int i = interface->tables.count - 1; i >= 0; i--) {
        mst_added_table table = interface->tables.items[i];
        if (table.context != context) {
            continue;
        }
        mst_array_remove_swap(&interface->tables, i);
        bool is_shared = false;
        for (int other = 0; other < interface->tables.count; other++) {
            is_shared |= strcmp(interface->tables.items[other].name, table.name) == 0;
        }
        if (!is_shared) {
            mst_interface_call(interface, remove_global, &table);
        }
    }
}

void mst_interface_watch(mst_interface *interface, const char *path) {
    if (interface->def.live_reload) {
        mst_array_push(&interface->watched,
                       (mst_watched_file){mst_duplicate_text(path), mst_os_file_status(path).modified});
    }
}

static void report_problem(void *interface, mst_log_level level, const char *message) {
    (void)level;
    mst_interface_report(interface, message);
}

static void open_globals(lua_State *lua, void *argument) {
    (void)argument;
    lua_register(lua, "require", mst_script_require);
    lua_register(lua, "tr", mst_strings_translate);
    lua_gc(lua, LUA_GCGEN, 0, 0); // nearly all that a frame makes is gone by the next
}

static void start(mst_interface *self) {
    static const char *const data_files[] = {"interface/keys.json", "interface/strings.json"};
    mst_problems problems = {.log = {report_problem, self}};
    self->keys = mst_keys_load(self->game_folder.text, &problems);
    mst_keys_choose(&self->keys, self->def.key_choices);
    self->strings = mst_strings_load(self->game_folder.text, &problems);
    for (int i = 0; self->game_folder.text[0] && i < MST_COUNT_OF(data_files); i++) {
        mst_interface_watch(self, mst_path_join(self->game_folder.text, data_files[i]).text);
    }
    self->sandbox = mst_lua_create(&(mst_lua_def){
        .folder = self->game_folder.text,
        .log = self->log,
        .context = self,
        .seed = self->def.seed + (uint64_t)self->frame,
        .never_settles = true,
        .instruction_limit = INSTRUCTION_LIMIT,
        .memory_limit = MEMORY_MEGABYTES * MST_MEGABYTE,
        .seconds_limit = seconds_limit,
    });
    mst_interface_call(self, open_globals, NULL);
    for (int i = 0; i < self->tables.count; i++) {
        mst_interface_call(self, install_table, &self->tables.items[i]);
    }
}

static void stop(mst_interface *self) {
    mst_screens_close_all(self);
    mst_lua_destroy(self->sandbox);
    mst_canvas_begin(self->canvas, self->width, self->height, self->scale);
    mst_assets_forget_files(self);
    mst_keys_free(&self->keys);
    json_decref(self->strings);
    for (int i = 0; i < self->watched.count; i++) {
        mst_free(self->watched.items[i].path);
    }
    mst_array_free(&self->watched);
    mst_profile_save(&self->profile, self->log);
}

mst_interface *mst_interface_create(const mst_interface_def *def, mst_error *error) {
    mst_canvas *canvas = mst_canvas_create(def->gfx, error);
    if (!canvas) {
        return NULL;
    }
    mst_interface *self = MST_NEW(mst_interface);
    self->def = *def;
    self->canvas = canvas;
    self->game_folder = mst_path_format("%s", def->game_folder);
    self->log = mst_messages_log(def->messages);
    self->profile = mst_profile_open(def->profile_path, self->log);
    self->pointer = mst_pointer_make();
    self->kept_screens = INT_MAX;
    self->running = -1;
    self->width = (int)usual_size.x;
    self->height = (int)usual_size.y;
    self->scale = 1.0f;
    start(self);
    mst_interface_add_table(self, "draw", mst_draw_functions, self);
    mst_interface_add_table(self, "input", mst_input_functions, self);
    mst_interface_add_table(self, "keys", mst_keys_functions, self);
    mst_interface_add_table(self, "screens", mst_screens_functions, self);
    mst_interface_add_table(self, "profile", mst_profile_functions, self);
    return self;
}

void mst_interface_destroy(mst_interface *interface) {
    if (!interface) {
        return;
    }
    stop(interface);
    for (int i = 0; i < interface->assets.count; i++) {
        mst_free(interface->assets.items[i].name);
    }
    mst_array_free(&interface->assets);
    mst_array_free(&interface->tables);
    mst_array_free(&interface->reported);
    mst_array_free(&interface->screens);
    mst_array_free(&interface->opening);
    mst_pointer_free(&interface->pointer);
    json_decref(interface->profile.document);
    mst_canvas_destroy(interface->canvas);
    mst_free(interface);
}

void mst_interface_restart(mst_interface *interface) {
    stop(interface);
    start(interface);
}

// Opens again the screens that C opened. One that stopped the state stays stopped, unless files have changed.
static void start_again(mst_interface *self, bool has_new_files) {
    mst_screen_entries roots = {0};
    for (int i = 0; i < self->screens.count + self->opening.count; i++) {
        mst_screen_entry root =
            i < self->screens.count ? self->screens.items[i] : self->opening.items[i - self->screens.count];
        if (root.is_root) {
            json_incref(root.arguments);
            root.reference = LUA_NOREF;
            root.is_stopped &= !has_new_files;
            mst_array_push(&roots, root);
        }
    }
    self->reported.count = has_new_files ? 0 : self->reported.count;
    mst_interface_restart(self);
    mst_array_free(&self->opening);
    self->opening = roots;
}

static bool have_files_changed(mst_interface *self) {
    self->unwatched_seconds += self->elapsed;
    if (self->unwatched_seconds < seconds_between_looks) {
        return false;
    }
    self->unwatched_seconds = 0.0f;
    bool changed = false;
    for (int i = 0; i < self->watched.count; i++) {
        changed |= mst_os_file_status(self->watched.items[i].path).modified != self->watched.items[i].modified;
    }
    return changed;
}

void mst_interface_input(mst_interface *interface, const mst_input *input) {
    mst_pointer_add(&interface->pointer, input);
}

void mst_interface_run(mst_interface *interface, int width, int height, float zoom, float elapsed) {
    interface->width = width;
    interface->height = height;
    interface->scale = zoom * mst_minf((float)width / usual_size.x, (float)height / usual_size.y);
    interface->elapsed = elapsed;
    interface->seconds += elapsed;
    interface->frame++;
    if (have_files_changed(interface)) {
        mst_log_note(interface->log, "Reloaded the interface");
        start_again(interface, true);
    } else if (mst_lua_stop_reason(interface->sandbox)) {
        start_again(interface, false);
    }
    mst_canvas_begin(interface->canvas, width, height, interface->scale);
    mst_screens_apply_changes(interface);
    mst_pointer_begin_frame(&interface->pointer);
    mst_screens_run(interface, interface->scale);
    mst_messages_draw(interface->def.messages, interface->canvas, elapsed);
    mst_screens_apply_changes(interface);

    mst_profile *profile = &interface->profile;
    profile->unsaved_seconds += profile->unsaved_seconds > 0.0f ? elapsed : 0.0f;
    if (profile->unsaved_seconds > seconds_before_saving) {
        mst_profile_save(profile, interface->log);
    }
}

void mst_interface_draw(mst_interface *interface, mst_target *target) {
    mst_canvas_draw(interface->canvas, target);
}

mst_canvas *mst_interface_canvas(const mst_interface *interface) {
    return interface->canvas;
}

mst_keys *mst_interface_keys(mst_interface *interface) {
    return &interface->keys;
}

float mst_interface_scale(const mst_interface *interface) {
    return interface->scale;
}
