// The listener hangs above the camera's focus, so the middle of the screen is loudest, and ranges grow as the camera
// pulls back, so what can be seen can be heard.
#include "client/stage/soundscape.h"

#include "client/geom/placement.h"
#include "client/stage/ambience.h"
#include "client/stage/occlusion.h"
#include "core/base/hash.h"

#include <string.h>

// Leaves the rest of the mixer's voices for events.
enum { MOST_FOLLOWED_VOICES = MST_MAX_VOICES * 3 / 4 };

static const float listener_share_of_radius = 0.25f;
static const float unzoomed_radius = 60.0f;

// Between the rays of a voice that is mixed, and of one that is not.
static const float mixed_ray_seconds = 0.08f;
static const float virtual_ray_seconds = 0.8f;

// The sound of one entity, which is followed from frame to frame.
typedef struct followed_sound {
    mst_view_source source;
    int entry; // or -1
    mst_playing playing;
    mst_voice_controls controls;
    float until_ray;
} followed_sound;

typedef MST_ARRAY(followed_sound) followed_array;

typedef struct followed_list {
    followed_array now, earlier; // in order of id
    bool is_of_activities;
} followed_list;

struct mst_soundscape {
    const mst_stage *stage;
    mst_jukebox *jukebox;
    mst_log log;
    int revision; // of the catalog that the entries come from

    mst_listener listener;
    mst_entity listening_entity;
    mst_occlusion occlusion;
    mst_ambience ambience;

    followed_list activities, sources;
    int voice_count;
    mst_symbol_list faulty_effects; // that the log has heard of
    double shown_seconds;
    float elapsed;
};

mst_soundscape *mst_soundscape_create(const mst_stage *stage, mst_jukebox *jukebox, mst_log log) {
    mst_soundscape *self = MST_NEW(mst_soundscape);
    *self = (mst_soundscape){stage, jukebox, log, .listener.zoom = 1.0f, .activities.is_of_activities = true};
    return self;
}

static void free_list(mst_soundscape *self, followed_list *list) {
    for (int i = 0; i < list->now.count; i++) {
        mst_jukebox_stop(self->jukebox, &list->now.items[i].playing, -1.0f);
    }
    mst_array_free(&list->now);
    mst_array_free(&list->earlier);
}

void mst_soundscape_destroy(mst_soundscape *soundscape) {
    if (soundscape) {
        free_list(soundscape, &soundscape->activities);
        free_list(soundscape, &soundscape->sources);
        mst_ambience_end(&soundscape->ambience, soundscape->jukebox);
        mst_occlusion_free(&soundscape->occlusion);
        mst_array_free(&soundscape->faulty_effects);
        mst_free(soundscape);
    }
}

static void place_listener(mst_soundscape *self) {
    const mst_stage *stage = self->stage;
    const mst_view_acoustics *acoustics = &stage->view->acoustics;
    const mst_view_entity *entity = mst_view_find(&stage->entities, acoustics->listener);
    mst_vec3 focus = mst_from_glm(mst_orbit_focus(&stage->orbit));
    self->listening_entity = entity ? entity->id : 0;

    // Left and right are always the screen's.
    self->listener = (mst_listener){
        .position = mst_vec3_lerp(focus, mst_from_glm(stage->camera.position), listener_share_of_radius),
        .right = mst_from_glm(stage->camera.right),
        .up = mst_from_glm(stage->camera.up),
        .zoom = entity ? 1.0f : mst_maxf(stage->orbit.pose.radius / unzoomed_radius, 1.0f),
    };
    if (entity) {
        mat4s matrix = mst_placement_matrix(&(mst_placement){mst_to_glm(entity->transform.position),
                                                             mst_to_glm(entity->transform.rotation), glms_vec3_one()});
        self->listener.position = mst_from_glm(glms_mat4_mulv3(matrix, mst_to_glm(acoustics->listener_offset), 1.0f));
    }
}

float mst_soundscape_occlusion(const mst_soundscape *soundscape, mst_vec3 position, mst_entity entity) {
    return mst_occlusion_between(&soundscape->occlusion, (mst_sound_end){position, entity},
                                 (mst_sound_end){soundscape->listener.position, soundscape->listening_entity});
}

static const mst_sound_entry *entry_at(const mst_soundscape *self, int index) {
    return &mst_jukebox_catalog(self->jukebox)->entries.items[index];
}

static bool is_in_earshot(const mst_soundscape *self, float range, mst_vec3 position) {
    return range == 0.0f || mst_vec3_distance(position, self->listener.position) < range * self->listener.zoom;
}

