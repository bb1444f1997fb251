#include "play/store/replay.h"

#include "world/scene/order_bytes.h"

enum { MOST_ORDER_MEGABYTES = 256, MOST_ORDERS_A_TICK = 100000, MOST_TICKS_A_CHUNK = 1200 };

// A match that was restored to an earlier tick never had what was recorded from then on.
static void add_snapshot(mst_replay *replay, const mst_chunk *chunk) {
    int reached_at = replay->snapshots.count > 0 ? mst_min(replay->last_tick, chunk->tick) : chunk->tick;
    while (replay->ticks.count > 0 && replay->ticks.items[replay->ticks.count - 1].tick >= chunk->tick) {
        replay->ticks.count--;
    }
    while (replay->snapshots.count > 0 &&
           replay->snapshots.items[replay->snapshots.count - 1].chunk.tick >= chunk->tick) {
        reached_at = mst_min(reached_at, replay->snapshots.items[--replay->snapshots.count].reached_at);
    }
    mst_array_push(&replay->snapshots, (mst_replay_snapshot){*chunk, reached_at});
    replay->last_tick = chunk->tick;
}

static bool add_orders(mst_replay *replay, const mst_chunk *chunk, mst_bytes *scratch) {
    if (replay->snapshots.count == 0 || chunk->tick != replay->last_tick ||
        !mst_chunk_unpack(chunk, MOST_ORDER_MEGABYTES * MST_MEGABYTE - replay->orders.size, scratch)) {
        return false;
    }
    size_t start = replay->orders.size;
    mst_write_raw(&replay->orders, scratch->data, scratch->size);
    mst_reader reader = mst_reader_of(scratch);
    while (reader.position < reader.size) {
        mst_replay_tick tick = {replay->last_tick, (uint32_t)(start + reader.position)};
        mst_order_array orders = {0};
        if (replay->last_tick - chunk->tick == MOST_TICKS_A_CHUNK ||
            !mst_orders_read(&reader, MOST_ORDERS_A_TICK, &orders)) {
            mst_orders_free_all(&orders);
            return false;
        }
        if (orders.count > 0) {
            mst_array_push(&replay->ticks, tick);
        }
        mst_orders_free_all(&orders);
        replay->last_tick++;
    }
    return true;
}

bool mst_replay_parse(mst_replay *replay, mst_bytes *file, mst_error *error) {
    *replay = (mst_replay){.file = *file, .is_cut = true};
    *file = (mst_bytes){0};
    mst_reader reader = mst_reader_of(&replay->file);
    if (!mst_heading_read(&reader, MST_STORE_REPLAY, &replay->heading, error)) {
        return false;
    }
    mst_bytes scratch = {0};
    for (mst_chunk chunk; replay->is_cut && mst_chunk_read(&reader, &chunk);) {
        if (chunk.kind == MST_CHUNK_SNAPSHOT || chunk.kind == MST_CHUNK_CHANGE || chunk.kind == MST_CHUNK_JUMP) {
            add_snapshot(replay, &chunk);
        } else if (chunk.kind == MST_CHUNK_ORDERS && !add_orders(replay, &chunk, &scratch)) {
            break;
        }
        replay->is_cut = chunk.kind != MST_CHUNK_END;
    }
    mst_bytes_free(&scratch);
    return replay->snapshots.count > 0 || mst_fail(error, "is damaged or cut short before its match begins");
}

bool mst_replay_read(mst_replay *replay, const char *path, mst_error *error) {
    *replay = (mst_replay){0};
    mst_bytes file = {0};
    if (!mst_file_read(path, MST_STORE_MAX_MEGABYTES * MST_MEGABYTE, &file, error)) {
        return false;
    }
    bool is_read = mst_replay_parse(replay, &file, error);
    if (!is_read) {
        mst_error_prefix(error, "%s", path);
    }
    return is_read;
}

void mst_replay_free(mst_replay *replay) {
    mst_array_free(&replay->snapshots);
    mst_array_free(&replay->ticks);
    mst_bytes_free(&replay->orders);
    mst_bytes_free(&replay->file);
}

void mst_replay_orders_at(const mst_replay *replay, int tick, mst_order_array *orders) {
    int low = 0;
    for (int high = replay->ticks.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (replay->ticks.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < replay->ticks.count && replay->ticks.items[low].tick == tick) {
        mst_reader reader = mst_reader_of(&replay->orders);
        reader.position = replay->ticks.items[low].offset;
        mst_orders_read(&reader, MOST_ORDERS_A_TICK, orders);
    }
}

const mst_replay_snapshot *mst_replay_snapshot_by(const mst_replay *replay, int tick) {
    int low = 0;
    for (int high = replay->snapshots.count - 1; low < high;) {
        int middle = high - (high - low) / 2;
        if (replay->snapshots.items[middle].reached_at <= tick) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return &replay->snapshots.items[low];
}
