#include "party.h"

#include "support/program.h"

#include <stdlib.h>

static const double time_step = 0.01;
static const double tick_length = 1.0 / MST_TICKS_PER_SECOND;

party *party_create(void **state) {
    setenv("XDG_DATA_HOME", scratch_path(state, "data"), 1);
    return MST_NEW(party);
}

static void close_peer(peer *self) {
    mst_session_destroy(self->session);
    mst_net_destroy(self->net);
    self->session = NULL;
    self->net = NULL;
}

void party_destroy(party *self) {
    for (int i = 0; i < self->count; i++) {
        close_peer(&self->peers[i]);
    }
    wire_free(&self->wire);
    mst_free(self);
}

static peer *add_peer(party *self, mst_net_def def, bool is_host) {
    peer *added = &self->peers[self->count];
    added->line = self->count++;
    mst_link link = is_host ? wire_host_link(&self->wire) : wire_guest_link(&self->wire, added->line);
    def.link = &link;
    def.game = def.game ? def.game : MELEE;
    def.address = "127.0.0.1:1";
    mst_error error;
    added->net = is_host ? mst_net_host(&def, &error) : mst_net_join(&def, &error);
    assert_succeeds(added->net, error);
    return added;
}

peer *party_host(party *self, mst_net_def def) {
    return add_peer(self, def, true);
}

peer *party_join(party *self, mst_net_def def, double latency) {
    self->wire.lines[self->count].latency = latency;
    return add_peer(self, def, false);
}

party *party_playing(void **state, int guests, bool with_bots, int last_tick) {
    static const char *const names[] = {"Bea", "Cy", "Dot"};
    party *self = party_create(state);
    mst_net_def def = {.name = "Al", .bot = with_bots ? "" : NULL, .is_unattended = true, .keeps_token = true};
    def.players = 1 + guests;
    def.most_spectators = 2;
    def.last_tick = last_tick;
    party_host(self, def);
    for (int i = 0; i < guests; i++) {
        def.name = names[i % MST_COUNT_OF(names)];
        party_join(self, def, 0.04);
    }
    party_run_to(self, 20);
    return self;
}

static void load(peer *self) {
    mst_session_def def = {.record = self->record};
    mst_error error;
    mst_net_fill_session_def(self->net, &def);
    self->session = mst_session_open(&def, &error);
    assert_succeeds(self->session && mst_net_attach(self->net, self->session, &error), error);
}

static void play(peer *self, double now) {
    const double rounding = 1e-6;
    while (now + rounding >= self->busy_until) {
        mst_pace pace = mst_session_poll(self->session);
        bool is_due = self->due <= now + rounding;
        if (pace == MST_PACE_HOLD || pace == MST_PACE_ENDED) {
            self->holds += is_due && pace == MST_PACE_HOLD;
            self->due = is_due ? now : self->due;
            return;
        }
        if (pace != MST_PACE_HURRY && !is_due) {
            return;
        }
        mst_session_step(self->session);
        self->due = now + tick_length / (pace == MST_PACE_BRISK ? MST_BRISK_SPEED : 1.0);
        self->busy_until = now + self->tick_seconds;
    }
}

void party_run(party *self, double seconds) {
    for (long steps = lround(seconds / time_step); steps > 0; steps--) {
        self->wire.now += time_step;
        for (peer *each = self->peers; each < self->peers + self->count; each++) {
            if (each->net) {
                mst_net_service(each->net, self->wire.now);
            }
            if (each->net && !each->is_frozen && !each->session && peer_status(each).phase == MST_NET_LOADING) {
                load(each);
            }
            if (each->session && !each->is_frozen) {
                play(each, self->wire.now);
            }
        }
    }
}

void party_run_to(party *self, int tick) {
    double deadline = self->wire.now + 120.0;
    while (!self->peers[0].session || mst_session_tick(self->peers[0].session) < tick) {
        assert_that(self->wire.now < deadline, "the match never reached tick %d", tick);
        party_run(self, time_step);
    }
}

void party_finish(party *self) {
    double deadline = self->wire.now + 120.0;
    const peer *host = &self->peers[0];
    for (const peer *each = self->peers; each < self->peers + self->count; each++) {
        while (each->net && peer_status(each).phase < MST_NET_ENDED) {
            assert_that(self->wire.now < deadline, "peer %d never finished", each->line);
            party_run(self, 0.1);
        }
        if (each == host || (each->net && peer_status(each).phase == MST_NET_ENDED)) {
            assert_int_equal(peer_status(each).phase, MST_NET_ENDED);
            assert_int_equal(mst_session_tick(each->session), mst_session_tick(host->session));
            assert_int_equal(mst_match_hash(mst_session_match(each->session)),
                             mst_match_hash(mst_session_match(host->session)));
        }
    }
}

void party_kill(party *self, peer *victim) {
    self->wire.lines[victim->line].is_cut = true;
    close_peer(victim);
}

void party_forge(party *self, const peer *guest, bool to_host, const mst_message *message) {
    mst_bytes packet = {0};
    mst_message_write(message, &packet);
    wire_forge(&self->wire, guest->line, to_host, &packet);
    mst_bytes_free(&packet);
}

void peer_ask(const peer *self, mst_request request) {
    mst_net_request(self->net, &request);
}

mst_net_status peer_status(const peer *self) {
    return mst_net_status_of(self->net);
}

mst_sim *peer_sim(const peer *self) {
    return mst_match_sim(mst_session_match(self->session));
}

bool peer_has_heard(const peer *self, const char *text) {
    mst_notice notice;
    for (int i = peer_status(self).notice_count - 1; mst_net_notice(self->net, i, &notice); i--) {
        if (strstr(mst_path_format("%s: %s", notice.from, notice.text).text, text)) {
            return true;
        }
    }
    return false;
}

void assert_failed(const peer *self, const char *cause) {
    mst_net_status status = peer_status(self);
    assert_that(status.phase == MST_NET_FAILED, "is %s, and should have failed with \"%s\"",
                mst_net_phase_names[status.phase], cause);
    assert_contains(status.error.message, cause);
}

mst_member party_member(const party *self, const peer *guest) {
    return peer_status(&self->peers[0]).lobby.members[peer_status(guest).member];
}

mst_entity unit_of(const mst_sim *sim, int player) {
    for (int i = 0; i < sim->identities->count; i++) {
        const mst_identity *identity = mst_pool_at(sim->identities, i);
        if (identity->type && identity->owner == player) {
            return sim->identities->entities[i];
        }
    }
    return 0;
}

const char *copy_melee(void **state, const char *name) {
    const char *copy = scratch_path(state, name);
    const char *original = MELEE;
    assert_int_equal(run_program(state, "cp", "-r", original, copy).status, 0);
    return copy;
}