static void report_effect(mst_soundscape *self, mst_symbol text, const mst_error *error) {
    for (int i = 0; i < self->faulty_effects.count; i++) {
        if (self->faulty_effects.items[i] == text) {
            return;
        }
    }
    mst_array_push(&self->faulty_effects, text);
    mst_log_warning(self->log, "sound.effects: %s", error->message);
}

static mst_effect_list effects_of(mst_soundscape *self, const mst_view_source *source) {
    mst_effect_list list = {0};
    for (int i = 0; i < MST_VIEW_MAX_EFFECTS && source->effects[i]; i++) {
        mst_error error;
        if (!mst_effect_list_add(&list, source->effects[i], &error)) {
            report_effect(self, source->effects[i], &error);
        }
    }
    return list;
}

// One that does not loop plays to its end.
static void release(mst_soundscape *self, followed_sound *sound) {
    if (sound->source.loops) {
        mst_jukebox_stop(self->jukebox, &sound->playing, -1.0f);
    }
    sound->playing.voice = 0;
}

static void start(mst_soundscape *self, followed_sound *sound, mst_vec3 position, float range) {
    const mst_view_source *source = &sound->source;
    float occlusion = range > 0.0f ? mst_soundscape_occlusion(self, position, source->entity) : 0.0f;
    sound->controls = (mst_voice_controls){source->volume, position, .occlusion = occlusion};
    sound->playing = mst_jukebox_play(
        self->jukebox, sound->entry,
        &(mst_sound_request){sound->controls, source->pitch, range, source->loops, effects_of(self, source)});

    // So that sounds which start together do not cast their rays together.
    sound->until_ray = virtual_ray_seconds * (float)(mst_hash_u64(source->entity) & 0xff) / 256.0f;
}

static void move(mst_soundscape *self, followed_sound *sound, mst_vec3 position, float range) {
    float seconds = (float)(self->stage->seconds - self->shown_seconds);
    mst_vec3 moved = mst_vec3_subtract(position, sound->controls.position);
    sound->controls.velocity = mst_vec3_scale(moved, seconds > 0.0f ? 1.0f / seconds : 0.0f);
    sound->controls.position = position;
    sound->controls.volume = sound->source.volume;
    sound->until_ray -= self->elapsed;
    if (sound->until_ray <= 0.0f && range > 0.0f) {
        bool is_mixed = mst_jukebox_state(self->jukebox, &sound->playing) == MST_VOICE_PLAYING;
        sound->until_ray = is_mixed ? mixed_ray_seconds : virtual_ray_seconds;
        sound->controls.occlusion = mst_soundscape_occlusion(self, position, sound->source.entity);
    }
    mst_jukebox_control(self->jukebox, &sound->playing, &sound->controls);
}

// A loop has a voice only while it is in earshot. Any other sound plays once, as it begins.
static void follow(mst_soundscape *self, followed_sound *sound, mst_vec3 position, bool has_begun) {
    const mst_voice_def *own = sound->entry >= 0 ? &entry_at(self, sound->entry)->voice : NULL;
    float range = own && sound->source.range == 0.0f ? own->range : sound->source.range;
    if (!own || !is_in_earshot(self, range, position)) {
        release(self, sound);
    } else if (own->bus == MST_BUS_MUSIC) {
        if (has_begun) {
            mst_jukebox_play_music(self->jukebox, sound->entry);
        }
    } else if (sound->playing.voice) {
        move(self, sound, position, range);
    } else if ((has_begun || sound->source.loops) && self->voice_count < MOST_FOLLOWED_VOICES) {
        start(self, sound, position, range);
        self->voice_count++;
    }
}

static bool is_same_voice(const mst_view_source *a, const mst_view_source *b, bool is_activity) {
    return a->name == b->name &&
           (is_activity || (a->pitch == b->pitch && a->range == b->range && a->loops == b->loops));
}

