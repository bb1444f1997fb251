// The C API: opening a match, stepping it, and its orders and snapshots.
#include "play/api/api.h"

#include "core/base/os.h"
#include "world/scene/order_bytes.h"
#include "world/sim/orders.h"

#include <string.h>

const char *muster_version(void) {
    return MUSTER_VERSION;
}

muster_match_def muster_match_defaults(void) {
    return (muster_match_def){.seed = 1, .threads = 1};
}

bool mst_api_report(bool succeeded, const mst_error *cause, muster_error *error) {
    if (!succeeded && error) {
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return succeeded;
}

static void write_log(void *context, mst_log_level level, const char *message) {
    static const muster_log_level levels[] = {
        [MST_LOG_NOTE] = MUSTER_LOG_NOTE, [MST_LOG_WARNING] = MUSTER_LOG_WARNING, [MST_LOG_ERROR] = MUSTER_LOG_ERROR};
    const muster_match_def *def = context;
    def->log(def->log_context, levels[level], message);
}

mst_session_def mst_api_session_def(muster_match_def *def) {
    return (mst_session_def){
        .match = {.game = def->game,
                  .map = def->map,
                  .seed = def->seed,
                  .threads = mst_clamp(def->threads, 1, MST_MAX_THREADS),
                  .log = {def->log ? write_log : NULL, def},
                  .extension = {mst_api_extend, def}},
        .save = def->save,
        .record = def->record,
    };
}

muster_match *mst_api_match_of(mst_session *session) {
    muster_match *match = mst_sim_find_system(mst_match_sim(mst_session_match(session)), MST_API_SYSTEM);
    if (match) {
        match->session = session;
    }
    return match;
}

muster_match *muster_open(const muster_match_def *def, muster_error *error) {
    muster_match_def *kept = mst_duplicate(def, 1, sizeof *def);
    mst_session_def session_def = mst_api_session_def(kept);
    session_def.no_bots = !def->save;
    mst_error cause;
    mst_session *session = mst_session_open(&session_def, &cause);
    if (!mst_api_report(session != NULL, &cause, error)) {
        mst_free(kept);
        return NULL;
    }
    muster_match *match = mst_api_match_of(session);
    match->keeper = kept;
    return match;
}

// Whether the caller may replace its state, and not only look at it or act in it.
static bool is_callers(const muster_match *match, mst_error *error) {
    return (match->keeper && !match->is_stepping) || mst_fail(error, "a system or a panel may not do that");
}

void muster_close(muster_match *match) {
    mst_error ignored;
    if (match && is_callers(match, &ignored)) {
        muster_match_def *kept = match->keeper;
        mst_session_destroy(match->session);
        mst_free(kept);
    }
}

bool muster_step(muster_match *match) {
    mst_error ignored;
    if (!is_callers(match, &ignored) || match->sim->halted) {
        return false;
    }
    mst_session_poll(match->session);
    mst_session_step(match->session);
    return true;
}

bool muster_set_bot(muster_match *match, int player, const char *level, muster_error *error) {
    mst_error cause;
    return mst_api_report(is_callers(match, &cause) && mst_session_set_bot(match->session, player, level, &cause),
                          &cause, error);
}

int muster_tick(const muster_match *match) {
    return match->sim->tick;
}

int muster_winner(const muster_match *match) {
    return match->sim->winner;
}

uint64_t muster_hash(const muster_match *match) {
    return mst_sim_hash(match->sim);
}

static bool copy_text(char copy[MST_ORDER_TEXT_CAPACITY], const char *text) {
    return snprintf(copy, MST_ORDER_TEXT_CAPACITY, "%s", text ? text : "") < MST_ORDER_TEXT_CAPACITY;
}

bool muster_give_order(muster_match *match, const muster_order *order) {
    mst_order own = {.player = order->player,
                     .entities = {(mst_entity *)order->entities, order->entity_count, order->entity_count},
                     .queued = order->queued,
                     .target = order->target,
                     .has_point = order->has_point,
                     .point = {order->point.x, order->point.z},
                     .amount = order->amount};
    if (!order->kind || order->entity_count < 0 || (order->entity_count > 0 && !order->entities) ||
        !copy_text(own.kind, order->kind) || !copy_text(own.name, order->name) || !mst_order_is_sound(&own)) {
        return false;
    }
    if (match->is_stepping) {
        mst_orders_submit(match->sim, &own);
    } else {
        mst_session_submit(match->session, &own);
    }
    return true;
}

void *muster_snapshot(const muster_match *match, size_t *size) {
    mst_bytes bytes = {0};
    if (!match->is_stepping) {
        mst_match_snapshot(mst_session_match(match->session), &bytes);
    }
    *size = bytes.size;
    return bytes.data;
}

void muster_free(void *snapshot) {
    mst_free(snapshot);
}

bool muster_restore(muster_match *match, const void *snapshot, size_t size, muster_error *error) {
    mst_error cause;
    mst_bytes bytes = {(uint8_t *)snapshot, size, size};
    return mst_api_report(is_callers(match, &cause) && mst_session_restore(match->session, &bytes, &cause), &cause,
                          error);
}

bool muster_save(muster_match *match, const char *path, muster_error *error) {
    mst_error cause;
    if (!is_callers(match, &cause)) {
        return mst_api_report(false, &cause, error);
    }
    mst_session_save(match->session, path, NULL);
    mst_save_status status = mst_session_save_status(match->session);
    for (; status.pending > 0; status = mst_session_save_status(match->session)) {
        mst_os_sleep(0.001);
    }
    return mst_api_report(!status.failed, &status.error, error);
}
