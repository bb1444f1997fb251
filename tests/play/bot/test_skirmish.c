// Skirmish's own bot, in short. bench/bots plays a league.
#include "duel.h"

#include "world/sim/entities.h"
#include "world/sim/totals.h"

enum { MINUTE = 60 * MST_TICKS_PER_SECOND };

static duel resume(const duel *saved, const mst_match_def *def) {
    duel resumed = duel_open(def, mst_bot_level(saved->bots[0]), mst_bot_level(saved->bots[1]));
    mst_error error;
    mst_bytes bytes = {0};
    mst_match_snapshot(saved->match, &bytes);
    assert_succeeds(mst_match_restore(resumed.match, &bytes, &error), error);
    for (int i = 0; i < MST_COUNT_OF(resumed.bots); i++) {
        bytes.size = 0;
        mst_bot_save(saved->bots[i], &bytes);
        assert_succeeds(mst_bot_restore(resumed.bots[i], &bytes, &error), error);
    }
    mst_bytes_free(&bytes);
    return resumed;
}

static void assert_same(const duel *first, const duel *second) {
    mst_error difference;
    assert_that(!mst_match_find_difference(first->match, second->match, &difference), "at tick %d: %s",
                mst_match_sim(first->match)->tick, difference.message);
}

// A second match takes only the orders, and now and then a third is resumed from a save for a while.
static void hard_beats_easy_and_the_match_replays_and_resumes_exactly(void **state) {
    (void)state;
    enum { RESUMED_TICKS = 150 };
    captured_log log = {0};
    mst_match_def def = {.game = "skirmish", .map = "meadows", .seed = 2, .log = capture_log(&log)};
    duel played = duel_open(&def, "easy", "hard");
    duel replayed = duel_open(&def, NULL, NULL);
    duel resumed = {0};
    const mst_sim *sim = mst_match_sim(played.match);
    while (!sim->winner && sim->tick < 20 * MINUTE) {
        mst_order_array orders = {0};
        duel_step(&played, &orders);
        mst_match_step(replayed.match, orders.items, orders.count);
        mst_orders_free_all(&orders);
        if (resumed.match) {
            duel_step(&resumed, NULL);
        }
        if (sim->tick % (3 * MINUTE + 7) == 0) {
            resumed = resume(&played, &def);
        } else if (resumed.match && (sim->tick % (3 * MINUTE + 7) == RESUMED_TICKS || sim->winner)) {
            assert_same(&played, &resumed);
            duel_close(&resumed);
            resumed = (duel){0};
        }
    }
    assert_same(&played, &replayed);
    assert_int_equal(sim->winner, 2);
    assert_true(sim->tick > 5 * MINUTE);
    assert_true(mst_totals_of(sim, 1)->trained >= 10 && mst_totals_of(sim, 1)->built >= 3);
    assert_int_equal(mst_bot_fault_count(played.bots[0]) + mst_bot_fault_count(played.bots[1]), 0);
    duel_close(&resumed);
    duel_close(&replayed);
    duel_close(&played);
}

static void a_bot_takes_over_a_seat_in_mid_match(void **state) {
    (void)state;
    mst_match_def def = {.game = "skirmish", .map = "meadows", .seed = 3};
    duel game = duel_open(&def, "easy", NULL);
    const mst_sim *sim = mst_match_sim(game.match);
    duel_run(&game, 2 * MINUTE);
    mst_bot_destroy(game.bots[0]);
    mst_error error;
    game.bots[0] = mst_bot_create(&(mst_bot_def){game.match, 1, "hard", 9}, &error);
    mst_totals before = *mst_totals_of(sim, 1);
    duel_run(&game, MINUTE + MINUTE / 2);
    assert_true(mst_totals_of(sim, 1)->trained >= before.trained + 4);
    assert_true(mst_totals_of(sim, 1)->built > before.built);
    assert_int_equal(mst_bot_fault_count(game.bots[0]), 0);
    duel_close(&game);
}

TEST_SUITE(skirmish, TEST(hard_beats_easy_and_the_match_replays_and_resumes_exactly),
           TEST(a_bot_takes_over_a_seat_in_mid_match))