// Sources must come in order of id. `next` walks the last frame's sounds alongside.
static void follow_source(mst_soundscape *self, followed_list *list, int *next, const mst_view_source *source,
                          mst_vec3 position) {
    followed_sound *earlier = NULL;
    for (; *next < list->earlier.count && list->earlier.items[*next].source.entity <= source->entity; ++*next) {
        followed_sound *old = &list->earlier.items[*next];
        if (old->source.entity == source->entity && is_same_voice(&old->source, source, list->is_of_activities)) {
            earlier = old;
        } else {
            release(self, old);
        }
    }
    followed_sound sound = earlier ? *earlier : (followed_sound){0};
    bool is_stale = self->revision != mst_jukebox_revision(self->jukebox);
    bool has_new_effects =
        memcmp((const void *)sound.source.effects, (const void *)source->effects, sizeof source->effects) != 0;
    sound.source = *source;
    if (!earlier || is_stale) {
        sound.entry = mst_jukebox_find(self->jukebox, source->name);
    }
    if (list->is_of_activities) {
        sound.source.loops = sound.entry < 0 || entry_at(self, sound.entry)->voice.loops;
    }
    if (sound.playing.voice && (is_stale || has_new_effects)) {
        mst_effect_list effects = effects_of(self, source);
        mst_jukebox_retune(self->jukebox, &sound.playing, sound.entry, &effects);
    }
    follow(self, &sound, position, !earlier);
    mst_array_push(&list->now, sound);
}

static void begin_list(mst_soundscape *self, followed_list *list) {
    followed_array spare = list->earlier;
    list->earlier = list->now;
    list->now = spare;
    list->now.count = 0;
    for (int i = 0; i < list->earlier.count; i++) {
        self->voice_count += list->earlier.items[i].playing.voice != 0;
    }
}

static void end_list(mst_soundscape *self, followed_list *list, int next) {
    for (; next < list->earlier.count; next++) {
        release(self, &list->earlier.items[next]);
    }
}

static void follow_entities(mst_soundscape *self) {
    const mst_view_entity_array *entities = &self->stage->entities;
    const mst_view_acoustics *acoustics = &self->stage->view->acoustics;
    self->voice_count = 0;
    begin_list(self, &self->sources);
    begin_list(self, &self->activities);
    int next = 0;
    for (int i = 0, found = 0; i < acoustics->sources.count; i++) {
        const mst_view_source *source = &acoustics->sources.items[i];
        while (found < entities->count && entities->items[found].id < source->entity) {
            found++;
        }
        if (found < entities->count && entities->items[found].id == source->entity) {
            follow_source(self, &self->sources, &next, source, entities->items[found].transform.position);
        }
    }
    end_list(self, &self->sources, next);
    next = 0;
    for (int i = 0; i < entities->count; i++) {
        const mst_view_entity *entity = &entities->items[i];
        if (entity->sound && !entity->remembered) {
            follow_source(self, &self->activities, &next,
                          &(mst_view_source){entity->id, entity->sound, .volume = 1.0f, .pitch = 1.0f},
                          entity->transform.position);
        }
    }
    end_list(self, &self->activities, next);
}

void mst_soundscape_update(mst_soundscape *soundscape, float elapsed) {
    soundscape->elapsed = elapsed;
    place_listener(soundscape);
    mst_occlusion_update(&soundscape->occlusion, soundscape->stage);
    mst_ambience_update(&soundscape->ambience, soundscape->jukebox, soundscape->stage, &soundscape->listener, elapsed);
    follow_entities(soundscape);
    soundscape->revision = mst_jukebox_revision(soundscape->jukebox);
    soundscape->shown_seconds = soundscape->stage->seconds;
    mst_jukebox_listen(soundscape->jukebox, &soundscape->listener);
}

void mst_soundscape_hear(mst_soundscape *soundscape, const mst_event *event) {
    int index = event->cue.sound ? mst_jukebox_find(soundscape->jukebox, event->cue.sound) : -1;
    const mst_sound_entry *entry = index >= 0 ? entry_at(soundscape, index) : NULL;
    if (entry && entry->voice.bus == MST_BUS_MUSIC) {
        mst_jukebox_play_music(soundscape->jukebox, index);
    } else if (entry && is_in_earshot(soundscape, entry->voice.range, event->position)) {
        mst_sound_request request = mst_sound_request_for(entry);
        request.loops = false; // nothing would ever stop it
        request.controls.position = event->position;
        if (entry->voice.range > 0.0f) {
            request.controls.occlusion = mst_soundscape_occlusion(soundscape, event->position, event->entity);
        }
        mst_jukebox_play(soundscape->jukebox, index, &request);
    }
}

int mst_soundscape_count_mixed(const mst_soundscape *soundscape) {
    const followed_array *lists[] = {&soundscape->sources.now, &soundscape->activities.now};
    int count = 0;
    for (int list = 0; list < MST_COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list]->count; i++) {
            count += mst_jukebox_state(soundscape->jukebox, &lists[list]->items[i].playing) == MST_VOICE_PLAYING;
        }
    }
    return count;
}
