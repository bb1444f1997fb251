#include "party.h"

#include "world/sim/orders.h"

static void assert_put_out_and_the_match_goes_on(party *all, const char *cause) {
    party_finish(all);
    assert_failed(&all->peers[1], cause);
    assert_int_equal(peer_status(&all->peers[2]).phase, MST_NET_ENDED);
    assert_true(peer_has_heard(&all->peers[2], "Bea was put out"));
}

static void a_guest_that_sends_what_it_may_not_is_put_out(void **state) {
    mst_order theft = {.player = 1, .kind = "stop"};
    const struct {
        mst_message message;
        const char *cause;
    } cases[] = {
        {{.kind = MST_MESSAGE_ORDERS, .orders = {&theft, 1, 1}}, "an order for another player"},
        {{.kind = MST_MESSAGE_ORDERS, .tick = 5000}, "out of turn"},
        {{.kind = MST_MESSAGE_DESYNC, .tick = 5000}, "out of turn"},
        {{.kind = MST_MESSAGE_REPORT}, "out of turn"},
        {{.kind = MST_MESSAGE_LOADED}, "out of turn"},
        {{.kind = MST_MESSAGE_HELLO}, "out of turn"},
        {{.kind = MST_MESSAGE_TURNS}, "out of turn"},
        {{.kind = MST_MESSAGE_REQUEST, .request = {MST_REQUEST_REMOVE, .value = 2}}, "only the host"},
        {{.kind = MST_MESSAGE_REQUEST, .request = {MST_REQUEST_SIT, .seat = MST_MAX_SEATS}}, "makes no sense"},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        party *all = party_playing(state, 2, false, 40);
        party_forge(all, &all->peers[1], true, &cases[i].message);
        assert_put_out_and_the_match_goes_on(all, cases[i].cause);
        party_destroy(all);
    }
}

static void garbage_and_floods_cost_the_sender_its_seat_for_good(void **state) {
    party *all = party_playing(state, 2, true, 100);
    wire_forge(&all->wire, 1, true, &(mst_bytes){(uint8_t *)"\xff garbage", 9, 0});
    party_run(all, 0.5);
    assert_failed(&all->peers[1], "makes no sense");
    party_kill(all, &all->peers[1]);
    peer *again = party_join(all, (mst_net_def){.name = "Bea", .keeps_token = true}, 0.01);
    party_finish(all);
    assert_failed(again, "you were put out of this match");
    party_destroy(all);

    all = party_playing(state, 2, true, 60);
    for (int i = 0; i < 300; i++) {
        party_forge(all, &all->peers[1], true, &(mst_message){.kind = MST_MESSAGE_REQUEST});
    }
    assert_put_out_and_the_match_goes_on(all, "too many packets");
    party_destroy(all);
}

static void orders_cannot_fill_the_match_with_names(void **state) {
    party *all = party_playing(state, 2, false, 120);
    mst_order orders[100];
    for (int packet = 0; packet < 51; packet++) {
        for (int i = 0; i < MST_COUNT_OF(orders); i++) {
            orders[i] = (mst_order){.player = 2, .kind = "stop"};
            snprintf(orders[i].name, sizeof orders[i].name, "%d.%d", packet, i);
        }
        party_forge(all, &all->peers[1], true,
                    &(mst_message){.kind = MST_MESSAGE_ORDERS, .orders = {orders, MST_COUNT_OF(orders), 0}});
    }
    assert_put_out_and_the_match_goes_on(all, "too many different names");
    party_destroy(all);
}

static void a_machine_cannot_join_without_end(void **state) {
    party *all = party_create(state);
    party_host(all, (mst_net_def){0});
    int admitted = 0;
    for (int i = 0; i < 60; i++) {
        peer *guest = party_join(all, (mst_net_def){0}, 0.01);
        party_run(all, 0.15);
        admitted += peer_status(guest).phase == MST_NET_LOBBY;
        mst_net_abandon(guest->net, "");
        party_run(all, 0.05);
        party_kill(all, guest);
        all->wire.lines[--all->count].is_cut = false; // the next takes its line
    }
    assert_in_range(admitted, 40, 45);
    party_destroy(all);
}

