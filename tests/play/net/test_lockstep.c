#include "party.h"

#include "world/sim/health.h"
#include "world/sim/orders.h"
#include "world/sim/players.h"

static void assert_all_ended_in_step(party *all) {
    party_finish(all);
    for (const peer *each = all->peers; each < all->peers + all->count; each++) {
        assert_true(!each->net || (peer_status(each).phase == MST_NET_ENDED && peer_status(each).desyncs == 0));
    }
}

static void assert_replay_ends_as(const char *path, const peer *played) {
    mst_error error;
    assert_succeeds(mst_session_finish(played->session, &error), error);
    mst_session *replay = mst_session_open(&(mst_session_def){.match.game = MELEE, .replay = path}, &error);
    assert_succeeds(replay, error);
    while (mst_session_poll(replay) != MST_PACE_ENDED) {
        mst_session_step(replay);
    }
    assert_int_equal(mst_match_hash(mst_session_match(replay)), mst_match_hash(mst_session_match(played->session)));
    mst_session_destroy(replay);
}

static bool has_orders(const mst_sim *sim, int player) {
    int count;
    return mst_orders_of(sim, unit_of(sim, player), &count) != NULL;
}

static void eight_seats_and_a_spectator_agree_over_a_bad_network(void **state) {
    party *all = party_create(state);
    all->wire.jitter = 0.06;
    all->wire.loss = 0.05;
    mst_net_def def = {.is_unattended = true, .is_dedicated = true, .players = 7, .bots = 1, .most_spectators = 1};
    def.last_tick = 200;
    party_host(all, def)->record = scratch_path(state, "host.replay");
    party_join(all, (mst_net_def){.spectates = true}, 0.01);
    for (int i = 0; i < 7; i++) {
        party_join(all, (mst_net_def){.bot = "", .is_unattended = true}, 0.02 * (i + 1));
    }
    assert_all_ended_in_step(all);
    for (int player = 1; player <= MST_MAX_SEATS; player++) {
        assert_true(has_orders(peer_sim(&all->peers[1]), player));
    }
    assert_replay_ends_as(all->peers[0].record, &all->peers[0]);
    party_destroy(all);
}

// In the giver's own ticks.
static int ticks_until_obeyed(party *all, const peer *giver) {
    const mst_sim *sim = peer_sim(giver);
    int player = peer_status(giver).player;
    mst_entity unit = unit_of(sim, player);
    bool was_moving = has_orders(sim, player);
    mst_order order = {player, "move", .entities = {&unit, 1, 1}, .has_point = true, .point = {32, 32}};
    snprintf(order.kind, sizeof order.kind, "%s", was_moving ? "stop" : "move");
    int given_at = sim->tick;
    mst_session_submit(giver->session, &order);
    while (has_orders(sim, player) == was_moving) {
        assert_that(sim->tick < given_at + 40, "the order was never carried out");
        party_run(all, 0.01);
    }
    return sim->tick - given_at - 1;
}

static void the_input_delay_follows_the_latency_and_is_the_same_for_all(void **state) {
    party *all = party_playing(state, 1, false, 0);
    static const double latencies[] = {0.02, 0.2, 0.05};
    for (int i = 0; i < MST_COUNT_OF(latencies); i++) {
        all->wire.lines[1].latency = latencies[i];
        party_run(all, 12.0);
        int round_trip = (int)(2 * latencies[i] * MST_TICKS_PER_SECOND);
        int hosts = ticks_until_obeyed(all, &all->peers[0]);
        assert_in_range(hosts, round_trip, round_trip + 3);
        assert_near(ticks_until_obeyed(all, &all->peers[1]), hosts, 1);
    }
    party_destroy(all);
}

static void jitter_and_loss_seldom_stop_a_guest(void **state) {
    party *all = party_playing(state, 1, true, 0);
    all->wire.lines[1].latency = 0.15;
    all->wire.jitter = 0.05;
    all->wire.loss = 0.05;
    party_run(all, 5.0);
    all->peers[0].holds = all->peers[1].holds = 0;
    party_run(all, 20.0);
    assert_int_equal(all->peers[0].holds, 0);
    assert_in_range(all->peers[1].holds, 0, 60); // of 2,000 looks
    party_destroy(all);
}

