// The Sounds panel: the catalog's sounds, their settings and their effects, heard as they change.
#include "editor/panels/panel.h"

#include "client/stage/sound_catalog.h"
#include "core/base/text.h"
#include "editor/panels/columns.h"
#include "editor/panels/effect_chain.h"
#include "editor/panels/path_field.h"
#include "editor/panels/roster.h"
#include "editor/tools/assets.h"

#include <string.h>

static const float stop_seconds = 0.05f;

typedef struct sounds_panel {
    mst_roster roster;
    mst_path_request request;

    // The chosen sound, as a game would read it.
    json_t *read_value;
    mst_sound_catalog read;
    mst_problems problems;

    mst_mixer *mixer; // made when it is first needed
    mst_voice voice;
    char playing[MST_ENTRY_NAME_CAPACITY];
    int plays;
} sounds_panel;

static void start(mst_editor *editor, void *state) {
    (void)editor;
    ((sounds_panel *)state)->roster = (mst_roster){"sound", "sounds", .shorthand = "file"};
}

static void stop(mst_editor *editor, void *state) {
    (void)editor;
    sounds_panel *self = state;
    if (self->mixer) {
        mst_mixer_destroy(self->mixer);
    }
    json_decref(self->read_value);
    mst_sound_catalog_free(&self->read);
    mst_roster_free(&self->roster);
}

static bool is_playing(const sounds_panel *self) {
    mst_voice_state state = self->voice ? mst_mixer_state(self->mixer, self->voice) : MST_VOICE_ENDED;
    return state != MST_VOICE_ENDED && state != MST_VOICE_STOPPING;
}

static void silence(sounds_panel *self) {
    if (self->voice) {
        mst_mixer_stop(self->mixer, self->voice, stop_seconds);
        self->voice = 0;
    }
}

static const mst_sound_entry *read_entry(sounds_panel *self, const mst_entry *entry) {
    json_t *value = mst_entry_value(entry);
    if (value != self->read_value) {
        json_decref(self->read_value);
        self->read_value = json_incref(value);
        mst_json root = mst_json_root(json_pack("{s{sO}}", "sounds", entry->name, value), "catalog.json");
        self->problems = (mst_problems){0};
        mst_sound_catalog_free(&self->read);
        mst_sound_catalog_read_json(&self->read, &root, mst_document_game(entry->editor->document)->folder.text,
                                    &self->problems);
        json_decref(root.value);
    }
    return &self->read.entries.items[0];
}

// Each play takes the next of its files.
static void play(sounds_panel *self, const mst_entry *entry) {
    const mst_sound_entry *sound = read_entry(self, entry);
    mst_editor *editor = entry->editor;
    mst_error error;
    if (!self->mixer) {
        self->mixer = mst_mixer_create(
            &(mst_mixer_def){editor->shell->is_fixed_step, editor->shell->settings.volumes, editor->log}, &error);
    }
    if (!mst_editor_check(editor, self->mixer != NULL, &error) || sound->path_count == 0) {
        return;
    }
    silence(self);
    mst_voice_def voice = sound->voice;
    voice.range = 0.0f;
    voice.sound =
        mst_mixer_load(self->mixer, sound->paths[self->plays++ % sound->path_count], voice.bus == MST_BUS_MUSIC);
    self->voice = mst_mixer_play(self->mixer, &voice);
    memcpy(self->playing, self->roster.chosen, sizeof self->playing);
}

static void update(mst_editor *editor, void *state) {
    sounds_panel *self = state;
    mst_entry entry;
    if (!self->voice) {
        return;
    }
    if (!is_playing(self) || !mst_editor_panel_is_open(editor, &mst_sounds_panel) ||
        strcmp(self->playing, self->roster.chosen) != 0 || !mst_roster_entry(&self->roster, editor, &entry)) {
        silence(self);
        return;
    }
    const mst_sound_entry *sound = read_entry(self, &entry);
    mst_mixer_control(self->mixer, self->voice, &sound->voice.controls);
    mst_mixer_set_effects(self->mixer, self->voice, &sound->voice.effects);
    if (editor->shell->is_fixed_step) { // with no sound card, this is what passes time
        mst_recording unheard = {0};
        mst_mixer_render(self->mixer, editor->frame.elapsed, &unheard);
        mst_array_free(&unheard.frames);
    }
}

static void add_file(mst_editor *editor, void *context, const char *path) {
    sounds_panel *self = context;
    mst_path relative;
    if (mst_editor_bring(editor, MST_ASSET_SOUND, path, &relative, NULL)) {
        mst_roster_add(&self->roster, editor, mst_asset_stem(path).text, json_string(relative.text));
    }
}

static bool take_file(mst_editor *editor, void *state, const char *path) {
    bool is_sound = mst_asset_is(MST_ASSET_SOUND, path);
    if (is_sound) {
        add_file(editor, state, path);
    }
    return is_sound;
}

// The field after the last takes another.
static void draw_files(sounds_panel *self, const mst_entry *entry) {
    static const mst_entry_key key = {"file", "File",
                                      "With several, one is chosen at random each time. Empty one to remove it."};
    json_t *files = mst_listed_copy(mst_entry_get(entry, key.key));
    int count = (int)json_array_size(files);
    for (int i = 0; i <= count && i < MST_SOUND_MAX_FILES; i++) {
        mst_path path = mst_path_format("%s", mst_text_of(json_array_get(files, (size_t)i)));
        mst_ui_push_scope(i, NULL);
        mst_path_field field = {mst_ui_property(i == 0 ? key.label : "Variation", key.tip), i, MST_ASSET_SOUND,
                                .hint = "none"};
        if (mst_path_field_draw(entry->editor, &self->request, field, &path)) {
            json_t *changed = json_copy(files);
            json_array_remove(changed, (size_t)i);
            if (path.text[0]) {
                json_array_insert_new(changed, (size_t)i, json_string(path.text));
            }
            mst_entry_set(entry, key, mst_listed_shorten(changed));
        }
        mst_ui_pop_scope();
    }
    json_decref(files);
}

