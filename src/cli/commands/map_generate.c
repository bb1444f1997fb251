// muster map generate: a fair, connected map, with starts and a game's resources.
#include "cli/cli.h"
#include "core/base/hash.h"
#include "core/base/os.h"
#include "world/scene/bases.h"

#include <inttypes.h>
#include <limits.h>

static const char fingerprint_key[] = "$generated";

// Of all that generating again would replace.
static json_t *fingerprint_of(const mst_level *level) {
    json_t *document = json_copy(level->root.value);
    json_object_del(document, fingerprint_key);
    size_t size = json_dumpb(document, NULL, 0, JSON_COMPACT);
    char *text = MST_NEW_ARRAY(char, size + 1);
    json_dumpb(document, text, size, JSON_COMPACT);
    uint64_t hash = mst_hash_bytes(text, size, level->terrain ? mst_map_hash(level->terrain) : 0);
    mst_free(text);
    json_decref(document);
    return json_sprintf("%016" PRIx64, hash);
}

// Only a map that is still as it was generated can be made again.
static bool check_nothing_is_lost(const char *folder, mst_error *error) {
    mst_path document;
    if (mst_os_file_status(folder).kind != MST_FILE_FOLDER ||
        (!mst_path_find(folder, "level.json", &document) && !mst_map_folder_has_terrain(folder))) {
        return true;
    }
    mst_level *old = mst_level_open(folder, NULL, (mst_log){0}, error);
    json_t *fingerprint = old ? fingerprint_of(old) : NULL;
    bool is_untouched = old && json_equal(fingerprint, json_object_get(old->root.value, fingerprint_key));
    json_decref(fingerprint);
    mst_level_destroy(old);
    return is_untouched ||
           mst_fail(error, "%s: holds a map that was made or changed by hand; pass --force to replace it", folder);
}

static json_t *describe(const mst_level *level, const mst_battlefield_def *def) {
    mst_tree_array trees = {0};
    mst_map_find_trees(level->terrain, mst_map_cells(level->terrain), &trees);
    int deposits = (int)json_array_size(json_object_get(level->root.value, "entities")) - def->players;
    json_t *facts = json_pack("{si si si si si}", "width", def->width, "height", def->height, "players", def->players,
                              "deposits", deposits, "trees", trees.count);
    mst_array_free(&trees);
    return facts;
}

static bool save(mst_level *level, const char *folder, mst_error *error) {
    json_object_set_new(level->root.value, fingerprint_key, fingerprint_of(level));
    return mst_map_save(level->terrain, folder, error) && mst_level_save_document(level, folder, error);
}

static int run(cli_call *call) {
    const char *folder = NULL;
    const char *game_name = NULL;
    int seed = 1;
    int players = 2;
    int style = MST_BATTLEFIELD_LOWLANDS;
    bool force = false;
    cli_size size = {256, 256};
    const cli_option options[] = {
        {"-o", "FOLDER", "the map folder to write", .required = true, .text = &folder},
        {"--seed", "N", "picks the map (default: 1)", .integer = &seed, .low = 0, .high = INT_MAX},
        {"--players", "N", "how many starts it has (default: 2)", .integer = &players, .low = 2,
         .high = MST_BATTLEFIELD_MAX_PLAYERS},
        {"--size", "WxH", "in metres (default: 256x256)", .size = &size, .low = 1, .high = MST_BATTLEFIELD_MAX_SIDE},
        {"--style", "STYLE", "the kind of land (default: lowlands)", .choice = &style,
         .choices = mst_battlefield_style_names},
        {"--game", "GAME", "the game whose resources it gets (default: skirmish)", .text = &game_name},
        {"--force", NULL, "replace a map in the folder even if it was changed by hand", .flag = &force},
    };
    if (!cli_parse(call, options, MST_COUNT_OF(options))) {
        return call->status;
    }
    mst_battlefield_def def = {(uint64_t)seed, size.width, size.height, players, (mst_battlefield_style)style};
    mst_error error;
    mst_game *game =
        force || check_nothing_is_lost(folder, &error) ? mst_game_open(game_name, cli_log(), &error) : NULL;
    mst_level *level = game ? mst_level_generate(game, &def, &error) : NULL;
    int status =
        level && save(level, folder, &error) ? cli_print_result(call, describe(level, &def)) : cli_report(&error);
    mst_level_destroy(level);
    mst_game_close(game);
    return status;
}

const cli_command cli_map_generate = {"map generate", "Make a fair, connected map.", run};
