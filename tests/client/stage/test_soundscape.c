#include "support/test.h"

#include "client/stage/soundscape.h"
#include "world/map/map_files.h"

#include <stdlib.h>

enum { RATE = 48000, LOW = 200, HIGH = 6000 };

// A stage with nothing to draw with, heard from (0.5, 1.25, 0.5). "steady.wav" is 0.5 throughout, and "chord.wav"
// has a low and a high tone.
typedef struct hall {
    mst_stage stage;
    mst_view view;
    mst_recording heard;
    captured_log log;
    mst_jukebox *jukebox;
    mst_soundscape *soundscape;
} hall;

static void write_sound(void **state, const char *name, float offset, float amplitude) {
    mst_recording sound = {.rate = RATE, .channels = 1};
    for (int i = 0; i < RATE / 10; i++) {
        float sample = offset + amplitude * (float)(sin(2 * M_PI * LOW * i / RATE) + sin(2 * M_PI * HIGH * i / RATE));
        mst_array_push(&sound.frames, (mst_stereo){sample, sample});
    }
    mst_error error;
    assert_succeeds(mst_recording_save(&sound, scratch_path(state, name), &error), error);
    mst_array_free(&sound.frames);
}

static void open_hall(void **state, hall *self, const char *catalog, bool is_recorded) {
    setenv("ALSOFT_DRIVERS", "none", 1); // no driver has this name, so only the loopback device opens
    write_sound(state, "steady.wav", 0.5f, 0.0f);
    write_sound(state, "chord.wav", 0.0f, 0.25f);
    scratch_write_json(state, "catalog.json", catalog);
    *self = (hall){.stage = {.view = &self->view, .camera = mst_camera_make((mst_viewport){.width = 1, .height = 1})}};
    self->stage.camera.position = mst_xyz(2, 5, 2);
    self->stage.climate = (mst_climate){mst_environment_default(), .spell_count = 1, .spell_length = 60.0f};
    self->jukebox = mst_jukebox_create(&(mst_jukebox_def){
        scratch_path(state, "."), {1, {1, 1, 1}}, is_recorded ? &self->heard : NULL, .log = capture_log(&self->log)});
    self->soundscape = mst_soundscape_create(&self->stage, self->jukebox, capture_log(&self->log));
}

static void close_hall(hall *self) {
    mst_soundscape_destroy(self->soundscape);
    mst_jukebox_destroy(self->jukebox);
    mst_map_destroy(self->view.terrain);
    mst_array_free(&self->view.acoustics.sources);
    mst_array_free(&self->view.acoustics.occluders);
    mst_array_free(&self->stage.entities);
    mst_array_free(&self->heard.frames);
}

// Returns the last frame.
static mst_stereo after_a_while(hall *self) {
    for (int i = 0; i < 12; i++) {
        mst_soundscape_update(self->soundscape, 0.1f);
        mst_jukebox_update(self->jukebox, 0.1f);
    }
    return self->heard.frames.count > 0 ? self->heard.frames.items[self->heard.frames.count - 1] : (mst_stereo){0};
}

// Of the last tenth of a second.
static double level_of(const hall *self, int hertz) {
    enum { COUNT = RATE / 10 };
    const mst_stereo *frames = self->heard.frames.items + self->heard.frames.count - COUNT;
    double real = 0;
    double imaginary = 0;
    for (int i = 0; i < COUNT; i++) {
        real += frames[i].left * cos(2 * M_PI * hertz * i / RATE);
        imaginary += frames[i].left * sin(2 * M_PI * hertz * i / RATE);
    }
    return 2 * hypot(real, imaginary) / COUNT;
}

static mst_view_entity *add_entity(hall *self, mst_vec3 position) {
    mst_array_push(&self->stage.entities,
                   (mst_view_entity){.id = (mst_entity)self->stage.entities.count + 1, .transform.position = position});
    return &self->stage.entities.items[self->stage.entities.count - 1];
}

static mst_view_source *add_source(hall *self, const char *name, mst_vec3 position) {
    mst_array_push(&self->view.acoustics.sources,
                   (mst_view_source){add_entity(self, position)->id, name, 1.0f, 1.0f, .loops = true});
    return &self->view.acoustics.sources.items[self->view.acoustics.sources.count - 1];
}

static void add_wall(hall *self, mst_entity entity, float strength) {
    mst_array_push(&self->view.acoustics.occluders,
                   (mst_view_occluder){entity, {.size = {10, 10, 1}, .strength = strength}, {1, 1, 1}});
}

static void no_device_and_an_unknown_sound_are_each_said_once(void **state) {
    hall room;
    open_hall(state, &room, "{'sounds': {'hum': 'steady.wav'}}", false);
    for (int i = 0; i < 3; i++) {
        after_a_while(&room);
        mst_soundscape_hear(room.soundscape, &(mst_event){.cue.sound = "hum"});
        mst_soundscape_hear(room.soundscape, &(mst_event){.cue.sound = "humm"});
    }
    assert_int_equal(room.log.count, 2);
    assert_contains(room.log.text, "there is no sound device; playing silently");
    assert_contains(room.log.text, "did you mean \"hum\"");
    close_hall(&room);
}

static void a_saved_catalog_and_the_volumes_change_what_is_playing(void **state) {
    const char *catalog = "{'sounds': {'wind': {'file': 'steady.wav', 'loop': true, 'autoplay': true%s}}}";
    hall room;
    open_hall(state, &room, mst_path_format(catalog, "").text, true);
    assert_near(after_a_while(&room).left, 0.5, 1e-3);
    scratch_write(state, "catalog.json", "{");
    assert_near(after_a_while(&room).left, 0.5, 1e-3);
    scratch_write_json(state, "catalog.json",
                       mst_path_format(catalog, ", 'volume': 0.5, 'effects': ['fader:gain=-20']").text);
    assert_near(after_a_while(&room).left, 0.025, 1e-3);
    mst_jukebox_set_volumes(room.jukebox, &(mst_volumes){0.5f, {0.4f, 1, 1}});
    assert_near(after_a_while(&room).left, 0.005, 2e-4);
    close_hall(&room);
}

