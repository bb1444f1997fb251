// Loading, reloading, the tick and the snapshot.
#include "world/rules/rules.h"

#include "core/lua/console.h"
#include "world/rules/abilities.h"
#include "world/rules/api.h"
#include "world/scene/declared.h"

#include <string.h>

enum { LAST_TICK = 2000000000, MOST_SYMBOLS = 2000000 };

static const mst_field timer_fields[] = {
    {MST_FIELD(mst_timer, id, INT)},
    {MST_FIELD(mst_timer, name, SYMBOL)},
    {MST_FIELD(mst_timer, due, INT), .low = 0, .high = LAST_TICK},
    {MST_FIELD(mst_timer, period, INT), .low = 0, .high = LAST_TICK / 2.0f},
};
static const mst_schema timer_schema = {MST_SCHEMA("timer", mst_timer, timer_fields)};

static const mst_field state_fields[] = {
    {MST_FIELD(mst_rules_state, timers, LIST), .item = &timer_schema},
    {MST_FIELD(mst_rules_state, last_timer, INT)},
    {MST_FIELD(mst_rules_state, runaways, LIST), .item = &mst_symbol_schema},
};
static const mst_schema state_schema = {MST_SCHEMA("rules", mst_rules_state, state_fields)};

typedef struct script_file {
    const char *folder;
    const char *relative;
} script_file;

typedef MST_ARRAY(script_file) script_files;

static void free_scripts(mst_scripts *scripts) {
    mst_lua_destroy(scripts->sandbox);
    mst_array_free(&scripts->handlers);
    mst_array_free(&scripts->orders);
    mst_array_free(&scripts->events);
}

// The game's scripts, and then the map's.
static void find_scripts(const mst_sim *sim, script_files *files, mst_problems *problems) {
    const char *folder = sim->game->folder.text;
    mst_paths paths = {0};
    mst_error error;
    mst_game_find_files(sim->game, "scripts", "rules.lua", &paths, problems);
    for (int i = 0; i < paths.count; i++) {
        const char *relative = paths.items[i].text + strlen(folder);
        mst_array_push(files, (script_file){folder, mst_sim_symbol(sim, relative + strspn(relative, "/"))});
    }
    mst_array_free(&paths);

    mst_json named = mst_json_member(&sim->level->root, "script");
    const char *relative = NULL;
    mst_path path;
    if (mst_problems_check(problems, mst_json_to_text(&named, &relative, &error), &error) && relative) {
        bool is_found = mst_path_find_inside(sim->level->folder.text, relative, &path, &error) ||
                        mst_json_fail(&named, &error, "%s", error.message);
        if (mst_problems_check(problems, is_found, &error)) {
            mst_array_push(files, (script_file){sim->level->folder.text, relative});
        }
    }
}

static void run_scripts(mst_rules *rules, const script_files *files, mst_problems *problems) {
    mst_sim *sim = rules->sim;
    mst_lua *sandbox = mst_lua_create(
        &(mst_lua_def){.folder = sim->game->folder.text, .log = sim->log, .context = rules, .seed = sim->random.state});
    rules->scripts.sandbox = sandbox;
    mst_error error;
    mst_problems_check(problems, mst_lua_run(sandbox, mst_api_open, rules, &error), &error);
    for (int i = 0; i < files->count && !mst_lua_stop_reason(sandbox); i++) {
        bool is_loaded = mst_lua_load(sandbox, files->items[i].folder, files->items[i].relative, &error);
        mst_problems_check(problems, is_loaded, &error);
    }
    if (!mst_lua_stop_reason(sandbox)) {
        mst_problems_check(problems, mst_lua_freeze(sandbox, &error), &error);
    }
}

// Fills rules->scripts, which holds nothing. False if that added to the problems.
static bool load_scripts(mst_rules *rules, mst_problems *problems) {
    int count_before = problems->count;
    script_files files = {0};
    find_scripts(rules->sim, &files, problems);
    if (files.count > 0) {
        run_scripts(rules, &files, problems);
    }
    mst_array_free(&files);
    return problems->count == count_before;
}

static void connect(mst_rules *rules) {
    mst_hooks_connect(rules);
    mst_defined_orders_connect(rules);
}

static void prepare(void *self, mst_problems *problems) {
    mst_rules *rules = self;
    bool is_whole = rules->has_loaded || load_scripts(rules, problems);
    rules->has_loaded = true;
    connect(rules);
    if (is_whole) {
        mst_abilities_check_types(rules, problems);
    }
}

// Reads the old lasting tables over the new, but keeps any key of `state` that only the new scripts set.
static void adopt_state(lua_State *lua, void *argument) {
    enum { STATE = 1, FRESH };
    mst_rules *rules = mst_lua_context(lua);
    mst_lua_push_table(lua, MST_LUA_STATE);
    lua_newtable(lua);
    mst_lua_copy_entries(lua, STATE, FRESH);
    mst_reader reader = mst_reader_of(argument);
    mst_error error;
    if (!mst_lua_read(rules->scripts.sandbox, &reader, &error)) {
        mst_lua_raise(lua, "%s", error.message);
    }
    mst_lua_copy_entries(lua, STATE, FRESH);
    mst_lua_copy_entries(lua, FRESH, STATE);
}

static bool carry_state_over(mst_rules *rules, mst_lua *old, mst_problems *problems) {
    if (!old || !rules->scripts.sandbox) {
        return true;
    }
    mst_bytes bytes = {0};
    mst_error error;
    mst_lua_write(old, &bytes);
    bool is_carried = mst_lua_run(rules->scripts.sandbox, adopt_state, &bytes, &error);
    mst_bytes_free(&bytes);
    return mst_problems_check(problems, is_carried, &error);
}

