#include "core/base/user_folders.h"

#include "core/base/packed.h"

bool mst_user_folder_path(mst_user_folder folder, mst_path *path, mst_error *error) {
    mst_path root;
    if (!mst_user_folder_root(folder, &root, error)) {
        return false;
    }
    // Not the game's name alone, which might be another program's folder.
    mst_path game;
    *path = mst_packed_game(&game) ? mst_path_format("%s/muster-games/%s", root.text, game.text)
                                   : mst_path_join(root.text, "muster");
    return true;
}
