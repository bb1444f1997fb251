#include "client/stage/climate.h"

#include "core/base/text.h"

enum { MAX_PICTURE_SIDE = 8192, MINUTES_PER_HOUR = 60 };

#define DEFAULT_COVER_METRES 8.0f
#define LONGEST_SECONDS 1e6f
#define HIGHEST_SNOW_LINE 1e5f

static const char *const cover_names[MST_COVER_COUNT + 1] = {"grass", "dirt", "rock", "sand", "snow", "road", NULL};

// Where a document's pictures are looked for: beside it, and then in the game's folder.
typedef struct source {
    const char *folder;
    const char *game_folder;
    mst_log log;
} source;

static bool clock_to_hour(const char *text, double *hour) {
    char copy[32];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy) {
        return false;
    }
    char *minutes_text = copy;
    char *hours_text = mst_text_trim(mst_text_split(&minutes_text, ':'));
    if (!minutes_text) {
        return mst_text_to_number(hours_text, hour);
    }
    int64_t hours = 0;
    int64_t minutes = 0;
    bool parsed = mst_text_to_integer(hours_text, &hours) && mst_text_to_integer(mst_text_trim(minutes_text), &minutes);
    *hour = (double)hours + (double)minutes / MINUTES_PER_HOUR;
    return parsed && minutes >= 0 && minutes < MINUTES_PER_HOUR;
}

bool mst_hour_from_text(const char *text, float *hour, mst_error *error) {
    static const char *const names[] = {"dawn", "morning", "noon", "afternoon", "sunset", "night", NULL};
    static const float hours[] = {6.0f, 9.5f, 12.0f, 15.5f, 18.0f, 22.5f};
    int named = mst_text_find_choice(names, text);
    double value = named >= 0 ? hours[named] : 0.0;
    if (named < 0 && (!clock_to_hour(text, &value) || value < 0.0 || value > MST_HOURS_PER_DAY)) {
        return mst_fail(error, "\"%s\" is not a time of day; use 0:00 to 24:00, or %s", text,
                        mst_text_list_choices(names).text);
    }
    *hour = (float)value;
    return true;
}

static bool read_time(const mst_json *json, float *hour, mst_error *error) {
    if (!json_is_string(json->value)) {
        return mst_json_to_float(json, 0.0f, MST_HOURS_PER_DAY, hour, error);
    }
    mst_error cause;
    return mst_hour_from_text(json_string_value(json->value), hour, &cause) ||
           mst_json_fail(json, error, "%s", cause.message);
}

static bool read_weather(const mst_json *json, mst_climate *climate, mst_error *error) {
    if (mst_json_is_absent(json)) {
        return true;
    }
    bool listed = json_is_array(json->value);
    size_t count = listed ? json_array_size(json->value) : 1;
    if (count < 1 || count > MST_MAX_SPELLS) {
        return mst_json_fail(json, error, "a list of weather has 1 to %d entries, not %zu", MST_MAX_SPELLS, count);
    }
    climate->spell_count = (int)count;
    for (int i = 0; i < climate->spell_count; i++) {
        mst_json spell = listed ? mst_json_element(json, i) : *json;
        int choice = MST_WEATHER_CLEAR;
        if (!mst_json_to_choice(&spell, mst_weather_names, &choice, error)) {
            return false;
        }
        climate->spells[i] = choice;
    }
    return true;
}

static bool read_picture(const mst_json *json, const source *from, mst_image *image, mst_error *error) {
    const char *name = NULL;
    if (!mst_json_to_text(json, &name, error)) {
        return false;
    }
    if (!name) {
        return true;
    }
    mst_path path;
    mst_error cause;
    mst_image_def def = {.channels = 4, .bits = 8, .max_side = MAX_PICTURE_SIDE};
    bool beside = mst_path_find_inside(from->folder, name, &path, &cause);
    mst_image_free(image);
    if ((!beside && !mst_path_find_inside(from->game_folder, name, &path, &cause)) ||
        !mst_image_load(path.text, &def, image, &cause)) {
        return mst_json_goes_on(json, mst_json_fail(json, error, "%s", cause.message), error);
    }
    return true;
}

