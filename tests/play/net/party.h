// A host and its guests in one thread, joined by a wire. Each runs its session as the program would.
#pragma once

#include "play/net/message.h"
#include "play/net/net.h"
#include "support/test.h"
#include "wire.h"

#define MELEE MUSTER_SOURCE_FOLDER "/tests/fixtures/melee"

typedef struct peer {
    mst_net *net;
    mst_session *session;
    int line;
    const char *record;
    double tick_seconds; // the least that a tick takes it
    bool is_frozen;      // its session stands still; its connection does not
    double due;
    double busy_until;
    int holds; // times that a tick was due and could not run
} peer;

typedef struct party {
    wire wire;
    peer peers[MST_LINK_MOST_PEERS];
    int count;
} party;

// The user's folders go in the test's.
party *party_create(void **state);
void party_destroy(party *self);

// The game is Melee unless the def names another.
peer *party_host(party *self, mst_net_def def);
peer *party_join(party *self, mst_net_def def, double latency);

// An unattended host, and that many guests 40 ms away, with bots or with idle players, some ticks into their match.
party *party_playing(void **state, int guests, bool with_bots, int last_tick);

void party_run(party *self, double seconds);
void party_run_to(party *self, int tick);

// Until every peer's match is over. Then all that have not failed must have the host's tick and hash.
void party_finish(party *self);

// As if its process were killed.
void party_kill(party *self, peer *victim);
void party_forge(party *self, const peer *guest, bool to_host, const mst_message *message);

void peer_ask(const peer *self, mst_request request);
mst_net_status peer_status(const peer *self);
mst_sim *peer_sim(const peer *self);
bool peer_has_heard(const peer *self, const char *text);
void assert_failed(const peer *self, const char *cause);

// As the host has it.
mst_member party_member(const party *self, const peer *guest);

// The player's first unit.
mst_entity unit_of(const mst_sim *sim, int player);

// A copy of Melee in the test's folder.
const char *copy_melee(void **state, const char *name);