static void reload(void *self, mst_problems *problems) {
    mst_rules *rules = self;
    mst_scripts old = rules->scripts;
    rules->scripts = (mst_scripts){0};
    if (!load_scripts(rules, problems) || !carry_state_over(rules, old.sandbox, problems)) {
        free_scripts(&rules->scripts);
        rules->scripts = old;
        return;
    }
    free_scripts(&old);
    rules->state.runaways.count = 0;
    rules->reported.count = 0;
    connect(rules);
}

static void finish_tick(mst_rules *rules) {
    mst_events_dispatch(rules);
    mst_error error;
    if (!mst_lua_settle(rules->scripts.sandbox, &error)) {
        mst_rules_report(rules, &error);
    }
    // Symbols are never freed, and lie outside the sandbox's limit on memory.
    if (rules->sim->ecs->symbols.count > MOST_SYMBOLS) {
        mst_error_set(&error, "the scripts have made over %d different names and messages", MOST_SYMBOLS);
        mst_rules_halt(rules, error.message);
    }
}

static void begin(void *self) {
    mst_rules *rules = self;
    if (rules->scripts.sandbox) {
        mst_events_announce(rules, "start");
        finish_tick(rules);
    }
}

static void step(void *self) {
    mst_rules *rules = self;
    if (rules->scripts.sandbox) {
        mst_timers_step(rules);
        mst_regions_step(rules);
        mst_events_announce(rules, "tick");
        finish_tick(rules);
    }
}

static void write(const void *self, mst_bytes *bytes) {
    const mst_rules *rules = self;
    size_t section = mst_section_begin(bytes);
    mst_records_write(bytes, &state_schema, &rules->state, 1, MST_RECORD_WHOLE);
    mst_section_end(bytes, section);
    if (rules->scripts.sandbox) {
        mst_lua_write(rules->scripts.sandbox, bytes);
    }
}

// A snapshot from before the game had scripts leaves them as they loaded.
static bool read(void *self, mst_reader *reader, mst_error *error) {
    mst_rules *rules = self;
    mst_reader section = mst_section_read(reader);
    mst_record_free(&state_schema, &rules->state);
    mst_record_init(&state_schema, &rules->state);
    return mst_records_read(&section, &rules->sim->ecs->symbols, &state_schema, &rules->state, 1, error) &&
           (!rules->scripts.sandbox || reader->position == reader->size ||
            mst_lua_read(rules->scripts.sandbox, reader, error));
}

static void name_difference(mst_reader first, mst_reader second, mst_error *place) {
    mst_reader first_own = mst_section_read(&first);
    mst_reader second_own = mst_section_read(&second);
    if (first_own.failed || second_own.failed || first_own.size != second_own.size ||
        memcmp(first_own.data, second_own.data, first_own.size) != 0) {
        mst_error_set(place, "the scripts' timers");
    } else {
        mst_lua_name_difference(first, second, place);
    }
}

static void destroy(void *self) {
    mst_rules *rules = self;
    free_scripts(&rules->scripts);
    mst_record_free(&state_schema, &rules->state);
    mst_router_destroy(rules->router);
    mst_array_free(&rules->reported);
    mst_array_free(&rules->route);
    mst_array_free(&rules->neighbours);
    mst_array_free(&rules->passengers);
    mst_array_free(&rules->found);
    mst_arena_free(&rules->declared);
    mst_free(rules);
}

// A field that the game declares as state is kept by its scripts, so unlike the engine's it is open to them.
static void declare_components(mst_rules *rules, mst_problems *problems) {
    mst_ecs *ecs = rules->sim->ecs;
    mst_json components = mst_json_member(&rules->sim->game->root, "components");
    int first = ecs->pool_count;
    mst_declare_components(ecs, &rules->declared, &components, problems);
    for (int pool = first; pool < ecs->pool_count; pool++) {
        mst_schema *open = MST_ARENA_ARRAY(&rules->declared, mst_schema, 1);
        *open = *ecs->pools[pool].schema;
        mst_field *fields = MST_ARENA_ARRAY(&rules->declared, mst_field, open->field_count);
        for (int i = 0; i < open->field_count; i++) {
            fields[i] = open->fields[i];
            fields[i].state = false;
        }
        open->fields = fields;
        rules->open_schemas[pool] = open;
    }
}

void mst_rules_install(mst_sim *sim, mst_problems *problems) {
    mst_rules *rules = MST_NEW(mst_rules);
    rules->sim = sim;
    rules->router = mst_router_create();
    rules->labels = mst_ecs_register(sim->ecs, &mst_label_schema);
    mst_regions_install(rules);
    mst_abilities_install(rules);
    declare_components(rules, problems);
    mst_sim_add_system(sim, &(mst_system){"rules", rules, .prepare = prepare, .reload = reload, .begin = begin,
                                          .step = step, .write = write, .read = read,
                                          .name_difference = name_difference, .destroy = destroy});
}

static void add_path(void *paths, const char *path) {
    mst_array_push((mst_names *)paths, mst_duplicate_text(path));
}

void mst_rules_list_scripts(const mst_sim *sim, mst_names *paths) {
    const mst_rules *rules = mst_sim_find_system(sim, "rules");
    if (rules->scripts.sandbox) {
        mst_lua_visit_scripts(rules->scripts.sandbox, add_path, paths);
    }
}

bool mst_rules_evaluate(mst_sim *sim, const char *source, mst_log output, mst_error *error) {
    mst_rules *rules = mst_sim_find_system(sim, "rules");
    if (!rules->scripts.sandbox || sim->halted) {
        return mst_fail(error, "this game has no scripts, or its match has halted");
    }
    bool succeeded = mst_lua_evaluate(rules->scripts.sandbox, source, output, error);
    finish_tick(rules);
    return succeeded;
}
