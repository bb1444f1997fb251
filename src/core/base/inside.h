// A game may come from anyone, so it reaches no file outside its folder. mst_path_find_inside sees to that for a path
// that it gives. These are for the files that have fixed names, any of which could be a link.
#pragma once

#include "core/base/error.h"

#include <jansson.h>

// By ".." or a root. Told from the text alone, so that the answer does not give away what exists outside.
bool mst_path_leads_out(const char *relative);

// Fails unless `path`, with every link followed, is an ordinary file or folder within `folder`.
bool mst_path_expect_inside(const char *folder, const char *path, mst_error *error);

// mst_json_load, for such a file.
json_t *mst_json_load_inside(const char *folder, const char *path, mst_error *error);
