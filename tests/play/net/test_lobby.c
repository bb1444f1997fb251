#include "party.h"

#include "world/sim/players.h"

static void members_choose_seats_and_teams_and_the_host_starts(void **state) {
    party *all = party_create(state);
    peer *host = party_host(all, (mst_net_def){.name = "Al", .players = 4, .most_spectators = 1});
    peer *bea = party_join(all, (mst_net_def){.name = "Bea"}, 0.02);
    party_run(all, 0.5);
    peer_ask(bea, (mst_request){MST_REQUEST_SIT, .seat = 0});
    peer_ask(bea, (mst_request){MST_REQUEST_SIT, .seat = 2});
    peer_ask(bea, (mst_request){MST_REQUEST_TEAM, .seat = 2, .value = 1});
    peer_ask(bea, (mst_request){MST_REQUEST_TEAM, .seat = 0, .value = 5});
    peer_ask(host, (mst_request){MST_REQUEST_SEAT, .seat = 3, .value = MST_SEAT_BOT});
    party_run(all, 0.5);
    assert_true(peer_has_heard(bea, "That seat is not open"));
    assert_true(peer_has_heard(bea, "You cannot choose that team"));

    peer_ask(host, (mst_request){.kind = MST_REQUEST_START});
    assert_true(peer_has_heard(host, "Bea is not ready"));
    peer_ask(bea, (mst_request){MST_REQUEST_READY, .value = 1});
    party_run(all, 0.5);
    peer_ask(host, (mst_request){.kind = MST_REQUEST_START});
    party_run_to(all, 40);

    const mst_sim *sim = peer_sim(bea);
    assert_int_equal(peer_status(bea).player, 3);
    assert_string_equal(mst_player_get(sim, 3)->name, "Bea");
    assert_true(mst_players_are_allies(sim, 1, 3));
    assert_int_equal(unit_of(sim, 2), 0);
    assert_int_not_equal(unit_of(sim, 4), 0);
    assert_int_equal(peer_status(bea).desyncs, 0);
    party_destroy(all);
}

static void a_new_map_is_checked_and_must_be_agreed_to_again(void **state) {
    const char *other = copy_melee(state, "other");
    scratch_write_json(state, "other/maps/duel/terrain.json", "{'size': 65}");
    party *all = party_create(state);
    peer *host = party_host(all, (mst_net_def){.most_spectators = 1});
    peer *bea = party_join(all, (mst_net_def){.name = "Bea"}, 0.02);
    peer *cy = party_join(all, (mst_net_def){.name = "Cy"}, 0.03);
    peer *dot = party_join(all, (mst_net_def){.game = other, .name = "Dot"}, 0.04);
    party_run(all, 0.5);
    assert_int_equal(peer_status(dot).phase, MST_NET_LOBBY);

    peer_ask(bea, (mst_request){MST_REQUEST_READY, .value = 1}); // crosses the new map on the way
    peer_ask(host, (mst_request){MST_REQUEST_MAP, .text = "duel"});
    party_run(all, 0.5);
    assert_false(party_member(all, bea).ready);
    assert_string_equal(peer_status(bea).lobby.setup.map, "duel");
    assert_int_equal(peer_status(cy).player, MST_NEUTRAL);
    assert_failed(dot, "the map's terrain.json differs");
    assert_true(peer_has_heard(host, "Dot has left: the game is not the same"));
    party_destroy(all);
}

static bool has_crossed(const party *all, const char *text) {
    const mst_bytes *heard = &all->wire.heard;
    for (size_t i = 0; i + strlen(text) <= heard->size; i++) {
        if (memcmp(heard->data + i, text, strlen(text)) == 0) {
            return true;
        }
    }
    return false;
}

static void a_password_is_proven_without_being_sent(void **state) {
    party *all = party_create(state);
    party_host(all, (mst_net_def){.password = "open sesame"});
    peer *none = party_join(all, (mst_net_def){0}, 0.01);
    peer *wrong = party_join(all, (mst_net_def){.password = "open barley"}, 0.01);
    peer *right = party_join(all, (mst_net_def){.name = "Bea", .password = "open sesame"}, 0.01);
    party_run(all, 0.5);
    assert_failed(none, "needs a password");
    assert_failed(wrong, "the password is wrong");
    assert_int_equal(peer_status(right).phase, MST_NET_LOBBY);
    assert_true(has_crossed(all, "Bea"));
    assert_false(has_crossed(all, "open"));

    for (int i = 0; i < 6; i++) {
        wrong = party_join(all, (mst_net_def){.password = "guess"}, 0.01);
    }
    party_run(all, 0.5);
    assert_failed(wrong, "too many wrong passwords");
    party_destroy(all);
}

