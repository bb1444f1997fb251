// Files as people save them read as clean ones do, or the message names the cause.
#include "support/mangle.h"
#include "support/program.h"

static const char skirmish[] = MUSTER_SOURCE_FOLDER "/games/skirmish";

static mst_path hash_after_a_while(void **state, const char *game, const char *orders) {
    program_result run = run_muster(state, "sim", game, "--ticks", "400", "--orders", orders, "--json");
    assert_string_equal(run.messages, "");
    json_t *end = program_json(run);
    mst_path hash = mst_path_format("%s", json_string_value(json_object_get(end, "hash")));
    json_decref(end);
    return hash;
}

static void a_mangled_skirmish_is_the_same_game(void **state) {
    const char *orders = scratch_write_json(
        state, "orders.json", "{'orders': [{'tick': 9, 'order': 'move', 'type': 'peasant', 'point': [90.5, 80]}]}");
    mst_path clean = hash_after_a_while(state, skirmish, orders);

    const char *copy = scratch_path(state, "Mes jeux/Escarmouche à 100%s");
    mst_error error;
    assert_succeeds(mst_folder_create(copy, &error) && mst_file_copy(skirmish, copy, &error), error);
    int way = 0;
    mangle_folder(copy, &way);
    mangle_file(orders, 1);
    assert_true(way > 20);
    assert_string_equal(hash_after_a_while(state, copy, orders).text, clean.text);
    program_result check = run_muster(state, "check", copy);
    assert_that(check.status == 0, "%s", check.messages);
}

static void a_slip_that_cannot_be_read_is_explained(void **state) {
    static const char *const slips[][2] = {
        {"{\"types\": \"data\\units.json\"}", "write / or \\\\"},
        {"{\"types\": \"data\\all.json\"}", "write / or \\\\"},
        {"{\"types\": \"data\\types.json\"}", "write / or \\\\"},
        {"{“name”: 1}", "straight double quotes"},
        {"{'name': 1}", "straight double quotes"},
        {"{\"name\":\xc2\xa0\"a\"}", "no-break space"},
        {"{\"fog\": {\"cell_size\": 2,5}}", "decimal point"},
    };
    for (int i = 0; i < MST_COUNT_OF(slips); i++) {
        program_result run = run_muster(state, "sim", scratch_write(state, "game.json", slips[i][0]), "--ticks", "1");
        assert_refused(run, "game.json: ");
        assert_refused(run, slips[i][1]);
    }
}

TEST_SUITE(as_saved, TEST(a_mangled_skirmish_is_the_same_game), TEST(a_slip_that_cannot_be_read_is_explained))
