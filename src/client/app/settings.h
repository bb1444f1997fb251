// The player's own choices, in settings.json in their configuration folder.
#pragma once

#include "client/interface/controls.h"
#include "device/audio/mixer.h"

typedef struct mst_settings {
    int width, height; // of the window
    bool vsync;
    int quality;           // an mst_quality, or -1 for whichever suits the machine
    float interface_scale; // on top of the display's
    bool edge_pan;
    bool confine_cursor;
    bool exact_picking; // by triangle; otherwise by box
    mst_volumes volumes;
    json_t *key_choices; // may be NULL
} mst_settings;

mst_settings mst_settings_default(void);

// What the file does not name keeps its value. After a failure, nothing has changed.
bool mst_settings_read(mst_settings *settings, const char *path, mst_log log, mst_error *error);

// The user's settings. If there is no file and `may_create`, writes one with the defaults, so that there is
// something to edit. A broken file is reported and left alone, and the defaults stand in for it.
mst_settings mst_settings_of_user(bool may_create, mst_log log);
