// Orders and questions about what a team only remembers. Each is tried with and without a hidden change, since the
// answer must not depend on one.
#include "arena.h"

#include "world/sim/construction.h"
#include "world/sim/health.h"
#include "world/sim/placement.h"
#include "world/sim/stock.h"
#include "world/sim/vision.h"

static const trial_def field = {
    .game = "{'players': 2, 'resources': ['gold'], 'fog': {'explored': true},"
            " 'defaults': {'player': {'stock': {'gold': 100}}}}",
    .types = "{'unit': {'health': 50, 'mover': {'speed': 6, 'radius': 0.4}, 'vision': 8},"
             " 'worker': {'extends': 'unit', 'gatherer': {'rates': {'gold': 5}, 'capacity': 0}, 'builder': ['hut']},"
             " 'sword': {'extends': 'unit', 'weapons': [{'damage': 20}], 'guard': false},"
             " 'hut': {'health': 60, 'obstacle': {'size': [4, 4]}, 'recipe': {'cost': {'gold': 10}, 'seconds': 1},"
             "         'producer': ['worker']},"
             " 'mine': {'obstacle': {'radius': 2}, 'resource': 'gold'}}",
};

// Player 1 sees it for a moment.
static mst_entity place_remembered(mst_match *match, const char *type, int owner) {
    mst_entity entity = trial_spawn(match, type, owner, 50, 32);
    mst_entity scout = trial_spawn(match, "unit", 1, 45, 32);
    trial_run(match, 5, NULL);
    mst_entity_remove(mst_match_sim(match), scout);
    trial_run(match, 10, NULL);
    assert_non_null(mst_vision_memory(mst_match_sim(match), 1, entity));
    return entity;
}

static float gold_of(const mst_match *match) {
    return mst_stock_of(mst_match_sim(match), 1, mst_sim_symbol(mst_match_sim(match), "gold"));
}

static void a_remembered_mine_is_gathered_and_the_queue_goes_on_afterwards(void **state) {
    static const char *const kinds[] = {"auto", "gather"};
    for (int i = 0; i < MST_COUNT_OF(kinds); i++) {
        mst_match_def def = trial_write(state, &field);
        mst_match *match = trial_open(state, &field);
        mst_order order = {.target = place_remembered(match, "mine", MST_NEUTRAL)};
        snprintf(order.kind, sizeof order.kind, "%s", kinds[i]);
        mst_entity worker = trial_spawn(match, "worker", 1, 5, 32);
        assert_null(trial_order(match, worker, order));
        trial_order(match, worker, (mst_order){.kind = "move", .has_point = true, .point = {5, 5}, .queued = true});
        trial_assert_resumes(match, &def, 240);
        int count;
        assert_string_equal(mst_orders_of(mst_match_sim(match), worker, &count)->kind, "gather");
        assert_int_equal(count, 2);
        assert_true(gold_of(match) > 110);
        mst_match_destroy(match);
    }
}

static void an_attack_sets_out_alike_whether_or_not_the_building_still_stands(void **state) {
    mst_vec2 half_way[2];
    for (int is_gone = 0; is_gone < 2; is_gone++) {
        mst_match *match = trial_open(state, &field);
        mst_entity hut = place_remembered(match, "hut", 2);
        mst_entity sword = trial_spawn(match, "sword", 1, 5, 32);
        if (is_gone) {
            mst_health_kill(mst_match_sim(match), hut, 0);
        }
        assert_null(trial_order(match, sword, arena_attack(hut)));
        assert_int_equal(trial_run(match, 80, "refused"), 0);
        half_way[is_gone] = trial_place(match, sword);
        assert_int_equal(trial_run(match, 200, "died"), !is_gone);
        assert_true(trial_place(match, sword).x > 45);
        assert_null(mst_orders_of(mst_match_sim(match), sword, NULL));
        mst_match_destroy(match);
    }
    assert_near(half_way[0].x, half_way[1].x, 0.1);
}

static void what_was_never_seen_is_still_no_target(void **state) {
    mst_match *match = trial_open(state, &field);
    mst_entity sword = trial_spawn(match, "sword", 1, 5, 32);
    mst_entity hut = trial_spawn(match, "hut", 2, 50, 32);
    assert_string_equal(trial_order(match, sword, arena_attack(hut)), "The target cannot be seen");
    assert_string_equal(trial_order(match, sword, (mst_order){.kind = "seek", .target = hut}),
                        "The target cannot be seen");
    mst_match_destroy(match);
}

