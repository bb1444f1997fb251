#include "core/base/file.h"

#include "core/base/inside.h"
#include "core/base/os.h"
#include "core/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail_with_errno(mst_error *error, const char *path, const char *action) {
    return mst_fail(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

// Reads until the end, since a pipe has no size, but stops just past the limit.
static void read_stream(FILE *file, size_t expected_size, size_t size_limit, mst_bytes *contents) {
    size_t piece = expected_size + 1;
    while (contents->size <= size_limit) {
        size_t got = fread(mst_bytes_extend(contents, piece), 1, piece, file);
        contents->size -= piece - got;
        if (got < piece) {
            return;
        }
        piece = MST_MEGABYTE;
    }
}

bool mst_file_read(const char *path, size_t size_limit, mst_bytes *contents, mst_error *error) {
    *contents = (mst_bytes){0};
    mst_file_status status = mst_os_file_status(path);
    if (status.kind == MST_FILE_FOLDER) {
        return mst_fail(error, "%s: is a folder, not a file", path);
    }
    if (status.size <= size_limit) {
        FILE *file = mst_os_open(path, "rb");
        if (!file) {
            return fail_with_errno(error, path, "open");
        }
        read_stream(file, (size_t)status.size, size_limit, contents);
        bool read = !ferror(file) || fail_with_errno(error, path, "read");
        fclose(file);
        if (read && contents->size <= size_limit) {
            return true;
        }
        mst_bytes_free(contents);
        if (!read) {
            return false;
        }
    }
    return mst_fail(error, "%s: is over the limit of %.4g MB for this kind of file", path,
                    (double)size_limit / MST_MEGABYTE);
}

char *mst_file_read_text(const char *path, size_t size_limit, mst_error *error) {
    mst_bytes contents;
    if (!mst_file_read(path, size_limit, &contents, error)) {
        return NULL;
    }
    char *text = mst_text_decode(contents.data, contents.size);
    mst_bytes_free(&contents);
    if (!text) {
        mst_error_set(error, "%s: is not a text file", path);
    }
    return text;
}

bool mst_output_open(mst_output *output, const char *path, mst_error *error) {
    *output = (mst_output){.path = mst_path_format("%s", path)};
    mst_file_kind kind = mst_os_file_status(path).kind;
    if (kind == MST_FILE_FOLDER) {
        return mst_fail(error, "%s: is a folder; give the name of a file to write", path);
    }
    // Renaming over a link would cut it, so the file that it leads to is replaced instead.
    mst_path real;
    if (kind == MST_FILE_REGULAR && mst_os_real_path(path, real.text, sizeof real.text)) {
        output->path = real;
    }
    if (kind != MST_FILE_OTHER) {
        output->temporary = mst_path_format("%s.%d.tmp", output->path.text, mst_os_process_id());
    }
    output->stream = mst_os_open(kind == MST_FILE_OTHER ? path : output->temporary.text, "wb");
    return output->stream || fail_with_errno(error, path, "write");
}

bool mst_output_commit(mst_output *output, mst_error *error) {
    bool direct = !output->temporary.text[0];
    bool written = !ferror(output->stream) && (direct || mst_os_flush(output->stream));
    written = fclose(output->stream) == 0 && written;
    output->stream = NULL;
    if (written && (direct || mst_os_rename(output->temporary.text, output->path.text))) {
        return true;
    }
    fail_with_errno(error, output->path.text, "write");
    mst_output_discard(output);
    return false;
}

void mst_output_discard(mst_output *output) {
    if (output->stream) {
        fclose(output->stream);
        output->stream = NULL;
    }
    if (output->temporary.text[0]) {
        mst_os_remove(output->temporary.text);
    }
}

bool mst_file_write(const char *path, const void *data, size_t size, mst_error *error) {
    mst_output output;
    if (!mst_output_open(&output, path, error)) {
        return false;
    }
    if (size > 0) {
        fwrite(data, 1, size, output.stream);
    }
    return mst_output_commit(&output, error);
}

bool mst_folder_create(const char *path, mst_error *error) {
    mst_file_kind kind = mst_os_file_status(path).kind;
    if (kind != MST_FILE_MISSING) {
        return kind == MST_FILE_FOLDER || mst_fail(error, "%s: is a file, not a folder", path);
    }
    mst_path above = mst_path_folder(path);
    if (strlen(above.text) < strlen(path) && !mst_folder_create(above.text, error)) {
        return false;
    }
    return mst_os_make_folder(path) || errno == EEXIST || fail_with_errno(error, path, "make the folder");
}

bool mst_folder_remove(const char *path, mst_error *error) {
    if (mst_os_remove(path)) {
        return true;
    }
    if (errno != ENOTEMPTY && errno != EEXIST) {
        return fail_with_errno(error, path, "remove");
    }
    mst_names names;
    bool emptied = mst_folder_list(path, &names, error);
    for (int i = 0; emptied && i < names.count; i++) {
        mst_path inside = mst_path_join(path, names.items[i]);
        emptied = mst_folder_remove(inside.text, error);
    }
    mst_names_free(&names);
    return emptied && (mst_os_remove(path) || fail_with_errno(error, path, "remove"));
}

static bool copy_contents(const char *from, const char *to, mst_error *error) {
    FILE *file = mst_os_open(from, "rb");
    if (!file) {
        return fail_with_errno(error, from, "open");
    }
    mst_output output;
    bool copied = mst_output_open(&output, to, error);
    char piece[BUFSIZ];
    while (copied && !feof(file) && !ferror(file)) {
        fwrite(piece, 1, fread(piece, 1, sizeof piece, file), output.stream);
    }
    if (copied && ferror(file)) {
        copied = fail_with_errno(error, from, "read");
        mst_output_discard(&output);
    }
    fclose(file);
    return copied && mst_output_commit(&output, error);
}

// A link to a folder could lead back up, and so on for ever.
static bool is_linked_folder(const char *folder, const char *name) {
    mst_path inside = mst_path_join(folder, name);
    mst_path real_folder;
    mst_path real;
    return mst_os_file_status(inside.text).kind == MST_FILE_FOLDER &&
           mst_os_real_path(folder, real_folder.text, sizeof real_folder.text) &&
           mst_os_real_path(inside.text, real.text, sizeof real.text) &&
           strcmp(real.text, mst_path_join(real_folder.text, name).text) != 0;
}

// A link out of `top` is left out, so that a copy of a game takes in nothing that the game could not read.
static bool copy_within(const char *top, const char *from, const char *to, mst_error *error) {
    mst_file_kind kind = mst_os_file_status(from).kind;
    if (kind != MST_FILE_FOLDER) {
        return kind == MST_FILE_OTHER ? mst_fail(error, "%s: is not a file", from) : copy_contents(from, to, error);
    }
    mst_names names;
    bool copied = mst_folder_list(from, &names, error) && mst_folder_create(to, error);
    for (int i = 0; copied && i < names.count; i++) {
        const char *name = names.items[i];
        mst_path path = mst_path_join(from, name);
        mst_error outside;
        copied = is_linked_folder(from, name) || !mst_path_expect_inside(top, path.text, &outside) ||
                 copy_within(top, path.text, mst_path_join(to, name).text, error);
    }
    mst_names_free(&names);
    return copied;
}

bool mst_file_copy(const char *from, const char *to, mst_error *error) {
    return copy_within(from, from, to, error);
}

static void collect_name(void *context, const char *name) {
    mst_names *names = context;
    mst_array_push(names, mst_duplicate_text(name));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool mst_folder_list(const char *path, mst_names *names, mst_error *error) {
    *names = (mst_names){0};
    if (!mst_os_visit_folder(path, collect_name, names)) {
        return fail_with_errno(error, path, "list the folder");
    }
    if (names->count > 1) {
        qsort(names->items, (size_t)names->count, sizeof *names->items, compare_names);
    }
    return true;
}

void mst_names_free(mst_names *names) {
    for (int i = 0; i < names->count; i++) {
        mst_free(names->items[i]);
    }
    mst_array_free(names);
}
