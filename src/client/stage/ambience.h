// The sounds that play by themselves during a match: music, and beds that follow the weather, the hour or the water.
#pragma once

#include "client/stage/jukebox.h"
#include "client/stage/stage.h"

typedef struct mst_ambient_bed {
    char *name;
    mst_sound_condition condition;
    mst_playing playing;
} mst_ambient_bed;

// A zeroed one is ready to be updated.
typedef struct mst_ambience {
    MST_ARRAY(mst_ambient_bed) beds;
    int revision; // of the catalog that they come from
    bool has_begun;
    mst_conditions weather;
    float water;
} mst_ambience;

void mst_ambience_update(mst_ambience *ambience, mst_jukebox *jukebox, const mst_stage *stage,
                         const mst_listener *listener, float elapsed);

// Fades it all out.
void mst_ambience_end(mst_ambience *ambience, mst_jukebox *jukebox);
