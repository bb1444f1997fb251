// The tick thread. Each view is stamped with the time at which its tick was due, not the time at which it was done,
// so a tick that takes long moves nothing on screen unless it outlasts the delay.
#include "play/runner/runner_state.h"

#include "core/base/os.h"

#include <math.h>
#include <string.h>

enum { HEARD_HURRIED_TICKS = 10 };

static const double tick_length = 1.0 / MST_TICKS_PER_SECOND;
static const double spare_delay = 0.025;    // on top of the gap between views that interpolation needs
static const double longest_backlog = 0.25; // further behind than this, the match slows instead of racing
static const double poll_period = 0.002;
static const double watch_period = 0.5;
static const double rounding = 1e-9;

static double now(const mst_runner *runner) {
    return runner->def.manual ? runner->manual_clock : mst_os_seconds();
}

// A fast match makes no more views than one at twice the usual speed.
static int ticks_a_view(float speed) {
    return (int)ceilf(speed / 2.0f);
}

double mst_runner_shown_time(const mst_runner *runner) {
    float speed = runner->status.speed;
    return now(runner) - tick_length * ticks_a_view(speed) / speed - (runner->def.manual ? 0.0 : spare_delay);
}

static void hear_events(mst_runner *runner) {
    runner->tick_events.count = 0;
    mst_match_events(mst_session_match(runner->session), runner->shown_request.player, &runner->tick_events);
    int tick = mst_session_tick(runner->session);
    pthread_mutex_lock(&runner->mutex);
    for (int i = 0; i < runner->tick_events.count; i++) {
        mst_array_push(&runner->events,
                       (mst_numbered_event){++runner->event_count, tick, runner->tick_events.items[i]});
    }
    pthread_mutex_unlock(&runner->mutex);
}

// A view of the same tick replaces the last. After a jump, it replaces them all.
static void publish(mst_runner *runner, double due, bool is_jump) {
    const mst_view *view = mst_match_view(mst_session_match(runner->session), &runner->shown_request);
    stamped_view *newest = &runner->views[KEPT_VIEWS - 1];
    const mst_view *dropped[KEPT_VIEWS] = {0};
    pthread_mutex_lock(&runner->mutex);
    if (is_jump) {
        for (int i = 0; i < KEPT_VIEWS; i++) {
            dropped[i] = runner->views[i].view;
            runner->views[i] = (stamped_view){mst_view_retain(view), due};
        }
        runner->event_count -= runner->events.count;
        runner->events.count = 0;
        runner->jumps++;
    } else if (newest->view->tick == view->tick) {
        for (int i = 0; i < KEPT_VIEWS; i++) {
            if (runner->views[i].view->tick == view->tick) {
                dropped[i] = runner->views[i].view;
                runner->views[i].view = mst_view_retain(view);
            }
        }
    } else {
        if (runner->has_stalled) { // the picture has stood at the newest, and moves on from there
            newest->due = fmax(newest->due, mst_runner_shown_time(runner));
            runner->has_stalled = false;
        }
        dropped[0] = runner->views[0].view;
        memmove(runner->views, runner->views + 1, (KEPT_VIEWS - 1) * sizeof *runner->views);
        *newest = (stamped_view){mst_view_retain(view), due};
    }
    pthread_mutex_unlock(&runner->mutex);
    for (int i = 0; i < KEPT_VIEWS; i++) {
        mst_view_release(dropped[i]);
    }
    mst_view_release(view);
    runner->last_shown = now(runner);
}

// Shows the match as it now is. While a seek is under way, the picture stays.
static void show(mst_runner *runner, double due) {
    const mst_view *newest = runner->views[KEPT_VIEWS - 1].view;
    int jumps = mst_session_jumps(runner->session);
    if (!runner->is_seeking) {
        publish(runner, due, jumps != runner->session_jumps || newest->player != runner->shown_request.player);
        runner->session_jumps = jumps;
    }
}

static void free_wishes(wishes *asked) {
    for (int i = 0; i < asked->saves.count; i++) {
        mst_free(asked->saves.items[i].path);
        mst_free(asked->saves.items[i].title);
    }
    mst_array_free(&asked->saves);
    mst_orders_free_all(&asked->orders);
}

