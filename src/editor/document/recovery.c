// Autosaves, and getting the work back from one.
//
// Each open document has a folder of its own under the user's, so none overwrites what another left. It is a map
// folder with the level, and the terrain if that has changed, and recovery.json, which holds the game's changed files.
#include "editor/document/internal.h"

#include "core/base/hash.h"

#include <inttypes.h>
#include <stdlib.h>

enum { RECOVERY_FORMAT = 1 };

static const char recovery_file[] = "recovery.json";
static const char lock_file[] = "lock";
static const double autosave_seconds = 10.0;
static const double poll_seconds = 1.0;

static mst_path folder_of_game(const mst_document *document) {
    const char *game = document->game->real_folder.text;
    return mst_path_format("%s/%016" PRIx64, document->autosave.root.text, mst_hash_bytes(game, strlen(game), 0));
}

static void *write_autosave(void *context) {
    document_autosave *autosave = context;
    mst_error *error = &autosave->error;
    json_t *level = json_incref(json_object_get(autosave->bundle, "level"));
    json_object_del(autosave->bundle, "level");
    uint64_t hash = hash_of_terrain(autosave->terrain);
    mst_batch batch;
    bool staged = mst_batch_begin(&batch, autosave->folder.text, error) &&
                  mst_json_save(mst_batch_path(&batch, MST_LEVEL_FILE).text, level, error) &&
                  mst_json_save(mst_batch_path(&batch, recovery_file).text, autosave->bundle, error) &&
                  (hash == autosave->terrain_hash || mst_map_stage(autosave->terrain, &batch, error));
    autosave->succeeded = mst_batch_end(&batch, staged, error);
    autosave->terrain_hash = autosave->succeeded ? hash : autosave->terrain_hash;
    json_decref(level);
    json_decref(autosave->bundle);
    mst_map_destroy(autosave->terrain);
    atomic_store(&autosave->is_done, true);
    return NULL;
}

static void wait_for_autosave(document_autosave *autosave) {
    if (autosave->is_running) {
        pthread_join(autosave->thread, NULL);
        autosave->is_running = false;
    }
}

void mst_document_drop_autosave(mst_document *document) {
    document_autosave *autosave = &document->autosave;
    wait_for_autosave(autosave);
    if (autosave->lock) {
        fclose(autosave->lock);
        autosave->lock = NULL;
    }
    mst_error ignored;
    if (autosave->folder.text[0]) {
        mst_folder_remove(autosave->folder.text, &ignored);
        mst_os_remove(mst_path_folder(autosave->folder.text).text); // unless others are in it
    }
    autosave->folder.text[0] = '\0';
    autosave->terrain_hash = 0;
    autosave->version = 0;
}

static void claim_folder(mst_document *document) {
    mst_path *folder = &document->autosave.folder;
    int number = 0;
    do {
        *folder = mst_path_format("%s/%d-%d", folder_of_game(document).text, mst_os_process_id(), ++number);
    } while (mst_os_file_status(folder->text).kind != MST_FILE_MISSING);
    mst_error reported_when_writing;
    mst_folder_create(folder->text, &reported_when_writing);
    document->autosave.lock = mst_os_lock(mst_path_join(folder->text, lock_file).text);
}

// Takes what is to be written, which the document's later edits leave alone.
static void prepare_autosave(mst_document *document) {
    document_autosave *autosave = &document->autosave;
    if (!autosave->folder.text[0]) {
        claim_folder(document);
    }
    json_t *files = json_object();
    for (int file = MST_DOCUMENT_GAME; file < document->files.count; file++) {
        if (mst_document_file_has_changes(document, file)) {
            json_object_set(files, relative_path(document, file), document->files.items[file].cell.value);
        }
    }
    mst_path map;
    bool has_folder = mst_os_real_path(document->map_folder.text, map.text, sizeof map.text);
    bool with_terrain = !has_folder || mst_document_terrain_has_changes(document);
    autosave->bundle = json_pack("{si sb so so}", "format", RECOVERY_FORMAT, "terrain", with_terrain, "files", files,
                                 "level", mst_document_compose_level(document));
    json_object_set_new(autosave->bundle, "map", json_string(has_folder ? map.text : ""));
    autosave->terrain = with_terrain && document->terrain.value ? mst_map_share(document->terrain.value) : NULL;
    autosave->version = document->version;
    atomic_store(&autosave->is_done, false);
}

bool mst_document_autosave(mst_document *document, mst_error *error) {
    document_autosave *autosave = &document->autosave;
    wait_for_autosave(autosave);
    if (!autosave->root.text[0] || !mst_document_has_changes(document)) {
        mst_document_drop_autosave(document);
        return true;
    }
    prepare_autosave(document);
    write_autosave(autosave);
    return autosave->succeeded || mst_fail(error, "%s", autosave->error.message);
}

static void finish_autosave(mst_document *document) {
    document_autosave *autosave = &document->autosave;
    wait_for_autosave(autosave);
    if (!autosave->succeeded) {
        autosave->version = 0; // so that it is tried again
        if (!autosave->has_failed) {
            mst_log_warning(document->log, "Autosave failed: %s", autosave->error.message);
        }
    }
    autosave->has_failed = !autosave->succeeded;
}

