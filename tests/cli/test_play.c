// `muster play`, by listed input events.
#include "field_game.h"

#include "core/image/image.h"

// Ids 2 to 4: two of the player's, in the middle of the screen and to its right, and another player's to its left.
static const char three_cubes[] = "{\"type\": \"cube\", \"owner\": 1, \"at\": [64, 64]},"
                                  "{\"type\": \"cube\", \"owner\": 1, \"at\": [72, 64]},"
                                  "{\"type\": \"cube\", \"owner\": 2, \"at\": [56, 64]}";

#define BOX_ALL "{'frame': 1, 'at': [20, 20], 'press': 'Mouse Left'}, {'at': [300, 160], 'release': 'Mouse Left'}"
#define CLICK_MIDDLE "{'frame': 1, 'at': [160, 88], 'tap': 'Mouse Left'}"

// Plays four seconds at 320x180, with the events written with ' for ".
static json_t *play(void **state, const char *game, const char *events) {
    const char *input = scratch_write_json(state, "input.json", mst_path_format("{'events': [%s]}", events).text);
    return program_json(run_muster(state, "play", game, "--frames", "12", "--frame-rate", "3", "--size", "320x180",
                                   "--input", input, "--json"));
}

static double selected(const json_t *end, int index, const char *key, int part) {
    const json_t *value = json_object_get(json_array_get(json_object_get(end, "selected"), (size_t)index), key);
    assert_non_null(value);
    return json_number_value(json_is_array(value) ? json_array_get(value, (size_t)part) : value);
}

static int selected_count(const json_t *end) {
    return (int)json_array_size(json_object_get(end, "selected"));
}

static double camera(const json_t *end, const char *key, int part) {
    const json_t *value = json_object_get(json_object_get(end, "camera"), key);
    return json_number_value(json_is_array(value) ? json_array_get(value, (size_t)part) : value);
}

static void a_click_selects_and_a_right_click_sends_the_unit_to_that_pixel(void **state) {
    json_t *end =
        play(state, field_game_write(state, three_cubes), CLICK_MIDDLE ", {'at': [220, 140], 'tap': 'Mouse Right'}");
    assert_int_equal(selected_count(end), 1);
    assert_near(selected(end, 0, "id", 0), 2, 0);
    assert_near(selected(end, 0, "screen", 0), 220, 3);
    assert_near(selected(end, 0, "screen", 1), 140, 3);
    json_decref(end);
}

static void a_box_takes_only_the_players_own_and_escape_lets_go(void **state) {
    const char *game = field_game_write(state, three_cubes);
    json_t *end = play(state, game, BOX_ALL ", {'tap': 'Space'}");
    assert_int_equal(selected_count(end), 2);
    assert_true(fabs(selected(end, 1, "position", 0) - 72) + fabs(selected(end, 1, "position", 2) - 64) > 5);
    json_decref(end);
    end = play(state, game, BOX_ALL ", {'tap': 'Escape'}");
    assert_int_equal(selected_count(end), 0);
    json_decref(end);
}

static void a_right_drag_turns_the_camera_and_gives_no_order(void **state) {
    json_t *end = play(state, field_game_write(state, three_cubes),
                       CLICK_MIDDLE
                       ", {'at': [100, 140], 'press': 'Mouse Right'}, {'at': [220, 140]}, {'release': 'Mouse Right'}");
    assert_near(fabs(camera(end, "azimuth", 0)), 30, 1);
    assert_near(selected(end, 0, "position", 2), 64, 0.01);
    json_decref(end);
}

static void assert_moves(void **state, const char *game, const char *events, const char *key, int part, double start,
                         int sign) {
    json_t *end = play(state, game, events);
    assert_that((camera(end, key, part) - start) * sign > 3, "after %s, %s is %g", events, key, camera(end, key, part));
    json_decref(end);
}

static void the_edges_pan_the_wheel_zooms_and_keys_can_be_rebound(void **state) {
    const char *game = field_game_write(state, three_cubes);
    assert_moves(state, game, "{'at': [319, 90]}", "focus", 0, FIELD_MIDDLE, 1);
    assert_moves(state, game, "{'wheel': 30}", "radius", 0, 20, -1);
    scratch_write_json(state, "config/muster/settings.json", mst_path_format("{'controls': {'back': 'w'}}").text);
    assert_moves(state, game, "{'press': 'W'}", "focus", 1, FIELD_MIDDLE, 1);
}

