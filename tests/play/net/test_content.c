#include "party.h"

typedef struct edit {
    const char *file, *text;
    const char *named; // NULL if the edit makes no difference
} edit;

static const edit edits[] = {
    {"game.json",
     "{'name': 'Other', 'environment': {'time': '10:00'}, 'defaults': {'player': {'units': {'archer': 4.0}}}}", NULL},
    {"types.json",
     "{'archer': {'model': 'bowman', 'vision': 14, 'health': {'most': 5000}, 'mover': {'radius': 0.4, 'speed': 3},"
     " 'weapons': [{'damage': 3, 'range': 8, 'reload': 1.5, 'shot': 'ballistic', 'speed': 8, 'model': 'arrow'}]}}",
     NULL},
    {"bot.lua", "", NULL},
    {"interface/hud.lua", "return {}", NULL},
    {"maps/duel/level.json", "{'players': 3}", NULL},
    {"maps/field/level.json", "{'name': 'Field', 'players': 8 /* all */,}", NULL},
    {"game.json", "{'defaults': {'player': {'units': {'archer': 5}}}}", "game.json differs"},
    {"game.json", "{'defaults': {'player': {'units': {'archer': 4}}}, 'tides': 2}", "game.json differs"},
    {"game.json", "{'defaults': {'player': {'units': {'archer': 4}}, 'tides': 2}}", "game.json differs"},
    {"maps/field/level.json", "{'players': 8, 'tides': 2}", "the map's level.json differs"},
    {"types.json", "{'archer': {'health': 5000}}", "types.json differs"},
    {"lib/dice.lua", "return {roll = function() return 6 end}", "lib/dice.lua differs"},
    {"rules.lua", "state.luck = 0", "rules.lua differs; lib/dice.lua is only in the host's"},
    {"maps/field/level.json", "{'players': 8, 'entities': [{'type': 'archer'}]}", "the map's level.json differs"},
    {"maps/field/terrain.json", "{'size': 64, 'cell_size': 2}", "the map's terrain.json differs"},
};

static bool is_like_melee(const char *game, mst_error *error) {
    mst_content hosts = {0};
    mst_content own = {0};
    assert_succeeds(mst_content_measure(&(mst_match_def){.game = MELEE, .map = "field"}, &hosts, error), *error);
    assert_succeeds(mst_content_measure(&(mst_match_def){.game = game, .map = "field"}, &own, error), *error);
    bool is_alike = mst_content_compare(&own, &hosts, error);
    mst_array_free(&hosts);
    mst_array_free(&own);
    return is_alike;
}

static void only_what_the_simulation_reads_counts(void **state) {
    for (int i = 0; i < MST_COUNT_OF(edits); i++) {
        mst_path name = mst_path_format("copy %d", i);
        const char *game = copy_melee(state, name.text);
        scratch_write_json(state, mst_path_join(name.text, edits[i].file).text, edits[i].text);
        mst_error error = {0};
        assert_that(is_like_melee(game, &error) == !edits[i].named, "edit %d: %s", i, error.message);
        assert_contains(error.message, edits[i].named ? edits[i].named : "");
    }
}

static void files_saved_on_windows_are_the_same(void **state) {
    static const char *const files[] = {"game.json", "types.json", "rules.lua", "lib/dice.lua",
                                        "maps/field/level.json"};
    const char *game = copy_melee(state, "Mêlée copy");
    mst_error error;
    for (int i = 0; i < MST_COUNT_OF(files); i++) {
        mst_path path = mst_path_join(game, files[i]);
        mst_bytes saved = {0};
        mst_write_raw(&saved, "\xef\xbb\xbf", 3);
        for (const char *text = scratch_read(state, path.text); *text; text++) {
            mst_write_raw(&saved, *text == '\n' ? "\r\n" : text, *text == '\n' ? 2 : 1);
        }
        assert_succeeds(mst_file_write(path.text, saved.data, saved.size, &error), error);
        mst_bytes_free(&saved);
    }
    assert_int_equal(rename(mst_path_join(game, "lib").text, mst_path_join(game, "Lib").text), 0);
    assert_succeeds(is_like_melee(mst_path_format("%s/", game).text, &error), error);
}

static void a_map_from_outside_the_game_needs_the_guests_own_copy(void **state) {
    const char *grid = "type octile\nheight 4\nwidth 4\nmap\n....\n....\n....\n....\n";
    const char *game = copy_melee(state, "game");
    scratch_write_json(state, "game/game.json", "{'players': 2}");
    party *all = party_create(state);
    mst_net_def def = {.game = game, .map = scratch_write(state, "a/plain.map", grid), .is_unattended = true};
    def.last_tick = 10;
    party_host(all, def);
    def.map = NULL;
    peer *without = party_join(all, def, 0.01);
    party_run(all, 0.5);
    assert_failed(without, "plain.map, is not one of the game's");

    def.map = scratch_write(state, "b/renamed.map", grid);
    peer *with = party_join(all, def, 0.01);
    party_finish(all);
    assert_int_equal(peer_status(with).phase, MST_NET_ENDED);
    party_destroy(all);
}

TEST_SUITE(content, TEST(only_what_the_simulation_reads_counts), TEST(files_saved_on_windows_are_the_same),
           TEST(a_map_from_outside_the_game_needs_the_guests_own_copy))
