// The screen on which a match is played: it joins a runner to the stage and the HUD.
#pragma once

#include "client/app/shell.h"
#include "client/hud/hud.h"
#include "client/stage/soundscape.h"
#include "play/runner/runner.h"

typedef struct mst_play_def {
    mst_match_def match; // what its log hears is shown on screen too
    mst_shell_def shell; // gets the game's name as its title, and the match's log
    int player;
    mst_recording *recording; // if set, the sound goes there and not to a sound card
} mst_play_def;

typedef struct mst_play {
    mst_messages *messages;
    mst_interface *interface;
    mst_match *match; // the runner's
    mst_shell *shell;
    mst_stage *stage;
    mst_soundscape *soundscape; // NULL offscreen, unless it is being recorded
    mst_runner *runner;
    mst_hud *hud;
    mst_numbered_events events;
    mst_figures figures;
} mst_play;

// Opens the match and the window. The camera begins over the player's start.
mst_play *mst_play_create(const mst_play_def *def, mst_error *error);
void mst_play_destroy(mst_play *play);

// Until the window is closed or the frames are done.
bool mst_play_run(mst_play *play, mst_error *error);
