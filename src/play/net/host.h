// The host's side: host.c admits guests, host_lobby.c meets requests, and host_match.c makes the turns.
#pragma once

#include "play/net/internal.h"

enum { MST_NO_PEER = -1, MST_ECHOED_TURNS = 3, MST_WATCHED_MACHINES = 64 };

typedef struct mst_connection {
    bool is_open;
    int member; // zero until it is admitted
    uint32_t machine;
    double opened;
    mst_secret challenge;
    mst_allowance traffic;
} mst_connection;

// What only the host knows of a member.
typedef struct mst_attendance {
    int peer;
    mst_secret token;
    bool is_barred;
    double left_at;
    bool was_cut_off; // and did not choose to go
    mst_allowance chat;
    mst_allowance snapshots;

    bool gets_turns;
    bool wants_state;
    bool owes_report;
    int desync_tick;  // of the state that it wants; -1 for the newest
    int tick;         // how far it says it has come
    double lag;       // ticks behind the host, as the host hears of it; smoothed
    double held;      // seconds that it has kept the others waiting, less what it has been forgiven
    int last_due;     // of its latest order
    int names_coined; // by its orders
} mst_attendance;

typedef struct mst_due_order {
    int tick;
    mst_order order;
} mst_due_order;

typedef struct mst_kept_state {
    int tick;
    mst_bytes snapshot;
} mst_kept_state;

typedef struct mst_host {
    mst_game *game;
    mst_content content;
    int offer; // counts the maps that have been chosen
    mst_connection connections[MST_LINK_MOST_PEERS];
    mst_attendance attendance[MST_MOST_MEMBERS];
    mst_allowance guesses[MST_WATCHED_MACHINES]; // at the password
    mst_allowance joinings[MST_WATCHED_MACHINES];
    bool lobby_changed;
    bool pulse_is_due;
    double last_pulse;
    double last_company; // when a guest was last connected

    int tick; // of the next turn
    uint32_t hash;
    bool has_hash;
    double started_at;
    double polled_at;
    double served_at;
    double ended_at;
    bool has_ended;
    mst_symbols order_names;
    MST_ARRAY(mst_due_order) orders;
    MST_ARRAY(mst_kept_state) states;   // oldest first: each that a guest may yet find it differs from
    MST_ARRAY(mst_bytes) spares;        // their old buffers, since fresh memory is slow to touch
    mst_bytes recent[MST_ECHOED_TURNS]; // the latest turns, oldest first
    bool runs_bot[MST_MAX_PLAYERS + 1]; // in place of someone; the session's thread alone uses it
} mst_host;

// These expect the mutex to be held.

void mst_host_send(mst_net *net, int member, const mst_message *message);
void mst_host_tell(mst_net *net, int member, mst_notice notice);
void mst_host_announce(mst_net *net, mst_notice notice);
void mst_host_set_state(mst_net *net, int member, mst_member_state state);

void mst_host_offer(mst_net *net, int member);

// Disconnects a guest for good. The match goes on.
void mst_host_expel(mst_net *net, int member, const char *reason);

// Chooses the first map and sets out its seats.
bool mst_host_open_lobby(mst_net *net, mst_error *error);
void mst_host_meet_request(mst_net *net, int member, const mst_request *request);
void mst_host_replace(mst_net *net, int member);

// NULL, or what is wrong with a message about the match.
const char *mst_host_hear_of_match(mst_net *net, int member, mst_message *message);
void mst_host_update_match(mst_net *net);
void mst_host_free_match(mst_host *host);

mst_pace mst_host_poll(void *context, mst_session *session, mst_order_array *local);
void mst_host_take(void *context, mst_session *session, mst_order_array *orders);