static void a_slow_player_is_named_and_waited_for_but_not_a_stopped_one(void **state) {
    party *all = party_playing(state, 2, false, 300);
    peer *slow = &all->peers[1];
    const peer *other = &all->peers[2];
    slow->tick_seconds = 0.1;
    party_run(all, 8.0);
    mst_member seen = peer_status(other).lobby.members[peer_status(slow).member];
    assert_int_equal(seen.state, MST_MEMBER_SLOW);
    assert_string_equal(seen.name, "Bea");
    assert_in_range(peer_sim(other)->tick - peer_sim(slow)->tick, 0, 30);

    slow->is_frozen = true;
    party_run(all, 8.0);
    assert_int_equal(party_member(all, slow).state, MST_MEMBER_CATCHING_UP);
    assert_true(peer_sim(other)->tick - peer_sim(slow)->tick > 80);
    slow->is_frozen = false;
    slow->tick_seconds = 0.0;
    party_run(all, 1.0);
    assert_int_equal(party_member(all, slow).state, MST_MEMBER_PLAYING);
    assert_all_ended_in_step(all);
    party_destroy(all);
}

static void a_bot_plays_for_a_killed_player_until_the_token_brings_them_back(void **state) {
    party *all = party_playing(state, 2, false, 300);
    peer *host = &all->peers[0];
    int member = peer_status(&all->peers[1]).member;
    party_kill(all, &all->peers[1]);
    wire_time_out(&all->wire, 1);
    party_run(all, 1.0);
    assert_true(peer_has_heard(&all->peers[2], "Bea has lost the connection"));
    assert_false(has_orders(peer_sim(host), 2));
    peer_ask(host, (mst_request){MST_REQUEST_REPLACE, .value = member});
    party_run(all, 1.5);
    assert_true(has_orders(peer_sim(&all->peers[2]), 2));

    host->holds = 0;
    peer *impostor = party_join(all, (mst_net_def){.name = "Bea"}, 0.01);
    peer *namesake = party_join(all, (mst_net_def){.name = "Cy", .keeps_token = true}, 0.01);
    peer *back = party_join(all, (mst_net_def){.name = "Bea", .keeps_token = true}, 0.05);
    back->record = scratch_path(state, "back.replay");
    back->is_frozen = true; // a long load
    party_run(all, 3.0);
    back->is_frozen = false;
    party_run(all, 1.0);
    assert_int_equal(host->holds, 0);
    assert_int_equal(peer_status(impostor).player, MST_NEUTRAL);
    assert_int_equal(peer_status(namesake).player, MST_NEUTRAL);
    assert_int_equal(peer_status(back).player, 2);
    assert_false(party_member(all, back).is_replaced);
    ticks_until_obeyed(all, back);
    party_run(all, 1.5);
    assert_false(has_orders(peer_sim(host), 2));
    assert_all_ended_in_step(all);
    assert_replay_ends_as(back->record, back);
    party_destroy(all);
}

static void a_guest_that_is_cut_off_calls_again(void **state) {
    party *all = party_playing(state, 1, true, 300);
    peer *guest = &all->peers[1];
    all->wire.lines[1].is_cut = true;
    party_run(all, 2.0);
    wire_time_out(&all->wire, 1);
    party_run(all, 5.0);
    assert_int_equal(peer_status(guest).phase, MST_NET_RECONNECTING);
    all->wire.lines[1].is_cut = false;
    party_run(all, 5.0);
    assert_int_equal(party_member(all, guest).state, MST_MEMBER_PLAYING);
    assert_all_ended_in_step(all);
    party_destroy(all);
}

static void an_unattended_match_ends_with_its_winner(void **state) {
    const char *game = copy_melee(state, "game");
    scratch_write(state, "game/rules.lua",
                  "game.on('tick', function() if game.tick == 30 then game.defeat(1) end end)");
    party *all = party_create(state);
    party_host(all, (mst_net_def){.game = game, .players = 2, .is_unattended = true});
    peer *guest = party_join(all, (mst_net_def){.game = game, .is_unattended = true}, 0.05);
    assert_all_ended_in_step(all);
    assert_int_equal(peer_sim(guest)->winner, 2);
    party_destroy(all);
}

