#include "play/project/notices.h"

#include "core/base/os.h"

#include <string.h>

// A notice may give only the path of a well-known licence, which a player's machine need not have.
static bool copy_cited_licences(const char *folder, const char *notice, mst_error *error) {
    char *text = mst_file_read_text(notice, 16 * MST_MEGABYTE, error);
    mst_error none_there;
    mst_names names = {0};
    mst_folder_list(mst_host_licence_folder, &names, &none_there);
    bool copied = text != NULL;
    for (int i = 0; copied && i < names.count; i++) {
        mst_path from = mst_path_join(mst_host_licence_folder, names.items[i]);
        mst_path to = mst_path_format("%s/common-licenses/%s", folder, names.items[i]);
        if (strstr(text, from.text) && mst_os_file_status(to.text).kind == MST_FILE_MISSING) {
            copied =
                mst_folder_create(mst_path_folder(to.text).text, error) && mst_file_copy(from.text, to.text, error);
        }
    }
    mst_names_free(&names);
    mst_free(text);
    return copied;
}

static bool add_notice(const char *folder, const mst_borrowed_file *file, FILE *index, mst_log log, mst_error *error) {
    if (!file->notice.text[0]) {
        mst_log_warning(log, "%s: its licence was not found; put it in %s before you hand the game out",
                        file->source.text, folder);
        fprintf(index, "%-32s (not found)\n", file->name.text);
        return true;
    }
    mst_path name = mst_path_format("%s.txt", file->package.text);
    fprintf(index, "%-32s %s\n", file->name.text, name.text);
    return mst_file_copy(file->notice.text, mst_path_join(folder, name.text).text, error) &&
           copy_cited_licences(folder, file->notice.text, error);
}

bool mst_notices_write(const char *folder, mst_borrowed_files *files, mst_log log, mst_error *error) {
    mst_output index;
    if (!mst_folder_create(folder, error) ||
        !mst_file_copy(mst_path_of_data("LICENSE").text, mst_path_join(folder, "Muster.txt").text, error) ||
        !mst_output_open(&index, mst_path_join(folder, "README.txt").text, error)) {
        return false;
    }
    fprintf(index.stream, "This game runs on Muster, and comes with the libraries and fonts below, unchanged.\n"
                          "Each notice is named after the package that the file came from, and says where its source "
                          "is.\nA licence that a notice gives by its path is in common-licenses.\n\n");
    fprintf(index.stream, "%-32s %s\n", "Muster", "Muster.txt");
    mst_host_find_notices(files);
    for (int i = 0; i < files->count; i++) {
        if (!add_notice(folder, &files->items[i], index.stream, log, error)) {
            mst_output_discard(&index);
            return false;
        }
    }
    return mst_output_commit(&index, error);
}