static void an_honest_guest_paces_its_orders_and_cannot_move_anothers_units(void **state) {
    party *all = party_playing(state, 1, false, 160);
    peer *guest = &all->peers[1];
    mst_entity units[] = {unit_of(peer_sim(guest), 1), unit_of(peer_sim(guest), 2)};
    mst_order order = {2, "move", .entities = {units, 1, 1}, .has_point = true, .point = {32, 32}};
    for (int i = 0; i < 2000; i++) {
        mst_session_submit(guest->session, &order);
    }
    order.entities.items++;
    mst_session_submit(guest->session, &order);
    party_finish(all);
    int count;
    assert_int_equal(peer_status(guest).phase, MST_NET_ENDED);
    assert_null(mst_orders_of(peer_sim(guest), units[0], &count));
    assert_non_null(mst_orders_of(peer_sim(guest), units[1], &count));
    party_destroy(all);
}

static void a_guest_leaves_a_host_that_sends_what_it_may_not(void **state) {
    const mst_message cases[] = {
        {.kind = MST_MESSAGE_STATE, .data = (const uint8_t *)"unasked", .size = 7},
        {.kind = MST_MESSAGE_TURNS, .data = (const uint8_t *)"cut", .size = 3},
        {.kind = MST_MESSAGE_WELCOME, .number = 2},
        {.kind = MST_MESSAGE_OFFER, .text = "duel"},
        {.kind = MST_MESSAGE_LOBBY},
        {.kind = MST_MESSAGE_CHALLENGE},
        {.kind = MST_MESSAGE_ORDERS},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        party *all = party_playing(state, 1, false, 0);
        party_forge(all, &all->peers[1], false, &cases[i]);
        party_run(all, 0.2);
        assert_failed(&all->peers[1], "the host sent a packet that makes no sense");
        party_destroy(all);
    }
}

static void a_map_that_the_host_names_is_never_a_path(void **state) {
    static const char *const paths[] = {MELEE "/maps/duel", "../maps/duel", "duel/."};
    for (int i = 0; i < MST_COUNT_OF(paths); i++) {
        party *all = party_create(state);
        party_host(all, (mst_net_def){0});
        peer *guest = party_join(all, (mst_net_def){0}, 0.01);
        party_run(all, 0.2);
        mst_message offer = {.kind = MST_MESSAGE_OFFER};
        snprintf(offer.text, sizeof offer.text, "%s", paths[i]);
        party_forge(all, guest, false, &offer);
        party_run(all, 0.2);
        assert_failed(guest, "has no such map");
        party_destroy(all);
    }
}

static void another_engine_or_a_damaged_snapshot_is_refused(void **state) {
    party *all = party_playing(state, 1, false, 0);
    peer *watcher = party_join(all, (mst_net_def){.spectates = true}, 0.05);
    while (!watcher->session) {
        party_run(all, 0.01);
    }
    party_forge(all, watcher, false,
                &(mst_message){.kind = MST_MESSAGE_STATE, .data = (const uint8_t *)"zstd", .size = 4});
    party_run(all, 0.5);
    assert_failed(watcher, "the host's snapshot cannot be used");

    peer *guest = party_join(all, (mst_net_def){0}, 0.05);
    party_forge(all, guest, false, &(mst_message){MST_MESSAGE_CHALLENGE, .number = MST_PROTOCOL, .text = "Muster 99"});
    party_run(all, 0.5);
    assert_failed(guest, "the host runs Muster 99");
    party_destroy(all);
}

TEST_SUITE(trust, TEST(a_guest_that_sends_what_it_may_not_is_put_out),
           TEST(garbage_and_floods_cost_the_sender_its_seat_for_good), TEST(orders_cannot_fill_the_match_with_names),
           TEST(a_machine_cannot_join_without_end),
           TEST(an_honest_guest_paces_its_orders_and_cannot_move_anothers_units),
           TEST(a_guest_leaves_a_host_that_sends_what_it_may_not), TEST(a_map_that_the_host_names_is_never_a_path),
           TEST(another_engine_or_a_damaged_snapshot_is_refused))
