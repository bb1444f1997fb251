// The caller writes requests, and the mixer's thread works on playbacks. They meet once a step, under a lock that is
// held only for copying. A voice has the same slot in both arrays.
#include "device/audio/mixer.h"

#include "core/base/os.h"
#include "device/audio/playback.h"

#include <pthread.h>

enum { STEPS_PER_SECOND = 100, VOICES_KEPT_FOR_PRIORITY = 256 };

const char *const mst_bus_names[] = {"effects", "interface", "music", NULL};

typedef struct voice_request {
    mst_voice handle;
    mst_voice_state state;
    mst_voice_def def;
    bool is_new, has_new_effects, is_stopping;
} voice_request;

struct mst_mixer {
    mst_bank *bank;
    mst_speakers *speakers;
    mst_playback playbacks[MST_MAX_VOICES];
    double rendered_seconds; // of a loopback mixer

    bool has_thread;
    pthread_t thread;
    atomic_bool is_closing;

    pthread_mutex_t lock; // of the rest
    voice_request requests[MST_MAX_VOICES];
    int slot_count; // that have ever been used
    MST_ARRAY(int) free_slots;
    uint64_t started_count;
    mst_listener listener;
    mst_volumes volumes;
};

// Returns whether the playback has new effects.
static bool exchange(mst_mixer *mixer, int slot) {
    voice_request *request = &mixer->requests[slot];
    mst_playback *playback = &mixer->playbacks[slot];
    if (request->state == MST_VOICE_ENDED) {
        return false;
    }
    if (request->is_new) {
        float fade = request->def.fade_seconds > 0.0f ? 0.0f : 1.0f;
        *playback = (mst_playback){.def = request->def, .state = MST_VOICE_LOADING, .fade = fade};
        request->is_new = false;
    }
    request->state = playback->state;
    if (request->state == MST_VOICE_ENDED) {
        mst_array_push(&mixer->free_slots, slot);
    }
    playback->def.controls = request->def.controls;
    playback->def.fade_seconds = request->def.fade_seconds;
    playback->is_stopping = request->is_stopping;
    bool has_new_effects = request->has_new_effects;
    if (has_new_effects) {
        playback->def.effects = request->def.effects;
        request->has_new_effects = false;
    }
    return has_new_effects;
}

static void step(mst_mixer *mixer, float seconds) {
    bool has_new_effects[MST_MAX_VOICES];
    pthread_mutex_lock(&mixer->lock);
    mst_listener listener = mixer->listener;
    mst_volumes volumes = mixer->volumes;
    int count = mixer->slot_count;
    for (int slot = 0; slot < count; slot++) {
        has_new_effects[slot] = exchange(mixer, slot);
    }
    pthread_mutex_unlock(&mixer->lock);

    mst_balance(mixer->playbacks, count, &listener, &volumes);
    for (int slot = 0; slot < count; slot++) {
        mst_playback *playback = &mixer->playbacks[slot];
        if (has_new_effects[slot] && playback->feed.chain) {
            mst_chain_set(playback->feed.chain, &playback->def.effects);
        }
        if (playback->state != MST_VOICE_ENDED) {
            mst_playback_step(playback, mixer->speakers, &listener, seconds);
        }
    }
}

static void *run_thread(void *context) {
    mst_mixer *mixer = context;
    mst_speakers_enter(mixer->speakers);
    double before = mst_os_seconds();
    while (!atomic_load(&mixer->is_closing)) {
        mst_os_sleep(1.0 / STEPS_PER_SECOND);
        double now = mst_os_seconds();
        step(mixer, (float)(now - before));
        before = now;
    }
    mst_speakers_leave();
    return NULL;
}

mst_mixer *mst_mixer_create(const mst_mixer_def *def, mst_error *error) {
    mst_speakers *speakers = mst_speakers_open(def->loopback, error);
    if (!speakers) {
        return NULL;
    }
    mst_mixer *mixer = MST_NEW(mst_mixer);
    mixer->speakers = speakers;
    mixer->bank = mst_bank_create(def->loopback, def->log);
    mixer->volumes = def->volumes;
    mixer->listener = (mst_listener){.right = {1.0f, 0.0f, 0.0f}, .up = {0.0f, 1.0f, 0.0f}, .zoom = 1.0f};
    pthread_mutex_init(&mixer->lock, NULL);
    mixer->has_thread = !def->loopback && pthread_create(&mixer->thread, NULL, run_thread, mixer) == 0;
    if (!def->loopback && !mixer->has_thread) {
        mst_error_set(error, "the sound thread cannot be started");
        mst_mixer_destroy(mixer);
        return NULL;
    }
    return mixer;
}

