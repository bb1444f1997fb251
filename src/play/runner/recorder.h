// Records a match as it is played: its orders a second at a time, and a snapshot now and then. The scribe writes them.
#pragma once

#include "play/runner/scribe.h"
#include "play/store/replay_file.h"

typedef struct mst_recorder mst_recorder;

typedef struct mst_recorder_def {
    const mst_match *match;
    mst_scribe *scribe;
    const char *path;
    const mst_heading *heading;
    size_t size_limit; // zero for the usual one
    mst_log log;       // hears of it if the recording stops early
} mst_recorder_def;

// From the tick that the match is at.
mst_recorder *mst_recorder_create(const mst_recorder_def *def, mst_error *error);

// The match has just stepped with these orders.
void mst_recorder_add_tick(mst_recorder *recorder, const mst_order_array *orders);

// The match has been changed or restored.
void mst_recorder_note_change(mst_recorder *recorder);

// Before a step: records the match if it has been changed, however many times, since the last.
void mst_recorder_catch_up(mst_recorder *recorder);

// Ends the file, and frees the recorder. False if any of the match went unrecorded.
bool mst_recorder_finish(mst_recorder *recorder, mst_error *error);
