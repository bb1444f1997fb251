// `muster sim`, and the promise that a match is the same however it is run.
#include "support/program.h"

// The sandbox after these orders, and a war with scripts, fog and an economy. Any change to how the simulation
// behaves changes them; no machine, compiler or number of threads may. If they differ from the last release's,
// raise MST_SIMULATION_VERSION.
#define GOLDEN_HASH "e0e8a1ca8301dfc9"
#define GOLDEN_WAR_HASH "e259f32c679e2975"

static const char golden_orders[] =
    "{\"orders\": ["
    "{\"tick\": 0, \"order\": \"move\", \"type\": \"soldier\", \"point\": [150, 90]},"
    "{\"tick\": 3, \"order\": \"move\", \"type\": \"tank\", \"point\": [100, 150], \"name\": \"wedge\"},"
    "{\"tick\": 5, \"order\": \"move\", \"type\": \"soldier\", \"player\": 2, \"point\": [128, 128], \"name\": "
    "\"box\"},"
    "{\"tick\": 150, \"order\": \"scatter\"}]}";

static const char *hash_of(void **state, program_result run) {
    json_t *end = program_json(run);
    const char *kept =
        scratch_read(state, scratch_write(state, "hash", json_string_value(json_object_get(end, "hash"))));
    json_decref(end);
    return kept;
}

static void the_golden_match_is_the_same_on_any_threads_and_across_restores(void **state) {
    const char *orders = scratch_write(state, "orders.json", golden_orders);
    static const char *const variants[] = {"--threads=1", "--threads=2", "--threads=5", "--check-restore"};
    for (int i = 0; i < MST_COUNT_OF(variants); i++) {
        program_result run =
            run_muster(state, "sim", "sandbox", "--ticks", "300", "--orders", orders, variants[i], "--json");
        assert_string_equal(run.messages, "");
        assert_string_equal(hash_of(state, run), GOLDEN_HASH);
    }
    assert_string_not_equal(hash_of(state, run_muster(state, "sim", "sandbox", "--ticks", "300", "--orders", orders,
                                                      "--seed", "2", "--json")),
                            GOLDEN_HASH);
}

static void the_golden_war_is_the_same_on_any_threads(void **state) {
    mst_path game = mst_path_of_data("examples/fronts");
    static const char *const thread_counts[] = {"1", "2", "5"};
    for (int i = 0; i < MST_COUNT_OF(thread_counts); i++) {
        program_result run =
            run_muster(state, "sim", game.text, "--ticks", "2400", "--threads", thread_counts[i], "--json");
        assert_string_equal(hash_of(state, run), GOLDEN_WAR_HASH);
    }
}

static void a_refused_order_is_reported_with_its_tick(void **state) {
    const char *orders =
        scratch_write(state, "orders.json", "{\"orders\": [{\"tick\": 2, \"order\": \"move\", \"type\": \"tank\"}]}");
    program_result run = run_muster(state, "sim", "sandbox", "--ticks", "5", "--orders", orders);
    assert_int_equal(run.status, 0);
    assert_contains(run.messages, "at tick 2 was refused: The order needs a place");
    orders = scratch_write(state, "orders.json", "{\"orders\": [{\"order\": \"stop\", \"type\": \"tnak\"}]}");
    assert_refused(run_muster(state, "sim", "sandbox", "--ticks", "5", "--orders", orders),
                   "orders[0].type: there is no type");
}

static void the_village_gathers_builds_trains_researches_and_garrisons(void **state) {
    mst_path game = mst_path_of_data("examples/village");
    program_result plain = run_muster(state, "sim", game.text, "--ticks", "9000", "--threads", "1", "--json");
    static const char *const milestones[] = {"come of age", "house is built", "sharper", "tower is built", "manned"};
    for (int i = 0; i < MST_COUNT_OF(milestones); i++) {
        assert_contains(plain.messages, milestones[i]);
    }
    assert_null(strstr(plain.messages, "warning"));
    json_t *end = program_json(plain);
    assert_int_equal(json_integer_value(json_object_get(end, "winner")), 1);
    json_decref(end);
    program_result restored = run_muster(state, "sim", game.text, "--ticks", "9000", "--check-restore", "--json");
    assert_string_equal(hash_of(state, restored), hash_of(state, plain));
}

TEST_SUITE(sim, TEST(the_golden_match_is_the_same_on_any_threads_and_across_restores),
           TEST(the_golden_war_is_the_same_on_any_threads), TEST(a_refused_order_is_reported_with_its_tick),
           TEST(the_village_gathers_builds_trains_researches_and_garrisons))
