#include "editor/tools/assets.h"

#include "client/model/load.h"
#include "core/base/inside.h"

#include <string.h>

mst_path mst_asset_stem(const char *path) {
    mst_path stem = mst_path_format("%s", mst_path_name(path));
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text) {
        *dot = '\0';
    }
    return stem;
}

// `folder` is a real path.
static bool find_within(const char *folder, const char *path, mst_path *relative) {
    mst_path real;
    size_t length = strlen(folder);
    if (!mst_os_real_path(path, real.text, sizeof real.text) || strncmp(real.text, folder, length) != 0 ||
        real.text[length] != '/') {
        return false;
    }
    *relative = mst_path_format("%s", real.text + length + 1);
    return true;
}

static bool have_same_contents(const char *first, const char *second) {
    const size_t limit = MST_MODEL_MAX_FILE_MEGABYTES * MST_MEGABYTE;
    mst_bytes a = {0}, b = {0};
    mst_error ignored;
    bool same = mst_os_file_status(first).size == mst_os_file_status(second).size &&
                mst_file_read(first, limit, &a, &ignored) && mst_file_read(second, limit, &b, &ignored) &&
                a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
    mst_bytes_free(&a);
    mst_bytes_free(&b);
    return same;
}

static bool copy_in(const mst_game *game, const char *path, const char *relative, mst_error *error) {
    mst_path to = mst_path_join(game->real_folder.text, relative);
    mst_path top = mst_path_format("%s/%.*s", game->real_folder.text, (int)strcspn(relative, "/"), relative);
    if (mst_os_file_status(top.text).kind != MST_FILE_MISSING &&
        !mst_path_expect_inside(game->real_folder.text, top.text, error)) {
        return false;
    }
    if (!mst_folder_create(mst_path_folder(to.text).text, error) || !mst_file_copy(path, to.text, error)) {
        return mst_fail(error, "%s. If the game is read-only, use File > Save a copy of the game",
                        mst_path_format("%s", error->message).text);
    }
    return true;
}

// JSON holds only UTF-8.
static bool check_name(const char *path, mst_error *error) {
    json_t *text = json_string(mst_path_name(path));
    json_decref(text);
    return text || mst_fail(error, "%s: its name is not UTF-8; rename it", path);
}

bool mst_asset_bring(const mst_game *game, const char *path, const char *subfolder, mst_path *relative,
                     mst_error *error) {
    if (!check_name(path, error)) {
        return false;
    }
    if (find_within(game->real_folder.text, path, relative)) {
        return true;
    }
    mst_path stem = mst_asset_stem(path), found;
    const char *extension = mst_path_name(path) + strlen(stem.text);
    *relative = mst_path_join(subfolder, mst_path_name(path));
    for (int number = 2; mst_path_find(game->real_folder.text, relative->text, &found); number++) {
        if (have_same_contents(path, found.text)) {
            return true;
        }
        *relative = mst_path_format("%s/%s_%d%s", subfolder, stem.text, number, extension);
    }
    return copy_in(game, path, relative->text, error);
}

// What lies under the model's folder keeps its place. The rest goes beside the model, where it is found by name.
static bool bring_family(const mst_game *game, const char *path, const mst_paths *files, mst_path *relative,
                         mst_error *error) {
    mst_path stem = mst_asset_stem(path), folder = mst_path_join("models", stem.text), from = {{0}}, found;
    for (int number = 2; mst_path_find(game->real_folder.text, folder.text, &found); number++) {
        folder = mst_path_format("models/%s_%d", stem.text, number);
    }
    mst_os_real_path(mst_path_folder(path).text, from.text, sizeof from.text);
    for (int i = 0; i < files->count; i++) {
        const char *file = files->items[i].text;
        mst_path place = mst_path_format("%s", mst_path_name(file));
        find_within(from.text, file, &place);
        if (!copy_in(game, file, mst_path_join(folder.text, i > 0 ? place.text : mst_path_name(path)).text, error)) {
            return false;
        }
    }
    *relative = mst_path_join(folder.text, mst_path_name(path));
    return true;
}

bool mst_asset_bring_model(const mst_game *game, const char *path, const char *cache_folder, mst_path *relative,
                           mst_box *bounds, mst_error *error) {
    mst_sources sources = {0};
    mst_model *model = check_name(path, error)
                           ? mst_model_load(&(mst_model_load_def){path, cache_folder, .sources = &sources}, error)
                           : NULL;
    mst_paths files = {0};
    mst_array_push(&files, mst_path_format("%s", path));
    bool is_all_inside = find_within(game->real_folder.text, path, relative);
    for (int i = 0; i < sources.files.count; i++) {
        mst_path file, inside;
        if (sources.files.items[i].folder && mst_sources_locate(&sources, i, &file)) {
            mst_array_push(&files, file);
            is_all_inside &= find_within(game->real_folder.text, file.text, &inside);
        }
    }
    bool brought = model && (is_all_inside || (files.count == 1 ? mst_asset_bring(game, path, "models", relative, error)
                                                                : bring_family(game, path, &files, relative, error)));
    if (brought) {
        *bounds = model->bounds;
    }
    mst_model_destroy(model);
    mst_array_free(&files);
    mst_sources_free(&sources);
    return brought;
}
