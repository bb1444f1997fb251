// Opening a document, and the values of its files.
#include "editor/document/internal.h"

#include "world/scene/catalog.h"

static const char usual_types_file[] = "types.json";

json_t *mst_document_replace(json_t *root, const char *const *keys, json_t *value) {
    if (!keys || !keys[0]) {
        return value;
    }
    json_t *old = json_object_get(root, keys[0]);
    if (!value && (!old || (keys[1] && !json_is_object(old)))) {
        return json_incref(root);
    }
    json_t *copy = json_is_object(root) ? json_copy(root) : json_object();
    json_t *member = mst_document_replace(old, keys + 1, value);
    if (member) {
        json_object_set_new(copy, keys[0], member);
    } else {
        json_object_del(copy, keys[0]);
    }
    return copy;
}

static void add_file(mst_document *document, const mst_path *path) {
    mst_array_push(&document->files, (document_file){.path = *path, .cell = {.value = json_object(), .version = 1}});
}

static void add_game_file(mst_document *document, const char *name) {
    mst_path path;
    mst_path_find(document->game->folder.text, name, &path);
    add_file(document, &path);
}

static bool list_files(mst_document *document, mst_error *error) {
    add_file(document, &(mst_path){0});
    add_game_file(document, mst_path_name(document->game->file.text));
    add_game_file(document, MST_CATALOG_FILE);
    add_game_file(document, MST_PRESETS_FILE);
    mst_paths types = {0};
    mst_problems problems = {.log = document->log};
    mst_game_find_files(document->game, "types", usual_types_file, &types, &problems);
    for (int i = 0; i < types.count; i++) {
        add_file(document, &types.items[i]);
    }
    if (types.count == 0) {
        add_game_file(document, usual_types_file);
    }
    mst_array_free(&types);
    return mst_problems_none(&problems, error);
}

static int newest_format(int file) {
    switch (file) {
    case MST_DOCUMENT_GAME:
        return MST_GAME_FORMAT;
    case MST_DOCUMENT_CATALOG:
        return MST_CATALOG_FORMAT;
    case MST_DOCUMENT_PRESETS:
        return MST_PRESETS_FORMAT;
    default:
        return MST_TYPES_FORMAT;
    }
}

static bool read_game_file(mst_document *document, int file, mst_error *error) {
    const char *path = document->files.items[file].path.text;
    mst_path inside;
    if (mst_os_file_status(path).kind != MST_FILE_MISSING) {
        if (!mst_path_find_inside(document->game->folder.text, relative_path(document, file), &inside, error)) {
            return false;
        }
        mst_json root = mst_json_root(mst_json_load(path, error), path);
        if (!root.value || !mst_json_check_format(&root, newest_format(file), error)) {
            json_decref(root.value);
            return false;
        }
        mst_document_put_file(document, file, root.value);
    }
    mst_document_mark_file_saved(document, file);
    return true;
}

void mst_document_locate_map(mst_document *document, const char *folder) {
    document->map_folder = mst_path_format("%s", folder);
    mst_path *level = &document->files.items[MST_DOCUMENT_LEVEL].path;
    if (folder[0]) {
        mst_path_find(document->map_folder.text, MST_LEVEL_FILE, level);
        mst_path_find(document->map_folder.text, MST_TERRAIN_FILE, &document->terrain.path);
    } else {
        *level = mst_path_format("%s", MST_LEVEL_FILE);
    }
}

static bool read_map(mst_document *document, const char *path, const mst_map_import_def *import, mst_error *error) {
    mst_level *level = mst_level_open(path, import, document->log, error);
    if (!level) {
        return false;
    }
    mst_document_locate_map(document, level->folder.text);
    mst_document_put_level(document, level->root.value);
    mst_document_set_terrain(document, level->terrain);
    level->terrain = NULL;
    mst_level_destroy(level);
    mst_document_mark_map_saved(document);
    return true;
}

static bool read_all(mst_document *document, const mst_document_def *def, mst_error *error) {
    document->game = mst_game_open(def->game, def->log, error);
    bool is_read = document->game && list_files(document, error);
    for (int file = MST_DOCUMENT_GAME; is_read && file < document->files.count; file++) {
        is_read = read_game_file(document, file, error);
    }
    mst_path map = {0};
    return is_read && (def->is_new || mst_game_find_map(document->game, def->map, &map, error)) &&
           read_map(document, map.text, def->import, error);
}

mst_document *mst_document_open(const mst_document_def *def, mst_error *error) {
    mst_document *document = MST_NEW(mst_document);
    document->log = def->log;
    document->version = 1;
    document->entities_version = 1;
    document->step_number = 1;
    document->autosave.root = mst_path_format("%s", def->recovery_folder ? def->recovery_folder : "");
    if (!read_all(document, def, error)) {
        mst_document_close(document);
        return NULL;
    }
    mst_document_forget_history(document);
    document->saved_version = document->version;
    return document;
}

