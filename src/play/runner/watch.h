// Notices when a game's types or scripts change on disk, and has the match read them again.
#pragma once

#include "play/runner/session.h"

// Start with a zeroed one; the first look only takes note.
typedef struct mst_watch {
    bool has_looked;
    uint64_t types_stamp;
    uint64_t scripts_stamp;
} mst_watch;

// True if anything had changed.
bool mst_watch_reload_changed(mst_watch *watch, mst_session *session);
