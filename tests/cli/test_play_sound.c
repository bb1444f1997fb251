// What `muster play` sounds like, and what `muster check` says of a game's sounds.
#include "field_game.h"

#include "device/audio/sound_file.h"

// Keeps OpenAL away from the machine's sound system.
#define NO_SOUND_CARD "ALSOFT_DRIVERS=null"

// The texts are JSON: the cues of a cube that stands to the left of the screen's middle, and the catalog's sounds.
static const char *write_game(void **state, const char *cues, const char *sounds) {
    const char *game = field_game_write(state, "{\"type\": \"cube\", \"owner\": 1, \"at\": [44, 64]}");
    scratch_write(state, "game/types.json",
                  mst_path_format("{\"cube\": {\"model\": \"cube\", \"cues\": {%s}}}", cues).text);
    scratch_write(state, "game/catalog.json", mst_path_format("{\"sounds\": {%s}}", sounds).text);
    mst_recording steady = {.rate = 8000, .channels = 1};
    for (int i = 0; i < 4000; i++) {
        mst_array_push(&steady.frames, (mst_stereo){0.5f, 0.5f});
    }
    mst_error error;
    assert_succeeds(mst_recording_save(&steady, scratch_path(state, "game/steady.wav"), &error), error);
    mst_array_free(&steady.frames);
    return game;
}

// Plays for two seconds, and gives the frames at a quarter of a second and at the end.
static void listen(void **state, const char *game, const char *settings, mst_stereo *early, mst_stereo *late) {
    const char *path = scratch_path(state, "heard.wav");
    json_decref(program_json(run_program(state, NO_SOUND_CARD, muster_program(), "play", game, "--frames", "4",
                                         "--frame-rate", "2", "--size", "64x64", "--record-sound", path, "--json",
                                         "--settings", scratch_write(state, "settings.json", settings))));
    mst_error error;
    mst_recording heard;
    assert_succeeds(mst_recording_load(&heard, path, &error), error);
    assert_int_equal(heard.frames.count, 2 * heard.rate);
    *early = heard.frames.items[heard.rate / 4];
    *late = heard.frames.items[heard.frames.count - 1];
    mst_array_free(&heard.frames);
}

static void an_activity_loops_on_its_side_of_the_screen(void **state) {
    mst_stereo early;
    mst_stereo late;
    listen(state,
           write_game(state, "\"idle\": {\"sound\": \"Hum\"}", "\"hum\": {\"file\": \"steady.wav\", \"loop\": true}"),
           "{}", &early, &late);
    assert_that(late.left > 0.1f && late.left > 2 * late.right, "%g and %g", (double)late.left, (double)late.right);
}

static void an_event_plays_a_file_once(void **state) {
    mst_stereo early;
    mst_stereo late;
    listen(state, write_game(state, "\"spawned\": {\"sound\": \"steady.wav\"}", ""), "{}", &early, &late);
    assert_true(early.left > 0.1f);
    assert_near(late.left, 0, 1e-4);
}

static void a_cue_changes_the_music_and_the_settings_lower_it(void **state) {
    const char *game = write_game(
        state, "\"spawned\": {\"sound\": \"war\"}",
        "\"peace\": {\"file\": \"steady.wav\", \"bus\": \"music\", \"autoplay\": true},"
        "\"war\": {\"file\": [\"steady.wav\"], \"bus\": \"music\", \"fade\": 1, \"effects\": \"fader:gain=-20\"}");
    mst_stereo early;
    mst_stereo late;
    listen(state, game, "{\"volumes\": {\"master\": 0.5, \"music\": 0.8, \"effects\": 0}}", &early, &late);
    assert_near(late.right, 0.5 * 0.1 * 0.5 * 0.8, 1e-3);
}

