// Replaces several files of one folder in one step.
//
// They are written into a hidden folder, and renaming that is the step. Each is then moved to its place. Readers look
// for them with mst_batch_find, so a crash at any point leaves either all the old files or all the new.
#pragma once

#include "core/base/file.h"

typedef struct mst_batch {
    mst_path folder;
    mst_path staging;
    mst_names created;  // paths that the caller wrote in place, which go if the batch fails
    mst_names obsolete; // paths that go once it has succeeded
} mst_batch;

// Makes the folder if need be, and finishes any batch that a crash cut short. Always follow it with mst_batch_end.
bool mst_batch_begin(mst_batch *batch, const char *folder, mst_error *error);

// Where to write the file of that name. An empty file stands for removing it.
mst_path mst_batch_path(const mst_batch *batch, const char *name);

// Takes the step if `succeeded`, and otherwise leaves the folder as it was. True if the new files count.
bool mst_batch_end(mst_batch *batch, bool succeeded, mst_error *error);

// mst_path_find, for a file that batches write.
bool mst_batch_find(const char *folder, const char *name, mst_path *found);
