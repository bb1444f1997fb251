// muster map import and export.
#include "support/program.h"

#include "core/base/os.h"

static void raw_heights_come_back_through_a_folder_and_a_png(void **state) {
    const char *raw = scratch_write(state, "hills.r16", "abcdefghijkl");
    const char *folder = scratch_path(state, "maps/côte d'or");
    json_t *facts = program_json(run_muster(state, "map", "import", raw, "-o", folder, "--size", "3x2",
                                            "--height-range", "20", "--sea-level", "0", "--json"));
    assert_int_equal(json_integer_value(json_object_get(facts, "width")), 3);
    assert_near(json_number_value(json_object_get(facts, "height_range")), 20.0, 0.0);
    assert_near(json_number_value(json_object_get(facts, "sea_level")), 0.0, 0.0);
    json_decref(facts);

    const char *picture = scratch_path(state, "out.png");
    const char *copy = scratch_path(state, "out.r16");
    assert_int_equal(run_muster(state, "map", "export", folder, "--heights", picture).status, 0);
    assert_int_equal(run_muster(state, "map", "export", picture, "--heights", copy).status, 0);
    assert_string_equal(scratch_read(state, copy), "abcdefghijkl");
    assert_refused(run_muster(state, "map", "export", folder, "--heights", scratch_path(state, "out.gif")), ".png");
}

static void a_refused_import_makes_no_folder(void **state) {
    const char *raw = scratch_write(state, "hills.r16", "abcdefghijkl");
    const char *folder = scratch_path(state, "map");
    assert_refused(run_muster(state, "map", "import", raw, "-o", folder), "hills.r16: 12 bytes is not a square");
    assert_refused(run_muster(state, "map", "import", raw, "-o", folder, "--size", "4x2"),
                   "4x2 16-bit samples take 16");
    assert_int_equal(run_muster(state, "map", "import", raw, "-o", folder, "--size", "4098x1").status, 2);
    assert_int_equal(mst_os_file_status(folder).kind, MST_FILE_MISSING);
}

static void a_generated_map_has_its_games_deposits_and_plays(void **state) {
    const char *game = scratch_write_json(state, "game/game.json", "{'bases': {'home': ['well', 'pit', 'pit']}}");
    scratch_write_json(state, "game/types.json", "{'well': {}, 'pit': {}}");
    const char *folder = scratch_path(state, "game/maps/new");
    json_t *facts = program_json(run_muster(state, "map", "generate", "-o", folder, "--players", "3", "--size",
                                            "120x110", "--game", game, "--json"));
    assert_int_equal(json_integer_value(json_object_get(facts, "deposits")), 9);
    json_decref(facts);
    assert_int_equal(run_muster(state, "check", game).status, 0);

    assert_int_equal(run_muster(state, "map", "generate", "-o", folder, "--players", "4", "--size", "128x128").status,
                     0);
    assert_contains(run_muster(state, "sim", "skirmish", "--map", folder, "--ticks", "1").output, "units: 24");

    scratch_write_json(state, "game/game.json", "{'bases': {'home': ['wel']}}");
    assert_refused(run_muster(state, "check", game), "bases.home[0]: there is no type \"wel\"");
}

static void generating_replaces_no_work_unless_forced(void **state) {
    const char *folder = scratch_path(state, "map");
    assert_refused(run_muster(state, "map", "generate", "-o", folder, "--players", "8", "--size", "96x96"),
                   "each side");
    assert_int_equal(mst_os_file_status(folder).kind, MST_FILE_MISSING);
    assert_int_equal(run_muster(state, "map", "generate", "-o", folder, "--size", "96x96").status, 0);
    const char *level = scratch_write(state, "map/level.json", "{}");
    assert_refused(run_muster(state, "map", "generate", "-o", folder, "--size", "96x96"), "--force");
    assert_string_equal(scratch_read(state, level), "{}");
    assert_int_equal(run_muster(state, "map", "generate", "-o", folder, "--size", "96x96", "--force").status, 0);
    assert_contains(scratch_read(state, level), "gold_mine");
}

TEST_SUITE(map, TEST(a_generated_map_has_its_games_deposits_and_plays), TEST(generating_replaces_no_work_unless_forced),
           TEST(raw_heights_come_back_through_a_folder_and_a_png), TEST(a_refused_import_makes_no_folder))