// The listener is at (44, 54), and the source ten metres from it; `between` stands halfway.
static float level_past(void **state, const char *between) {
    const char *game = write_game(state, "", "");
    mst_path entities =
        mst_path_format("{\"at\": [44, 64], \"sound\": \"steady.wav\"}, {\"at\": [44, 54], \"listener\": {}},"
                        "{\"at\": [44, 59], \"transform\": {\"scale\": 3}, %s}",
                        between);
    field_game_write(state, entities.text);
    mst_stereo early;
    mst_stereo late;
    listen(state, game, "{}", &early, &late);
    return late.left;
}

static void an_occluder_takes_its_shape_from_its_model_or_a_mesh(void **state) {
    scratch_write(state, "game/arch.obj",
                  "v -2 0 0\nv -1 0 0\nv -1 2 0\nv 1 0 0\nv 2 0 0\nv 1 2 0\nf 1 2 3\nf 4 5 6\n");
    scratch_write(state, "game/wall.obj", "v -2 -1 0\nv 2 -1 0\nv 0 2 0\nf 1 2 3\n");
    float open = level_past(state, "\"model\": \"cube\", \"occluder\": {\"mesh\": \"arch.obj\"}");
    assert_true(open > 0.1f);
    assert_near(level_past(state, "\"model\": \"cube\", \"occluder\": {}"), 0.4 * open, 0.005);
    assert_near(level_past(state, "\"occluder\": {\"mesh\": \"wall.obj\"}"), 0.4 * open, 0.005);
}

static void a_script_plays_a_sound_and_changes_its_chain(void **state) {
    const char *game = write_game(state, "", "");
    scratch_write(
        state, "game/interface/hud.lua",
        "local screen, frames, voice = {}, 0\n"
        "function screen:frame()\n"
        "  frames = frames + 1\n"
        "  voice = voice or sound.play('steady.wav', {loop = true, volume = 0.5, effects = {'fader:gain=-20'}})\n"
        "  local ok, why = pcall(sound.set, voice, {effects = {'echo:delay=99'}})\n"
        "  assert(not ok and why:find('delay must be from', 1, true))\n"
        "  ok, why = pcall(sound.play, 'steady.wav', {loops = true})\n"
        "  assert(not ok and why:find('did you mean \"loop\"', 1, true))\n"
        "  if frames == 3 and sound.state(voice) == 'playing' then\n"
        "    sound.set(voice, {volume = 1, effects = {'limiter:ceiling=-20', 'fader:gain=6'}})\n"
        "  end\n"
        "end\n"
        "return screen\n");
    mst_stereo early;
    mst_stereo late;
    listen(state, game, "{}", &early, &late);
    assert_near(early.left, 0.025, 1e-3);
    assert_near(late.left, 0.2, 2e-3);
}

static void check_names_each_faulty_sound(void **state) {
    const char *game = write_game(state, "\"died\": {\"sound\": \"clang\"}",
                                  "\"clank\": \"gone.wav\", \"torn\": \"types.json\", \"far\": \"../flat.r16\","
                                  "\"odd\": {\"file\": \"steady.wav\", \"effects\": [\"echo:delay=9\"]}");
    program_result result = run_muster(state, "check", game);
    const char *const causes[] = {"sounds.clank: ", "types.json: is damaged",
                                  "sounds.far: ", "sounds.odd.effects[0]: echo: delay must be from",
                                  "did you mean \"clank\""};
    for (int i = 0; i < MST_COUNT_OF(causes); i++) {
        assert_that(strstr(result.messages, causes[i]) || strstr(result.output, causes[i]), "no \"%s\" in %s%s",
                    causes[i], result.messages, result.output);
    }
    assert_int_equal(result.status, 1);
}

TEST_SUITE(play_sound, TEST(an_activity_loops_on_its_side_of_the_screen), TEST(an_event_plays_a_file_once),
           TEST(a_cue_changes_the_music_and_the_settings_lower_it),
           TEST(an_occluder_takes_its_shape_from_its_model_or_a_mesh),
           TEST(a_script_plays_a_sound_and_changes_its_chain), TEST(check_names_each_faulty_sound))
