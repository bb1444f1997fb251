// A program that `muster pack` has copied is one game's. A file beside it says which.
#pragma once

#include "core/base/path.h"

#define MST_PACKED_FILE "share/muster/pack.json"

// Whether this program is packed. `name`, which may be NULL, is then its game's folder under games/.
bool mst_packed_game(mst_path *name);

// Makes the program in `folder` that game's.
bool mst_packed_mark(const char *folder, const char *name, mst_error *error);
