// Plays sounds, on a thread of its own. Call it from one thread; no call waits for a file or for the mixing.
// Only the most audible voices are mixed. The rest are virtual: they keep time, and come back where they should be.
#pragma once

#include "core/base/log.h"
#include "device/audio/effect.h"
#include "device/audio/sound_file.h"

#include <stdint.h>

enum {
    MST_MAX_VOICES = 4096,
    MST_MAX_MIXED_VOICES = 64,
    MST_MAX_MIXED_COPIES = 4, // of one sound
};

#define MST_LEAST_PITCH 0.25f
#define MST_GREATEST_PITCH 4.0f

typedef enum mst_bus { MST_BUS_EFFECTS, MST_BUS_INTERFACE, MST_BUS_MUSIC, MST_BUS_COUNT } mst_bus;

// Ends with NULL.
extern const char *const mst_bus_names[];

// Each from 0 to 1.
typedef struct mst_volumes {
    float master;
    float buses[MST_BUS_COUNT];
} mst_volumes;

typedef struct mst_listener {
    mst_vec3 position;
    mst_vec3 right, up; // unit vectors, at right angles
    float zoom;         // 1 or more: ranges are this much longer, and what is in the world is a little quieter
} mst_listener;

// Zero is no voice. The handle of one that has ended is harmless.
typedef uint64_t mst_voice;

typedef enum mst_voice_state {
    MST_VOICE_ENDED,
    MST_VOICE_LOADING,
    MST_VOICE_PLAYING,
    MST_VOICE_VIRTUAL,
    MST_VOICE_STOPPING,
} mst_voice_state;

// What may change from frame to frame. The voice follows smoothly.
typedef struct mst_voice_controls {
    float volume; // from 0 to 1
    mst_vec3 position;
    mst_vec3 velocity;
    float occlusion; // from 0, in the open, to 1
} mst_voice_controls;

typedef struct mst_voice_def {
    const struct mst_sound *sound;
    mst_voice_controls controls;
    float range; // metres at which it has faded to nothing; zero if it has no place in the world
    float pitch; // a speed
    float fade_seconds;
    bool loops;
    int priority; // a higher one is mixed first, however quiet
    mst_bus bus;
    mst_effect_list effects;
} mst_voice_def;

typedef struct mst_mixer_def {
    bool loopback; // no sound card and no threads: time passes in mst_mixer_render
    mst_volumes volumes;
    mst_log log;
} mst_mixer_def;

typedef struct mst_mixer mst_mixer;

// Fails if there is no sound device.
mst_mixer *mst_mixer_create(const mst_mixer_def *def, mst_error *error);
void mst_mixer_destroy(mst_mixer *mixer);

// Starts to load a file, unless it has already. The sound lasts as long as the mixer.
const struct mst_sound *mst_mixer_load(mst_mixer *mixer, const char *path, bool is_streamed);

void mst_mixer_set_volumes(mst_mixer *mixer, const mst_volumes *volumes);
void mst_mixer_listen(mst_mixer *mixer, const mst_listener *listener);

// Zero if there are too many voices. The last few are kept for those with a priority.
mst_voice mst_mixer_play(mst_mixer *mixer, const mst_voice_def *def);
void mst_mixer_control(mst_mixer *mixer, mst_voice voice, const mst_voice_controls *controls);
void mst_mixer_set_effects(mst_mixer *mixer, mst_voice voice, const mst_effect_list *effects);

// It fades out, and then its effects ring out.
void mst_mixer_stop(mst_mixer *mixer, mst_voice voice, float fade_seconds);
mst_voice_state mst_mixer_state(mst_mixer *mixer, mst_voice voice);

// Adds `seconds` of a loopback mixer's sound to `recording`, which may start zeroed.
void mst_mixer_render(mst_mixer *mixer, double seconds, mst_recording *recording);
