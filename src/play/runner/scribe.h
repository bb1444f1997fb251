// A thread that compresses and writes files, a job at a time and in order, so that a tick never waits for a disk.
#pragma once

#include "core/base/bytes.h"

typedef struct mst_scribe mst_scribe;

// The thread starts with the first job. If it cannot, jobs are done at once.
mst_scribe *mst_scribe_create(void);

// Waits for the jobs first.
void mst_scribe_destroy(mst_scribe *scribe);

// One thread at a time may call these.
void mst_scribe_post(mst_scribe *scribe, void (*run)(void *context), void *context);
void mst_scribe_wait(mst_scribe *scribe);

// An empty buffer for a snapshot. It is the largest that has been handed back, since fresh memory costs as much to
// touch as the snapshot does to write.
mst_bytes mst_scribe_lend(mst_scribe *scribe);
void mst_scribe_hand_back(mst_scribe *scribe, mst_bytes *buffer);