static void a_rally_on_a_remembered_mine_sets_new_workers_to_it(void **state) {
    mst_match *match = trial_open(state, &field);
    mst_entity mine = place_remembered(match, "mine", MST_NEUTRAL);
    mst_entity hut = trial_spawn(match, "hut", 1, 10, 32);
    assert_null(trial_order(match, hut, (mst_order){.kind = "auto", .target = mine}));
    trial_order(match, hut, (mst_order){.kind = "train", .name = "worker"});
    trial_run(match, 240, NULL);
    assert_true(gold_of(match) > 110);
    mst_match_destroy(match);
}

static const char *foresee(const mst_match *match, float x) {
    mst_sim *sim = mst_match_sim(match);
    uint64_t hash = mst_match_hash(match);
    const char *reason = mst_placement_foresee(sim, 1, &(mst_plot){mst_sim_find_type(sim, "hut"), {x, 32}, 0});
    assert_int_equal(mst_match_hash(match), hash);
    return reason ? reason : "";
}

static void a_plot_is_judged_by_what_is_remembered(void **state) {
    mst_match *match = trial_open(state, &field);
    mst_health_kill(mst_match_sim(match), place_remembered(match, "hut", 2), 0);
    trial_spawn(match, "hut", 2, 30, 32);
    trial_spawn(match, "hut", 1, 10, 32);
    trial_run(match, 10, NULL);
    assert_string_equal(foresee(match, 53), "Something is in the way");
    assert_string_equal(foresee(match, 54), "");
    assert_string_equal(foresee(match, 30), "");
    assert_string_equal(foresee(match, 12), "Something is in the way");
    mst_match_destroy(match);
}

static void a_site_in_the_fog_is_laid_or_refused_only_once_its_ground_is_seen(void **state) {
    for (int is_taken = 0; is_taken < 2; is_taken++) {
        mst_match *match = trial_open(state, &field);
        mst_order order = {.kind = "build", .name = "hut", .has_point = true, .point = {50, 32}};
        mst_array_push(&order.entities, trial_spawn(match, "worker", 1, 5, 32));
        mst_array_push(&order.entities, trial_spawn(match, "worker", 1, 5, 34));
        trial_spawn(match, "hut", 2, 50, is_taken ? 32 : 60);
        assert_null(trial_order(match, 0, order));
        assert_int_equal(trial_run(match, 80, "refused"), 0);
        assert_near(gold_of(match), 100, 0);
        assert_int_equal(trial_run(match, 200, "built"), !is_taken);
        assert_near(gold_of(match), is_taken ? 100 : 90, 0);
        assert_null(mst_orders_of(mst_match_sim(match), order.entities.items[1], NULL));
        mst_array_free(&order.entities);
        mst_match_destroy(match);
    }
}

static void placing_needs_sight_whatever_the_fog_hides(void **state) {
    trial_def def = field;
    def.game = "{'players': 2, 'resources': ['gold'], 'fog': {'explored': true},"
               " 'defaults': {'player': {'stock': {'gold': 100}, 'builder': ['hut']}}}";
    for (int is_taken = 0; is_taken < 2; is_taken++) {
        mst_match *match = trial_open(state, &def);
        mst_sim *sim = mst_match_sim(match);
        mst_order order = {.player = 1, .kind = "place", .name = "hut", .has_point = true, .point = {50, 32}};
        trial_spawn(match, "hut", 2, 50, is_taken ? 32 : 60);
        trial_run(match, 10, NULL);
        assert_string_equal(trial_order(match, 0, order), "That ground is out of sight");
        assert_string_equal(mst_construction_foresee(sim, 1, &(mst_plot){mst_sim_find_type(sim, "hut"), {50, 32}, 0}),
                            "That ground is out of sight");
        trial_spawn(match, "unit", 1, 47, 32);
        trial_run(match, 10, NULL);
        assert_int_equal(trial_order(match, 0, order) != NULL, is_taken);
        mst_match_destroy(match);
    }
}

TEST_SUITE(remembered, TEST(placing_needs_sight_whatever_the_fog_hides),
           TEST(a_remembered_mine_is_gathered_and_the_queue_goes_on_afterwards),
           TEST(an_attack_sets_out_alike_whether_or_not_the_building_still_stands),
           TEST(what_was_never_seen_is_still_no_target), TEST(a_rally_on_a_remembered_mine_sets_new_workers_to_it),
           TEST(a_plot_is_judged_by_what_is_remembered),
           TEST(a_site_in_the_fog_is_laid_or_refused_only_once_its_ground_is_seen))
