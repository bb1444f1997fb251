#include "play/store/heading.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_HEADING = 32768 };

static int add_text(const char *text, size_t size, void *bytes) {
    mst_write_raw(bytes, text, size);
    return 0;
}

static uint64_t hash_level(const mst_level *level) {
    mst_bytes text = {0};
    json_dump_callback(level->root.value, add_text, &text, JSON_COMPACT);
    uint64_t hash = mst_hash_bytes(text.data, text.size, 0);
    mst_bytes_free(&text);
    return hash;
}

static uint64_t hash_terrain(const mst_level *level) {
    return level->terrain ? mst_map_hash(level->terrain) : 0;
}

static void name_game(const mst_game *game, mst_heading *heading) {
    mst_setup_copy_text(heading->game, sizeof heading->game, game->name);
    mst_setup_copy_text(heading->folder, sizeof heading->folder, mst_path_name(game->real_folder.text));
}

mst_heading mst_heading_of(const mst_match *match) {
    mst_heading heading = {
        .engine = MUSTER_VERSION,
        .simulation = MST_SIMULATION_VERSION,
        .terrain_hash = hash_terrain(mst_match_level(match)),
        .level_hash = hash_level(mst_match_level(match)),
        .setup = *mst_match_setup(match),
    };
    name_game(mst_match_game(match), &heading);
    return heading;
}

void mst_heading_write(const mst_heading *heading, mst_store_kind kind, mst_bytes *file) {
    json_t *json =
        json_pack("{ss si ss ss ss so so so}", "engine", heading->engine, "simulation", heading->simulation, "game",
                  heading->game, "folder", heading->folder, "title", heading->title, "terrain",
                  json_sprintf("%016" PRIx64, heading->terrain_hash), "level",
                  json_sprintf("%016" PRIx64, heading->level_hash), "setup", mst_setup_to_json(&heading->setup));
    json_object_set_new(json, "player", json_integer(heading->player));
    mst_bytes text = {0};
    json_dump_callback(json, add_text, &text, JSON_COMPACT);
    mst_store_write_mark(file, kind);
    mst_chunk_write(file, MST_CHUNK_HEADING, heading->tick, &text);
    mst_bytes_free(&text);
    json_decref(json);
}

static const char *text_of(const mst_json *json, const char *key) {
    const char *text = json_string_value(json_object_get(json->value, key));
    return text ? text : "";
}

static bool read_json(const mst_json *json, mst_heading *heading, mst_error *error) {
    mst_json setup = mst_json_member(json, "setup");
    mst_setup_copy_text(heading->engine, sizeof heading->engine, text_of(json, "engine"));
    mst_setup_copy_text(heading->game, sizeof heading->game, text_of(json, "game"));
    mst_setup_copy_text(heading->folder, sizeof heading->folder, text_of(json, "folder"));
    mst_setup_copy_text(heading->title, sizeof heading->title, text_of(json, "title"));
    heading->terrain_hash = strtoull(text_of(json, "terrain"), NULL, 16);
    heading->level_hash = strtoull(text_of(json, "level"), NULL, 16);
    return mst_json_get_int(json, "simulation", 0, INT_MAX, &heading->simulation, error) &&
           mst_json_get_int(json, "player", MST_NEUTRAL, MST_MAX_PLAYERS, &heading->player, error) &&
           mst_setup_from_json(&setup, &heading->setup, error);
}

bool mst_heading_read(mst_reader *file, mst_store_kind kind, mst_heading *heading, mst_error *error) {
    if (!mst_store_read_mark(file, kind, error)) {
        return false;
    }
    mst_chunk chunk;
    mst_bytes text = {0};
    bool is_whole = mst_chunk_read(file, &chunk) && chunk.kind == MST_CHUNK_HEADING &&
                    mst_chunk_unpack(&chunk, LARGEST_HEADING, &text);
    mst_json json = mst_json_root(is_whole ? json_loadb((const char *)text.data, text.size, 0, NULL) : NULL, "heading");
    *heading = (mst_heading){.tick = chunk.tick};
    bool is_read = json_is_object(json.value) ? read_json(&json, heading, error)
                                              : mst_fail(error, "is damaged or cut short, in its heading");
    json_decref(json.value);
    mst_bytes_free(&text);
    return is_read;
}

// Loads the game's own map `name`, or with none, def.map. NULL if that is not the heading's.
static mst_match *try_map(const mst_heading *heading, mst_match_def def, const char *name, mst_error *error) {
    mst_setup setup = heading->setup;
    if (name) {
        mst_setup_copy_text(setup.map, sizeof setup.map, name);
        setup.map_is_outside = false;
        def.map = NULL;
    }
    def.setup = &setup;
    mst_match *match = mst_match_load(&def, error);
    if (match && hash_terrain(mst_match_level(match)) != heading->terrain_hash) {
        mst_error_set(error, "was played on the map \"%s\", and the terrain of \"%s\" is not what that was",
                      heading->setup.map, name ? name : def.map);
        mst_match_destroy(match);
        return NULL;
    }
    return match;
}

static mst_match *find_renamed(const mst_heading *heading, mst_match_def def, const mst_game *game) {
    mst_names names;
    mst_game_list_maps(game, &names);
    mst_match *match = NULL;
    def.log = (mst_log){0};
    for (int i = 0; i < names.count && !match; i++) {
        mst_error ignored; // what was wrong with the map of the right name says more
        match = try_map(heading, def, names.items[i], &ignored);
        if (match && hash_level(mst_match_level(match)) != heading->level_hash) {
            mst_match_destroy(match);
            match = NULL;
        }
    }
    mst_names_free(&names);
    return match;
}

static mst_match *find_map(const mst_heading *heading, const mst_match_def *def, const mst_game *game,
                           mst_error *error) {
    const mst_setup *setup = &heading->setup;
    mst_match *match = setup->map_is_outside ? NULL : try_map(heading, *def, setup->map, error);
    if (!match && def->map) {
        match = try_map(heading, *def, NULL, error);
    } else if (setup->map_is_outside) {
        mst_error_set(error, "was played on the map \"%s\", which is not one of %s's own; pass it to --map", setup->map,
                      game->name);
    }
    return match ? match : find_renamed(heading, *def, game);
}

mst_match *mst_heading_load_match(const mst_heading *heading, const mst_match_def *def, mst_error *error) {
    mst_game *game = mst_game_open(def->game, (mst_log){0}, error);
    if (!game) {
        return NULL;
    }
    mst_heading own;
    name_game(game, &own);
    mst_match *match = NULL;
    if (strcmp(own.game, heading->game) == 0 || strcmp(own.folder, heading->folder) == 0) {
        match = find_map(heading, def, game, error);
    } else {
        mst_error_set(error, "is of the game \"%s\", not \"%s\"", heading->game, own.game);
    }
    mst_game_close(game);
    return match;
}
