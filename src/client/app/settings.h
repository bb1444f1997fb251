// The player's own choices, in settings.json in their configuration folder.
#pragma once

#include "client/interface/keys.h"
#include "core/base/path.h"
#include "device/audio/mixer.h"

typedef struct mst_settings {
    int width, height; // of the window
    bool fullscreen;
    bool vsync;
    int quality;           // an mst_quality, or -1 for whichever suits the machine
    float interface_scale; // on top of the display's
    bool edge_pan;
    bool confine_cursor;
    bool exact_picking; // by triangle; otherwise by box
    mst_volumes volumes;
    json_t *controls; // the keys that differ from a game's usual ones, by action

    mst_path file; // empty if the user has no folder for it
} mst_settings;

mst_settings mst_settings_default(void);
void mst_settings_free(mst_settings *settings);

// What the file does not name keeps its value. After a failure, nothing has changed.
bool mst_settings_read(mst_settings *settings, const char *path, mst_log log, mst_error *error);

// The same from an object, but for its controls.
bool mst_settings_change(mst_settings *settings, const mst_json *changes, mst_log log, mst_error *error);
json_t *mst_settings_to_json(const mst_settings *settings);

// If there is no file and `may_create`, these write one with the defaults, so that there is something to edit.
// A broken file is reported and left alone, and the defaults stand in for it.
mst_settings mst_settings_of_file(const char *path, bool may_create, mst_log log);
mst_settings mst_settings_of_user(bool may_create, mst_log log);

// Keeps the keys that this version does not know, and refuses to replace a broken file.
bool mst_settings_save(const mst_settings *settings, mst_error *error);

// All games share the file, so an unknown action is a mistake only if it is nearly one of this game's.
void mst_settings_warn_of_misspelt_actions(const mst_settings *settings, const mst_keys *keys, mst_log log);
