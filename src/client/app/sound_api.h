// The sound of a game's window: a jukebox, and the table `sound` by which interface scripts play it.
#pragma once

#include "client/app/shell.h"
#include "client/interface/interface.h"
#include "client/stage/soundscape.h"

typedef struct mst_sound_api mst_sound_api;

// Borrows all. With a `recording`, the sound goes there; without one, a shell at a fixed time step is silent.
mst_sound_api *mst_sound_api_create(const mst_shell *shell, mst_interface *interface, const mst_game *game,
                                    mst_recording *recording);
void mst_sound_api_destroy(mst_sound_api *api);
mst_jukebox *mst_sound_api_jukebox(const mst_sound_api *api);

// For when the scripts start afresh, and lose their handles.
void mst_sound_api_stop_loops(mst_sound_api *api);

// Once a frame. Both are NULL while no match is shown, and what has a place in the world then stops.
void mst_sound_api_update(mst_sound_api *api, const mst_stage *stage, const mst_soundscape *soundscape, float elapsed);
