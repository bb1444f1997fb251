// What the host and the guest share. The mutex guards all of a net; the work that takes time, such as hashing and
// restoring, is done outside it by the thread that runs the session.
#pragma once

#include "core/base/arena.h"
#include "play/net/message.h"
#include "play/net/net.h"

#include <pthread.h>

enum { MST_KEPT_NOTICES = 128 };

// How much of something a peer may do: `rate` a second, saved up to `burst`. A zeroed one is full.
typedef struct mst_allowance {
    double spent;
    double updated;
} mst_allowance;

bool mst_allowance_spend(mst_allowance *allowance, double cost, double rate, double burst, double now);

// In the units of mst_message_cost. A guest holds itself so far under the host's limit that what piles up during
// the longest silence still fits.
enum { MST_GUEST_RATE = 24 << 10, MST_GUEST_BURST = 200 << 10, MST_HOST_RATE = 64 << 10, MST_HOST_BURST = 768 << 10 };

// A host or a guest. `poll` and `take` are the session's source, and lock the net themselves.
typedef struct mst_role {
    void (*hear)(mst_net *net, const mst_link_event *event);
    void (*update)(mst_net *net);
    void (*request)(mst_net *net, const mst_request *request);
    void (*leave)(mst_net *net, const char *reason);
    void (*destroy)(mst_net *net);
    mst_pace (*poll)(void *net, mst_session *session, mst_order_array *local);
    void (*take)(void *net, mst_session *session, mst_order_array *orders);
} mst_role;

struct mst_net {
    mst_net_def def; // its texts are in the arena
    mst_arena arena;
    const mst_role *role;
    struct mst_host *host;
    struct mst_guest *guest;
    mst_link link;
    mst_secret password;

    pthread_t thread;
    bool has_thread;
    atomic_bool stopping;
    pthread_mutex_t mutex;

    double now;      // counts from the first service
    double origin;   // what the caller's clock said then
    bool has_origin; //
    double last_moved;
    mst_net_status status;
    mst_notice notices[MST_KEPT_NOTICES];

    // Fixed once the match has started.
    mst_setup setup;
    mst_path map; // a name or a path, from this machine; empty for a game with no maps
};

// Has no role or link yet.
mst_net *mst_net_create(const mst_net_def *def, mst_error *error);

// Starts the thread, if there is to be one. Returns `net`, or destroys it unless `is_ready`.
mst_net *mst_net_launch(mst_net *net, bool is_ready, mst_error *error);

// "Muster 1.0.0 (simulation 3)". Peers must have the same.
mst_error mst_net_engine(void);

// These expect the mutex to be held.
void mst_net_send(mst_net *net, int peer, const mst_message *message, mst_delivery delivery);
void mst_net_send_text(mst_net *net, int peer, mst_message_kind kind, const char *text);
void mst_net_add_notice(mst_net *net, const mst_notice *notice);
MST_PRINTF(2) mst_notice mst_notice_format(mst_notice_kind kind, const char *format, ...);
MST_PRINTF(2) void mst_net_fail(mst_net *net, const char *format, ...);

static inline bool mst_net_is_over(const mst_net *net) {
    return net->status.phase == MST_NET_ENDED || net->status.phase == MST_NET_FAILED;
}

// Fails the net if the session's match has halted.
void mst_net_check_halt(mst_net *net, const mst_session *session);
