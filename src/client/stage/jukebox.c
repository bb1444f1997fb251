#include "client/stage/jukebox.h"

#include "core/base/os.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "world/scene/catalog.h"

// Of names that are not in the catalog, which scripts could make up without end.
enum { MOST_LOOSE_ENTRIES = 1024 };

static const float least_stop_seconds = 0.15f;
static const float watch_seconds = 0.5f;

struct mst_jukebox {
    mst_jukebox_def def;
    mst_path game_folder;
    mst_sound_catalog catalog, engine_catalog; // the first borrows entries from the second
    int revision, loose_count;
    mst_file_status catalog_status;
    float since_watched;

    mst_mixer *mixer; // NULL until a sound is wanted, and if there is no device
    bool has_tried_device;
    mst_random random;

    mst_playing music;
    char *music_name;
};

static bool open_mixer(mst_jukebox *self) {
    if (!self->has_tried_device && (!self->def.is_mute || self->def.recording)) {
        self->has_tried_device = true;
        mst_error error;
        self->mixer =
            mst_mixer_create(&(mst_mixer_def){self->def.recording != NULL, self->def.volumes, self->def.log}, &error);
        if (!self->mixer) {
            mst_log_note(self->def.log, "%s; playing silently", error.message);
        }
    }
    return self->mixer != NULL;
}

static const struct mst_sound *load_file(const mst_jukebox *self, const mst_sound_entry *entry, int index) {
    return mst_mixer_load(self->mixer, entry->paths[index], entry->voice.bus == MST_BUS_MUSIC);
}

int mst_jukebox_find(mst_jukebox *jukebox, const char *name) {
    const mst_sound_entry *entry = mst_sound_catalog_find(&jukebox->catalog, name);
    if (!entry && jukebox->loose_count < MOST_LOOSE_ENTRIES) {
        mst_error error;
        jukebox->loose_count++;
        if (!mst_sound_catalog_add_file(&jukebox->catalog, jukebox->game_folder.text, name, &error)) {
            mst_log_warning(jukebox->def.log, "%s", error.message);
        }
        entry = &jukebox->catalog.entries.items[jukebox->catalog.entries.count - 1];
    }
    return entry && entry->path_count > 0 && open_mixer(jukebox) ? (int)(entry - jukebox->catalog.entries.items) : -1;
}

// The interface's signals, where the game has none of its own by those names.
static void add_engine_sounds(mst_jukebox *self) {
    mst_problems problems = {.log = self->def.log};
    mst_sound_catalog_free(&self->engine_catalog);
    mst_sound_catalog_read(&self->engine_catalog, mst_path_of_data("data/sounds").text, &problems);
    for (int i = 0; i < self->engine_catalog.entries.count; i++) {
        if (!mst_sound_catalog_find(&self->catalog, self->engine_catalog.entries.items[i].name)) {
            mst_array_push(&self->catalog.entries, self->engine_catalog.entries.items[i]);
        }
    }
}

static void use_catalog(mst_jukebox *self, mst_sound_catalog catalog, const mst_problems *problems) {
    mst_error error;
    if (!mst_problems_none(problems, &error)) {
        mst_log_warning(self->def.log, "%s", error.message);
    }
    mst_sound_catalog_free(&self->catalog);
    self->catalog = catalog;
    self->loose_count = 0;
    self->revision++;
    for (int i = 0; i < catalog.entries.count; i++) {
        for (int file = 0; file < catalog.entries.items[i].path_count && open_mixer(self); file++) {
            load_file(self, &catalog.entries.items[i], file);
        }
    }
    add_engine_sounds(self);
    if (self->music.voice) {
        mst_jukebox_retune(self, &self->music, mst_jukebox_find(self, self->music_name), &(mst_effect_list){0});
        mst_jukebox_control(self, &self->music, &(mst_voice_controls){.volume = 1.0f});
    }
}

static void read_catalog_if_changed(mst_jukebox *self) {
    mst_path path;
    if (self->def.catalog || !self->game_folder.text[0] ||
        !mst_path_find(self->game_folder.text, MST_CATALOG_FILE, &path)) {
        return;
    }
    mst_file_status status = mst_os_file_status(path.text);
    if (status.modified == self->catalog_status.modified && status.size == self->catalog_status.size) {
        return;
    }
    self->catalog_status = status;
    mst_sound_catalog catalog;
    mst_problems problems = {.log = self->def.log};
    if (mst_sound_catalog_read(&catalog, self->game_folder.text, &problems)) {
        use_catalog(self, catalog, &problems);
    }
}

mst_jukebox *mst_jukebox_create(const mst_jukebox_def *def) {
    mst_jukebox *self = MST_NEW(mst_jukebox);
    self->def = *def;
    self->game_folder = mst_path_format("%s", def->game_folder);
    if (def->recording) {
        open_mixer(self); // the silence before the first sound is part of the recording
    }
    add_engine_sounds(self);
    if (def->catalog) {
        mst_sound_catalog catalog = {0};
        mst_problems problems = {.log = def->log};
        mst_json root = mst_json_root(def->catalog, MST_CATALOG_FILE);
        mst_sound_catalog_read_json(&catalog, &root, def->game_folder, &problems);
        use_catalog(self, catalog, &problems);
    }
    read_catalog_if_changed(self);
    return self;
}