static void those_who_cannot_join_are_told_why(void **state) {
    party *all = party_create(state);
    peer *host = party_host(all, (mst_net_def){.players = 2, .most_spectators = 1});
    peer *seated = party_join(all, (mst_net_def){0}, 0.01);
    peer *late = party_join(all, (mst_net_def){0}, 0.02);
    peer *watcher = party_join(all, (mst_net_def){.spectates = true}, 0.03);
    peer *second_watcher = party_join(all, (mst_net_def){.spectates = true}, 0.04);
    party_run(all, 0.5);
    assert_string_equal(party_member(all, seated).name, "Player 2");
    assert_failed(late, "the match is full");
    assert_int_equal(peer_status(watcher).phase, MST_NET_LOBBY);
    assert_failed(second_watcher, "no room for a spectator");

    peer_ask(host, (mst_request){MST_REQUEST_REMOVE, .value = peer_status(seated).member});
    mst_net_abandon(host->net, "tea time");
    party_run(all, 0.5);
    assert_failed(seated, "you were put out");
    assert_failed(watcher, "the host has left: tea time");
    party_destroy(all);

    all = party_create(state);
    peer *alone = party_join(all, (mst_net_def){0}, 0.01);
    party_run(all, 11.0);
    assert_failed(alone, "127.0.0.1:1: nobody answers");
    party_destroy(all);
}

static void chat_stays_text_and_reaches_only_its_hearers(void **state) {
    party *all = party_playing(state, 1, false, 0);
    peer *host = &all->peers[0];
    peer *bea = &all->peers[1];
    peer *watcher = party_join(all, (mst_net_def){.name = "%s\x1b[2J\xff", .spectates = true}, 0.01);
    party_run(all, 1.0);
    peer_ask(bea, (mst_request){MST_REQUEST_CHAT, .text = "100%n sûr\n\xc2\x9b"});
    peer_ask(bea, (mst_request){MST_REQUEST_CHAT, .value = 1, .text = "our plan"});
    peer_ask(watcher, (mst_request){MST_REQUEST_CHAT, .text = "behind you"});
    party_run(all, 0.5);
    assert_true(peer_has_heard(host, "Bea: 100%n sûr???"));
    assert_true(peer_has_heard(watcher, "%s?[2J?: behind you"));
    assert_true(peer_has_heard(bea, "our plan"));
    assert_false(peer_has_heard(host, "our plan"));
    assert_false(peer_has_heard(bea, "behind you"));

    for (int i = 0; i < 20; i++) {
        peer_ask(bea, (mst_request){MST_REQUEST_CHAT, .text = "spam"});
    }
    int before = peer_status(host).notice_count;
    party_run(all, 0.5);
    assert_in_range(peer_status(host).notice_count - before, 1, 8);
    assert_true(peer_has_heard(bea, "too fast"));
    party_destroy(all);
}

static void addresses_are_read_as_people_write_them(void **state) {
    (void)state;
    static const struct {
        const char *text, *host;
        int port;
    } good[] = {{NULL, "", MST_DEFAULT_PORT},
                {":80", "", 80},
                {" 127.0.0.1 : 5 ", "127.0.0.1", 5},
                {"Some-Name.example", "Some-Name.example", MST_DEFAULT_PORT}};
    static const char *const bad[] = {"::1", "a:65536", "a:-1", "a:", "a b", "http://a", "24790"};
    mst_address address;
    mst_error error;
    for (int i = 0; i < MST_COUNT_OF(good); i++) {
        assert_succeeds(mst_address_parse(good[i].text, &address, &error), error);
        assert_string_equal(address.host, good[i].host);
        assert_int_equal(address.port, good[i].port);
    }
    for (int i = 0; i < MST_COUNT_OF(bad); i++) {
        assert_false(mst_address_parse(bad[i], &address, &error));
        assert_contains(error.message, bad[i]);
    }
}

TEST_SUITE(lobby, TEST(members_choose_seats_and_teams_and_the_host_starts),
           TEST(a_new_map_is_checked_and_must_be_agreed_to_again), TEST(a_password_is_proven_without_being_sent),
           TEST(those_who_cannot_join_are_told_why), TEST(chat_stays_text_and_reaches_only_its_hearers),
           TEST(addresses_are_read_as_people_write_them))
