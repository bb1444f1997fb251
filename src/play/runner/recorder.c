#include "play/runner/recorder.h"

#include "world/scene/order_bytes.h"

#include <stdatomic.h>

struct mst_recorder {
    mst_recorder_def def;
    int tick;          // that has been recorded up to
    int snapshot_tick; // of the last one
    int orders_tick;   // of the first in `orders`
    mst_bytes orders;
    bool has_changed;
    atomic_int snapshot_ticks;

    // The scribe's.
    mst_replay_file file;
    bool failed;
    mst_error error;
};

typedef struct chunk_job {
    mst_recorder *recorder;
    mst_chunk_kind kind;
    int tick;
    mst_bytes contents;
} chunk_job;

static void write_chunk(void *context) {
    chunk_job *job = context;
    mst_recorder *recorder = job->recorder;
    if (!recorder->failed &&
        !mst_replay_file_append(&recorder->file, job->kind, job->tick, &job->contents, &recorder->error)) {
        recorder->failed = true;
        mst_log_warning(recorder->def.log, "%s", recorder->error.message);
    }
    atomic_store(&recorder->snapshot_ticks, recorder->file.snapshot_ticks);
    mst_scribe_hand_back(recorder->def.scribe, &job->contents);
    mst_free(job);
}

static void post(mst_recorder *recorder, mst_chunk_kind kind, int tick, mst_bytes contents) {
    chunk_job *job = MST_NEW(chunk_job);
    *job = (chunk_job){recorder, kind, tick, contents};
    mst_scribe_post(recorder->def.scribe, write_chunk, job);
}

static void post_orders(mst_recorder *recorder) {
    if (recorder->orders.size > 0) {
        post(recorder, MST_CHUNK_ORDERS, recorder->orders_tick, recorder->orders);
    }
    recorder->orders = (mst_bytes){0};
    recorder->orders_tick = recorder->tick;
}

static void post_snapshot(mst_recorder *recorder, mst_chunk_kind kind) {
    recorder->tick = mst_match_sim(recorder->def.match)->tick;
    recorder->snapshot_tick = recorder->tick;
    post_orders(recorder);
    mst_bytes snapshot = mst_scribe_lend(recorder->def.scribe);
    mst_match_snapshot(recorder->def.match, &snapshot);
    post(recorder, kind, recorder->tick, snapshot);
}

mst_recorder *mst_recorder_create(const mst_recorder_def *def, mst_error *error) {
    mst_recorder *recorder = MST_NEW(mst_recorder);
    recorder->def = *def;
    if (!mst_replay_file_open(&recorder->file, def->path, def->heading, def->size_limit, error)) {
        mst_free(recorder);
        return NULL;
    }
    atomic_init(&recorder->snapshot_ticks, recorder->file.snapshot_ticks);
    post_snapshot(recorder, MST_CHUNK_JUMP);
    return recorder;
}

void mst_recorder_add_tick(mst_recorder *recorder, const mst_order_array *orders) {
    mst_orders_write(orders->items, orders->count, &recorder->orders);
    recorder->tick++;
    if (recorder->tick % atomic_load(&recorder->snapshot_ticks) == 0) {
        post_snapshot(recorder, MST_CHUNK_SNAPSHOT);
    } else if (recorder->tick - recorder->orders_tick >= MST_TICKS_PER_SECOND) {
        post_orders(recorder);
    }
}

void mst_recorder_note_change(mst_recorder *recorder) {
    recorder->has_changed = true;
}

void mst_recorder_catch_up(mst_recorder *recorder) {
    bool has_jumped = mst_match_sim(recorder->def.match)->tick != recorder->tick;
    if (has_jumped || recorder->has_changed) {
        post_snapshot(recorder, has_jumped ? MST_CHUNK_JUMP : MST_CHUNK_CHANGE);
    }
    recorder->has_changed = false;
}

// It ends with a snapshot, so that a replay which another version cannot follow still shows how the match ended.
bool mst_recorder_finish(mst_recorder *recorder, mst_error *error) {
    mst_recorder_catch_up(recorder);
    if (recorder->snapshot_tick != recorder->tick) {
        post_snapshot(recorder, MST_CHUNK_SNAPSHOT);
    }
    post(recorder, MST_CHUNK_END, recorder->tick, (mst_bytes){0});
    mst_scribe_wait(recorder->def.scribe);
    bool is_whole = !recorder->failed || mst_fail(error, "%s", recorder->error.message);
    mst_free(recorder);
    return is_whole;
}