void mst_document_tend(mst_document *document, double now) {
    document_autosave *autosave = &document->autosave;
    if (autosave->is_running && atomic_load(&autosave->is_done)) {
        finish_autosave(document);
    }
    if (document->open_step.swaps.count == 0 && now >= autosave->next_poll) {
        autosave->next_poll = now + poll_seconds;
        mst_document_refresh(document);
    }
    if (autosave->is_running || !autosave->root.text[0] || autosave->version == document->version ||
        now < autosave->next_save) {
        return;
    }
    if (!mst_document_has_changes(document)) {
        mst_document_drop_autosave(document);
        autosave->version = document->version;
        return;
    }
    autosave->next_save = now + autosave_seconds;
    prepare_autosave(document);
    autosave->is_running = pthread_create(&autosave->thread, NULL, write_autosave, autosave) == 0;
    if (!autosave->is_running) {
        write_autosave(autosave);
        finish_autosave(document);
    }
}

static json_t *read_bundle(const char *folder, mst_path *path, mst_error *error) {
    mst_batch_find(folder, recovery_file, path);
    mst_json root = mst_json_root(mst_json_load(path->text, error), path->text);
    if (root.value && !mst_json_check_format(&root, RECOVERY_FORMAT, error)) {
        json_decref(root.value);
        return NULL;
    }
    return root.value;
}

// Folders are named after the process that writes them. After a restart another may have that number, but not the lock.
static bool is_in_use(const char *folder) {
    int process = (int)strtol(mst_path_name(folder), NULL, 10);
    if (process == mst_os_process_id() || !mst_os_process_is_running(process)) {
        return false;
    }
    FILE *lock = mst_os_lock(mst_path_join(folder, lock_file).text);
    if (lock) {
        fclose(lock);
    }
    return !lock;
}

bool mst_document_find_recovery(const mst_document *document, mst_recovery *recovery) {
    mst_path game = folder_of_game(document);
    mst_names names = {0};
    mst_error ignored;
    int64_t newest = INT64_MIN;
    bool has_any = document->autosave.root.text[0] && mst_folder_list(game.text, &names, &ignored);
    for (int i = 0; has_any && i < names.count; i++) {
        mst_path folder = mst_path_join(game.text, names.items[i]);
        mst_path path;
        bool is_left = strcmp(folder.text, document->autosave.folder.text) != 0 && !is_in_use(folder.text);
        json_t *bundle = is_left ? read_bundle(folder.text, &path, &ignored) : NULL;
        if (bundle && mst_os_file_status(path.text).modified > newest) {
            newest = mst_os_file_status(path.text).modified;
            const char *map = json_string_value(json_object_get(bundle, "map"));
            *recovery = (mst_recovery){folder, mst_path_format("%s", map ? map : "")};
        }
        json_decref(bundle);
    }
    mst_names_free(&names);
    return newest > INT64_MIN;
}

// What was saved after the autosave is not in it, so it counts as another program's change: a save asks, and keeps a
// copy.
static void protect_if_newer(mst_file_status *seen, mst_file_status *tried, int64_t autosaved) {
    if (seen->modified > autosaved) {
        *tried = *seen;
        *seen = (mst_file_status){.kind = MST_FILE_MISSING};
    }
}

static void protect_newer_files(mst_document *document, int64_t autosaved) {
    for (int file = 0; file < document->files.count; file++) {
        if (mst_document_file_has_changes(document, file)) {
            protect_if_newer(&document->files.items[file].seen, &document->files.items[file].tried, autosaved);
        }
    }
    if (mst_document_terrain_has_changes(document)) {
        protect_if_newer(&document->terrain.seen, &document->terrain.tried, autosaved);
    }
}

// False if it holds a file that the game no longer has.
static bool apply_recovery(mst_document *document, const json_t *bundle, mst_level *level) {
    size_t applied = 0;
    for (int file = MST_DOCUMENT_GAME; file < document->files.count; file++) {
        json_t *root = json_object_get(json_object_get(bundle, "files"), relative_path(document, file));
        if (json_is_object(root)) {
            mst_document_put_file(document, file, json_incref(root));
            applied++;
        }
    }
    mst_document_put_level(document, level->root.value);
    if (json_is_true(json_object_get(bundle, "terrain"))) {
        mst_document_set_terrain(document, level->terrain);
        level->terrain = NULL;
    }
    mst_document_name_step(document, "Recover");
    mst_document_commit(document);
    return applied == json_object_size(json_object_get(bundle, "files"));
}

mst_document *mst_document_recover(const mst_document_def *def, const mst_recovery *recovery, mst_error *error) {
    mst_document_def reopened = *def;
    reopened.map = recovery->map.text;
    reopened.import = NULL;
    reopened.is_new = mst_os_file_status(reopened.map).kind != MST_FILE_FOLDER;
    mst_path path;
    json_t *bundle = read_bundle(recovery->folder.text, &path, error);
    mst_level *level = bundle ? mst_level_open(recovery->folder.text, NULL, (mst_log){0}, error) : NULL;
    mst_document *document = level ? mst_document_open(&reopened, error) : NULL;
    if (document) {
        bool is_whole = apply_recovery(document, bundle, level);
        protect_newer_files(document, mst_os_file_status(path.text).modified);
        mst_error ignored; // the old autosave then stays
        if (!is_whole) {
            mst_log_warning(document->log, "%s: also has changes to files that the game no longer has, so it is kept",
                            path.text);
        } else if (document->autosave.root.text[0] && mst_document_autosave(document, &ignored)) {
            mst_recovery_discard(recovery);
        }
    }
    mst_level_destroy(level);
    json_decref(bundle);
    return document;
}

void mst_recovery_discard(const mst_recovery *recovery) {
    mst_error ignored;
    mst_folder_remove(recovery->folder.text, &ignored);
}