// A picture's name, or an object that gives its size too.
static bool read_cover(const mst_json *json, const source *from, mst_image *image, float *metres, mst_error *error) {
    static const char *const keys[] = {"picture", "metres", NULL};
    if (!json_is_object(json->value)) {
        return read_picture(json, from, image, error);
    }
    mst_json_warn_unknown(json, keys, from->log);
    mst_json picture = mst_json_member(json, "picture");
    return mst_json_require(json, "picture", error) &&
           mst_json_get_float(json, "metres", 0.1f, 1000.0f, metres, error) &&
           read_picture(&picture, from, image, error);
}

static bool read_ground(const mst_json *json, const source *from, mst_climate *climate, mst_error *error) {
    if (!mst_json_expect_object(json, error)) {
        return false;
    }
    mst_json_warn_unknown(json, cover_names, from->log);
    for (mst_cover cover = 0; cover < MST_COVER_COUNT; cover++) {
        mst_json entry = mst_json_member(json, cover_names[cover]);
        if (!read_cover(&entry, from, &climate->covers[cover], &climate->cover_metres[cover], error)) {
            return false;
        }
    }
    return true;
}

static void read_document(const mst_json *root, const source *from, mst_climate *climate, mst_problems *problems) {
    static const char *const keys[] = {"time",      "day_length", "weather", "weather_length",
                                       "snow_line", "panorama",   "ground",  NULL};
    mst_json json = mst_json_member(root, "environment");
    json.problems = problems;
    mst_error error;
    mst_problems_check(problems, mst_json_expect_object(&json, &error), &error);
    mst_json_warn_unknown(&json, keys, from->log);
    mst_json time = mst_json_member(&json, "time");
    mst_json weather = mst_json_member(&json, "weather");
    mst_json panorama = mst_json_member(&json, "panorama");
    mst_json ground = mst_json_member(&json, "ground");
    mst_problems_check(problems, read_time(&time, &climate->start.hour, &error), &error);
    mst_problems_check(problems, read_weather(&weather, climate, &error), &error);
    bool read = mst_json_get_float(&json, "day_length", 0.0f, LONGEST_SECONDS, &climate->start.day_length, &error) &&
                mst_json_get_float(&json, "weather_length", 1.0f, LONGEST_SECONDS, &climate->spell_length, &error) &&
                mst_json_get_float(&json, "snow_line", 0.0f, HIGHEST_SNOW_LINE, &climate->start.snow_line, &error) &&
                read_picture(&panorama, from, &climate->panorama, &error) &&
                read_ground(&ground, from, climate, &error);
    mst_problems_check(problems, read, &error);
}

bool mst_climate_read(const mst_game *game, const mst_level *level, mst_log log, mst_climate *climate,
                      mst_error *error) {
    *climate =
        (mst_climate){.start = mst_environment_default(), .spell_count = 1, .spell_length = MST_USUAL_SPELL_LENGTH};
    for (mst_cover cover = 0; cover < MST_COVER_COUNT; cover++) {
        climate->cover_metres[cover] = DEFAULT_COVER_METRES;
    }
    const char *folder = game->folder.text;
    mst_problems problems = {.log = log};
    read_document(&game->root, &(source){folder, folder, log}, climate, &problems);
    read_document(&level->root, &(source){level->folder.text, folder, log}, climate, &problems);
    if (!mst_problems_none(&problems, error)) {
        mst_climate_free(climate);
        return false;
    }
    return true;
}

void mst_climate_free(mst_climate *climate) {
    mst_image_free(&climate->panorama);
    for (mst_cover cover = 0; cover < MST_COVER_COUNT; cover++) {
        mst_image_free(&climate->covers[cover]);
    }
}

void mst_climate_dress(const mst_climate *climate, mst_renderer *renderer) {
    if (climate->panorama.pixels) {
        mst_renderer_set_panorama(renderer, &climate->panorama);
    }
    for (mst_cover cover = 0; cover < MST_COVER_COUNT; cover++) {
        if (climate->covers[cover].pixels) {
            mst_renderer_set_cover(renderer, cover, &climate->covers[cover], climate->cover_metres[cover]);
        }
    }
}

mst_environment mst_climate_at(const mst_climate *climate, double seconds) {
    mst_environment environment = climate->start;
    environment.weather = climate->spells[(int)fmod(fmax(seconds, 0.0) / climate->spell_length, climate->spell_count)];
    return environment;
}
