// Each player's figures over the course of a match, for the graphs at its end. Nothing in the match depends on them,
// so they are in its snapshots and not in its hash.
#pragma once

#include "world/sim/sim.h"

typedef enum mst_tally {
    MST_TALLY_UNITS,
    MST_TALLY_BUILDINGS,

    // Totals so far.
    MST_TALLY_GATHERED,
    MST_TALLY_TRAINED,
    MST_TALLY_KILLS,
    MST_TALLY_LOSSES,
    MST_TALLY_COUNT
} mst_tally;

typedef struct mst_history_sample {
    int tick;
    float tallies[MST_MAX_PLAYERS + 1][MST_TALLY_COUNT];
} mst_history_sample;

// Zeroed, it is empty. Samples thin out as the match goes on, so their number is bounded.
typedef struct mst_history {
    MST_ARRAY(mst_history_sample) samples;
    bool has_ended; // its last sample is of the victory
} mst_history;

// Before each step.
void mst_history_follow(mst_history *history, const mst_sim *sim);
json_t *mst_history_describe(const mst_history *history, const mst_sim *sim);

// As a snapshot's first section. If that is missing or damaged, the history starts afresh.
void mst_history_write(const mst_history *history, mst_bytes *bytes);
void mst_history_read(mst_history *history, mst_reader sections);