// Flat, but for a ridge along z = 16.
static mst_map *ridge_map(void **state) {
    enum { SIDE = 32 };
    uint16_t heights[SIDE][SIDE] = {0};
    memset(heights[SIDE / 2], 0xff, sizeof heights[0]);
    const char *path = scratch_write_bytes(state, "ridge.r16", heights, sizeof heights);
    mst_error error;
    mst_map *map = mst_map_import(path, &(mst_map_import_def){.height_range = 30}, &error);
    assert_succeeds(map, error);
    return map;
}

static void a_loop_is_lowered_by_the_terrain_and_ends_with_its_activity(void **state) {
    hall room;
    open_hall(state, &room, "{'sounds': {'hum': {'file': 'steady.wav', 'loop': true}}}", true);
    add_entity(&room, (mst_vec3){2, 0, 30})->sound = "hum";
    float in_the_open = after_a_while(&room).left;
    assert_true(in_the_open > 0.05f);
    room.view.terrain = ridge_map(state);
    assert_near(after_a_while(&room).left, 0.4 * in_the_open, 1e-3);
    room.stage.entities.items[0].sound = NULL;
    assert_near(after_a_while(&room).left, 0, 1e-6);
    close_hall(&room);
}

static void a_wall_lowers_level_and_treble_while_it_is_in_the_way(void **state) {
    hall room;
    open_hall(state, &room, "{}", true);
    add_wall(&room, add_source(&room, "chord.wav", (mst_vec3){0, 0, 30})->entity, 1.0f); // its own hides nothing
    after_a_while(&room);
    double low = level_of(&room, LOW);
    double high = level_of(&room, HIGH);
    assert_true(low > 0.03 && high > 0.8 * low);

    mst_view_entity *wall = add_entity(&room, (mst_vec3){0, 0, 15});
    add_wall(&room, wall->id, 1.0f);
    after_a_while(&room);
    assert_near(level_of(&room, LOW), 0.4 * low, 0.04 * low);
    assert_true(level_of(&room, HIGH) < 0.08 * high);

    wall->transform.position.x = 4.0f;
    wall->transform.rotation.y = 90.0f; // edge on, and beside the way
    after_a_while(&room);
    assert_near(level_of(&room, HIGH), high, 0.02 * high);
    close_hall(&room);
}

static void occluders_on_the_way_each_take_their_share(void **state) {
    hall room;
    open_hall(state, &room, "{}", true);
    for (int z = 10; z <= 30; z += 10) {
        add_wall(&room, add_entity(&room, (mst_vec3){0, 0, (float)z})->id, 0.5f);
    }
    after_a_while(&room);
    for (int walls = 0; walls <= 3; walls++) {
        assert_near(mst_soundscape_occlusion(room.soundscape, (mst_vec3){0, 0, 5.0f + 10.0f * (float)walls}, 0),
                    1 - pow(0.5, walls), 1e-6);
    }
    close_hall(&room);
}

static void a_source_follows_its_component_and_a_listener_moves_the_ears(void **state) {
    hall room;
    open_hall(state, &room, "{}", true);
    vec3s left = glms_vec3_scale(room.stage.camera.right, -20.0f);
    mst_view_source *source = add_source(&room, "steady.wav", mst_from_glm(left));
    mst_stereo first = after_a_while(&room);
    assert_true(first.left > 2 * first.right);

    source->volume = 0.5f;
    source->effects[0] = "reverb";
    source->effects[1] = "fader:gain=-20";
    assert_near(after_a_while(&room).left, first.left / 20, 1e-3);
    assert_int_equal(room.log.count, 1);
    assert_contains(room.log.text, "tremolo");

    room.view.acoustics.listener = add_entity(&room, mst_from_glm(glms_vec3_scale(left, 2.0f)))->id;
    mst_stereo moved = after_a_while(&room);
    assert_true(moved.right > 2 * moved.left);
    source->range = 10.0f;
    assert_near(after_a_while(&room).right, 0, 1e-6);
    close_hall(&room);
}

static void beds_follow_the_rain_and_the_water(void **state) {
    hall room;
    open_hall(state, &room,
              "{'sounds': {'rain': {'file': 'steady.wav', 'follows': 'rain'}, 'waves': {'file': 'chord.wav', "
              "'follows': 'water', 'volume': 0.1}}}",
              true);
    assert_near(after_a_while(&room).left, 0, 1e-6);
    room.view.terrain = mst_map_create(&(mst_map_def){.width = 8, .height = 8, .sea_level = 1.0f});
    after_a_while(&room);
    after_a_while(&room);
    assert_near(level_of(&room, LOW), 0.025, 0.001);
    room.stage.climate.spells[0] = MST_WEATHER_RAIN;
    float drizzle = after_a_while(&room).left;
    assert_true(drizzle > 0.03f && after_a_while(&room).left > drizzle);
    close_hall(&room);
}

TEST_SUITE(soundscape, TEST(no_device_and_an_unknown_sound_are_each_said_once),
           TEST(a_saved_catalog_and_the_volumes_change_what_is_playing),
           TEST(a_loop_is_lowered_by_the_terrain_and_ends_with_its_activity),
           TEST(a_wall_lowers_level_and_treble_while_it_is_in_the_way),
           TEST(occluders_on_the_way_each_take_their_share),
           TEST(a_source_follows_its_component_and_a_listener_moves_the_ears), TEST(beds_follow_the_rain_and_the_water))
