// The "sounds" of a game's catalog.json. docs/sound.md describes them. No sound file is opened here.
#pragma once

#include "core/base/arena.h"
#include "core/base/json.h"
#include "core/base/path.h"
#include "device/audio/mixer.h"

enum { MST_SOUND_MAX_FILES = 16 };

// What the volume of a sound that plays by itself follows.
typedef enum mst_sound_condition {
    MST_SOUND_ALWAYS,
    MST_SOUND_WIND,
    MST_SOUND_RAIN,
    MST_SOUND_WATER,
    MST_SOUND_DAY,
    MST_SOUND_NIGHT
} mst_sound_condition;

// Ends with NULL.
extern const char *const mst_sound_condition_names[];

#define MST_SOUND_USUAL_RANGE 120.0f

typedef struct mst_sound_entry {
    const char *name;
    const char *paths[MST_SOUND_MAX_FILES];
    int path_count;      // zero if the entry is faulty
    mst_voice_def voice; // all but its sound and its place
    float volume_spread, pitch_spread;
    bool autoplay;
    mst_sound_condition condition;
} mst_sound_entry;

// A zeroed one is empty.
typedef struct mst_sound_catalog {
    MST_ARRAY(mst_sound_entry) entries;
    mst_arena arena;
} mst_sound_catalog;

// One faulty entry does not spoil the others. False if the file is not JSON, which is mst_catalog_read's to report.
bool mst_sound_catalog_read(mst_sound_catalog *catalog, const char *game_folder, mst_problems *problems);
void mst_sound_catalog_read_json(mst_sound_catalog *catalog, const mst_json *root, const char *game_folder,
                                 mst_problems *problems);
void mst_sound_catalog_free(mst_sound_catalog *catalog);

// The defaults of an entry on that bus.
mst_voice_def mst_sound_usual_voice(mst_bus bus);

// In any letter case; NULL if there is none.
const mst_sound_entry *mst_sound_catalog_find(const mst_sound_catalog *catalog, const char *name);

// Finds a file for a name that is no entry's.
bool mst_sound_catalog_find_file(const mst_sound_catalog *catalog, const char *game_folder, const char *name,
                                 mst_path *found, mst_error *error);

// Adds an entry for such a name, with every default. It is faulty if this fails.
bool mst_sound_catalog_add_file(mst_sound_catalog *catalog, const char *game_folder, const char *name,
                                mst_error *error);
