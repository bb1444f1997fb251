#include "core/base/path.h"

#include "core/base/inside.h"
#include "core/base/os.h"
#include "core/base/text.h"

#include <stdarg.h>
#include <string.h>

static const char separators[] = "/\\";

mst_path mst_path_format(const char *format, ...) {
    mst_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

mst_path mst_path_join(const char *folder, const char *name) {
    size_t length = strlen(folder);
    bool separated = length == 0 || folder[length - 1] == '/';
    return mst_path_format("%s%s%s", folder, separated ? "" : "/", name);
}

// As in "C:", on a system that has drives.
static bool has_drive(const char *path) {
    return strchr(MST_OS_SEPARATORS, '\\') && path[0] && path[1] == ':';
}

mst_path mst_path_folder(const char *path) {
    const char *slash = NULL;
    for (const char *at = path; *at; at++) {
        slash = strchr(MST_OS_SEPARATORS, *at) ? at : slash;
    }
    if (!slash) {
        return mst_path_format(".");
    }
    return mst_path_format("%.*s", (int)(slash - path) + (slash == path || (slash == path + 2 && has_drive(path))),
                           path);
}

bool mst_path_is_absolute(const char *path) {
    return (path[0] && strchr(MST_OS_SEPARATORS, path[0])) || has_drive(path);
}

const char *mst_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(separators, name[-1])) {
        name--;
    }
    return name;
}

bool mst_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(mst_path_name(path), '.');
    return dot && mst_text_equal_any_case(dot, extension);
}

static bool exists(const char *path) {
    return mst_os_file_status(path).kind != MST_FILE_MISSING;
}

typedef struct name_search {
    const char *wanted;
    mst_path best;
} name_search;

// Of several spellings, the first in byte order wins, so that every machine picks the same one.
static void consider_name(void *context, const char *name) {
    name_search *search = context;
    if (mst_text_equal_any_case(name, search->wanted) &&
        (!search->best.text[0] || strcmp(name, search->best.text) < 0)) {
        search->best = mst_path_format("%s", name);
    }
}

static mst_path find_name(const char *folder, const char *name) {
    mst_path exact = mst_path_join(folder, name);
    if (exists(exact.text)) {
        return exact;
    }
    name_search search = {.wanted = name};
    mst_os_visit_folder(folder, consider_name, &search);
    return search.best.text[0] ? mst_path_join(folder, search.best.text) : exact;
}

bool mst_path_find(const char *folder, const char *relative, mst_path *found) {
    mst_path path = mst_path_format("%s", folder);
    while (*relative) {
        size_t length = strcspn(relative, separators);
        mst_path name = mst_path_format("%.*s", (int)length, relative);
        if (length > 0 && strcmp(name.text, ".") != 0) {
            path = find_name(path.text, name.text);
        }
        relative += length + (relative[length] != '\0');
    }
    *found = path;
    return exists(path.text);
}

bool mst_path_is_inside(const char *folder, const char *path) {
    mst_path real_folder;
    mst_path real_path;
    if (!mst_os_real_path(folder, real_folder.text, sizeof real_folder.text) ||
        !mst_os_real_path(path, real_path.text, sizeof real_path.text)) {
        return false;
    }
    mst_path prefix = mst_path_join(real_folder.text, "");
    mst_path whole = mst_path_join(real_path.text, "");
    return strncmp(whole.text, prefix.text, strlen(prefix.text)) == 0;
}

bool mst_path_expect_inside(const char *folder, const char *path, mst_error *error) {
    mst_file_kind kind = mst_os_file_status(path).kind;
    if (kind == MST_FILE_MISSING) {
        return mst_fail(error, "%s: no such file or folder", path);
    }
    if (!mst_path_is_inside(folder, path)) {
        return mst_fail(error, "%s: is outside %s, by way of a link; put a copy in its place", path, folder);
    }
    // Reading a pipe would wait for ever.
    return kind != MST_FILE_OTHER || mst_fail(error, "%s: is a pipe or a device, not a file", path);
}

bool mst_path_leads_out(const char *relative) {
    int depth = relative[0] && (strchr(separators, relative[0]) || relative[1] == ':') ? -1 : 0;
    while (*relative && depth >= 0) {
        size_t length = strcspn(relative, separators);
        bool is_dots = length <= 2 && strspn(relative, ".") == length;
        depth += !is_dots - (is_dots && length == 2);
        relative += length + (relative[length] != '\0');
    }
    return depth < 0;
}

bool mst_path_find_inside(const char *folder, const char *relative, mst_path *found, mst_error *error) {
    if (mst_path_leads_out(relative)) {
        return mst_fail(error, "\"%s\" is outside %s; copy it into that folder and give its path from there", relative,
                        folder);
    }
    // In JSON and Lua, "models\tower.glb" has a tab in it.
    if (!mst_path_find(folder, relative, found) && strpbrk(relative, "\a\b\f\n\r\t\v")) {
        return mst_fail(error, "%s: no such file or folder; in a path, write / or \\\\, since one \\ starts an escape",
                        found->text);
    }
    return mst_path_expect_inside(folder, found->text, error);
}
