#include "core/base/batch.h"

#include "core/base/inside.h"
#include "core/base/os.h"

#include <errno.h>
#include <string.h>

static const char staging_name[] = ".saving";
static const char committed_name[] = ".saved";

static bool move_into_place(const char *folder, const char *committed, const char *name) {
    mst_path from = mst_path_join(committed, name);
    mst_path to;
    bool exists = mst_path_find(folder, name, &to);
    if (mst_os_file_status(from.text).size == 0) {
        return (!exists || mst_os_remove(to.text)) && mst_os_remove(from.text);
    }
    // Renaming over a link would cut it, which is right only for one that leads out of the folder.
    mst_path real;
    mst_error outside;
    return (mst_path_expect_inside(folder, to.text, &outside) &&
            mst_os_real_path(to.text, real.text, sizeof real.text) && mst_os_rename(from.text, real.text)) ||
           mst_os_rename(from.text, to.text);
}

static bool finish(const char *folder, mst_error *error) {
    mst_path committed = mst_path_join(folder, committed_name);
    if (mst_os_file_status(committed.text).kind == MST_FILE_MISSING) {
        return true;
    }
    mst_names names = {0};
    bool moved =
        mst_path_expect_inside(folder, committed.text, error) && mst_folder_list(committed.text, &names, error);
    for (int i = 0; moved && i < names.count; i++) {
        moved = move_into_place(folder, committed.text, names.items[i]) ||
                mst_fail(error, "%s: cannot replace %s: %s", folder, names.items[i], strerror(errno));
    }
    mst_names_free(&names);
    return moved && mst_folder_remove(committed.text, error);
}

bool mst_batch_begin(mst_batch *batch, const char *folder, mst_error *error) {
    *batch = (mst_batch){.folder = mst_path_format("%s", folder), .staging = mst_path_join(folder, staging_name)};
    const char *staging = batch->staging.text;
    return mst_folder_create(folder, error) && finish(folder, error) &&
           (mst_os_file_status(staging).kind == MST_FILE_MISSING || mst_folder_remove(staging, error)) &&
           (mst_os_make_folder(staging) || mst_fail(error, "%s: cannot write here: %s", folder, strerror(errno)));
}

mst_path mst_batch_path(const mst_batch *batch, const char *name) {
    return mst_path_join(batch->staging.text, name);
}

bool mst_batch_end(mst_batch *batch, bool succeeded, mst_error *error) {
    mst_path committed = mst_path_join(batch->folder.text, committed_name);
    succeeded = succeeded && (mst_os_rename(batch->staging.text, committed.text) ||
                              mst_fail(error, "%s: cannot write here: %s", batch->folder.text, strerror(errno)));
    mst_error ignored; // readers see the right files even if these cannot tidy up
    if (succeeded) {
        finish(batch->folder.text, &ignored);
    } else {
        mst_folder_remove(batch->staging.text, &ignored);
    }
    const mst_names *unwanted = succeeded ? &batch->obsolete : &batch->created;
    for (int i = 0; i < unwanted->count; i++) {
        mst_os_remove(unwanted->items[i]);
    }
    mst_names_free(&batch->created);
    mst_names_free(&batch->obsolete);
    return succeeded;
}

bool mst_batch_find(const char *folder, const char *name, mst_path *found) {
    *found = mst_path_join(mst_path_join(folder, committed_name).text, name);
    mst_file_status status = mst_os_file_status(found->text);
    return status.kind == MST_FILE_REGULAR ? status.size > 0 : mst_path_find(folder, name, found);
}
