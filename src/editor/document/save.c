// Saving. Whatever can fail for want of room or rights is done before any old file is replaced.
#include "editor/document/internal.h"

#include <errno.h>

enum { MOST_COPIES = 1000 };

bool mst_document_file_has_changes(const mst_document *document, int file) {
    const document_cell *cell = &document->files.items[file].cell;
    bool differs = !same_json(cell->value, cell->saved);
    for (int i = 0; !differs && file == MST_DOCUMENT_LEVEL && i < document->slots.count; i++) {
        differs = !same_json(document->slots.items[i].cell.value, document->slots.items[i].cell.saved);
    }
    return differs;
}

bool mst_document_terrain_has_changes(const mst_document *document) {
    return hash_of_terrain(document->terrain.value) != document->terrain.saved_hash;
}

bool mst_document_has_changes(const mst_document *document) {
    if (document->version == document->saved_version) {
        return false;
    }
    bool differs = mst_document_terrain_has_changes(document);
    for (int file = document->files.count - 1; !differs && file >= 0; file--) {
        differs = mst_document_file_has_changes(document, file);
    }
    return differs;
}

static void mark_saved(document_cell *cell) {
    json_decref(cell->saved);
    cell->saved = json_incref(cell->value);
}

void mst_document_mark_file_saved(mst_document *document, int file) {
    document_file *entry = &document->files.items[file];
    mark_saved(&entry->cell);
    entry->seen = mst_os_file_status(entry->path.text);
}

static void mark_level_saved(mst_document *document) {
    mst_document_mark_file_saved(document, MST_DOCUMENT_LEVEL);
    for (int i = 0; i < document->slots.count; i++) {
        mark_saved(&document->slots.items[i].cell);
    }
}

static void mark_terrain_saved(mst_document *document) {
    document->terrain.saved_hash = hash_of_terrain(document->terrain.value);
    document->terrain.seen = mst_os_file_status(document->terrain.path.text);
}

void mst_document_mark_map_saved(mst_document *document) {
    mark_level_saved(document);
    mark_terrain_saved(document);
}

bool mst_document_is_rewritten(const mst_path *path, mst_file_status seen) {
    mst_file_status now = mst_os_file_status(path->text);
    return now.kind == MST_FILE_REGULAR &&
           (now.kind != seen.kind || now.size != seen.size || now.modified != seen.modified);
}

static void add_if_endangered(const mst_path *path, mst_file_status seen, mst_paths *paths) {
    mst_error missing;
    char *text = mst_file_read_text(path->text, MST_JSON_MAX_MEGABYTES * MST_MEGABYTE, &missing);
    if (mst_document_is_rewritten(path, seen) || (text && mst_json_has_comments(text))) {
        mst_array_push(paths, *path);
    }
    mst_free(text);
}

static void list_endangered(const mst_document *document, bool with_map, mst_paths *paths) {
    paths->count = 0;
    for (int file = with_map ? MST_DOCUMENT_LEVEL : MST_DOCUMENT_GAME; file < document->files.count; file++) {
        if (mst_document_file_has_changes(document, file)) {
            add_if_endangered(&document->files.items[file].path, document->files.items[file].seen, paths);
        }
    }
    if (with_map && mst_document_terrain_has_changes(document)) {
        add_if_endangered(&document->terrain.path, document->terrain.seen, paths);
    }
}

static bool is_in_place(const mst_document *document, const char *folder) {
    const char *own = document->map_folder.text;
    return !folder || (mst_path_is_inside(own, folder) && mst_path_is_inside(folder, own));
}

void mst_document_list_endangered(const mst_document *document, const char *folder, mst_paths *paths) {
    list_endangered(document, document->map_folder.text[0] && is_in_place(document, folder), paths);
}

