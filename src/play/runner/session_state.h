// What the files of the session share.
#pragma once

#include "play/runner/recorder.h"
#include "play/runner/session.h"

#include <pthread.h>

typedef struct mst_playback {
    mst_replay replay; // with no snapshots, the session is not a replay
    int sought_tick;
    bool differs;
    bool is_stuck; // at a snapshot that cannot be restored
} mst_playback;

struct mst_session {
    mst_match *match;
    bool owns_match;
    mst_log log;
    mst_heading heading;
    mst_save loaded; // until it is prepared

    mst_source source;
    mst_order_array local;
    mst_bot *bots[MST_MAX_PLAYERS + 1];
    int jumps;

    mst_playback playback;
    mst_scribe *scribe;
    mst_recorder *recorder;
    mst_path autosave_folder;
    int autosave_ticks;

    pthread_mutex_t mutex; // guards the rest
    json_t *notes;         // an object, or NULL
    mst_save_status saves;
    bool has_failed_to_save;
    mst_error save_error;
};

// session_saves.c

void mst_session_autosave(mst_session *session);

// session_replay.c

// Goes to the first snapshot of session->playback.replay, and makes that the source.
bool mst_playback_begin(mst_session *session, mst_error *error);
