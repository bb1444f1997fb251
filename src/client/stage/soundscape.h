// What is heard of a stage: the sounds of cues and of sources, music and ambience.
#pragma once

#include "client/stage/jukebox.h"
#include "client/stage/stage.h"

typedef struct mst_soundscape mst_soundscape;

// Borrows both. Destroying it fades out all that it started.
mst_soundscape *mst_soundscape_create(const mst_stage *stage, mst_jukebox *jukebox, mst_log log);
void mst_soundscape_destroy(mst_soundscape *soundscape);

// Once a frame, after the stage has been shown and steered, and before that frame's events are heard.
void mst_soundscape_update(mst_soundscape *soundscape, float elapsed);
void mst_soundscape_hear(mst_soundscape *soundscape, const mst_event *event);

// How hidden from the listener a sound at that place is, from 0 to 1. `entity` is whose it is, or zero. Ask after this
// frame's update.
float mst_soundscape_occlusion(const mst_soundscape *soundscape, mst_vec3 position, mst_entity entity);

// Of the sounds of entities, those that are not virtual.
int mst_soundscape_count_mixed(const mst_soundscape *soundscape);