// An earlier copy is never replaced. The new ones are added to `copies`.
static bool keep_copies(const mst_document *document, bool with_map, mst_paths *copies, mst_error *error) {
    mst_paths paths = {0};
    list_endangered(document, with_map, &paths);
    bool kept = true;
    for (int i = 0; kept && i < paths.count; i++) {
        const char *path = paths.items[i].text;
        mst_path copy = mst_path_format("%s.bak", path);
        for (int number = 2; number < MOST_COPIES && mst_os_file_status(copy.text).kind != MST_FILE_MISSING; number++) {
            copy = mst_path_format("%s.%d.bak", path, number);
        }
        kept = mst_file_copy(path, copy.text, error);
        if (kept) {
            mst_array_push(copies, copy);
        }
    }
    mst_array_free(&paths);
    return kept;
}

static bool stage_game_file(const document_file *file, mst_output *output, mst_error *error) {
    mst_bytes text = {0};
    const char *path = file->path.text;
    bool staged =
        (mst_json_write(file->cell.value, &text) || mst_fail(error, "%s: holds text that is not UTF-8", path)) &&
        mst_output_open(output, path, error) &&
        ((fwrite(text.data, 1, text.size, output->stream) == text.size && mst_os_flush(output->stream)) ||
         mst_fail(error, "%s: cannot write: %s", path, strerror(errno)));
    mst_bytes_free(&text);
    return staged;
}

typedef struct map_save {
    const char *folder; // in which the files are written
    bool level, terrain;
} map_save;

static bool stage_map(const mst_document *document, const map_save *save, mst_batch *batch, mst_error *error) {
    json_t *root = mst_document_compose_level(document);
    bool staged = mst_batch_begin(batch, save->folder, error) &&
                  (!save->level || mst_json_save(mst_batch_path(batch, MST_LEVEL_FILE).text, root, error)) &&
                  (!save->terrain || mst_map_stage(document->terrain.value, batch, error));
    json_decref(root);
    return staged;
}

// The game's files go first, since the map may name a model or a type that is new in them.
static bool write_files(mst_document *document, const map_save *save, mst_error *error) {
    int count = document->files.count;
    mst_output *outputs = MST_NEW_ARRAY(mst_output, count);
    bool written = true;
    for (int file = MST_DOCUMENT_GAME; written && file < count; file++) {
        written = !mst_document_file_has_changes(document, file) ||
                  stage_game_file(&document->files.items[file], &outputs[file], error);
    }
    mst_batch batch;
    bool has_batch = written && (save->level || save->terrain);
    written = written && (!has_batch || stage_map(document, save, &batch, error));
    for (int file = MST_DOCUMENT_GAME; file < count; file++) {
        if (written && outputs[file].stream && (written = mst_output_commit(&outputs[file], error))) {
            mst_document_mark_file_saved(document, file);
        } else {
            mst_output_discard(&outputs[file]);
        }
    }
    mst_free(outputs);
    return has_batch ? mst_batch_end(&batch, written, error) : written;
}

static bool real_path(const char *path, mst_path *real) {
    return mst_os_real_path(path, real->text, sizeof real->text);
}

// A new folder is filled under a hidden name beside its own, starting as a copy of `source` unless that is empty.
static bool begin_folder(const char *folder, const char *source, mst_path *hidden, mst_error *error) {
    mst_path above = mst_path_folder(folder);
    *hidden = mst_path_format("%s/.%s.saving", above.text, mst_path_name(folder));
    mst_names names = {0};
    bool is_free = mst_os_file_status(folder).kind == MST_FILE_MISSING ||
                   (mst_folder_list(folder, &names, error) && names.count == 0);
    mst_names_free(&names);
    mst_error ignored;
    mst_folder_remove(hidden->text, &ignored);
    return (is_free || mst_fail(error, "%s: exists already; choose another name", folder)) &&
           mst_folder_create(hidden->text, error) &&
           (!source[0] || ((!mst_path_is_inside(source, hidden->text) ||
                            mst_fail(error, "%s: lies inside %s, which is to be copied there", folder, source)) &&
                           mst_file_copy(source, hidden->text, error)));
}

static bool end_folder(const char *folder, const mst_path *hidden, bool succeeded, mst_error *error) {
    if (succeeded) {
        mst_os_remove(folder); // it is empty
        succeeded =
            mst_os_rename(hidden->text, folder) || mst_fail(error, "%s: cannot write: %s", folder, strerror(errno));
    }
    mst_error ignored;
    mst_folder_remove(hidden->text, &ignored);
    return succeeded;
}

