// A match over a network, from its lobby to its end. Any thread may call these.
//
// The host gathers everyone's orders into turns, one for each tick, and every peer runs the same turns. A thread of
// the net's own keeps the connections alive, however long a map takes to load. To play:
//
//     mst_net *net = mst_net_join(&def, &error);
//     ... until mst_net_status_of(net).phase is MST_NET_LOADING ...
//     mst_net_fill_session_def(net, &session_def);
//     mst_session *session = mst_session_open(&session_def, &error);
//     mst_net_attach(net, session, &error);
//     ... run the session, destroy it, and then destroy the net ...
#pragma once

#include "play/net/link.h"
#include "play/net/lobby.h"
#include "play/runner/session.h"

typedef struct mst_net mst_net;

// What it points to is copied. Any text may be NULL.
typedef struct mst_net_def {
    const char *game;
    const char *map;     // the host's choice; for a guest, where its copy is of a map that is not the game's own
    const char *address; // to listen on, or to join
    const char *name;
    const char *password;
    const char *bot; // the level of a bot to play this peer's seat: "" for the usual one, and NULL for no bot
    bool spectates;
    bool is_unattended;      // it is always ready, and ends with the match; a host starts once its seats are full
    mst_extension extension; // as in mst_match_def; the net's thread may install it too
    mst_log log;             // hears every notice

    // A host's.
    int players; // seats for people, its own among them; zero for all
    int bots;    // seats for bots; the map's other seats are closed
    int most_spectators;
    uint64_t seed;
    int last_tick;          // zero for none
    bool is_dedicated;      // it is no member at all
    double replace_seconds; // until a bot takes over from a player who has gone; zero leaves that to a request

    // A guest's.
    bool keeps_token; // in the user's folder, so that another process can rejoin in its place

    // In place of ENet at `address`, and taken over. There is then no thread: call mst_net_service.
    const mst_link *link;
} mst_net_def;

// One that nobody could foresee.
uint64_t mst_net_new_seed(void);

mst_net *mst_net_host(const mst_net_def *def, mst_error *error);

// Returns at once; the status tells how it goes.
mst_net *mst_net_join(const mst_net_def *def, mst_error *error);

// Says farewell. A session that it is attached to must not run afterwards.
void mst_net_destroy(mst_net *net);

// Takes what has arrived, and sends what is due. `now` is in seconds.
void mst_net_service(mst_net *net, double now);

typedef enum mst_net_phase {
    MST_NET_CONNECTING,
    MST_NET_LOBBY,
    MST_NET_LOADING, // waits for mst_net_attach
    MST_NET_PLAYING,
    MST_NET_RECONNECTING,
    MST_NET_ENDED,
    MST_NET_FAILED,
} mst_net_phase;

// "connecting", "lobby" and so on, then NULL.
extern const char *const mst_net_phase_names[];

typedef struct mst_net_status {
    mst_net_phase phase;
    mst_error error; // why it failed
    bool is_host;
    mst_address address;
    mst_lobby lobby;
    int member;       // this peer's
    int player;       // and the player that it is, or MST_NEUTRAL
    int ticks_behind; // of a guest: the turns that it has and has not run
    double stalled;   // seconds since the match last moved
    int desyncs;      // that this peer has had, or as a host has heard of
    int notice_count;
} mst_net_status;

mst_net_status mst_net_status_of(mst_net *net);

// Notices are numbered from zero. False if there is no such notice, or it is too old.
bool mst_net_notice(mst_net *net, int number, mst_notice *notice);

// A request that cannot be met comes back as a notice.
void mst_net_request(mst_net *net, const mst_request *request);

// Sets the game, its extension, the map, the set-up and who runs the bots. What it then points to is the net's.
void mst_net_fill_session_def(mst_net *net, mst_session_def *def);

// Becomes the source of orders of a session that was opened so, and is not yet running.
bool mst_net_attach(mst_net *net, mst_session *session, mst_error *error);

// Ends it for a reason of the caller's, such as a map that does not load, and tells the others.
void mst_net_abandon(mst_net *net, const char *reason);
