#include "client/stage/ambience.h"

#include "core/base/text.h"

enum { WATER_PROBES = 48 };

static const float water_reach = 45.0f;         // metres
static const float water_share_at_full = 0.35f; // of the ground within that
static const float water_seconds = 0.4f;
static const float golden_angle = 2.3999632f;
static const float dawn = 6.0f;
static const float dusk = 18.5f;

static mst_ambient_bed *find_bed(mst_ambience *self, const char *name) {
    for (int i = 0; i < self->beds.count; i++) {
        if (mst_text_equal_any_case(self->beds.items[i].name, name)) {
            return &self->beds.items[i];
        }
    }
    return NULL;
}

// A bed starts silent, and gets its volume in this same frame.
static void follow_catalog(mst_ambience *self, mst_jukebox *jukebox) {
    const mst_sound_catalog *catalog = mst_jukebox_catalog(jukebox);
    for (int i = 0; i < catalog->entries.count; i++) {
        const mst_sound_entry *entry = &catalog->entries.items[i];
        mst_ambient_bed *bed = find_bed(self, entry->name);
        if (bed) {
            bed->condition = entry->condition;
            mst_jukebox_retune(jukebox, &bed->playing, i, &(mst_effect_list){0});
        } else if (!entry->autoplay || mst_jukebox_find(jukebox, entry->name) != i) {
            continue;
        } else if (entry->voice.bus != MST_BUS_MUSIC) {
            mst_sound_request request = mst_sound_request_for(entry);
            request.range = 0.0f;
            request.controls.volume = entry->condition == MST_SOUND_ALWAYS ? 1.0f : 0.0f;
            mst_array_push(&self->beds, (mst_ambient_bed){mst_duplicate_text(entry->name), entry->condition,
                                                          mst_jukebox_play(jukebox, i, &request)});
        } else if (!self->has_begun) {
            mst_jukebox_play_music(jukebox, i);
        }
    }
}

// The probes wind outwards, closer together near the middle.
static float water_round(const mst_map *terrain, mst_vec2 middle) {
    int wet_count = 0;
    for (int i = 0; terrain && i < WATER_PROBES; i++) {
        float radius = water_reach * (float)i / WATER_PROBES;
        mst_vec2 offset = {radius * cosf(golden_angle * (float)i), radius * sinf(golden_angle * (float)i)};
        wet_count += mst_map_water_depth_at(terrain, mst_vec2_add(middle, offset)) > 0.0f;
    }
    return mst_minf((float)wet_count / WATER_PROBES / water_share_at_full, 1.0f);
}

static float volume_under(const mst_ambience *self, mst_sound_condition condition, float hour) {
    float daylight = mst_smoothstep(dawn - 1.0f, dawn + 1.0f, hour) - mst_smoothstep(dusk - 1.0f, dusk + 1.0f, hour);
    float calm = 1.0f - mst_maxf(self->weather.rain, self->weather.snow);
    switch (condition) {
    case MST_SOUND_WIND:
        return self->weather.wind;
    case MST_SOUND_RAIN:
        return self->weather.rain;
    case MST_SOUND_WATER:
        return self->water;
    case MST_SOUND_DAY:
        return daylight * calm;
    case MST_SOUND_NIGHT:
        return (1.0f - daylight) * calm;
    default:
        return 1.0f;
    }
}

void mst_ambience_update(mst_ambience *ambience, mst_jukebox *jukebox, const mst_stage *stage,
                         const mst_listener *listener, float elapsed) {
    if (!ambience->has_begun || ambience->revision != mst_jukebox_revision(jukebox)) {
        ambience->revision = mst_jukebox_revision(jukebox);
        follow_catalog(ambience, jukebox);
    }
    mst_environment environment = mst_climate_at(&stage->climate, stage->seconds);
    if (!ambience->has_begun) {
        ambience->weather = mst_conditions_of(environment.weather);
        ambience->has_begun = true;
    }
    if (ambience->beds.count == 0) {
        return;
    }
    mst_conditions_approach(&ambience->weather, environment.weather, elapsed);
    float water = water_round(stage->view->terrain, mst_vec3_on_ground(listener->position)) / sqrtf(listener->zoom);
    ambience->water = mst_lerp(water, ambience->water, expf(-elapsed / water_seconds));
    float hour = mst_environment_hour(&environment, stage->seconds);
    for (int i = 0; i < ambience->beds.count; i++) {
        const mst_ambient_bed *bed = &ambience->beds.items[i];
        mst_jukebox_control(jukebox, &bed->playing,
                            &(mst_voice_controls){.volume = volume_under(ambience, bed->condition, hour)});
    }
}

void mst_ambience_end(mst_ambience *ambience, mst_jukebox *jukebox) {
    for (int i = 0; i < ambience->beds.count; i++) {
        mst_jukebox_stop(jukebox, &ambience->beds.items[i].playing, -1.0f);
        mst_free(ambience->beds.items[i].name);
    }
    mst_array_free(&ambience->beds);
    mst_jukebox_play_music(jukebox, -1);
}
