#include "core/base/user_folders.h"

#include "core/base/packed.h"

#include <stdlib.h>

bool mst_user_folder_path(mst_user_folder folder, mst_path *path, mst_error *error) {
    static const struct {
        const char *variable;
        const char *under_home;
    } places[] = {
        [MST_USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [MST_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [MST_USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    };
    // Not the game's name alone, which might be another program's folder.
    mst_path game;
    mst_path own = mst_packed_game(&game) ? mst_path_join("muster-games", game.text) : mst_path_format("muster");
    const char *chosen = getenv(places[folder].variable);
    if (chosen && chosen[0] == '/') { // the rules say to ignore a relative path
        *path = mst_path_join(chosen, own.text);
        return true;
    }
    const char *home = getenv("HOME");
    if (!home || !*home) {
        return mst_fail(error, "cannot find the user's folders: set HOME or %s", places[folder].variable);
    }
    *path = mst_path_format("%s/%s/%s", home, places[folder].under_home, own.text);
    return true;
}
