// Saves and replays through `muster sim`, `muster replay` and `muster diff`.
#include "support/program.h"

#define TINY_GAME MUSTER_SOURCE_FOLDER "/tests/fixtures/tiny"

static const char game[] = TINY_GAME;

static const char *text_of(void **state, program_result run, const char *key) {
    json_t *result = program_json(run);
    char *text = json_dumps(json_object_get(result, key), JSON_ENCODE_ANY);
    const char *kept = scratch_read(state, scratch_write(state, "result", text));
    mst_free(text);
    json_decref(result);
    return kept;
}

#define result_of(state, key, ...) text_of((state), run_muster((state), __VA_ARGS__, "--json"), (key))

static void a_match_is_the_same_loaded_replayed_and_sought(void **state) {
    const char *save = scratch_path(state, "mi lieu é.save");
    const char *replay = scratch_path(state, "all.replay");
    const char *end = result_of(state, "hash", "sim", game, "--ticks", "600", "--record", replay);
    const char *middle = result_of(state, "hash", "sim", game, "--ticks", "437", "--save", save);
    assert_string_equal(result_of(state, "hash", "sim", game, "--ticks", "600", "--load", save, "--check-restore"),
                        end);
    assert_string_equal(result_of(state, "hash", "replay", game, replay, "--headless", "--seek", "437"), middle);
    assert_string_equal(result_of(state, "differs", "replay", game, replay, "--headless"), "false");
    assert_refused(run_muster(state, "replay", game, save, "--headless"), "é.save: is a save, not a replay");
    assert_refused(run_muster(state, "sim", game, "--ticks", "1", "--save", scratch_path(state, "no/folder.save")),
                   "folder.save");
}

static void a_bare_heightmap_is_read_again_as_it_was(void **state) {
    static const char heights[] = TINY_GAME "/maps/yard/heights.png";
    const char *save = scratch_path(state, "bare.save");
    const char *hash = result_of(state, "hash", "sim", game, "--map", heights, "--height-range", "3.3", "--sea-level",
                                 "0", "--cell-size", "2", "--ticks", "20", "--save", save);
    assert_refused(run_muster(state, "sim", game, "--load", save, "--ticks", "20"),
                   "\"heights.png\", which is not one of Tiny's own; pass it to --map");
    assert_string_equal(result_of(state, "hash", "sim", game, "--load", save, "--map", heights, "--ticks", "20"), hash);
}

static void bots_take_the_levels_and_teams_that_are_listed(void **state) {
    assert_string_equal(result_of(state, "units", "sim", game, "--ticks", "200", "--bots", "none,closed"), "11");
    assert_string_not_equal(result_of(state, "hash", "sim", game, "--ticks", "200", "--bots", "calm:1,calm:1"),
                            result_of(state, "hash", "sim", game, "--ticks", "200", "--bots", "calm"));
    assert_refused(run_muster(state, "sim", game, "--ticks", "1", "--bots", "wild"), "use calm or rash");
    assert_refused(run_muster(state, "sim", game, "--ticks", "1", "--bots", "calm:0"), "from 1 to 16");
    assert_refused(run_muster(state, "sim", game, "--ticks", "1", "--bots", ",,,"), "only 3 seats");
}

static void diff_names_the_entity_component_and_field(void **state) {
    const char *plain = scratch_path(state, "plain.save");
    const char *turned = scratch_path(state, "turned.save");
    const char *orders = scratch_write_json(
        state, "orders.json", "{'orders': [{'tick': 0, 'order': 'move', 'entities': [17], 'point': [5, 20]}]}");
    result_of(state, "tick", "sim", game, "--ticks", "5", "--bots", "none", "--save", plain);
    result_of(state, "tick", "sim", game, "--ticks", "5", "--bots", "none", "--save", turned, "--orders", orders);
    assert_string_equal(result_of(state, "difference", "diff", plain, turned, "--game", game),
                        "\"entity 17 (archer): transform.position\"");
    assert_string_equal(result_of(state, "same", "diff", plain, plain, "--game", game), "true");
    assert_refused(run_muster(state, "diff", plain, turned), "pass its folder to --game");

    result_of(state, "tick", "sim", "sandbox", "--ticks", "0", "--save", plain);
    assert_string_equal(result_of(state, "same", "diff", plain, plain), "true");
    assert_refused(run_muster(state, "diff", plain, turned), "turned.save: is of the game \"Tiny\"");
}

TEST_SUITE(saves, TEST(a_match_is_the_same_loaded_replayed_and_sought), TEST(a_bare_heightmap_is_read_again_as_it_was),
           TEST(bots_take_the_levels_and_teams_that_are_listed), TEST(diff_names_the_entity_component_and_field))
