// A rejoin token, kept in the user's folder so that it outlives its process. The folder has numbered places, and a
// process holds a lock on its own, so one that is still running never has its seat taken by another of the same user.
#pragma once

#include "core/base/path.h"
#include "play/net/secret.h"

#include <stdio.h>

// A zeroed one has no place, and keeps its token in memory alone.
typedef struct mst_ticket {
    FILE *lock;
    mst_path path;
    bool has_token;
    mst_secret token;
} mst_ticket;

// Takes the place of an ended process that had joined `address` as `name`, with its token; or else an empty place.
bool mst_ticket_claim(mst_ticket *ticket, const char *address, const char *name, mst_error *error);
bool mst_ticket_store(mst_ticket *ticket, const char *address, const char *name, mst_error *error);

// For when there is nothing to rejoin.
void mst_ticket_discard(mst_ticket *ticket);
void mst_ticket_release(mst_ticket *ticket);
