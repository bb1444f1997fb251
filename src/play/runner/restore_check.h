// Proves that a game's state is all in its snapshots. Now and then a second match is opened afresh and given the
// first's snapshot; the two then take the same orders, and must agree after every tick.
#pragma once

#include "play/runner/session.h"

// Set `def` to what opened the match, and leave the rest zero.
typedef struct mst_restore_check {
    mst_match_def def;
    mst_match *twin;
    int restored_at;
    bool failed;
    mst_error error; // has the tick, and the name of the state that differs
} mst_restore_check;

// Makes the check the session's source, for local play.
void mst_restore_check_attach(mst_restore_check *check, mst_session *session);
void mst_restore_check_free(mst_restore_check *check);
