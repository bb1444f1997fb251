// A guest's side: guest.c joins and follows the lobby, and guest_match.c runs the host's turns.
#pragma once

#include "play/net/internal.h"
#include "play/net/ticket.h"

typedef enum mst_guest_stage {
    MST_GUEST_CALLING,
    MST_GUEST_CONNECTED,
    MST_GUEST_INTRODUCED,
    MST_GUEST_WELCOMED,
    MST_GUEST_CHECKED, // its files are the host's
    MST_GUEST_PRESENT, // and it has the lobby
    MST_GUEST_PARTED,
} mst_guest_stage;

typedef enum mst_guest_step {
    MST_STEP_UNANNOUNCED, // the host does not know that it has loaded
    MST_STEP_AWAITING,    // a state to start from
    MST_STEP_FOLLOWING,
    MST_STEP_DIFFERING, // awaiting the host's state, to compare its own with
} mst_guest_step;

typedef struct mst_guest {
    mst_ticket ticket;
    mst_guest_stage stage;
    double called_at;
    double gives_up_at;
    bool has_setup;
    int offer;
    char offered_map[MST_MAP_NAME_CAPACITY];
    bool offered_is_outside;
    mst_allowance readiness; // for saying that it is ready
    mst_allowance offers;
    mst_allowance notices;
    mst_allowance traffic;

    mst_guest_step step;
    int epoch; // counts connections, so that work done outside the mutex can tell that it is stale
    bool has_state;
    int state_tick;
    mst_bytes state; // compressed
    int desync_tick;

    // The turns from `tick` up to `turns_end`.
    bool takes_turns;
    bool has_last_turn;
    mst_bytes turns;
    size_t turns_read;
    int tick;
    int turns_end;
    mst_order_array allowed; // the orders of the turn that the last poll allowed
    int allowed_epoch;

    bool has_hash;
    uint32_t hash;
    mst_order_array outgoing;
    double reported_at;
    bool is_hurrying;
    int least_spare; // turns in hand, over the last while
    int brisk_ticks;
} mst_guest;

// These expect the mutex to be held.

// False if a state or turns are not what may come now.
bool mst_guest_hear_of_match(mst_net *net, const mst_message *message);

// Forgets the turns and what was asked for, as a new connection must.
void mst_guest_reset_match(mst_guest *guest);
void mst_guest_free_match(mst_guest *guest);

mst_pace mst_guest_poll(void *context, mst_session *session, mst_order_array *local);
void mst_guest_take(void *context, mst_session *session, mst_order_array *orders);
