// Where a user's settings, saves and caches go.
#pragma once

#include "core/base/path.h"

typedef enum mst_user_folder { MST_USER_CONFIG, MST_USER_DATA, MST_USER_CACHE } mst_user_folder;

// Muster's folder of that kind, by the XDG rules, such as ~/.config/muster. A packed game has its own, under
// muster-games. It may not exist yet.
bool mst_user_folder_path(mst_user_folder folder, mst_path *path, mst_error *error);
