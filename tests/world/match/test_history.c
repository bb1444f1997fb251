#include "trial.h"

static const json_t *figure_of(const json_t *history, int player, const char *name) {
    const json_t *players = json_object_get(history, "players");
    return json_object_get(json_object_get(json_array_get(players, (size_t)player - 1), "figures"), name);
}

static void a_long_match_keeps_even_true_samples_through_a_snapshot(void **state) {
    enum { SECONDS_A_UNIT = 100, UNITS = 14 };
    mst_match_def def = trial_write(state, &(trial_def){.types = "{'pawn': {'mover': {}}}"});
    mst_error error;
    mst_match *match = mst_match_open(&def, &error);
    mst_match *restored = mst_match_open(&def, &error);
    assert_succeeds(match && restored, error);
    for (int i = 0; i < UNITS; i++) {
        trial_spawn(match, "pawn", 2, 4.0f + 3.0f * (float)i, 10.0f);
        trial_run(match, SECONDS_A_UNIT * MST_TICKS_PER_SECOND, NULL);
    }
    mst_sim_declare_winner(mst_match_sim(match), 1);
    trial_run(match, 60 * MST_TICKS_PER_SECOND, NULL);
    json_t *history = mst_match_history(match);
    const json_t *times = json_object_get(history, "times");
    assert_int_equal(json_array_size(times), UNITS * SECONDS_A_UNIT / 20 + 1);
    for (size_t i = 0; i < json_array_size(times); i++) {
        int seconds = 20 * (int)i;
        assert_near(json_number_value(json_array_get(times, i)), seconds, 0);
        assert_near(json_number_value(json_array_get(figure_of(history, 1, "units"), i)), 0, 0);
        assert_int_equal(json_number_value(json_array_get(figure_of(history, 2, "units"), i)),
                         mst_min(seconds / SECONDS_A_UNIT + 1, UNITS));
    }

    mst_bytes snapshot = {0};
    mst_match_snapshot(match, &snapshot);
    assert_succeeds(mst_match_restore(restored, &snapshot, &error), error);
    json_t *again = mst_match_history(restored);
    assert_true(json_equal(history, again));
    json_decref(again);
    json_decref(history);
    mst_bytes_free(&snapshot);
    mst_match_destroy(restored);
    mst_match_destroy(match);
}

TEST_SUITE(history, TEST(a_long_match_keeps_even_true_samples_through_a_snapshot))