void mst_jukebox_destroy(mst_jukebox *jukebox) {
    if (jukebox) {
        mst_mixer_destroy(jukebox->mixer);
        mst_sound_catalog_free(&jukebox->catalog);
        mst_sound_catalog_free(&jukebox->engine_catalog);
        mst_free(jukebox->music_name);
        mst_free(jukebox);
    }
}

void mst_jukebox_update(mst_jukebox *jukebox, float elapsed) {
    if (jukebox->mixer && jukebox->def.recording) {
        mst_mixer_render(jukebox->mixer, elapsed, jukebox->def.recording);
    }
    jukebox->since_watched += elapsed;
    if (jukebox->since_watched >= watch_seconds) {
        jukebox->since_watched = 0.0f;
        read_catalog_if_changed(jukebox);
    }
}

void mst_jukebox_set_volumes(mst_jukebox *jukebox, const mst_volumes *volumes) {
    jukebox->def.volumes = *volumes;
    if (jukebox->mixer) {
        mst_mixer_set_volumes(jukebox->mixer, volumes);
    }
}

const mst_sound_catalog *mst_jukebox_catalog(const mst_jukebox *jukebox) {
    return &jukebox->catalog;
}

int mst_jukebox_revision(const mst_jukebox *jukebox) {
    return jukebox->revision;
}

mst_sound_request mst_sound_request_for(const mst_sound_entry *entry) {
    return (mst_sound_request){.controls.volume = 1.0f, .pitch = 1.0f, .range = -1.0f, .loops = entry->voice.loops};
}

static mst_effect_list joined(const mst_effect_list *first, const mst_effect_list *second) {
    mst_effect_list list = *first;
    for (int i = 0; i < second->count && list.count < MST_CHAIN_MAX_EFFECTS; i++) {
        list.items[list.count++] = second->items[i];
    }
    return list;
}

mst_playing mst_jukebox_play(mst_jukebox *jukebox, int entry, const mst_sound_request *request) {
    const mst_sound_entry *sound = &jukebox->catalog.entries.items[entry];
    mst_voice_def def = sound->voice;
    mst_playing playing = {.volume = def.controls.volume, .fade_seconds = def.fade_seconds};
    def.sound = load_file(jukebox, sound, mst_random_below(&jukebox->random, sound->path_count));
    playing.spread = 1.0f - sound->volume_spread * mst_random_fraction(&jukebox->random);
    float pitch = request->pitch * (1.0f + sound->pitch_spread * mst_random_between(&jukebox->random, -1.0f, 1.0f));
    def.pitch = mst_clampf(def.pitch * pitch, MST_LEAST_PITCH, MST_GREATEST_PITCH);
    def.controls = request->controls;
    def.controls.volume *= playing.spread * playing.volume;
    def.range = request->range < 0.0f ? def.range : request->range;
    def.loops = request->loops;
    def.effects = joined(&def.effects, &request->effects);
    playing.voice = mst_mixer_play(jukebox->mixer, &def);
    return playing;
}

void mst_jukebox_control(mst_jukebox *jukebox, const mst_playing *playing, const mst_voice_controls *controls) {
    if (playing->voice) {
        mst_voice_controls own = *controls;
        own.volume *= playing->spread * playing->volume;
        mst_mixer_control(jukebox->mixer, playing->voice, &own);
    }
}

void mst_jukebox_retune(mst_jukebox *jukebox, mst_playing *playing, int entry, const mst_effect_list *effects) {
    if (playing->voice && entry >= 0) {
        const mst_voice_def *def = &jukebox->catalog.entries.items[entry].voice;
        mst_effect_list all = joined(&def->effects, effects);
        playing->volume = def->controls.volume;
        mst_mixer_set_effects(jukebox->mixer, playing->voice, &all);
    }
}

void mst_jukebox_stop(mst_jukebox *jukebox, mst_playing *playing, float fade_seconds) {
    if (playing->voice) {
        mst_mixer_stop(jukebox->mixer, playing->voice,
                       fade_seconds < 0.0f ? mst_maxf(playing->fade_seconds, least_stop_seconds) : fade_seconds);
    }
    playing->voice = 0;
}

mst_voice_state mst_jukebox_state(const mst_jukebox *jukebox, const mst_playing *playing) {
    return playing->voice ? mst_mixer_state(jukebox->mixer, playing->voice) : MST_VOICE_ENDED;
}

void mst_jukebox_play_music(mst_jukebox *jukebox, int entry) {
    const mst_sound_entry *piece = entry >= 0 ? &jukebox->catalog.entries.items[entry] : NULL;
    if (!piece) {
        mst_jukebox_stop(jukebox, &jukebox->music, -1.0f);
    } else if (mst_jukebox_state(jukebox, &jukebox->music) == MST_VOICE_ENDED ||
               !mst_text_equal_any_case(jukebox->music_name, piece->name)) {
        mst_jukebox_stop(jukebox, &jukebox->music, piece->voice.fade_seconds);
        mst_sound_request request = mst_sound_request_for(piece);
        request.range = 0.0f;
        jukebox->music = mst_jukebox_play(jukebox, entry, &request);
        mst_free(jukebox->music_name);
        jukebox->music_name = mst_duplicate_text(piece->name);
    }
}

void mst_jukebox_listen(mst_jukebox *jukebox, const mst_listener *listener) {
    if (jukebox->mixer) {
        mst_mixer_listen(jukebox->mixer, listener);
    }
}
