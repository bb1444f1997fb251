#include "world/scene/game.h"

#include "core/base/inside.h"
#include "core/base/os.h"
#include "core/base/text.h"

#include <string.h>

static const char default_game[] = "skirmish";
static const char maps_folder[] = "maps";

static const char *const game_keys[] = {
    "bases",
    "format",
    "name",
    "sandbox",
    "menu",
    "types",
    "scripts",
    "maps",
    "defaults",
    "players",
    "components",
    "resources",
    "population_limit",
    "environment",
    "nature",
    "particles",
    "damage_types",
    "fog",
    "bot",
    NULL,
};

static bool find_game_file(const char *game, mst_path *file, mst_error *error) {
    mst_file_kind kind = game ? mst_os_file_status(game).kind : MST_FILE_MISSING;
    if (kind == MST_FILE_REGULAR && mst_path_has_extension(game, ".json")) {
        *file = mst_path_format("%s", game);
        return true;
    }
    if (kind == MST_FILE_FOLDER && mst_path_find(game, "game.json", file)) {
        return true;
    }
    mst_path installed = mst_path_of_data("games");
    mst_path relative = mst_path_join(game ? game : default_game, "game.json");
    if (mst_path_find(installed.text, relative.text, file)) {
        return true;
    }
    if (!game) {
        return mst_fail(error, "%s: the default game is missing; install Muster again", file->text);
    }
    if (kind == MST_FILE_REGULAR) {
        return mst_fail(error, "%s: is a file, not a game folder; to play on a map, pass it to --map", game);
    }
    return mst_fail(error, "%s: %s", game,
                    kind == MST_FILE_FOLDER ? "has no game.json, so it is not a game"
                                            : "no such folder or installed game");
}

static void read_document(mst_game *game, mst_problems *problems) {
    static const char *const default_keys[] = {"map", "player", "plant", NULL};
    mst_error error;
    mst_json root = mst_json_root(mst_json_load_inside(game->folder.text, game->file.text, &error), game->file.text);
    if (!mst_problems_check(problems, root.value && mst_json_check_format(&root, MST_GAME_FORMAT, &error), &error)) {
        json_decref(root.value);
        return;
    }
    game->root = root;
    mst_json maps = mst_json_member(&root, "maps");
    mst_json defaults = mst_json_member(&root, "defaults");
    mst_json_warn_unknown(&root, game_keys, problems->log);
    mst_json_warn_unknown(&defaults, default_keys, problems->log);
    mst_problems_check(problems, mst_json_get_text(&root, "name", &game->name, &error), &error);
    mst_problems_check(problems, mst_json_get_bool(&root, "sandbox", &game->sandbox, &error), &error);
    mst_problems_check(problems, mst_json_get_bool(&root, "menu", &game->has_menu, &error), &error);
    mst_problems_check(problems, mst_json_expect_object(&maps, &error), &error);
    mst_problems_check(problems, mst_json_expect_object(&defaults, &error), &error);
    mst_problems_check(problems, mst_json_get_bool(&defaults, "plant", &game->plants, &error), &error);
}

mst_game *mst_game_read(const char *game, mst_problems *problems) {
    mst_path file;
    mst_error error;
    if (!mst_problems_check(problems, find_game_file(game, &file, &error), &error)) {
        return NULL;
    }
    mst_game *opened = MST_NEW(mst_game);
    opened->file = file;
    opened->folder = mst_path_folder(file.text);
    if (!mst_os_real_path(opened->folder.text, opened->real_folder.text, sizeof opened->real_folder.text)) {
        opened->real_folder = opened->folder;
    }
    opened->name = mst_path_name(opened->real_folder.text);
    opened->root.file = opened->file.text;
    read_document(opened, problems);
    return opened;
}

mst_game *mst_game_open(const char *game, mst_log log, mst_error *error) {
    mst_problems problems = {.log = log};
    mst_game *opened = mst_game_read(game, &problems);
    if (!mst_problems_none(&problems, error)) {
        mst_game_close(opened);
        return NULL;
    }
    return opened;
}

mst_game *mst_game_create_empty(void) {
    mst_game *game = MST_NEW(mst_game);
    game->name = "";
    game->root = mst_json_root(json_object(), game->file.text);
    return game;
}

void mst_game_close(mst_game *game) {
    if (game) {
        json_decref(game->root.value);
        json_decref(game->edited);
        mst_free(game);
    }
}

static bool find_named_file(const mst_game *game, const mst_json *name, mst_path *found, mst_error *error) {
    if (!json_is_string(name->value)) {
        return mst_json_fail(name, error, "should be a path in quotes");
    }
    return mst_path_find_inside(game->folder.text, json_string_value(name->value), found, error) ||
           mst_json_fail(name, error, "%s", error->message);
}