// Steps the peer's next tick by hand, to change its state before anything has looked at it.
static mst_path corrupt(party *all, const peer *victim) {
    while (mst_session_poll(victim->session) == MST_PACE_HOLD) {
        all->wire.now += 0.01;
        mst_net_service(victim->net, all->wire.now);
    }
    mst_session_step(victim->session);
    mst_sim *sim = peer_sim(victim);
    mst_entity unit = unit_of(sim, 2);
    ((mst_health *)mst_health_of(sim, unit))->left -= 1.0f;
    return mst_path_format("at tick %d, and has recovered: entity %u (archer): health.left", sim->tick, unit);
}

static void a_desync_is_named_at_its_first_tick_and_mended(void **state) {
    party *all = party_playing(state, 2, true, 200);
    peer *victim = &all->peers[2];
    mst_error error;
    victim->record = scratch_path(state, "victim.replay");
    assert_succeeds(mst_session_record(victim->session, victim->record, 0, &error), error);
    party_run_to(all, 57);
    mst_path report = mst_path_format("Cy fell out of step %s", corrupt(all, victim).text);
    party_finish(all);
    for (int i = 0; i < all->count; i++) {
        assert_that(peer_has_heard(&all->peers[i], report.text), "peer %d has not heard: %s", i, report.text);
        assert_int_equal(peer_status(&all->peers[i]).phase, MST_NET_ENDED);
    }
    assert_int_equal(peer_status(victim).desyncs, 1);
    assert_int_equal(peer_status(&all->peers[1]).desyncs, 0);
    assert_replay_ends_as(victim->record, victim);
    party_destroy(all);
}

static void a_fault_in_the_host_is_named_too(void **state) {
    party *all = party_playing(state, 2, true, 100);
    mst_path report = corrupt(all, &all->peers[0]);
    party_finish(all);
    assert_true(peer_has_heard(&all->peers[0], mst_path_format("Bea fell out of step %s", report.text).text));
    assert_true(peer_has_heard(&all->peers[0], mst_path_format("Cy fell out of step %s", report.text).text));
    party_destroy(all);
}

static void a_desync_too_old_for_the_host_is_named_by_a_later_state(void **state) {
    party *all = party_playing(state, 1, false, 260);
    peer *victim = &all->peers[1];
    corrupt(all, victim);
    int tick = peer_sim(victim)->tick;
    victim->is_frozen = true;
    party_run_to(all, 220);
    victim->is_frozen = false;
    party_finish(all);
    assert_int_equal(peer_status(victim).phase, MST_NET_ENDED);
    assert_true(peer_has_heard(victim, mst_path_format("at tick %d, and has recovered: by tick", tick).text));
    assert_true(peer_has_heard(victim, "health.left"));
    party_destroy(all);
}

static void a_guest_that_never_stays_in_step_is_put_out(void **state) {
    party *all = party_playing(state, 1, false, 200);
    peer *victim = &all->peers[1];
    while (peer_status(victim).phase == MST_NET_PLAYING) {
        peer_sim(victim)->random.state++;
        party_run(all, 0.3);
    }
    assert_failed(victim, "keeps falling out of step");
    party_finish(all);
    party_destroy(all);
}

TEST_SUITE(lockstep, TEST(eight_seats_and_a_spectator_agree_over_a_bad_network),
           TEST(the_input_delay_follows_the_latency_and_is_the_same_for_all), TEST(jitter_and_loss_seldom_stop_a_guest),
           TEST(a_slow_player_is_named_and_waited_for_but_not_a_stopped_one),
           TEST(a_bot_plays_for_a_killed_player_until_the_token_brings_them_back),
           TEST(a_guest_that_is_cut_off_calls_again), TEST(an_unattended_match_ends_with_its_winner),
           TEST(a_desync_is_named_at_its_first_tick_and_mended), TEST(a_fault_in_the_host_is_named_too),
           TEST(a_desync_too_old_for_the_host_is_named_by_a_later_state),
           TEST(a_guest_that_never_stays_in_step_is_put_out))
