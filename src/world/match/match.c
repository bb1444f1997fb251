#include "world/match/internal.h"

#include "world/rules/rules.h"
#include "world/sim/combat.h"
#include "world/sim/economy.h"
#include "world/sim/health.h"
#include "world/sim/vision.h"

#include <string.h>

static const char snapshot_mark[] = "Muster snapshot";

void mst_match_install_systems(mst_sim *sim, mst_extension extension, mst_problems *problems) {
    mst_health_install(sim, problems);
    mst_economy_install(sim, problems);
    mst_vision_install(sim, problems);
    mst_combat_install(sim);
    if (extension.install) {
        extension.install(extension.context, sim, problems);
    }
    mst_rules_install(sim, problems);
}

static mst_match *hold(mst_game *game, mst_level *level, const mst_match_def *def) {
    mst_match *match = MST_NEW(mst_match);
    match->game = game;
    match->level = level;
    if (def->setup) {
        match->setup = *def->setup;
    } else {
        match->setup.seed = def->seed;
        match->setup.import = def->import ? *def->import : (mst_map_import_def){0};
        mst_setup_fill_seats(&match->setup, game, &level->root);
    }
    if (def->map || !match->setup.map[0]) {
        mst_setup_name_map(&match->setup, game, def->map);
    }
    return match;
}

// A set-up may have come from anywhere, so its map is never taken for a path.
static bool find_map(const mst_game *game, const mst_match_def *def, mst_path *found, mst_error *error) {
    const mst_setup *setup = def->setup;
    if (def->map || !setup || !setup->map[0]) {
        return mst_game_find_map(game, def->map, found, error);
    }
    if (setup->map_is_outside) {
        return mst_fail(error, "the map \"%s\" is not one of %s's own; pass it to --map", setup->map, game->name);
    }
    return mst_game_find_own_map(game, setup->map, found, error);
}

mst_match *mst_match_load(const mst_match_def *def, mst_error *error) {
    mst_game *game = mst_game_open(def->game, def->log, error);
    mst_path map;
    mst_level *level = NULL;
    if (game && find_map(game, def, &map, error)) {
        const mst_map_import_def *given = def->setup ? &def->setup->import : def->import;
        mst_map_import_def import = given ? *given : (mst_map_import_def){0};
        import.plant |= game->plants && mst_map_is_heightmap(map.text);
        level = mst_level_open(map.text, &import, def->log, error);
    }
    if (!level) {
        mst_game_close(game);
        return NULL;
    }
    return hold(game, level, def);
}

bool mst_match_prepare(mst_match *match, const mst_match_def *def, mst_error *error) {
    match->workers = mst_workers_create(def->threads);
    match->sim = mst_sim_create(&(mst_sim_def){match->game, match->level, match->setup.seed, match->workers, def->log,
                                               def->scalar, &match->setup});

    for (int i = 0; i < def->vocabulary_count; i++) {
        mst_array_push(&match->sim->vocabularies, def->vocabularies[i]);
    }

    mst_problems problems = {.log = def->log};
    mst_match_install_systems(match->sim, def->extension, &problems);
    mst_sim_load_types(match->sim, &problems);
    if (!mst_sim_begin(match->sim, def->despite_problems, &problems)) {
        mst_problems_none(&problems, error);
        return false;
    }
    return true;
}

static mst_match *prepared(mst_match *match, const mst_match_def *def, mst_error *error) {
    if (match && !mst_match_prepare(match, def, error)) {
        mst_match_destroy(match);
        return NULL;
    }
    return match;
}

mst_match *mst_match_open(const mst_match_def *def, mst_error *error) {
    return prepared(mst_match_load(def, error), def, error);
}

mst_match *mst_match_create(mst_game *game, mst_level *level, const mst_match_def *def, mst_error *error) {
    return prepared(hold(game, level, def), def, error);
}

const mst_game *mst_match_game(const mst_match *match) {
    return match->game;
}

const mst_level *mst_match_level(const mst_match *match) {
    return match->level;
}

const mst_setup *mst_match_setup(const mst_match *match) {
    return &match->setup;
}

void mst_match_destroy(mst_match *match) {
    if (match) {
        mst_fog_free(&match->fog);
        mst_array_free(&match->history.samples);
        json_decref(match->described_rules);
        json_decref(match->offers.json);
        mst_sim_destroy(match->sim);
        mst_workers_destroy(match->workers);
        mst_level_destroy(match->level);
        mst_game_close(match->game);
        mst_free(match);
    }
}

void mst_match_step(mst_match *match, const mst_order *orders, int order_count) {
    mst_history_follow(&match->history, match->sim);
    mst_sim_step(match->sim, orders, order_count);
}

json_t *mst_match_history(const mst_match *match) {
    return mst_history_describe(&match->history, match->sim);
}

mst_sim *mst_match_sim(const mst_match *match) {
    return match->sim;
}

uint64_t mst_match_hash(const mst_match *match) {
    return mst_sim_hash(match->sim);
}

void mst_match_snapshot(const mst_match *match, mst_bytes *bytes) {
    mst_write_text(bytes, snapshot_mark);
    mst_write_u32(bytes, MST_SNAPSHOT_FORMAT);
    mst_history_write(&match->history, bytes);
    mst_sim_write(match->sim, bytes, MST_RECORD_WHOLE);
}

static bool read_snapshot(mst_match *match, const mst_bytes *snapshot, mst_error *error) {
    mst_reader reader = mst_reader_of(snapshot);
    if (strcmp(mst_read_text(&reader), snapshot_mark) != 0) {
        return mst_fail(error, "the data is not a snapshot");
    }
    uint32_t format = mst_read_u32(&reader);
    if (format > MST_SNAPSHOT_FORMAT) {
        return mst_fail(error, "the snapshot has format %u, and this Muster reads up to %d; update Muster", format,
                        MST_SNAPSHOT_FORMAT);
    }
    mst_history_read(&match->history, reader);
    return mst_sim_read(match->sim, &reader, error);
}

bool mst_match_restore(mst_match *match, const mst_bytes *snapshot, mst_error *error) {
    mst_bytes before = {0};
    mst_symbol halted = match->sim->halted;
    mst_match_snapshot(match, &before);
    bool restored = read_snapshot(match, snapshot, error);
    if (!restored) {
        mst_error unexpected;
        read_snapshot(match, &before, &unexpected);
        match->sim->halted = halted;
    }
    mst_bytes_free(&before);
    return restored;
}

static void reload(mst_match *match, void (*load)(mst_sim *sim, mst_problems *problems), const char *what) {
    mst_problems problems = {.log = match->sim->log};
    mst_error error;
    load(match->sim, &problems);
    json_decref(match->described_rules);
    match->described_rules = NULL;
    if (mst_problems_none(&problems, &error)) {
        mst_log_note(problems.log, "Reloaded the %s.", what);
    } else {
        mst_log_warning(problems.log, "%s; the %s stay as they were", error.message, what);
    }
}

void mst_match_reload_types(mst_match *match) {
    reload(match, mst_sim_load_types, "types");
}

void mst_match_reload_scripts(mst_match *match) {
    reload(match, mst_sim_reload_systems, "scripts");
}
