// A match being shown: it joins a runner to the stage, the soundscape and the interface's scripts. It takes inputs and
// a size, and gives a picture, so it fills a window or an editor's panel alike.
#pragma once

#include "client/app/shell.h"
#include "client/app/sound_api.h"
#include "client/hud/hud.h"
#include "play/runner/runner.h"

// Everything is borrowed. Give a prepared match, or a session, or a session and the runner that runs it.
typedef struct mst_play_def {
    mst_shell *shell; // for its devices and settings
    mst_match *match;
    mst_session *session;
    mst_runner *runner;
    int player;       // MST_NEUTRAL watches
    bool live_reload; // of the game's types and rules

    // Any of these may be NULL.
    mst_messages *messages;   // what the match logs to, to have that shown
    mst_interface *interface; // with no screen open; otherwise it makes its own
    mst_stage *stage;         // from mst_play_make_stage; it is taken over, even after a failure
    mst_sound_api *sound;     // that of `interface`
} mst_play_def;

typedef struct mst_play {
    mst_play_def def;
    mst_match *match; // the runner's; only its game, level and set-up may be read
    mst_runner *runner;
    mst_messages *messages;
    mst_interface *interface;
    mst_stage *stage;
    mst_sound_api *sound;
    mst_soundscape *soundscape;
    mst_hud *hud;
    mst_numbered_events events;
    int jumps; // of the last moment shown
    mst_performance performance;
} mst_play;

// The slow part of showing a match, which can be done while another thread prepares it.
mst_stage *mst_play_make_stage(mst_shell *shell, const mst_match *match, mst_log log, mst_error *error);

// With the user's keys and profile, and the table `settings`.
mst_interface *mst_play_make_interface(mst_shell *shell, const mst_game *game, mst_messages *messages,
                                       mst_error *error);

// Opens the screen "hud", with the camera over the player's start.
mst_play *mst_play_create(const mst_play_def *def, mst_error *error);
void mst_play_destroy(mst_play *play);

// Positions are in pixels of the picture.
void mst_play_input(mst_play *play, const mst_input *input);

// The picture has the viewport's size, and lasts until the next call.
mst_target *mst_play_frame(mst_play *play, mst_viewport viewport, float elapsed);
