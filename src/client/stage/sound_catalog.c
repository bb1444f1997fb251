#include "client/stage/sound_catalog.h"

#include "core/base/inside.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "world/scene/catalog.h"

#include <string.h>

static const float default_music_fade = 2.0f;

enum { DEFAULT_INTERFACE_PRIORITY = 100, DEFAULT_MUSIC_PRIORITY = 200, HIGHEST_PRIORITY = 255 };

mst_voice_def mst_sound_usual_voice(mst_bus bus) {
    mst_voice_def voice = {.controls.volume = 1.0f, .range = MST_SOUND_USUAL_RANGE, .pitch = 1.0f, .bus = bus};
    if (bus == MST_BUS_INTERFACE) {
        voice.range = 0.0f;
        voice.priority = DEFAULT_INTERFACE_PRIORITY;
    } else if (bus == MST_BUS_MUSIC) {
        voice.range = 0.0f;
        voice.priority = DEFAULT_MUSIC_PRIORITY;
        voice.loops = true;
        voice.fade_seconds = default_music_fade;
    }
    return voice;
}

const char *const mst_sound_condition_names[] = {"nothing", "wind", "rain", "water", "day", "night", NULL};

static mst_sound_entry default_entry(mst_sound_catalog *catalog, const char *name) {
    return (mst_sound_entry){.name = mst_arena_text(&catalog->arena, name),
                             .voice = mst_sound_usual_voice(MST_BUS_EFFECTS)};
}

static bool find_file(const char *game_folder, const char *name, mst_path *found, mst_error *error) {
    return mst_path_find_inside(game_folder, name, found, error) &&
           (mst_os_file_status(found->text).kind == MST_FILE_REGULAR || mst_fail(error, "\"%s\" is not a file", name));
}

static bool read_files(mst_sound_entry *entry, const mst_json *files, const char *game_folder, mst_arena *arena,
                       mst_error *error) {
    int count = mst_json_count_listed(files);
    if (count < 1 || count > MST_SOUND_MAX_FILES) {
        return mst_json_fail(files, error, "give a file, or a list of up to %d", MST_SOUND_MAX_FILES);
    }
    for (int i = 0; i < count; i++) {
        mst_json file = mst_json_listed(files, i);
        const char *name = "";
        mst_path found;
        mst_error cause;
        if (!mst_json_to_text(&file, &name, error)) {
            return false;
        }
        if (!find_file(game_folder, name, &found, &cause)) {
            return mst_json_fail(&file, error, "%s", cause.message);
        }
        entry->paths[entry->path_count++] = mst_arena_text(arena, found.text);
    }
    return true;
}

static bool read_effects(mst_effect_list *effects, const mst_json *json, mst_error *error) {
    mst_json list = mst_json_member(json, "effects");
    for (int i = 0; i < mst_json_count_listed(&list); i++) {
        mst_json item = mst_json_listed(&list, i);
        const char *text = "";
        mst_error cause;
        if (!mst_json_to_text(&item, &text, error)) {
            return false;
        }
        if (!mst_effect_list_add(effects, text, &cause)) {
            return mst_json_fail(&item, error, "%s", cause.message);
        }
    }
    return true;
}

// The bus decides other defaults.
static bool read_bus(mst_voice_def *voice, const mst_json *json, mst_error *error) {
    mst_json name = mst_json_member(json, "bus");
    int bus = MST_BUS_EFFECTS;
    bool read = mst_json_to_choice(&name, mst_bus_names, &bus, error);
    *voice = mst_sound_usual_voice((mst_bus)bus);
    return read;
}

static bool read_condition(mst_sound_entry *entry, const mst_json *json, mst_error *error) {
    mst_json name = mst_json_member(json, "follows");
    int condition = MST_SOUND_ALWAYS;
    bool read = mst_json_to_choice(&name, mst_sound_condition_names, &condition, error);
    entry->condition = (mst_sound_condition)condition;
    entry->autoplay = condition != MST_SOUND_ALWAYS;
    entry->voice.loops |= entry->autoplay;
    return read;
}

