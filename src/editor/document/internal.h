// The document's insides, for this module's files alone.
#pragma once

#include "core/base/os.h"
#include "editor/document/document.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// A place that holds one JSON value: a file or an entity.
typedef struct document_cell {
    json_t *value;   // NULL for an entity that is deleted
    json_t *saved;   // what the disk has
    int64_t version; // at which it last changed
    int64_t step;    // the last step that holds an older value of it
} document_cell;

typedef struct document_file {
    document_cell cell;
    mst_path path;
    mst_file_status seen;  // when it was last read or written
    mst_file_status tried; // when it was last looked at
} document_file;

typedef struct document_slot {
    document_cell cell;
    mst_entity id;
} document_slot;

typedef struct document_terrain {
    mst_map *value; // may be NULL
    uint64_t saved_hash;
    int64_t version, step;
    mst_path path;
    mst_file_status seen, tried;
} document_terrain;

typedef enum swap_kind { SWAP_FILE, SWAP_ENTITY, SWAP_TERRAIN } swap_kind;

// The value that is not in the document at present. Exchanging the two undoes, and exchanging them again redoes.
typedef struct document_swap {
    swap_kind kind;
    int index;
    json_t *json;
    mst_map *terrain;
} document_swap;

typedef struct document_step {
    char *name;
    MST_ARRAY(document_swap) swaps;
} document_step;

typedef struct document_autosave {
    mst_path root;   // the user's folder; empty for none
    mst_path folder; // this document's; empty while it has no autosave
    FILE *lock;      // in that folder; may be NULL
    int64_t version;
    double next_save, next_poll;
    bool has_failed;

    // The thread's, while it runs.
    pthread_t thread;
    bool is_running;
    atomic_bool is_done;
    json_t *bundle;
    mst_map *terrain;
    uint64_t terrain_hash; // of what the folder holds
    bool succeeded;
    mst_error error;
} document_autosave;

struct mst_document {
    mst_game *game;
    mst_path map_folder;
    mst_log log;

    MST_ARRAY(document_file) files;
    MST_ARRAY(document_slot) slots;
    MST_ARRAY(int) slots_by_id;
    int entity_count;
    document_terrain terrain;
    int64_t version, entities_version, saved_version;

    MST_ARRAY(document_step) steps;
    int done_count; // the rest can be redone
    document_step open_step;
    int64_t step_number;

    document_autosave autosave;
};

// history.c. These take over the value.
void mst_document_put_file(mst_document *document, int file, json_t *value);
void mst_document_put_entity(mst_document *document, int slot, json_t *value);
void mst_document_forget_history(mst_document *document);

// entities.c. Makes the level and its entities those of a whole level.json, in which every entity has an id.
void mst_document_put_level(mst_document *document, json_t *root);

// The whole level.json. Release it.
json_t *mst_document_compose_level(const mst_document *document);

// document.c. A copy of `root` with `value`, which it takes over, at `keys`.
json_t *mst_document_replace(json_t *root, const char *const *keys, json_t *value);
void mst_document_locate_map(mst_document *document, const char *folder);

// Reads again what other programs have rewritten, where that loses nothing.
void mst_document_refresh(mst_document *document);

// save.c
bool mst_document_file_has_changes(const mst_document *document, int file);
bool mst_document_terrain_has_changes(const mst_document *document);
void mst_document_mark_file_saved(mst_document *document, int file);
void mst_document_mark_map_saved(mst_document *document);
bool mst_document_is_rewritten(const mst_path *path, mst_file_status seen);

// recovery.c
void mst_document_drop_autosave(mst_document *document);

static inline uint64_t hash_of_terrain(const mst_map *terrain) {
    return terrain ? mst_map_hash(terrain) : 0;
}

static inline bool same_json(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

// From the game's folder.
static inline const char *relative_path(const mst_document *document, int file) {
    return document->files.items[file].path.text + strlen(document->game->folder.text) + 1;
}