static void free_cell(document_cell *cell) {
    json_decref(cell->value);
    json_decref(cell->saved);
}

void mst_document_close(mst_document *document) {
    if (!document) {
        return;
    }
    mst_document_drop_autosave(document);
    mst_document_forget_history(document);
    for (int i = 0; i < document->files.count; i++) {
        free_cell(&document->files.items[i].cell);
    }
    for (int i = 0; i < document->slots.count; i++) {
        free_cell(&document->slots.items[i].cell);
    }
    mst_array_free(&document->files);
    mst_array_free(&document->slots);
    mst_array_free(&document->slots_by_id);
    mst_map_destroy(document->terrain.value);
    mst_game_close(document->game);
    mst_free(document);
}

// A file that cannot be read stays marked as rewritten, so that a save keeps a copy of it. `tried` stops the log from
// hearing of it again.
static bool is_worth_reading(const mst_path *path, mst_file_status seen, mst_file_status *tried) {
    bool is_new = mst_document_is_rewritten(path, seen) && mst_document_is_rewritten(path, *tried);
    *tried = mst_os_file_status(path->text);
    return is_new;
}

static bool refresh_file(mst_document *document, int file, mst_error *error) {
    document_file *entry = &document->files.items[file];
    bool is_stale = is_worth_reading(&entry->path, entry->seen, &entry->tried);
    if (file != MST_DOCUMENT_LEVEL) {
        return !is_stale || mst_document_file_has_changes(document, file) || read_game_file(document, file, error);
    }
    is_stale |= is_worth_reading(&document->terrain.path, document->terrain.seen, &document->terrain.tried);
    return !is_stale || !document->map_folder.text[0] || mst_document_file_has_changes(document, file) ||
           mst_document_terrain_has_changes(document) || read_map(document, document->map_folder.text, NULL, error);
}

void mst_document_refresh(mst_document *document) {
    for (int file = 0; file < document->files.count; file++) {
        mst_error error;
        if (!refresh_file(document, file, &error)) {
            mst_log_warning(document->log, "%s; the editor keeps what it had", error.message);
        }
    }
    mst_document_name_step(document, "Read changed files");
    mst_document_commit(document);
}

const mst_game *mst_document_game(const mst_document *document) {
    return document->game;
}

const char *mst_document_map_folder(const mst_document *document) {
    return document->map_folder.text;
}

const mst_map *mst_document_terrain(const mst_document *document) {
    return document->terrain.value;
}

int mst_document_file_count(const mst_document *document) {
    return document->files.count;
}

const char *mst_document_file_path(const mst_document *document, int file) {
    return document->files.items[file].path.text;
}

json_t *mst_document_get(const mst_document *document, int file, const char *const *keys) {
    json_t *value = document->files.items[file].cell.value;
    for (; keys && *keys; keys++) {
        value = json_object_get(value, *keys);
    }
    return value;
}

void mst_document_set(mst_document *document, int file, const char *const *keys, json_t *value) {
    json_t *old = document->files.items[file].cell.value;
    json_t *root = mst_document_replace(old, keys, value);
    root = root ? root : json_object();
    if (json_object_size(old) == 0 && json_object_size(root) > 0 && file != MST_DOCUMENT_LEVEL) {
        json_t *versioned = json_pack("{si}", "format", newest_format(file));
        json_object_update(versioned, root);
        json_decref(root);
        root = versioned;
    }
    mst_document_put_file(document, file, root);
}

static json_t *with_renamed_key(json_t *object, const char *const *keys, const char *name) {
    json_t *copy = json_object();
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        bool is_on_the_way = strcmp(key, keys[0]) == 0;
        json_object_set_new(copy, is_on_the_way && !keys[1] ? name : key,
                            is_on_the_way && keys[1] ? with_renamed_key(member, keys + 1, name) : json_incref(member));
    }
    return copy;
}

bool mst_document_rename(mst_document *document, int file, const char *const *keys, const char *name) {
    json_t *root = document->files.items[file].cell.value;
    json_t *holder = root;
    const char *const *last = keys;
    for (; last[1]; last++) {
        holder = json_object_get(holder, *last);
    }
    json_t *valid_name = json_string(name);
    bool can_rename = valid_name && json_object_get(holder, *last) && !json_object_get(holder, name);
    json_decref(valid_name);
    if (can_rename) {
        mst_document_put_file(document, file, with_renamed_key(root, keys, name));
    }
    return can_rename;
}
