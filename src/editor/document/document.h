// What the editor edits: one map, and the game's JSON files. Everything is kept as JSON, so unknown keys and names of
// missing assets survive.
//
// Every value is immutable. An edit puts a new value in an old one's place, sharing what did not change, and a step
// of the history is a list of such swaps. That is the only undo mechanism, and it lets a thread autosave meanwhile.
// So never change a json_t that came from here or went in: json_deep_copy it, change the copy, and set that.
#pragma once

#include "world/scene/game.h"
#include "world/scene/level.h"

typedef struct mst_document mst_document;

typedef struct mst_document_def {
    const char *game;                 // as for mst_game_open
    const char *map;                  // as for mst_game_find_map; a heightmap opens as a map with no folder yet
    const mst_map_import_def *import; // may be NULL
    bool is_new;                      // ignores `map`, and starts a level with no terrain and no folder
    const char *recovery_folder;      // the user's, for autosaves of any game; NULL for none
    mst_log log;
} mst_document_def;

// Fails if a file cannot be read, is not JSON or is from a later version. Faulty components are kept as they are.
mst_document *mst_document_open(const mst_document_def *def, mst_error *error);

// Removes the autosave: ask the user first if there are unsaved changes.
void mst_document_close(mst_document *document);

// As it was opened: for its folder and name. MST_DOCUMENT_GAME has what game.json says now.
const mst_game *mst_document_game(const mst_document *document);

// Empty until a new map is saved.
const char *mst_document_map_folder(const mst_document *document);

// Files, by number. One that does not exist reads as an empty object, and is made when it is saved with something in
// it.

enum {
    MST_DOCUMENT_LEVEL, // level.json without its entities
    MST_DOCUMENT_GAME,
    MST_DOCUMENT_CATALOG,
    MST_DOCUMENT_PRESETS, // presets.json, which only the editor reads
    MST_DOCUMENT_TYPES,   // the first file of types; any others follow
};

// The way down to a value: MST_KEYS("models", name, "file"). NULL is the whole file.
#define MST_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

int mst_document_file_count(const mst_document *document);
const char *mst_document_file_path(const mst_document *document, int file);

// Borrowed until that file's next edit; NULL if absent.
json_t *mst_document_get(const mst_document *document, int file, const char *const *keys);

// Takes over `value`; NULL removes the key. Objects on the way are made as needed.
void mst_document_set(mst_document *document, int file, const char *const *keys, json_t *value);

// Gives the last of `keys` another name, in the same place. False if it is absent or the name is taken.
bool mst_document_rename(mst_document *document, int file, const char *const *keys, const char *name);

// Entities: the objects of level.json's list, by id. Ids are not reused.

// A walk in the file's order. A slot is 0 while its entity is deleted; slots are never removed or moved.
int mst_document_slot_count(const mst_document *document);
mst_entity mst_document_slot(const mst_document *document, int slot);

// Borrowed until that entity's next edit; NULL if there is none.
json_t *mst_document_entity(const mst_document *document, mst_entity id);

// Takes over an object, and gives it a new "id". Zero if the level is full.
mst_entity mst_document_add_entity(mst_document *document, json_t *entity);

// Like mst_document_set, inside an entity. With no keys it replaces the whole object, whose id stays.
void mst_document_set_in_entity(mst_document *document, mst_entity id, const char *const *keys, json_t *value);

// That one alone: its children are the caller's to remove or adopt.
void mst_document_remove_entity(mst_document *document, mst_entity id);

// Terrain.

// May be NULL. Borrowed until the next edit; keep a mst_map_share, and mst_map_compare says what changed since.
const mst_map *mst_document_terrain(const mst_document *document);

// To write into, at once. Ask again for each change. NULL if there is no terrain.
mst_map *mst_document_edit_terrain(mst_document *document);

// Takes over `terrain`.
void mst_document_set_terrain(mst_document *document, mst_map *terrain);

// Changes. The version grows with every edit, undo and redo, and is never 0.

int64_t mst_document_version(const mst_document *document);

// The version at which each last changed.
int64_t mst_document_file_version(const mst_document *document, int file);
int64_t mst_document_terrain_version(const mst_document *document);
int64_t mst_document_entities_version(const mst_document *document);

typedef MST_ARRAY(mst_entity) mst_document_ids;

// Sets `ids` to those added, changed or removed after that version, in rising order. After 0, that is all.
void mst_document_changed_entities(const mst_document *document, int64_t since, mst_document_ids *ids);

// History. Edits gather in an open step until it is committed. The editor commits after each frame in which no drag,
// stroke or typing goes on, so a panel only has to edit, and name the step.

enum { MST_DOCUMENT_MAX_STEPS = 2000 };

// Such as "Move". Call it with the edit, before or after. The text is copied.
void mst_document_name_step(mst_document *document, const char *name);

// A step that changed nothing is dropped. Like an edit, this ends what was borrowed from the step.
void mst_document_commit(mst_document *document);

// Takes back the open step, as when Escape ends a drag.
void mst_document_cancel(mst_document *document);

// These commit first. False if there is no such step.
bool mst_document_undo(mst_document *document);
bool mst_document_redo(mst_document *document);

// NULL if there is none.
const char *mst_document_undo_name(const mst_document *document);
const char *mst_document_redo_name(const mst_document *document);

// Saving.

// Whether anything differs from what was opened or last saved. Cheap enough for each frame.
bool mst_document_has_changes(const mst_document *document);

// The files that a save would rewrite and that hold what the editor cannot keep: comments, or changes that another
// program made meanwhile. Tell the user first. A save keeps a copy of each beside it, as NAME.bak. `folder` is as it
// is for mst_document_save.
void mst_document_list_endangered(const mst_document *document, const char *folder, mst_paths *paths);

// Writes what changed. `folder` is NULL for the map's own, or a new folder, in which the map then lives. The map is
// replaced in one step; if anything cannot be written, every old file stays as it was.
bool mst_document_save(mst_document *document, const char *folder, mst_error *error);

// Copies the whole game into a new folder, where the document then lives with its changes still unsaved. It is the
// way out for a game that is installed read-only.
bool mst_document_move_game(mst_document *document, const char *folder, mst_error *error);

// Call it each frame with the time in seconds. It autosaves on another thread, soon after a change, and reads again,
// as a step, any game file that has no unsaved changes and that another program has rewritten. The log hears of faults.
void mst_document_tend(mst_document *document, double now);

// Autosaves now, and waits.
bool mst_document_autosave(mst_document *document, mst_error *error);

// Recovery: an autosave that was left by an editor which never closed its document.

typedef struct mst_recovery {
    mst_path folder;
    mst_path map; // the map's folder; empty for one that was never saved
} mst_recovery;

// The newest for this game, of any of its maps, other than the document's own.
bool mst_document_find_recovery(const mst_document *document, mst_recovery *recovery);

// Opens that map in place of `def`'s, with the lost changes as one unsaved step.
mst_document *mst_document_recover(const mst_document_def *def, const mst_recovery *recovery, mst_error *error);
void mst_recovery_discard(const mst_recovery *recovery);

// The level as it is now, for a match. It shares the document's values, so nothing may change its JSON.
mst_level *mst_document_copy_level(const mst_document *document);