bool mst_game_find_files(const mst_game *game, const char *key, const char *usual, mst_paths *paths,
                         mst_problems *problems) {
    int count_before = problems->count;
    mst_json names = mst_json_member(&game->root, key);
    mst_path found;
    mst_error error;
    if (mst_json_is_absent(&names)) {
        if (game->folder.text[0] && mst_path_find(game->folder.text, usual, &found) &&
            mst_problems_check(problems, mst_path_find_inside(game->folder.text, usual, &found, &error), &error)) {
            mst_array_push(paths, found);
        }
        return problems->count == count_before;
    }
    for (int i = 0; i < mst_json_count_listed(&names); i++) {
        mst_json name = mst_json_listed(&names, i);
        bool is_file = find_named_file(game, &name, &found, &error) &&
                       (mst_os_file_status(found.text).kind == MST_FILE_REGULAR ||
                        mst_json_fail(&name, &error, "\"%s\" is not a file", json_string_value(name.value)));
        if (mst_problems_check(problems, is_file, &error)) {
            mst_array_push(paths, found);
        }
    }
    return problems->count == count_before;
}

void mst_game_list_maps(const mst_game *game, mst_names *names) {
    *names = (mst_names){0};
    json_t *named = json_object_get(game->root.value, "maps");
    const char *key;
    json_t *value;
    json_object_foreach(named, key, value) {
        if (!mst_json_is_comment_key(key)) {
            mst_array_push(names, mst_duplicate_text(key));
        }
    }
    mst_path folder;
    mst_names inside = {0};
    mst_error ignored; // a game need not have the folder
    if (mst_path_find(game->folder.text, maps_folder, &folder) && mst_folder_list(folder.text, &inside, &ignored)) {
        for (int i = 0; i < inside.count; i++) {
            mst_path path = mst_path_join(folder.text, inside.items[i]);
            if (!json_object_get(named, inside.items[i]) && inside.items[i][0] != '.' &&
                mst_os_file_status(path.text).kind == MST_FILE_FOLDER) {
                mst_array_push(names, mst_duplicate_text(inside.items[i]));
            }
        }
    }
    mst_names_free(&inside);
}

static bool find_own_map(const mst_game *game, const char *name, mst_path *found, mst_error *error) {
    mst_json maps = mst_json_member(&game->root, "maps");
    mst_json named = mst_json_member(&maps, name);
    if (named.value) {
        return find_named_file(game, &named, found, error);
    }
    mst_path relative = mst_path_join(maps_folder, name);
    return mst_path_find_inside(game->folder.text, relative.text, found, error);
}

// Only the command line may give a path; a game's own files may not lead outside it.
static bool find_map(const mst_game *game, const char *map, bool may_be_path, mst_path *found, mst_error *error) {
    mst_names names;
    mst_game_list_maps(game, &names);
    mst_suggestion suggestion = {.typed = map};
    const char *own = NULL;
    for (int i = 0; i < names.count; i++) {
        mst_suggestion_offer(&suggestion, names.items[i]);
        if (own ? strcmp(names.items[i], map) == 0 : mst_text_equal_any_case(names.items[i], map)) {
            own = names.items[i];
        }
    }
    bool succeeded = true;
    if (own) {
        succeeded = find_own_map(game, own, found, error);
    } else if (may_be_path && mst_os_file_status(map).kind != MST_FILE_MISSING) {
        *found = mst_path_format("%s", map);
    } else {
        succeeded =
            mst_fail(error, "%s: %s has no map of that name%s%s", map, game->name,
                     may_be_path ? ", and there is no such file or folder" : "", mst_suggestion_hint(&suggestion).text);
    }
    mst_names_free(&names);
    return succeeded;
}

bool mst_game_find_own_map(const mst_game *game, const char *name, mst_path *found, mst_error *error) {
    return find_map(game, name, false, found, error);
}

bool mst_game_find_map(const mst_game *game, const char *map, mst_path *found, mst_error *error) {
    if (map) {
        return find_map(game, map, true, found, error);
    }
    mst_json defaults = mst_json_member(&game->root, "defaults");
    mst_json chosen = mst_json_member(&defaults, "map");
    if (!mst_json_to_text(&chosen, &map, error)) {
        return false;
    }
    if (map) {
        return find_map(game, map, false, found, error) || mst_json_fail(&chosen, error, "%s", error->message);
    }
    mst_names names;
    mst_game_list_maps(game, &names);
    found->text[0] = '\0';
    bool succeeded = names.count == 0 || find_own_map(game, names.items[0], found, error);
    mst_names_free(&names);
    return succeeded;
}