// True if what is shown may have changed.
static bool grant_wishes(mst_runner *runner) {
    pthread_mutex_lock(&runner->mutex);
    wishes asked = runner->wishes;
    runner->wishes = (wishes){.seek = NO_SEEK};
    if (asked.has_new_request) {
        runner->shown_request = runner->request;
    }
    bool is_still = runner->status.paused || runner->status.pace != MST_PACE_NORMAL;
    runner->status.saves.pending += asked.saves.count;
    pthread_mutex_unlock(&runner->mutex);

    mst_session *session = runner->session;
    for (int i = 0; i < asked.orders.count; i++) {
        mst_session_submit(session, &asked.orders.items[i]);
    }
    for (int i = 0; i < asked.saves.count; i++) {
        mst_session_save(session, asked.saves.items[i].path, asked.saves.items[i].title);
    }
    runner->steps += asked.steps;
    if (asked.seek != NO_SEEK) {
        mst_session_seek(session, asked.seek);
        runner->is_seeking = true;
        runner->session_jumps = -1;
    }
    bool has_changed = asked.call && asked.call(asked.call_context, session);
    if (asked.call) {
        pthread_mutex_lock(&runner->mutex);
        runner->is_answered = true;
        pthread_cond_signal(&runner->answered);
        pthread_mutex_unlock(&runner->mutex);
    }
    if (runner->def.live_reload && mst_session_is_local(session) && now(runner) + rounding >= runner->next_watch) {
        runner->next_watch = now(runner) + watch_period;
        has_changed |= mst_watch_reload_changed(&runner->watch, session);
    }
    if (has_changed) {
        mst_session_note_change(session);
    }
    free_wishes(&asked);
    return has_changed || (asked.has_new_request && is_still);
}

// Returns the status.
static mst_runner_status report(mst_runner *runner, mst_pace pace) {
    const mst_sim *sim = mst_match_sim(mst_session_match(runner->session));
    mst_save_status saves = mst_session_save_status(runner->session);
    pthread_mutex_lock(&runner->mutex);
    mst_runner_status *status = &runner->status;
    status->tick = sim->tick;
    status->pace = pace;
    status->sought_tick = runner->is_seeking || runner->wishes.seek != NO_SEEK ? status->sought_tick : sim->tick;
    status->halted = sim->halted;
    status->saves = saves;
    status->replay = mst_session_replay_status(runner->session);
    mst_runner_status copy = *status;
    pthread_mutex_unlock(&runner->mutex);
    return copy;
}

typedef struct stopwatch {
    double last;
    mst_tick_times times;
} stopwatch;

static void lap(void *context, const char *name) {
    stopwatch *watch = context;
    double time = mst_os_seconds();
    if (watch->times.count < MST_MAX_LAPS) {
        watch->times.names[watch->times.count] = name ? name : "bots";
        watch->times.seconds[watch->times.count++] = (float)(time - watch->last);
    }
    watch->last = time;
}

mst_tick_times mst_runner_tick_times(mst_runner *runner) {
    pthread_mutex_lock(&runner->mutex);
    mst_tick_times times = runner->tick_times;
    pthread_mutex_unlock(&runner->mutex);
    return times;
}

static void run_tick(mst_runner *runner, bool is_shown, double due) {
    double began = mst_os_seconds();
    stopwatch watch = {.last = began};
    mst_sim *sim = mst_match_sim(mst_session_match(runner->session));
    sim->lap = lap;
    sim->lap_context = &watch;
    mst_session_step(runner->session);
    sim->lap = NULL;
    sim->lap_context = NULL;
    if (!runner->is_seeking && runner->hurried_ticks <= HEARD_HURRIED_TICKS) {
        hear_events(runner);
    }
    if (is_shown || mst_session_jumps(runner->session) != runner->session_jumps) {
        show(runner, due);
    }
    lap(&watch, "view");
    watch.times.tick = sim->tick;
    pthread_mutex_lock(&runner->mutex);
    runner->tick_times = watch.times;
    runner->tick_seconds = watch.last - began;
    pthread_mutex_unlock(&runner->mutex);
}

