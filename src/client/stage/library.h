// A game's figures, by name. A thread of the library's own loads them, and loads them again when their files or
// their catalog entries change. What cannot be loaded is logged and becomes a placeholder, unless an earlier
// version worked. Call everything here from the frame thread.
#pragma once

#include "client/stage/figure.h"

typedef struct mst_library mst_library;

typedef struct mst_library_def {
    mst_model_layer *layer;
    const char *game_folder;  // NULL has no catalog, and takes files from anywhere
    const char *cache_folder; // the user's; may be NULL
    mst_log log;
    bool preload;    // start on the whole catalog at once
    bool patient;    // mst_library_get waits for the load, so that a run at a fixed time step repeats exactly
    json_t *catalog; // stands in for catalog.json; may be NULL
} mst_library_def;

// A catalog that cannot be read is logged, and is empty until it is mended. Destroy the library before the renderer.
mst_library *mst_library_create(const mst_library_def *def);
void mst_library_destroy(mst_library *library);

// `name` is a catalog entry, a built-in shape, or a file in the game's folder. The figure stays at this address, and
// has no model until it is loaded.
mst_figure *mst_library_get(mst_library *library, const char *name);

// Uses a copy of this in place of catalog.json from now on.
void mst_library_set_catalog(mst_library *library, const json_t *catalog);

// Rises whenever any figure gets a model. Instances that were made before then must not be drawn.
int mst_library_revision(const mst_library *library);

// A model's pixels are freed once they are on the GPU, unless this was called before the first get or update.
void mst_library_keep_pixels(mst_library *library, const char *name);

// Puts what has been loaded into the figures. Call it once a frame, before any instances are made from them.
void mst_library_update(mst_library *library);

// Of first loads; a reload does not count.
typedef struct mst_load_progress {
    int done, total;
} mst_load_progress;

mst_load_progress mst_library_progress(mst_library *library);

// Looks for changed files now, waits until nothing is left to load, and updates.
void mst_library_refresh(mst_library *library);
