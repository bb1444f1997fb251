// Saving, loading and watching replays in the window, by listed input events.
#include "support/program.h"

#include "core/base/os.h"

static const char game[] = MUSTER_SOURCE_FOLDER "/tests/fixtures/tiny";

// Each frame is ten ticks. The interface is 1280 by 720 units, and so two to a pixel.
static json_t *run(void **state, const char *command, const char *argument, const char *frames, const char *events) {
    const char *input = scratch_write_json(state, "input.json", mst_path_format("{'events': [%s]}", events).text);
    program_result result = run_muster(state, command, game, argument, "--frames", frames, "--frame-rate", "2",
                                       "--size", "640x360", "--quality", "low", "--input", input, "--json");
    assert_that(!strstr(result.messages, ".lua"), "%s", result.messages);
    return program_json(result);
}

static int take_number(json_t *end, const char *key) {
    int number = (int)json_integer_value(json_object_get(end, key));
    json_decref(end);
    return number;
}

static bool is_saved(void **state, const char *name) {
    const char *path = scratch_path(state, mst_path_join("data/muster/saves/Tiny", name).text);
    return mst_os_file_status(path).kind == MST_FILE_REGULAR;
}

static void the_quick_keys_and_the_menu_save_and_load(void **state) {
    json_decref(run(state, "play", "--skip-menu", "11",
                    "{'frame': 4, 'tap': 'F5'}, {'frame': 5, 'tap': 'Escape'},"
                    "{'frame': 7, 'at': [320, 142], 'tap': 'Mouse Left'},"
                    "{'frame': 9, 'type': '../Aube é'}, {'frame': 10, 'tap': 'Return'}"));
    assert_true(is_saved(state, "Quick save.save") && is_saved(state, "_._Aube é.save"));

    // The match would be at tick 40 without the load.
    assert_true(take_number(run(state, "play", "--skip-menu", "4", "{'frame': 1, 'tap': 'F9'}"), "tick") >= 50);

    // A save that cannot be read leaves the match running.
    scratch_write(state, "data/muster/saves/Tiny/Quick save.save", "");
    json_t *end = run(state, "play", "--skip-menu", "3", "{'frame': 1, 'tap': 'F9'}");
    assert_string_equal(json_string_value(json_object_get(end, "screen")), "screens.dialog");
    assert_near(take_number(end, "tick"), 30, 1);
}

static void a_played_match_is_watched_with_its_timeline_and_fog(void **state) {
    const char *replay = scratch_path(state, "played.replay");
    json_decref(run(state, "play", mst_path_format("--record=%s", replay).text, "6",
                    "{'frame': 1, 'tap': ']'}, {'frame': 2, 'tap': ']'}, {'frame': 3, 'tap': ']'}"));
    json_t *recorded = program_json(run_muster(state, "replay", game, replay, "--headless", "--json"));
    assert_true(json_is_false(json_object_get(recorded, "differs")));
    int length = take_number(recorded, "tick");
    assert_true(length > 80);

    // Paused, and then to the end, back to the middle of the timeline, and through the first player's eyes.
    json_t *end = run(state, "replay", replay, "8",
                      "{'frame': 1, 'tap': 'P'}, {'tap': 'PageDown'},"
                      "{'frame': 2, 'at': [320, 15], 'tap': 'Mouse Left'},"
                      "{'frame': 3, 'at': [390, 34], 'tap': 'Mouse Left'},"
                      "{'frame': 5, 'at': [390, 68], 'tap': 'Mouse Left'}");
    assert_int_equal(json_integer_value(json_object_get(end, "player")), 1);
    assert_near(take_number(end, "tick"), length / 2.0, 2.0);
}

TEST_SUITE(save_screens, TEST(the_quick_keys_and_the_menu_save_and_load),
           TEST(a_played_match_is_watched_with_its_timeline_and_fog))
