// The files that a model is made from. Every one is read through here, so that the cache can tell whether they are
// still the same, and a running program whether to load them again.
#pragma once

#include "core/base/file.h"
#include "core/base/os.h"

enum { MST_MODEL_MAX_FILE_MEGABYTES = 512 };

typedef struct mst_model_source {
    char *folder;    // of the model that refers to it, or NULL when `reference` is a plain path
    char *reference; // as it was asked for
    mst_file_status status;
    uint64_t hash; // of the contents; zero if they could not be read
} mst_model_source;

// Zeroed, it is empty, and reads from anywhere.
typedef struct mst_sources {
    const char *root; // borrowed; when set, paths start from this folder and may not leave it
    MST_ARRAY(mst_model_source) files;
} mst_sources;

// A reference from a model in `folder` may be percent-encoded, or a path on another machine. The file is then
// looked for by its name, in any letter case, beside the model and in the usual folders for textures.
bool mst_sources_read(mst_sources *sources, const char *folder, const char *reference, mst_bytes *contents,
                      mst_error *error);

// The one that was read last.
static inline mst_model_source *mst_sources_last(mst_sources *sources) {
    return &sources->files.items[sources->files.count - 1];
}

// Where one of them is. False if it is missing.
bool mst_sources_locate(const mst_sources *sources, int index, mst_path *found);

// Whether any has been written, removed or supplied since it was asked for.
bool mst_sources_changed(const mst_sources *sources);

// Forgets all but the first `count`.
void mst_sources_keep(mst_sources *sources, int count);
void mst_sources_free(mst_sources *sources);
