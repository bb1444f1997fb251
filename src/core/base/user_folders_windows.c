#include "core/base/user_folders.h"

#include "core/base/os.h"

bool mst_user_folder_root(mst_user_folder folder, mst_path *path, mst_error *error) {
    const char *variable = folder == MST_USER_CACHE ? "LOCALAPPDATA" : "APPDATA";
    return mst_os_environment(variable, path->text, sizeof path->text) ||
           mst_fail(error, "cannot find the user's folders: set %s", variable);
}

mst_path mst_user_home(void) {
    mst_path home;
    return mst_os_environment("USERPROFILE", home.text, sizeof home.text) ? home : mst_path_format("C:/");
}