// Does what is wanted, and runs a tick if one is due. False if none was.
static bool serve(mst_runner *runner) {
    bool has_changed = grant_wishes(runner);
    mst_pace pace = mst_session_poll(runner->session);
    double briskness = pace == MST_PACE_BRISK ? MST_BRISK_SPEED : 1.0;
    pace = pace == MST_PACE_BRISK ? MST_PACE_NORMAL : pace;
    runner->is_seeking &= pace == MST_PACE_HURRY;
    if (has_changed || mst_session_jumps(runner->session) != runner->session_jumps) {
        show(runner, now(runner));
    }
    mst_runner_status status = report(runner, pace);
    double time = now(runner);
    double period = tick_length / (status.speed * briskness);
    runner->hurried_ticks = pace == MST_PACE_HURRY ? runner->hurried_ticks + 1 : 0;
    if (pace == MST_PACE_HURRY) {
        run_tick(runner, time - runner->last_shown >= tick_length, time);
        runner->next_due = runner->is_seeking ? time + period : fmin(runner->next_due, time + period);
        return true;
    }
    bool is_due = runner->next_due <= time + rounding;
    if (pace != MST_PACE_NORMAL || (status.paused && runner->steps == 0)) {
        runner->steps = pace == MST_PACE_HOLD ? runner->steps : 0;
        runner->has_stalled |= is_due;
        runner->next_due = fmax(runner->next_due, time);
        if (runner->views[KEPT_VIEWS - 1].view->tick != status.tick) {
            show(runner, time);
        }
        return false;
    }
    if (runner->steps > 0) {
        runner->steps--;
        run_tick(runner, true, time);
        return true;
    }
    if (is_due) {
        runner->next_due = !runner->def.manual && time - runner->next_due > longest_backlog ? time : runner->next_due;
        run_tick(runner, (status.tick + 1) % ticks_a_view(status.speed) == 0, runner->next_due);
        runner->next_due += period;
    }
    return is_due;
}

static void *run_thread(void *argument) {
    mst_runner *runner = argument;
    while (!atomic_load(&runner->stopping)) {
        if (!serve(runner)) {
            double wait = runner->next_due - now(runner);
            mst_os_sleep(wait > 0.0 && wait < poll_period ? wait : poll_period);
        }
    }
    return NULL;
}

static void free_runner(mst_runner *runner) {
    for (int i = 0; i < KEPT_VIEWS; i++) {
        mst_view_release(runner->views[i].view);
    }
    mst_session_destroy(runner->def.session ? NULL : runner->session);
    mst_array_free(&runner->events);
    mst_array_free(&runner->tick_events);
    pthread_cond_destroy(&runner->answered);
    pthread_mutex_destroy(&runner->call_mutex);
    pthread_mutex_destroy(&runner->mutex);
    mst_free(runner);
}

mst_runner *mst_runner_create(const mst_runner_def *def, mst_error *error) {
    mst_session *session =
        def->session ? def->session : mst_session_create(def->match, &(mst_session_def){.no_bots = true}, error);
    if (!session) {
        return NULL;
    }
    mst_runner *runner = MST_NEW(mst_runner);
    runner->def = *def;
    runner->session = session;
    runner->request.player = runner->shown_request.player = def->player;
    runner->status = (mst_runner_status){.player = def->player, .paused = def->paused, .speed = 1.0f};
    runner->wishes.seek = NO_SEEK;
    runner->session_jumps = mst_session_jumps(session);
    runner->next_due = now(runner) + tick_length;
    pthread_mutex_init(&runner->mutex, NULL);
    pthread_mutex_init(&runner->call_mutex, NULL);
    pthread_cond_init(&runner->answered, NULL);
    publish(runner, now(runner), true);
    runner->jumps = 0;
    hear_events(runner);
    report(runner, MST_PACE_NORMAL);
    int failure = def->manual ? 0 : pthread_create(&runner->thread, NULL, run_thread, runner);
    if (failure) {
        mst_error_set(error, "cannot start the match's thread: %s", strerror(failure));
        free_runner(runner);
        return NULL;
    }
    return runner;
}

void mst_runner_destroy(mst_runner *runner) {
    if (!runner) {
        return;
    }
    if (!runner->def.manual) {
        atomic_store(&runner->stopping, true);
        pthread_join(runner->thread, NULL);
    }
    runner->def.live_reload = false;
    runner->wishes.seek = NO_SEEK;
    grant_wishes(runner); // a save may have been asked for just before
    free_runner(runner);
}

void mst_runner_advance(mst_runner *runner, double seconds) {
    if (runner->def.manual) {
        runner->manual_clock += seconds;
        while (serve(runner)) {
        }
    }
}
