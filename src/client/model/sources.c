#include "client/model/sources.h"

#include "core/base/hash.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const texture_folders[] = {".", "textures", "../textures", "images"};

static bool find_file(const char *root, const char *path, mst_path *found, mst_error *error) {
    if (root) {
        return mst_path_find_inside(root, path, found, error);
    }
    *found = mst_path_format("%s", path);
    return true;
}

static bool find_under(const char *root, const char *folder, const char *relative, mst_path *found) {
    mst_path path = mst_path_join(folder, relative);
    mst_error ignored;
    bool exists =
        root ? mst_path_find_inside(root, path.text, found, &ignored) : mst_path_find(folder, relative, found);
    return exists && mst_os_file_status(found->text).kind == MST_FILE_REGULAR;
}

static bool search(const char *root, const char *folder, const char *reference, mst_path *found) {
    if (find_under(root, folder, reference, found)) {
        return true;
    }
    if (!root && reference[0] == '/' && find_under(NULL, "/", reference, found)) {
        return true;
    }
    for (int i = 0; i < MST_COUNT_OF(texture_folders); i++) {
        mst_path relative = mst_path_join(texture_folders[i], mst_path_name(reference));
        if (find_under(root, folder, relative.text, found)) {
            return true;
        }
    }
    return false;
}

static mst_path decode_percents(const char *text) {
    mst_path decoded = {0};
    for (size_t length = 0; *text && length + 1 < sizeof decoded.text; length++) {
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            decoded.text[length] = (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 3;
        } else {
            decoded.text[length] = *text++;
        }
    }
    return decoded;
}

static bool locate(const char *root, const mst_model_source *source, mst_path *found, mst_error *error) {
    if (!source->folder) {
        return find_file(root, source->reference, found, error);
    }
    mst_path decoded = decode_percents(source->reference);
    if (search(root, source->folder, source->reference, found) || search(root, source->folder, decoded.text, found)) {
        return true;
    }
    return mst_fail(error, "%s: not found%s; put it beside the model", decoded.text,
                    root ? " in the game's folder" : "");
}

bool mst_sources_read(mst_sources *sources, const char *folder, const char *reference, mst_bytes *contents,
                      mst_error *error) {
    mst_model_source source = {.folder = folder ? mst_duplicate_text(folder) : NULL,
                               .reference = mst_duplicate_text(reference)};
    mst_path path;
    bool read = locate(sources->root, &source, &path, error);
    if (read) {
        source.status = mst_os_file_status(path.text); // before reading, so that no later write is missed
        read = mst_file_read(path.text, MST_MODEL_MAX_FILE_MEGABYTES * MST_MEGABYTE, contents, error);
    }
    source.hash = read ? mst_hash_bytes(contents->data, contents->size, 0) : 0;
    mst_array_push(&sources->files, source);
    return read;
}

bool mst_sources_locate(const mst_sources *sources, int index, mst_path *found) {
    mst_error ignored;
    return locate(sources->root, &sources->files.items[index], found, &ignored);
}

bool mst_sources_changed(const mst_sources *sources) {
    for (int i = 0; i < sources->files.count; i++) {
        const mst_model_source *source = &sources->files.items[i];
        mst_path path;
        mst_file_status now = {0};
        if (mst_sources_locate(sources, i, &path)) {
            now = mst_os_file_status(path.text);
        }
        if (now.kind != source->status.kind || now.size != source->status.size ||
            now.modified != source->status.modified) {
            return true;
        }
    }
    return false;
}

void mst_sources_keep(mst_sources *sources, int count) {
    while (sources->files.count > count) {
        mst_free(mst_sources_last(sources)->folder);
        mst_free(mst_sources_last(sources)->reference);
        sources->files.count--;
    }
}

void mst_sources_free(mst_sources *sources) {
    mst_sources_keep(sources, 0);
    mst_array_free(&sources->files);
}
