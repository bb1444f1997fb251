// A map as it is stored: its terrain, and the level document that places entities on it. Either may be missing.
// The document is kept as JSON, so keys that this version does not know survive a save.
#pragma once

#include "core/base/path.h"
#include "world/map/map_files.h"
#include "world/scene/components.h"
#include "world/scene/preset.h"

#define MST_LEVEL_FILE "level.json"

enum {
    MST_LEVEL_FORMAT = 1,
    MST_LEVEL_MAX_ID = 100000000, // far below the largest id, so that a match can count on from any level's
    MST_LEVEL_MAX_ENTITIES = MST_MAX_ENTITIES / 2,
};

// Entities that the editor has saved to be placed again.
#define MST_PRESETS_FILE "presets.json"

enum { MST_PRESETS_FORMAT = 1 };

typedef struct mst_level {
    mst_path folder; // empty when the map is a bare heightmap, or nothing at all
    mst_path file;
    mst_json root;    // the whole of level.json; every entity in it has an id
    mst_map *terrain; // may be NULL
} mst_level;

// Takes over `terrain`, which may be NULL. The document is empty.
mst_level *mst_level_create(mst_map *terrain);

// `path` is a map folder or a file that the map module imports; empty gives an empty level. `import` may be NULL.
mst_level *mst_level_open(const char *path, const mst_map_import_def *import, mst_log log, mst_error *error);
void mst_level_destroy(mst_level *level);

// Like mst_level_open, but never NULL: it leaves out what it cannot read.
mst_level *mst_level_read(const char *path, const mst_map_import_def *import, mst_problems *problems);

// Writes level.json into `folder`.
bool mst_level_save_document(const mst_level *level, const char *folder, mst_error *error);

// What the document says of an entity beyond its components.
typedef struct mst_placed {
    mst_entity entity;
    mst_symbol type;
    int owner;
} mst_placed;

typedef MST_ARRAY(mst_placed) mst_placed_array;

// Makes the document's entities, under their own ids, in an ECS that has had none. Faults go to reader->problems.
void mst_level_place(const mst_level *level, const mst_presets *types, mst_ecs *ecs, const mst_record_reader *reader,
                     mst_placed_array *placed);
