// The screen of `muster model view`: one model on a turntable, with a list of its clips.
#pragma once

#include "client/app/shell.h"
#include "client/interface/messages.h"

// Ends with NULL.
extern const char *const mst_viewer_team_names[];

// Everything is borrowed.
typedef struct mst_model_viewer_def {
    mst_shell *shell;
    mst_messages *messages;
    const char *name;        // a file or, in a game, whatever an entity's model may be
    const char *game_folder; // may be NULL
    const char *clip;        // a clip or an activity; NULL for the idle clip
    float held_time;         // seconds into the clip at which to hold it; below zero, it plays
    int team;                // an index into mst_viewer_team_names
    float aim;               // degrees
} mst_model_viewer_def;

typedef struct mst_model_viewer mst_model_viewer;

mst_model_viewer *mst_model_viewer_create(const mst_model_viewer_def *def, mst_error *error);
void mst_model_viewer_destroy(mst_model_viewer *viewer);
mst_screen mst_model_viewer_screen(mst_model_viewer *viewer);

// What is showing. Fails if that is a placeholder, or if the clip that was asked for does not exist.
bool mst_model_viewer_describe(const mst_model_viewer *viewer, const char **clip, const char **team, mst_error *error);
