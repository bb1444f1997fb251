// The editor as a program, driven by an input file.
#include "support/program.h"

static void an_input_file_edits_by_the_names_of_widgets(void **state) {
    scratch_write_json(state, "game/game.json", "{'name': 'Trial'}");
    const char *input = scratch_write_json(
        state, "events.json",
        "{'events': [{'on': 'Tabs/Types', 'tap': 'Mouse Left'}, {'on': 'Types/New', 'tap': 'Mouse Left'},"
        "{'close': true}, {'on': 'Save', 'tap': 'Mouse Left'},"
        "{'on': 'Save the map as/Name', 'type': 'gué'}, {'tap': 'Return'}]}");
    json_t *result = program_json(run_muster(state, "edit", scratch_path(state, "game"), "--input", input, "--frames",
                                             "90", "--size", "640x360", "--quality", "low", "--json"));
    assert_true(json_integer_value(json_object_get(result, "frames")) < 90);
    assert_int_equal(json_integer_value(json_object_get(result, "graphics_errors")), 0);
    assert_true(json_is_false(json_object_get(result, "unsaved")));
    assert_contains(json_string_value(json_object_get(result, "map")), "game/maps/gué");
    assert_contains(scratch_read(state, scratch_path(state, "game/types.json")), "new_unit");
    json_decref(result);
}

static void a_missing_game_is_refused(void **state) {
    assert_refused(run_muster(state, "edit", scratch_path(state, "nowhere"), "--frames", "1"), "nowhere");
}

TEST_SUITE(edit, TEST(an_input_file_edits_by_the_names_of_widgets), TEST(a_missing_game_is_refused))
