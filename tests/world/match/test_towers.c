// Plays examples/towers by orders.
#include "trial.h"

#include "world/sim/stock.h"

enum { DEFENDER = 1, HORDE = 2, SECOND = MST_TICKS_PER_SECOND, FIRST_RAIDER = 9 * SECOND };

static const char game_folder[] = MUSTER_SOURCE_FOLDER "/examples/towers";

typedef struct game {
    mst_match *match;
    mst_sim *sim;
    captured_log log;
} game;

static void open_game(game *opened) {
    *opened = (game){0};
    mst_error error;
    opened->match = mst_match_open(&(mst_match_def){.game = game_folder, .log = capture_log(&opened->log)}, &error);
    assert_succeeds(opened->match, error);
    opened->sim = mst_match_sim(opened->match);
}

static void close_game(game *opened) {
    assert_string_equal(opened->log.text, "");
    mst_match_destroy(opened->match);
}

static float stock(const game *played, const char *resource) {
    return mst_stock_of(played->sim, DEFENDER, mst_sim_symbol(played->sim, resource));
}

static const char *place(const game *played, const char *type, float x, float z) {
    mst_order order = {DEFENDER, "place", .has_point = true, .point = {x, z}};
    snprintf(order.name, sizeof order.name, "%s", type);
    return trial_order(played->match, 0, order);
}

static mst_entity build(const game *played, const char *type, float x, float z) {
    const char *refusal = place(played, type, x, z);
    assert_that(!refusal, "%s", refusal);
    return played->sim->ecs->last_id;
}

static mst_entity first_with(const game *played, const char *component) {
    return mst_pool_next_id(mst_ecs_find_pool(played->sim->ecs, component), 0);
}

static int ticks_until_a_life_is_lost(const game *played) {
    for (float lives = stock(played, "lives"); stock(played, "lives") == lives;) {
        assert_true(played->sim->tick < 60 * SECOND);
        trial_run(played->match, 1, NULL);
    }
    return played->sim->tick;
}

static void waves_overrun_an_undefended_keep(void **state) {
    (void)state;
    game played;
    open_game(&played);
    assert_string_equal(place(&played, "wall", 43, 47), "Build on the field"); // and the steward leaves
    assert_int_equal(trial_run(played.match, 30 * SECOND, "spawned"), 6);
    assert_near(stock(&played, "lives"), 20 - 6, 0);
    assert_int_equal(trial_run(played.match, 25 * SECOND, "spawned"), 10);
    assert_int_equal(played.sim->winner, 0);
    trial_run(played.match, 30 * SECOND, NULL);
    assert_int_equal(played.sim->winner, HORDE);
    close_game(&played);
}

static void a_maze_lengthens_the_way_and_may_not_close_it(void **state) {
    (void)state;
    game open;
    game mazed;
    open_game(&open);
    open_game(&mazed);
    build(&open, "wall", 47, 41);
    for (int square = 0; square < 7; square++) {
        build(&mazed, "wall", 59, (float)(41 + 2 * square));
        build(&mazed, "wall", 63, (float)(55 - 2 * square));
    }
    assert_string_equal(place(&mazed, "wall", 59, 55), "That would close the way");
    assert_string_equal(place(&mazed, "wall", 61, 49), "That would close the way");
    assert_near(stock(&mazed, "gold"), 120 - 14 * 4, 0);
    assert_true(ticks_until_a_life_is_lost(&mazed) > ticks_until_a_life_is_lost(&open) + 4 * SECOND);
    close_game(&open);
    close_game(&mazed);
}

static void a_raider_may_not_be_walled_in(void **state) {
    (void)state;
    game played;
    open_game(&played);
    trial_spawn(played.match, "imp", HORDE, 81, 41);
    build(&played, "wall", 79, 41);
    assert_string_equal(place(&played, "wall", 81, 43), "That would close the way");
    close_game(&played);
}

static void frost_slows_and_more_when_upgraded(void **state) {
    (void)state;
    game played;
    open_game(&played);
    mst_entity frost = build(&played, "frost", 53, 45);
    trial_run(played.match, FIRST_RAIDER, NULL);
    const mst_entity raider = first_with(&played, "raider");
    assert_near(((mst_mover *)trial_component(played.match, raider, "mover"))->speed, 3, 0);
    trial_run(played.match, 4 * SECOND, NULL);
    float before = trial_place(played.match, raider).x;
    trial_run(played.match, SECOND, NULL);
    assert_near(trial_place(played.match, raider).x - before, 3 * 0.6, 0.1);

    assert_null(trial_order(played.match, frost, (mst_order){.kind = "upgrade", .name = "glacier"}));
    trial_run(played.match, 3 * SECOND, NULL);
    assert_near(((mst_mover *)trial_component(played.match, raider + 3, "mover"))->speed, 3 * 0.4, 1e-6);
    close_game(&played);
}

static void towers_earn_upgrade_and_sell_across_a_restore(void **state) {
    (void)state;
    game played;
    open_game(&played);
    mst_entity tower = build(&played, "crossbow", 55, 45);
    trial_run(played.match, SECOND, NULL);
    assert_null(trial_order(played.match, tower, (mst_order){.kind = "upgrade", .name = "ballista"}));
    assert_string_equal(trial_order(played.match, tower, (mst_order){.kind = "sell"}), "Wait for the upgrade");
    trial_run(played.match, FIRST_RAIDER + 2 * SECOND, NULL);
    assert_string_equal(mst_entity_type(played.sim, tower)->name, "ballista");
    assert_non_null(first_with(&played, "raider"));
    trial_assert_resumes(played.match, &(mst_match_def){.game = game_folder}, 8 * SECOND);

    float earned = 6 * 3 + 30;
    assert_near(stock(&played, "gold"), 120 - 20 - 40 + earned, 0);
    assert_null(trial_order(played.match, tower, (mst_order){.kind = "sell"}));
    assert_near(stock(&played, "gold"), 120 - 0.25 * (20 + 40) + earned, 0);
    assert_false(mst_ecs_is_alive(played.sim->ecs, tower));
    assert_null(place(&played, "wall", 55, 45));
    close_game(&played);
}

static void a_player_in_command_gets_time_and_may_call_the_wave(void **state) {
    (void)state;
    game played;
    open_game(&played);
    assert_null(mst_orders_submit(played.sim, &(mst_order){1, "take_command", .amount = 0}));
    assert_int_equal(trial_run(played.match, 30 * SECOND, "spawned"), 0);
    assert_null(mst_orders_submit(played.sim, &(mst_order){1, "call_wave", .amount = 0}));
    assert_int_equal(trial_run(played.match, 5 * SECOND, "spawned"), 6);
    assert_string_equal(mst_orders_submit(played.sim, &(mst_order){1, "call_wave", .amount = 0}),
                        "A wave is here already");
    close_game(&played);
}

TEST_SUITE(towers, TEST(waves_overrun_an_undefended_keep), TEST(a_maze_lengthens_the_way_and_may_not_close_it),
           TEST(a_raider_may_not_be_walled_in), TEST(frost_slows_and_more_when_upgraded),
           TEST(towers_earn_upgrade_and_sell_across_a_restore),
           TEST(a_player_in_command_gets_time_and_may_call_the_wave))