static void draw_settings(sounds_panel *self, const mst_entry *entry) {
    read_entry(self, entry);
    mst_ui_begin_disabled(self->problems.count > 0);
    mst_ui_next_width(-0.05f);
    if (is_playing(self) ? mst_ui_toggle("Stop", true) : mst_ui_button("Play")) {
        is_playing(self) ? silence(self) : play(self, entry);
    }
    mst_ui_end_disabled();
    if (self->problems.count > 0) {
        mst_ui_note(MST_UI_WARNING, self->problems.first.message);
    }
    int bus = mst_max(mst_text_find_choice(mst_bus_names, mst_text_of(mst_entry_get(entry, "bus"))), 0);
    mst_voice_def usual = mst_sound_usual_voice((mst_bus)bus);
    bool plays_itself = mst_text_find_choice(mst_sound_condition_names, mst_text_of(mst_entry_get(entry, "follows"))) >
                        MST_SOUND_ALWAYS;
    const mst_ui_range share = {0.0f, 1.0f, .decimals = 2, .is_slider = true};
    mst_roster_draw_name(&self->roster, entry->editor);
    mst_entry_number(entry, (mst_entry_key){"volume", "Volume", NULL}, 1.0f, share);
    mst_entry_number(entry,
                     (mst_entry_key){"pitch", "Pitch",
                                     "Its speed: 2 is an octave higher, and half as long. Heard at the next play."},
                     1.0f, (mst_ui_range){MST_LEAST_PITCH, MST_GREATEST_PITCH, .decimals = 2, .is_slider = true});
    draw_files(self, entry);
    mst_entry_checkbox(entry, (mst_entry_key){"loop", "Loop", NULL}, usual.loops || plays_itself);
    mst_entry_choice(
        entry, (mst_entry_key){"bus", "Bus", "Which of the player's volumes it follows. It sets other defaults too."},
        mst_bus_names, MST_BUS_EFFECTS);
    mst_entry_number(entry, (mst_entry_key){"range", "Range", "Where it has faded to nothing; 0 is heard everywhere"},
                     usual.range, (mst_ui_range){0.0f, 10000.0f, .decimals = 1, .unit = "m"});
    mst_entry_number(entry,
                     (mst_entry_key){"volume_spread", "Volume spread", "How much it varies from one play to the next"},
                     0.0f, share);
    mst_entry_number(entry,
                     (mst_entry_key){"pitch_spread", "Pitch spread", "How much it varies from one play to the next"},
                     0.0f, (mst_ui_range){0.0f, 0.5f, .decimals = 2, .is_slider = true});
    mst_entry_number(entry, (mst_entry_key){"fade", "Fade", "As it starts and stops"}, usual.fade_seconds,
                     (mst_ui_range){0.0f, 60.0f, .decimals = 2, .unit = "s"});
    mst_entry_integer(entry, (mst_entry_key){"priority", "Priority", "When too many play, a higher one is kept"},
                      usual.priority, (mst_ui_range){.high = UINT8_MAX});
    mst_entry_checkbox(entry, (mst_entry_key){"autoplay", "Autoplay", "Starts with the match"}, plays_itself);
    mst_entry_choice(entry, (mst_entry_key){"follows", "Follows", "It loops through the match, as loud as this says"},
                     mst_sound_condition_names, MST_SOUND_ALWAYS);
}

static void draw_effects(const mst_entry *entry) {
    json_t *chain = mst_listed_copy(mst_entry_get(entry, "effects"));
    const char *done = mst_effect_chain_draw(chain);
    if (done) {
        mst_entry_set(entry, (mst_entry_key){"effects", done, NULL},
                      json_array_size(chain) > 0 ? json_incref(chain) : NULL);
    }
    json_decref(chain);
}

static void draw(mst_editor *editor, void *state) {
    sounds_panel *self = state;
    mst_roster_update(&self->roster, editor);
    mst_columns columns = mst_columns_begin(32.0f);
    mst_columns_next(&columns, "All", mst_clampf(0.27f * columns.width, 10.0f, 20.0f));
    if (mst_ui_button("Add…")) {
        mst_editor_browse(editor,
                          &(mst_browse_def){"Add a sound", MST_BROWSE_OPEN, mst_asset_extensions(MST_ASSET_SOUND),
                                            .chosen = add_file, .context = self});
    }
    mst_roster_draw_tools(&self->roster, editor);
    bool plays = mst_roster_draw_list(&self->roster, "No sounds yet. Drop a WAV, Ogg, FLAC or MP3 file on the window.");
    mst_entry entry;
    if (mst_roster_entry(&self->roster, editor, &entry)) {
        if (plays) {
            play(self, &entry);
        }
        mst_columns_next(&columns, "Settings", mst_minf(0.38f * columns.width, 30.0f));
        draw_settings(self, &entry);
        mst_columns_next(&columns, "Effects", 0.0f);
        draw_effects(&entry);
    }
    mst_columns_end(&columns);
}

const mst_panel mst_sounds_panel = {
    .name = "Sounds",
    .tip = "The game's sounds and their effects. Drag one into the viewport to place it.",
    .home = MST_HOME_BOTTOM,
    .state_size = sizeof(sounds_panel),
    .start = start,
    .stop = stop,
    .update = update,
    .draw = draw,
    .take_file = take_file,
};