void mst_mixer_destroy(mst_mixer *mixer) {
    if (!mixer) {
        return;
    }
    atomic_store(&mixer->is_closing, true);
    if (mixer->has_thread) {
        pthread_join(mixer->thread, NULL);
    }
    mst_speakers_enter(mixer->speakers);
    for (int slot = 0; slot < mixer->slot_count; slot++) {
        mst_playback_end(&mixer->playbacks[slot]);
    }
    mst_speakers_leave();
    mst_speakers_close(mixer->speakers);
    mst_bank_destroy(mixer->bank);
    mst_array_free(&mixer->free_slots);
    pthread_mutex_destroy(&mixer->lock);
    mst_free(mixer);
}

const mst_sound *mst_mixer_load(mst_mixer *mixer, const char *path, bool is_streamed) {
    return mst_bank_get(mixer->bank, path, is_streamed);
}

void mst_mixer_set_volumes(mst_mixer *mixer, const mst_volumes *volumes) {
    pthread_mutex_lock(&mixer->lock);
    mixer->volumes = *volumes;
    pthread_mutex_unlock(&mixer->lock);
}

void mst_mixer_listen(mst_mixer *mixer, const mst_listener *listener) {
    pthread_mutex_lock(&mixer->lock);
    mixer->listener = *listener;
    pthread_mutex_unlock(&mixer->lock);
}

mst_voice mst_mixer_play(mst_mixer *mixer, const mst_voice_def *def) {
    mst_voice handle = 0;
    pthread_mutex_lock(&mixer->lock);
    int free_count = MST_MAX_VOICES - mixer->slot_count + mixer->free_slots.count;
    if (free_count > (def->priority > 0 ? 0 : VOICES_KEPT_FOR_PRIORITY)) {
        int slot = mixer->free_slots.count ? mixer->free_slots.items[--mixer->free_slots.count] : mixer->slot_count++;
        handle = ++mixer->started_count * MST_MAX_VOICES + (uint64_t)slot;
        mixer->requests[slot] = (voice_request){handle, MST_VOICE_LOADING, *def, .is_new = true};
    }
    pthread_mutex_unlock(&mixer->lock);
    return handle;
}

// Takes the lock. NULL if the voice has ended.
static voice_request *lock_request(mst_mixer *mixer, mst_voice voice) {
    pthread_mutex_lock(&mixer->lock);
    voice_request *request = &mixer->requests[voice % MST_MAX_VOICES];
    return request->handle == voice && request->state != MST_VOICE_ENDED ? request : NULL;
}

void mst_mixer_control(mst_mixer *mixer, mst_voice voice, const mst_voice_controls *controls) {
    voice_request *request = lock_request(mixer, voice);
    if (request) {
        request->def.controls = *controls;
    }
    pthread_mutex_unlock(&mixer->lock);
}

void mst_mixer_set_effects(mst_mixer *mixer, mst_voice voice, const mst_effect_list *effects) {
    voice_request *request = lock_request(mixer, voice);
    if (request) {
        request->def.effects = *effects;
        request->has_new_effects = true;
    }
    pthread_mutex_unlock(&mixer->lock);
}

void mst_mixer_stop(mst_mixer *mixer, mst_voice voice, float fade_seconds) {
    voice_request *request = lock_request(mixer, voice);
    if (request) {
        request->def.fade_seconds = fade_seconds;
        request->is_stopping = true;
    }
    pthread_mutex_unlock(&mixer->lock);
}

mst_voice_state mst_mixer_state(mst_mixer *mixer, mst_voice voice) {
    const voice_request *request = lock_request(mixer, voice);
    mst_voice_state state = MST_VOICE_ENDED;
    if (request) {
        state = request->is_stopping ? MST_VOICE_STOPPING : request->state;
    }
    pthread_mutex_unlock(&mixer->lock);
    return state;
}

static int frames_in(double seconds) {
    return (int)fmin(round(seconds * MST_LOOPBACK_RATE), MST_SOUND_MAX_LOADED_FRAMES);
}

void mst_mixer_render(mst_mixer *mixer, double seconds, mst_recording *recording) {
    int left = frames_in(mixer->rendered_seconds + seconds) - frames_in(mixer->rendered_seconds);
    mixer->rendered_seconds += seconds;
    recording->rate = MST_LOOPBACK_RATE;
    recording->channels = 2;
    mst_array_reserve(&recording->frames, recording->frames.count + left);
    mst_speakers_enter(mixer->speakers);
    while (left > 0) {
        int count = mst_min(left, MST_LOOPBACK_RATE / STEPS_PER_SECOND);
        step(mixer, (float)count / MST_LOOPBACK_RATE);
        mst_speakers_render(mixer->speakers, recording->frames.items + recording->frames.count, count);
        recording->frames.count += count;
        left -= count;
    }
    mst_speakers_leave();
}