static bool read_settings(mst_sound_entry *entry, const mst_json *json, mst_error *error) {
    mst_voice_def *voice = &entry->voice;
    return read_bus(voice, json, error) && read_condition(entry, json, error) &&
           mst_json_get_float(json, "volume", 0.0f, 1.0f, &voice->controls.volume, error) &&
           mst_json_get_float(json, "pitch", MST_LEAST_PITCH, MST_GREATEST_PITCH, &voice->pitch, error) &&
           mst_json_get_float(json, "volume_spread", 0.0f, 1.0f, &entry->volume_spread, error) &&
           mst_json_get_float(json, "pitch_spread", 0.0f, 0.5f, &entry->pitch_spread, error) &&
           mst_json_get_float(json, "range", 0.0f, 10000.0f, &voice->range, error) &&
           mst_json_get_float(json, "fade", 0.0f, 60.0f, &voice->fade_seconds, error) &&
           mst_json_get_int(json, "priority", 0, HIGHEST_PRIORITY, &voice->priority, error) &&
           mst_json_get_bool(json, "loop", &voice->loops, error) &&
           mst_json_get_bool(json, "autoplay", &entry->autoplay, error) && read_effects(&voice->effects, json, error);
}

static void add_entry(mst_sound_catalog *catalog, const mst_json *json, const char *name, const char *game_folder,
                      mst_problems *problems) {
    static const char *const keys[] = {"file",    "volume",   "pitch", "volume_spread", "pitch_spread", "range",
                                       "fade",    "priority", "loop",  "autoplay",      "bus",          "effects",
                                       "follows", NULL};
    mst_error error;
    mst_sound_entry entry = default_entry(catalog, name);
    const mst_sound_entry *twin = mst_sound_catalog_find(catalog, name);
    bool read = !twin || mst_json_fail(json, &error, "differs from \"%s\" only in letter case", twin->name);
    mst_json files = *json;
    if (json_is_object(json->value)) {
        mst_json_warn_unknown(json, keys, problems->log);
        files = mst_json_member(json, "file");
        read = read && read_settings(&entry, json, &error);
    }
    read = read && read_files(&entry, &files, game_folder, &catalog->arena, &error);
    if (!mst_problems_check(problems, read, &error)) {
        entry.path_count = 0;
    }
    mst_array_push(&catalog->entries, entry);
}

void mst_sound_catalog_read_json(mst_sound_catalog *catalog, const mst_json *root, const char *game_folder,
                                 mst_problems *problems) {
    *catalog = (mst_sound_catalog){0};
    mst_error error;
    mst_json sounds = mst_json_member(root, "sounds");
    mst_problems_check(problems, mst_json_expect_object(&sounds, &error), &error);
    const char *name;
    json_t *value;
    json_object_foreach(sounds.value, name, value) {
        if (!mst_json_is_comment_key(name)) {
            mst_json entry = mst_json_member(&sounds, name);
            add_entry(catalog, &entry, name, game_folder, problems);
        }
    }
}

bool mst_sound_catalog_read(mst_sound_catalog *catalog, const char *game_folder, mst_problems *problems) {
    *catalog = (mst_sound_catalog){0};
    mst_path path;
    if (!mst_path_find(game_folder, MST_CATALOG_FILE, &path)) {
        return true;
    }
    mst_error error;
    mst_json root = mst_json_root(mst_json_load_inside(game_folder, path.text, &error), path.text);
    if (!root.value) {
        return false;
    }
    mst_sound_catalog_read_json(catalog, &root, game_folder, problems);
    json_decref(root.value);
    return true;
}

void mst_sound_catalog_free(mst_sound_catalog *catalog) {
    mst_array_free(&catalog->entries);
    mst_arena_free(&catalog->arena);
}

const mst_sound_entry *mst_sound_catalog_find(const mst_sound_catalog *catalog, const char *name) {
    for (int i = 0; i < catalog->entries.count; i++) {
        if (mst_text_equal_any_case(catalog->entries.items[i].name, name)) {
            return &catalog->entries.items[i];
        }
    }
    return NULL;
}

bool mst_sound_catalog_find_file(const mst_sound_catalog *catalog, const char *game_folder, const char *name,
                                 mst_path *found, mst_error *error) {
    if (strchr(name, '.')) {
        return find_file(game_folder, name, found, error);
    }
    mst_suggestion suggestion = {.typed = name};
    for (int i = 0; i < catalog->entries.count; i++) {
        mst_suggestion_offer(&suggestion, catalog->entries.items[i].name);
    }
    return mst_fail(error, "there is no sound \"%s\" in " MST_CATALOG_FILE "%s", name,
                    mst_suggestion_hint(&suggestion).text);
}

bool mst_sound_catalog_add_file(mst_sound_catalog *catalog, const char *game_folder, const char *name,
                                mst_error *error) {
    mst_sound_entry entry = default_entry(catalog, name);
    mst_path path;
    bool found = mst_sound_catalog_find_file(catalog, game_folder, name, &path, error);
    if (found) {
        entry.paths[entry.path_count++] = mst_arena_text(&catalog->arena, path.text);
    }
    mst_array_push(&catalog->entries, entry);
    return found;
}
