// What other threads ask of a runner, and take from it.
#include "play/runner/runner_state.h"

#include <string.h>

void mst_runner_submit(mst_runner *runner, const mst_order *order) {
    mst_order copy = mst_order_copy(order);
    pthread_mutex_lock(&runner->mutex);
    mst_array_push(&runner->wishes.orders, copy);
    pthread_mutex_unlock(&runner->mutex);
}

// Padding that differs costs only a view that was not needed.
void mst_runner_request(mst_runner *runner, const mst_view_request *request) {
    pthread_mutex_lock(&runner->mutex);
    runner->wishes.has_new_request |=
        memcmp((const char *)&runner->request, (const char *)request, sizeof *request) != 0;
    memcpy(&runner->request, request, sizeof *request);
    runner->status.player = request->player;
    pthread_mutex_unlock(&runner->mutex);
}

void mst_runner_set_paused(mst_runner *runner, bool paused) {
    pthread_mutex_lock(&runner->mutex);
    runner->status.paused = paused;
    pthread_mutex_unlock(&runner->mutex);
}

void mst_runner_set_speed(mst_runner *runner, float speed) {
    pthread_mutex_lock(&runner->mutex);
    runner->status.speed = speed >= MST_SLOWEST_SPEED ? mst_minf(speed, MST_FASTEST_SPEED) : MST_SLOWEST_SPEED;
    pthread_mutex_unlock(&runner->mutex);
}

void mst_runner_step(mst_runner *runner) {
    pthread_mutex_lock(&runner->mutex);
    runner->status.paused = true;
    runner->wishes.steps++;
    pthread_mutex_unlock(&runner->mutex);
}

void mst_runner_seek(mst_runner *runner, int tick) {
    pthread_mutex_lock(&runner->mutex);
    const mst_replay_status *replay = &runner->status.replay;
    if (replay->is_replay) {
        runner->wishes.seek = mst_clamp(tick, replay->first_tick, replay->last_tick);
        runner->status.sought_tick = runner->wishes.seek;
    }
    pthread_mutex_unlock(&runner->mutex);
}

void mst_runner_save(mst_runner *runner, const char *path, const char *title) {
    wanted_save save = {mst_duplicate_text(path), mst_duplicate_text(title ? title : "")};
    pthread_mutex_lock(&runner->mutex);
    mst_array_push(&runner->wishes.saves, save);
    pthread_mutex_unlock(&runner->mutex);
}

void mst_runner_call(mst_runner *runner, bool (*function)(void *context, mst_session *session), void *context) {
    pthread_mutex_lock(&runner->call_mutex);
    pthread_mutex_lock(&runner->mutex);
    runner->wishes.call = function;
    runner->wishes.call_context = context;
    runner->is_answered = false;
    while (!runner->def.manual && !runner->is_answered) {
        pthread_cond_wait(&runner->answered, &runner->mutex);
    }
    pthread_mutex_unlock(&runner->mutex);
    mst_runner_advance(runner, 0.0);
    pthread_mutex_unlock(&runner->call_mutex);
}

mst_runner_status mst_runner_status_of(mst_runner *runner) {
    pthread_mutex_lock(&runner->mutex);
    mst_runner_status status = runner->status;
    status.saves.pending += runner->wishes.saves.count;
    pthread_mutex_unlock(&runner->mutex);
    return status;
}

mst_moment mst_runner_moment(mst_runner *runner) {
    pthread_mutex_lock(&runner->mutex);
    double shown = mst_runner_shown_time(runner);
    int later = 1;
    while (later < KEPT_VIEWS - 1 && runner->views[later].due <= shown) {
        later++;
    }
    stamped_view from = runner->views[later - 1];
    stamped_view to = runner->views[later];
    mst_moment moment = {mst_view_retain(from.view), mst_view_retain(to.view), .tick_seconds = runner->tick_seconds,
                         .jumps = runner->jumps};
    pthread_mutex_unlock(&runner->mutex);

    moment.fraction =
        to.due > from.due ? mst_clampf((float)((shown - from.due) / (to.due - from.due)), 0.0f, 1.0f) : 1.0f;
    moment.seconds =
        (from.view->tick + (to.view->tick - from.view->tick) * (double)moment.fraction) / MST_TICKS_PER_SECOND;
    return moment;
}

void mst_moment_release(mst_moment *moment) {
    mst_view_release(moment->from);
    mst_view_release(moment->to);
    *moment = (mst_moment){0};
}

void mst_runner_take_events(mst_runner *runner, int tick, mst_numbered_events *events) {
    pthread_mutex_lock(&runner->mutex);
    mst_numbered_events *waiting = &runner->events;
    events->count = 0;
    while (events->count < waiting->count && waiting->items[events->count].tick <= tick) {
        mst_array_push(events, waiting->items[events->count]);
    }
    if (events->count > 0) {
        waiting->count -= events->count;
        memmove(waiting->items, waiting->items + events->count, (size_t)waiting->count * sizeof *waiting->items);
    }
    pthread_mutex_unlock(&runner->mutex);
}
