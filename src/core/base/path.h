// Paths as values. One that is too long is cut to a length that no system opens, so using it fails cleanly.
#pragma once

#include "core/base/error.h"

enum { MST_PATH_CAPACITY = 4100 };

typedef struct mst_path {
    char text[MST_PATH_CAPACITY];
} mst_path;

MST_PRINTF(1) mst_path mst_path_format(const char *format, ...);
mst_path mst_path_join(const char *folder, const char *name);

// "." when the path names no folder.
mst_path mst_path_folder(const char *path);

bool mst_path_is_absolute(const char *path);

// Whether `path` is the folder or lies under it, with every link followed. Both must exist.
bool mst_path_is_inside(const char *folder, const char *path);

// What follows the last slash or backslash.
const char *mst_path_name(const char *path);

// `extension` includes its dot, and matches in any letter case.
bool mst_path_has_extension(const char *path, const char *extension);

// Finds `relative` under `folder` as Windows would: with either kind of slash, in any letter case.
// When nothing is there, `found` is where it would be.
bool mst_path_find(const char *folder, const char *relative, mst_path *found);

// The same for a path from a game's files, which may not lead out of `folder`, by "..", a root or a link.
bool mst_path_find_inside(const char *folder, const char *relative, mst_path *found, mst_error *error);

// A file or folder that comes with Muster, such as "shaders" or "games/sandbox".
mst_path mst_path_of_data(const char *relative);
