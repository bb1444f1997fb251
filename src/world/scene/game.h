// A game folder and its game.json. Each module reads its own keys from the document; docs/games.md lists them.
#pragma once

#include "core/base/file.h"
#include "core/base/json.h"

enum { MST_GAME_FORMAT = 1 };

typedef struct mst_game {
    mst_path folder;
    mst_path real_folder; // has a name even where `folder` is "."
    mst_path file;
    mst_json root; // the whole of game.json
    const char *name;
    bool sandbox;  // its matches take orders that would be cheating elsewhere
    bool has_menu; // playing it starts there, and not in a match
    bool plants;   // a grey heightmap gets woods and meadows

    // What an editor holds in place of the game's files, unsaved: "catalog.json", and "types" by their paths.
    json_t *edited;
} mst_game;

// Borrowed; NULL if the file is to be read from the disk.
static inline json_t *mst_game_edited(const mst_game *game, const char *file) {
    return json_object_get(game->edited, file);
}

// `game` is a folder, its game.json, or the name of an installed game. NULL is the default game.
mst_game *mst_game_open(const char *game, mst_log log, mst_error *error);

// The same with faults and all. NULL only if there is no such game; root.value is NULL if game.json cannot be read.
mst_game *mst_game_read(const char *game, mst_problems *problems);

// With no folder, types or scripts, for a match that is set up in C.
mst_game *mst_game_create_empty(void);
void mst_game_close(mst_game *game);

typedef MST_ARRAY(mst_path) mst_paths;

// The files that a key such as "types" names, as one path or a list. If the key is absent, that is `usual` if the
// game has such a file, and otherwise none. False if any is left out, with a problem added.
bool mst_game_find_files(const mst_game *game, const char *key, const char *usual, mst_paths *paths,
                         mst_problems *problems);

// The folder or file of `map`, which is the name of one of the game's maps or a path. NULL is the game's default
// map; `found` is then empty if the game has none.
bool mst_game_find_map(const mst_game *game, const char *map, mst_path *found, mst_error *error);

// The same for a name that is not trusted, and so is never taken for a path.
bool mst_game_find_own_map(const mst_game *game, const char *name, mst_path *found, mst_error *error);

// Those that "maps" names, then the folders under maps/.
void mst_game_list_maps(const mst_game *game, mst_names *names);
