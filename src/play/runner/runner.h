// Runs a session at 20 ticks a second on a thread of its own. The frame thread hands it orders, and takes views and
// events; it never waits for a tick. Any thread may call these.
#pragma once

#include "play/runner/session.h"

typedef struct mst_runner mst_runner;

typedef struct mst_runner_def {
    mst_session *session; // borrowed, and the runner's alone until that is destroyed
    mst_match *match;     // or a bare match, with no bots and no recording
    bool paused;
    int player;       // whose views and events these are
    bool manual;      // no thread and no clock: time passes only in mst_runner_advance
    bool live_reload; // types and scripts are read again when their files change
} mst_runner_def;

mst_runner *mst_runner_create(const mst_runner_def *def, mst_error *error);
void mst_runner_destroy(mst_runner *runner);

// Runs the ticks that fall due in that time, for a manual runner.
void mst_runner_advance(mst_runner *runner, double seconds);

// Copies the order, for the next tick.
void mst_runner_submit(mst_runner *runner, const mst_order *order);

// For the views and events from now on, even when paused. The player MST_NEUTRAL sees everything.
void mst_runner_request(mst_runner *runner, const mst_view_request *request);

// Time. With other peers, all must run at one speed, and the source's hold is the pause.

#define MST_SLOWEST_SPEED 0.125f
#define MST_FASTEST_SPEED 16.0f

void mst_runner_set_paused(mst_runner *runner, bool paused);
void mst_runner_set_speed(mst_runner *runner, float speed);

// Pauses, and runs one tick.
void mst_runner_step(mst_runner *runner);

// In a replay. It returns at once.
void mst_runner_seek(mst_runner *runner, int tick);

// Between ticks, the state is copied; another thread writes it. The status says how that went. `title` may be NULL.
void mst_runner_save(mst_runner *runner, const char *path, const char *title);

// Runs the function on the tick thread between ticks, and waits for it: for the rest of a tick at most. If it returns
// true, it has changed the match, which is then shown and recorded afresh. It must not call the runner.
void mst_runner_call(mst_runner *runner, bool (*function)(void *context, mst_session *session), void *context);

typedef struct mst_runner_status {
    int tick;   // the latest that has run
    int player; // who is viewed
    bool paused;
    float speed;
    mst_pace pace;
    int sought_tick;   // where a seek is going, and otherwise `tick`
    mst_symbol halted; // why the match can go no further, or NULL
    mst_save_status saves;
    mst_replay_status replay;
} mst_runner_status;

mst_runner_status mst_runner_status_of(mst_runner *runner);

enum { MST_MAX_LAPS = 32 };

// Where the latest tick's time went: to the bots, to each system, and to making a view.
typedef struct mst_tick_times {
    int tick;
    int count;
    const char *names[MST_MAX_LAPS];
    float seconds[MST_MAX_LAPS];
} mst_tick_times;

mst_tick_times mst_runner_tick_times(mst_runner *runner);

// What to show now: a point between two views, a little in the past so that the later one is ready in time.
typedef struct mst_moment {
    const mst_view *from;
    const mst_view *to;
    float fraction;
    double seconds;      // of the match
    double tick_seconds; // how long the latest tick took to run
    int jumps;           // goes up when the match leaps to another state, or is seen by another player
} mst_moment;

// Release it with mst_moment_release.
mst_moment mst_runner_moment(mst_runner *runner);
void mst_moment_release(mst_moment *moment);

typedef struct mst_numbered_event {
    int64_t number; // counts up from 1 with no gaps
    int tick;       // of the first view that shows its effect
    mst_event event;
} mst_numbered_event;

typedef MST_ARRAY(mst_numbered_event) mst_numbered_events;

// Sets `events` to those up to `tick` that have not been taken. They wait however long a frame takes.
void mst_runner_take_events(mst_runner *runner, int tick, mst_numbered_events *events);