static mst_path without_last_slash(const char *folder) {
    mst_path path = mst_path_format("%s", folder);
    for (size_t length = strlen(path.text); length > 1 && strchr("/\\", path.text[length - 1]); length--) {
        path.text[length - 1] = '\0';
    }
    return path;
}

static bool save_in_place(mst_document *document, mst_error *error) {
    map_save save = {document->map_folder.text, mst_document_file_has_changes(document, MST_DOCUMENT_LEVEL),
                     mst_document_terrain_has_changes(document)};
    if (!save.folder[0] && (save.level || save.terrain)) {
        return mst_fail(error, "The map has no folder yet; save it under a name");
    }
    // Someone may have removed the folder meanwhile.
    if (save.folder[0] && mst_os_file_status(save.folder).kind == MST_FILE_MISSING) {
        save.level = true;
        save.terrain = true;
    }
    if (!write_files(document, &save, error)) {
        return false;
    }
    if (save.level) {
        mark_level_saved(document);
    }
    if (save.terrain) {
        mark_terrain_saved(document);
    }
    return true;
}

static bool save_as(mst_document *document, const char *folder, mst_error *error) {
    const char *old = document->map_folder.text;
    bool has_old = mst_os_file_status(old).kind == MST_FILE_FOLDER;
    mst_path hidden;
    map_save save = {hidden.text, true,
                     !has_old || mst_document_terrain_has_changes(document) ||
                         mst_document_is_rewritten(&document->terrain.path, document->terrain.seen)};
    bool written = begin_folder(folder, has_old ? old : "", &hidden, error) && write_files(document, &save, error);
    if (!end_folder(folder, &hidden, written, error)) {
        return false;
    }
    mst_document_locate_map(document, folder);
    mst_document_mark_map_saved(document);
    return true;
}

bool mst_document_save(mst_document *document, const char *folder, mst_error *error) {
    const char *own = document->map_folder.text;
    bool in_place = is_in_place(document, folder);
    mst_paths copies = {0};
    bool saved =
        keep_copies(document, in_place && own[0], &copies, error) &&
        (in_place ? save_in_place(document, error) : save_as(document, without_last_slash(folder).text, error));
    for (int i = 0; saved && i < copies.count; i++) {
        mst_log_note(document->log, "Kept the old file as %s", copies.items[i].text);
    }
    mst_array_free(&copies);
    if (saved) {
        document->saved_version = document->version;
        mst_document_drop_autosave(document);
    }
    return saved;
}

bool mst_document_move_game(mst_document *document, const char *folder, mst_error *error) {
    mst_path target = without_last_slash(folder);
    mst_path hidden;
    bool copied = begin_folder(target.text, document->game->folder.text, &hidden, error);
    mst_path game_file = mst_path_join(target.text, relative_path(document, MST_DOCUMENT_GAME));
    mst_game *game =
        end_folder(target.text, &hidden, copied, error) ? mst_game_open(game_file.text, (mst_log){0}, error) : NULL;
    if (!game) {
        return false;
    }
    for (int file = MST_DOCUMENT_GAME; file < document->files.count; file++) {
        document_file *entry = &document->files.items[file];
        entry->path = mst_path_join(game->folder.text, relative_path(document, file));
        entry->seen = mst_os_file_status(entry->path.text);
    }
    mst_path map;
    if (mst_path_is_inside(document->game->folder.text, document->map_folder.text) &&
        real_path(document->map_folder.text, &map)) {
        const char *inside = map.text + strlen(document->game->real_folder.text);
        mst_document_locate_map(document, mst_path_format("%s%s", game->folder.text, inside).text);
        document_file *level = &document->files.items[MST_DOCUMENT_LEVEL];
        level->seen = mst_os_file_status(level->path.text);
        document->terrain.seen = mst_os_file_status(document->terrain.path.text);
    }
    mst_document_drop_autosave(document);
    mst_game_close(document->game);
    document->game = game;
    return true;
}
