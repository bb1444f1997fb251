// A folder to be filled, which had nothing of anyone's in it.
#pragma once

#include "core/base/path.h"

typedef struct mst_fresh_folder {
    mst_path path; // as it was given
    mst_path real;
    bool was_there;
} mst_fresh_folder;

// Makes the folder, unless it is there and empty. Anything else at `path` is refused.
bool mst_fresh_folder_claim(mst_fresh_folder *folder, const char *path, mst_error *error);

// Unless `is_filled`, which it returns, puts the folder back as it was.
bool mst_fresh_folder_end(const mst_fresh_folder *folder, bool is_filled);
