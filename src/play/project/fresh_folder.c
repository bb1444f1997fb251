#include "play/project/fresh_folder.h"

#include "core/base/file.h"
#include "core/base/os.h"

static bool check_empty(const char *path, mst_error *error) {
    mst_names names = {0};
    bool is_empty = mst_folder_list(path, &names, error) &&
                    (names.count == 0 ||
                     mst_fail(error, "%s: is not empty, since it holds %s; choose a new folder", path, names.items[0]));
    mst_names_free(&names);
    return is_empty;
}

bool mst_fresh_folder_claim(mst_fresh_folder *folder, const char *path, mst_error *error) {
    mst_file_kind kind = mst_os_file_status(path).kind;
    *folder = (mst_fresh_folder){.path = mst_path_format("%s", path), .was_there = kind == MST_FILE_FOLDER};
    if (kind != MST_FILE_MISSING && kind != MST_FILE_FOLDER) {
        return mst_fail(error, "%s: is a file; choose a new folder", path);
    }
    // Making it comes first, because "missing/.." is then seen for what it is.
    return mst_folder_create(path, error) && check_empty(path, error) &&
           (mst_os_real_path(path, folder->real.text, sizeof folder->real.text) ||
            mst_fail(error, "%s: cannot be reached", path));
}

bool mst_fresh_folder_end(const mst_fresh_folder *folder, bool is_filled) {
    mst_error ignored; // the first failure is the one to report
    mst_names names = {0};
    if (!is_filled && mst_folder_list(folder->real.text, &names, &ignored)) {
        for (int i = 0; i < names.count; i++) {
            mst_folder_remove(mst_path_join(folder->real.text, names.items[i]).text, &ignored);
        }
        if (!folder->was_there) {
            mst_os_remove(folder->real.text);
        }
    }
    mst_names_free(&names);
    return is_filled;
}
