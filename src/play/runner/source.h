// Where a session's orders come from, and how fast its ticks may go, when that is not simply this machine: lockstep,
// or a replay. Every function is called by the thread that steps the session.
#pragma once

#include "world/scene/order.h"

typedef struct mst_session mst_session;

#define MST_BRISK_SPEED 1.25

typedef enum mst_pace {
    MST_PACE_NORMAL, // the next tick may run when the clock says
    MST_PACE_BRISK,  // the same, by a clock that runs at MST_BRISK_SPEED
    MST_PACE_HOLD,   // it may not run: its orders have not come
    MST_PACE_HURRY,  // it should run at once, to catch up; few of such ticks are shown, and their events are dropped
    MST_PACE_ENDED,  // there will be no more, unless the source goes back
} mst_pace;

// With no `poll`, it is local play: what is submitted goes into the next tick, and is in `orders` when `take` looks.
typedef struct mst_source {
    void *context;

    // Before each tick, and every 2 ms between them, even when paused. It takes all of `local`, which the people and
    // bots of this machine have ordered: the session frees what is left. It may call mst_session_restore.
    mst_pace (*poll)(void *context, mst_session *session, mst_order_array *local);

    // The tick is about to run, as the last poll allowed. Appends its orders, which the session frees.
    void (*take)(void *context, mst_session *session, mst_order_array *orders);

    // The tick has run: the place to hash it, or take a snapshot. May be NULL.
    void (*stepped)(void *context, mst_session *session);
} mst_source;
