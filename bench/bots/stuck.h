// Finds stuck units from outside: by where they stand and what they are seen to do, not by what movement says of them.
//
// A unit is stuck if for 30 s it has had orders, has stayed within 3 m of one spot, and has neither worked, delivered
// nor fired; unless it waits its turn within 12 m of a blow that its side strikes, or an enemy stands in its way. It is
// walled in if it has no way to within 20 m of its player's start.
#pragma once

#include "world/match/match.h"
#include "world/nav/route.h"

typedef struct stuck_unit {
    mst_vec2 spot;
    int since; // the tick at which it last got anywhere
    bool is_reported;
} stuck_unit;

// Start with a zeroed one.
typedef struct stuck_watch {
    MST_ARRAY(stuck_unit) units; // by id
    mst_router *router;
    int stuck_count, walled_in_count;
    int longest_ticks; // that any unit has got nowhere
} stuck_watch;

// Call it after every tick. It prints each unit that it finds.
void stuck_watch_look(stuck_watch *watch, mst_sim *sim);
void stuck_watch_free(stuck_watch *watch);
