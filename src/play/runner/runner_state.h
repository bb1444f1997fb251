// What the files of the runner share.
#pragma once

#include "play/runner/runner.h"
#include "play/runner/watch.h"

#include <pthread.h>

enum { KEPT_VIEWS = 4, NO_SEEK = -1 };

typedef struct stamped_view {
    const mst_view *view;
    double due;
} stamped_view;

typedef struct wanted_save {
    char *path, *title;
} wanted_save;

// What other threads have asked for since the tick thread last looked.
typedef struct wishes {
    mst_order_array orders;
    MST_ARRAY(wanted_save) saves;
    int steps;
    int seek;
    bool has_new_request;
    bool (*call)(void *context, mst_session *session);
    void *call_context;
} wishes;

struct mst_runner {
    mst_runner_def def;
    mst_session *session;
    pthread_t thread;
    atomic_bool stopping;
    double manual_clock;
    pthread_mutex_t call_mutex; // lets one caller in at a time

    // The tick thread's.
    mst_view_request shown_request;
    double next_due, next_watch, last_shown;
    int steps, hurried_ticks, session_jumps;
    bool is_seeking, has_stalled;
    mst_event_array tick_events;
    mst_watch watch;

    pthread_mutex_t mutex; // guards the rest, and is held only to hand things over
    pthread_cond_t answered;
    wishes wishes;
    bool is_answered;
    mst_view_request request;
    mst_runner_status status;
    stamped_view views[KEPT_VIEWS]; // oldest first
    mst_numbered_events events;
    int64_t event_count;
    int jumps;
    double tick_seconds;
    mst_tick_times tick_times;
};

// Under the mutex: the time on the runner's clock that the picture is at.
double mst_runner_shown_time(const mst_runner *runner);
