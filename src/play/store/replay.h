// A replay file, read: the orders of each tick, and the snapshots among them. It holds what came before any damage.
#pragma once

#include "play/store/heading.h"

typedef struct mst_replay_snapshot {
    mst_chunk chunk;
    int reached_at; // its own tick, unless the recording leapt to it from an earlier one
} mst_replay_snapshot;

typedef struct mst_replay_tick {
    int tick;
    uint32_t offset; // of its orders
} mst_replay_tick;

typedef struct mst_replay {
    mst_heading heading;
    int last_tick;
    bool is_cut;
    MST_ARRAY(mst_replay_snapshot) snapshots; // at least one, in order of tick
    MST_ARRAY(mst_replay_tick) ticks;         // those that have orders
    mst_bytes orders;
    mst_bytes file;
} mst_replay;

// The data is not trusted. Parsing takes over `file`. Free the replay even after a failure.
bool mst_replay_read(mst_replay *replay, const char *path, mst_error *error);
bool mst_replay_parse(mst_replay *replay, mst_bytes *file, mst_error *error);
void mst_replay_free(mst_replay *replay);

// Appends the orders that take the match from `tick` to the next.
void mst_replay_orders_at(const mst_replay *replay, int tick, mst_order_array *orders);

// The last that is reached by `tick`, or the first.
const mst_replay_snapshot *mst_replay_snapshot_by(const mst_replay *replay, int tick);
