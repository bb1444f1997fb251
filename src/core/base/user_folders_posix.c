#include "core/base/user_folders.h"

#include <stdlib.h>

bool mst_user_folder_root(mst_user_folder folder, mst_path *path, mst_error *error) {
    static const struct {
        const char *variable;
        const char *under_home;
    } places[] = {
        [MST_USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [MST_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [MST_USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    };
    const char *chosen = getenv(places[folder].variable);
    if (chosen && chosen[0] == '/') { // the rules say to ignore a relative path
        *path = mst_path_format("%s", chosen);
        return true;
    }
    const char *home = getenv("HOME");
    if (!home || !*home) {
        return mst_fail(error, "cannot find the user's folders: set HOME or %s", places[folder].variable);
    }
    *path = mst_path_join(home, places[folder].under_home);
    return true;
}

mst_path mst_user_home(void) {
    const char *home = getenv("HOME");
    return mst_path_format("%s", home && *home ? home : "/");
}