static void a_click_beside_a_cones_tip_takes_it_only_when_picking_by_box(void **state) {
    const char *game = field_game_write(
        state, "{\"type\": \"cube\", \"owner\": 1, \"at\": [64, 64], \"model\": {\"name\": \"cone\", \"scale\": 16}}");
    for (int exact = 0; exact <= 1; exact++) {
        scratch_write_json(state, "config/muster/settings.json",
                           mst_path_format("{'exact_picking': %s}", exact ? "true" : "false").text);
        json_t *end = play(state, game, "{'frame': 1, 'at': [185, 40], 'tap': 'Mouse Left'}");
        assert_int_equal(selected_count(end), !exact);
        json_decref(end);
    }
}

static void broken_settings_are_reported_and_kept(void **state) {
    const char *game = field_game_write(state, three_cubes);
    const char *broken = "{\"controls\": {\"stop\": \"Spcae\"}}";
    const char *path = scratch_write(state, "config/muster/settings.json", broken);
    program_result run = run_muster(state, "play", game, "--frames", "1", "--size", "64x64");
    assert_int_equal(run.status, 0);
    assert_contains(run.messages, "controls.stop: there is no key or button \"Spcae\"; did you mean \"Space\"?");
    run = run_muster(state, "play", game, "--frames", "1", "--size", "64x64", "--settings", path);
    assert_int_equal(run.status, 0);
    assert_contains(run.messages, "using the default settings");
    assert_string_equal(scratch_read(state, path), broken);
    assert_int_equal(run_muster(state, "play", game, "--settings", scratch_path(state, "gone.json")).status, 1);
}

static void with_no_display_it_writes_a_screenshot_and_says_so(void **state) {
    const char *shot = scratch_path(state, "shot.png");
    program_result run =
        run_muster(state, "play", field_game_write(state, three_cubes), "--size", "96x54", "--screenshot", shot);
    assert_int_equal(run.status, 0);
    assert_contains(run.messages, "There is no display");
    assert_contains(run.messages, shot);
    mst_error error;
    mst_image image;
    assert_succeeds(mst_image_load(shot, &(mst_image_def){0}, &image, &error), error);
    assert_true(image.width == 96 && image.height == 54);
    mst_image_free(&image);
}

static void every_kind_of_map_plays_without_a_warning(void **state) {
    const char *maps[] = {
        scratch_write(state, "grid.map", "height 2\nwidth 2\nmap\n.@\n..\n"),
        scratch_write(state, "dot.r16", "ab"),
        scratch_write(state, "terrain.json", "{\"size\": [3, 300]}"),
        "isle",
    };
    for (int i = 0; i < MST_COUNT_OF(maps); i++) {
        program_result run = run_muster(state, "play", "--frames", "1", "--size", "32x32", "--map", maps[i]);
        assert_int_equal(run.status, 0);
        assert_string_equal(run.messages, "");
    }
}

static void bad_input_gets_one_message(void **state) {
    const char *cases[][3] = {
        {"--map", scratch_path(state, "missing.png"), "missing.png"},
        {"--map", scratch_write(state, "cut.png", "\x89PNG\r\n\x1a\n"), "cut.png"},
        {"--map", scratch_write(state, "notes.txt", "hello"), "notes.txt"},
        {"--map", "medows", "did you mean \"meadows\""},
        {"--input", scratch_write(state, "input.json", "{\"events\": [{\"tap\": 3}]}"), "events[0].tap"},
        {"--player", "9", "no player 9"},
        {"--", scratch_path(state, "no game"), "no game"},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        program_result run = run_muster(state, "play", "--frames", "1", cases[i][0], cases[i][1]);
        assert_refused(run, cases[i][2]);
        assert_ptr_equal(strchr(run.messages, '\n'), strrchr(run.messages, '\n'));
    }
    assert_refused(run_program(state, "MESA_GL_VERSION_OVERRIDE=2.1", muster_program(), "play", "--frames", "1"),
                   "3.3");
}

TEST_SUITE(play, TEST(a_click_selects_and_a_right_click_sends_the_unit_to_that_pixel),
           TEST(a_box_takes_only_the_players_own_and_escape_lets_go),
           TEST(a_right_drag_turns_the_camera_and_gives_no_order),
           TEST(the_edges_pan_the_wheel_zooms_and_keys_can_be_rebound),
           TEST(a_click_beside_a_cones_tip_takes_it_only_when_picking_by_box),
           TEST(broken_settings_are_reported_and_kept), TEST(with_no_display_it_writes_a_screenshot_and_says_so),
           TEST(every_kind_of_map_plays_without_a_warning), TEST(bad_input_gets_one_message))
