#include "play/runner/restore_check.h"

// A prime, so that restores fall on every phase of work that is done once in so many ticks.
enum { TICKS_BETWEEN_RESTORES = 97 };

static bool restore_twin(mst_restore_check *check, const mst_match *match, mst_error *error) {
    mst_match_def quiet = check->def;
    quiet.log = (mst_log){0};
    quiet.setup = mst_match_setup(match);
    quiet.map = quiet.setup->map_is_outside ? quiet.map : NULL;
    mst_match_destroy(check->twin);
    check->twin = mst_match_open(&quiet, error);
    check->restored_at = mst_match_sim(match)->tick;
    mst_bytes snapshot = {0};
    mst_match_snapshot(match, &snapshot);
    bool restored = check->twin && mst_match_restore(check->twin, &snapshot, error);
    mst_bytes_free(&snapshot);
    return restored ||
           mst_fail(error, "the snapshot of tick %d cannot be restored: %s", check->restored_at, error->message);
}

static void step_twin(void *context, mst_session *session, mst_order_array *orders) {
    mst_restore_check *check = context;
    bool is_due = !check->twin || mst_session_tick(session) - check->restored_at >= TICKS_BETWEEN_RESTORES;
    check->failed = check->failed || (is_due && !restore_twin(check, mst_session_match(session), &check->error));
    if (!check->failed) {
        mst_match_step(check->twin, orders->items, orders->count);
    }
}

static void compare(void *context, mst_session *session) {
    mst_restore_check *check = context;
    if (!check->failed && mst_match_find_difference(mst_session_match(session), check->twin, &check->error)) {
        check->failed = true;
        mst_error_set(&check->error, "at tick %d, a match restored at tick %d differs in %s", mst_session_tick(session),
                      check->restored_at, check->error.message);
    }
}

void mst_restore_check_attach(mst_restore_check *check, mst_session *session) {
    mst_session_set_source(session, &(mst_source){check, .take = step_twin, .stepped = compare});
}

void mst_restore_check_free(mst_restore_check *check) {
    mst_match_destroy(check->twin);
    check->twin = NULL;
}
