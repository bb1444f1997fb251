// What lies behind include/muster/muster.h.
#pragma once

#include "play/runner/session.h"
#include "world/nav/route.h"

#include <muster/muster.h>

// A match's simulation owns this, as one of its systems, so that it also exists in matches that the client starts.
struct muster_match {
    muster_match_def def; // for its tables and its log
    mst_sim *sim;
    mst_session *session; // NULL until that is prepared
    MST_ARRAY(mst_pool *) pools;
    mst_arena schemas;
    mst_router *router;
    bool is_stepping;                // one of its systems
    struct muster_match_def *keeper; // the def that the log points to, if this match owns it
};

// For a session whose matches have the def's components and systems. It points to `def`, which must last.
mst_session_def mst_api_session_def(muster_match_def *def);

// Of a session that was opened so; otherwise NULL.
muster_match *mst_api_match_of(mst_session *session);

// Returns `succeeded`.
bool mst_api_report(bool succeeded, const mst_error *cause, muster_error *error);

// Finite, and within the limits of any map.
mst_vec2 mst_api_point(muster_point point);

// native.c
void mst_api_extend(void *def, mst_sim *sim, mst_problems *problems);

#define MST_API_SYSTEM "native"
