// The table `sound` of interface scripts. docs/sound.md describes it.
#pragma once

#include "client/interface/interface.h"
#include "client/stage/soundscape.h"

typedef struct mst_sound_api mst_sound_api;

// Borrows both.
mst_sound_api *mst_sound_api_create(mst_interface *interface, mst_jukebox *jukebox);
void mst_sound_api_destroy(mst_sound_api *api);

// For when the scripts start afresh, and lose their handles.
void mst_sound_api_stop_loops(mst_sound_api *api);

// Once a frame. Both are NULL while no match is shown, and what has a place in the world then stops.
void mst_sound_api_update(mst_sound_api *api, const mst_stage *stage, const mst_soundscape *soundscape);
