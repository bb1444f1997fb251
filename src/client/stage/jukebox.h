// Plays a game's sounds by name: its catalog joined to a mixer. It follows the catalog's file. With no sound device it
// says so once, and is silent.
#pragma once

#include "client/stage/sound_catalog.h"

typedef struct mst_jukebox_def {
    const char *game_folder; // copied; empty if there is none
    mst_volumes volumes;
    mst_recording *recording; // if set, the sound goes there and not to a sound card
    bool is_mute;             // opens no sound card
    mst_log log;
    json_t *catalog; // if set, it is read once in place of the file
} mst_jukebox_def;

typedef struct mst_jukebox mst_jukebox;

mst_jukebox *mst_jukebox_create(const mst_jukebox_def *def);
void mst_jukebox_destroy(mst_jukebox *jukebox);

// Once a frame.
void mst_jukebox_update(mst_jukebox *jukebox, float elapsed);
void mst_jukebox_set_volumes(mst_jukebox *jukebox, const mst_volumes *volumes);

// Its entries keep their indices until the revision changes.
const mst_sound_catalog *mst_jukebox_catalog(const mst_jukebox *jukebox);
int mst_jukebox_revision(const mst_jukebox *jukebox);

// The index of the entry for a name or a file; or -1, with a warning the first time, if it cannot be played.
int mst_jukebox_find(mst_jukebox *jukebox, const char *name);

// How one playing differs from its entry.
typedef struct mst_sound_request {
    mst_voice_controls controls; // its volume is times the entry's
    float pitch;                 // likewise
    float range;                 // zero has no place; below zero keeps the entry's
    bool loops;
    mst_effect_list effects; // after the entry's
} mst_sound_request;

// One that changes nothing.
mst_sound_request mst_sound_request_for(const mst_sound_entry *entry);

// A voice, and what it takes to keep it in line with its entry. A zeroed one is silent.
typedef struct mst_playing {
    mst_voice voice;
    float spread; // its share of the entry's volume
    float volume; // the entry's
    float fade_seconds;
} mst_playing;

// Picks one of the entry's files, a volume and a pitch.
mst_playing mst_jukebox_play(mst_jukebox *jukebox, int entry, const mst_sound_request *request);
void mst_jukebox_control(mst_jukebox *jukebox, const mst_playing *playing, const mst_voice_controls *controls);

// Takes the entry's volume and effects as they are now, with `effects` after those.
void mst_jukebox_retune(mst_jukebox *jukebox, mst_playing *playing, int entry, const mst_effect_list *effects);

// Below zero, it fades as its entry says.
void mst_jukebox_stop(mst_jukebox *jukebox, mst_playing *playing, float fade_seconds);
mst_voice_state mst_jukebox_state(const mst_jukebox *jukebox, const mst_playing *playing);

// Cross-fades to that entry, unless it is playing; -1 fades to silence.
void mst_jukebox_play_music(mst_jukebox *jukebox, int entry);
void mst_jukebox_listen(mst_jukebox *jukebox, const mst_listener *listener);
