// Where a user's settings, saves and caches go.
#pragma once

#include "core/base/path.h"

typedef enum mst_user_folder { MST_USER_CONFIG, MST_USER_DATA, MST_USER_CACHE } mst_user_folder;

// Muster's folder of that kind, such as ~/.config/muster, or under AppData on Windows. A packed game has its own, under
// muster-games. It may not exist yet.
bool mst_user_folder_path(mst_user_folder folder, mst_path *path, mst_error *error);

// The folder in which every program keeps its own of that kind.
bool mst_user_folder_root(mst_user_folder folder, mst_path *path, mst_error *error);

// Or the root, if the user has none.
mst_path mst_user_home(void);
