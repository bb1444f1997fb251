// What a release stored must open in every later one. Add the files of each release whose format or simulation is
// new, and never make these again:
//
//     muster sim tests/fixtures/tiny --ticks 450 --bots rash,calm,closed --save tiny-V.save --record tiny-V.replay
//
// Nothing here depends on how the simulation behaves from the stored state on, so changing it breaks none of this.
#include "tiny.h"

#include "world/sim/entities.h"
#include "world/sim/players.h"
#include "world/sim/stock.h"

#define OLD_SAVE TINY_GAME "-0.1.save"
#define OLD_REPLAY TINY_GAME "-0.1.replay"

enum { STORED_TICK = 450 };

static int count_of(const mst_sim *sim, int owner, const char *type) {
    int count = 0;
    for (int i = 0; i < sim->identities->count; i++) {
        const mst_identity *identity = mst_pool_at(sim->identities, i);
        count += identity->owner == owner && identity->type == mst_sim_symbol(sim, type);
    }
    return count;
}

static void assert_is_as_stored(const mst_session *session) {
    const mst_sim *sim = mst_match_sim(mst_session_match(session));
    assert_int_equal(sim->tick, STORED_TICK);
    assert_true(count_of(sim, 1, "archer") == 8 && count_of(sim, 2, "tower") == 1);
    assert_near(mst_stock_of(sim, 1, mst_sim_symbol(sim, "wood")), 335.0, 0.0);
    assert_near(mst_entity_position(sim, 17).x, 26.1153, 1e-3);
    assert_near(mst_entity_position(sim, 17).z, 29.5367, 1e-3);
    assert_true(mst_player_get(sim, 3)->closed);
    assert_true(mst_map_hash(sim->map) != mst_map_hash(sim->base_map)); // trees have been felled
}

static void the_first_releases_save_opens_whole_and_plays_on(void **state) {
    const char *game = tiny_copy(state);
    tiny_edit(state, "rules.lua", "state.gifts = 0",
              "state.gifts = 0\ngame.on('tick', function()\n"
              "if game.tick == 450 then print('gifts ' .. state.gifts .. ' of ' .. state.in_play) end end)");
    tiny_edit(state, "bot.lua", "state.turn = state.turn + 1",
              "state.turn = state.turn + 1 print('turn ' .. state.turn)");
    captured_log log = {0};
    mst_session *session = tiny_open((mst_session_def){.match = {game, .log = capture_log(&log)}, .save = OLD_SAVE});
    assert_string_equal(log.text, "");
    assert_is_as_stored(session);
    assert_string_equal(mst_bot_level(mst_session_bot(session, 1)), "rash");
    tiny_run(session, STORED_TICK + 100);
    assert_int_equal(mst_session_tick(session), STORED_TICK + 100);
    assert_contains(log.text, "gifts 70 of 2");
    assert_contains(log.text, "turn 24");
    mst_session_destroy(session);
}

static void the_first_releases_replay_plays_to_the_same_end(void **state) {
    (void)state;
    mst_session *session = tiny_open((mst_session_def){.replay = OLD_REPLAY});
    const mst_sim *sim = mst_match_sim(mst_session_match(session));
    mst_vec3 start = mst_entity_position(sim, 17);
    tiny_run(session, 100);
    assert_true(fabsf(mst_entity_position(sim, 17).x - start.x) > 3.0f); // so its orders were read
    tiny_run(session, 10 * STORED_TICK);
    assert_is_as_stored(session);
    tiny_seek(session, 410);
    assert_int_equal(sim->tick, 410);
    mst_session_destroy(session);
}

TEST_SUITE(old_files, TEST(the_first_releases_save_opens_whole_and_plays_on),
           TEST(the_first_releases_replay_plays_to_the_same_end))
