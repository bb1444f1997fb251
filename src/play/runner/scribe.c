#include "play/runner/scribe.h"

#include "core/base/array.h"

#include <pthread.h>
#include <stdbool.h>
#include <string.h>

// Each may hold a snapshot, so with a disk that has stalled, the match waits rather than fill the memory.
enum { MOST_WAITING_JOBS = 256 };

typedef struct job {
    void (*run)(void *context);
    void *context;
} job;

struct mst_scribe {
    pthread_t thread;
    bool has_thread;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    MST_ARRAY(job) jobs; // the first stays until it is done
    mst_bytes spare;
    bool stopping;
};

mst_scribe *mst_scribe_create(void) {
    mst_scribe *scribe = MST_NEW(mst_scribe);
    pthread_mutex_init(&scribe->mutex, NULL);
    pthread_cond_init(&scribe->changed, NULL);
    return scribe;
}

static void *run_thread(void *argument) {
    mst_scribe *scribe = argument;
    pthread_mutex_lock(&scribe->mutex);
    while (!scribe->stopping || scribe->jobs.count > 0) {
        if (scribe->jobs.count == 0) {
            pthread_cond_wait(&scribe->changed, &scribe->mutex);
            continue;
        }
        job next = scribe->jobs.items[0];
        pthread_mutex_unlock(&scribe->mutex);
        next.run(next.context);
        pthread_mutex_lock(&scribe->mutex);
        memmove(scribe->jobs.items, scribe->jobs.items + 1, (size_t)--scribe->jobs.count * sizeof(job));
        pthread_cond_broadcast(&scribe->changed);
    }
    pthread_mutex_unlock(&scribe->mutex);
    return NULL;
}

void mst_scribe_destroy(mst_scribe *scribe) {
    if (scribe->has_thread) {
        pthread_mutex_lock(&scribe->mutex);
        scribe->stopping = true;
        pthread_cond_broadcast(&scribe->changed);
        pthread_mutex_unlock(&scribe->mutex);
        pthread_join(scribe->thread, NULL);
    }
    pthread_cond_destroy(&scribe->changed);
    pthread_mutex_destroy(&scribe->mutex);
    mst_array_free(&scribe->jobs);
    mst_bytes_free(&scribe->spare);
    mst_free(scribe);
}

static void lock_with_at_most(mst_scribe *scribe, int job_count) {
    pthread_mutex_lock(&scribe->mutex);
    while (scribe->jobs.count > job_count) {
        pthread_cond_wait(&scribe->changed, &scribe->mutex);
    }
}

void mst_scribe_post(mst_scribe *scribe, void (*run)(void *context), void *context) {
    scribe->has_thread = scribe->has_thread || pthread_create(&scribe->thread, NULL, run_thread, scribe) == 0;
    if (!scribe->has_thread) {
        run(context);
        return;
    }
    lock_with_at_most(scribe, MOST_WAITING_JOBS);
    mst_array_push(&scribe->jobs, (job){run, context});
    pthread_cond_broadcast(&scribe->changed);
    pthread_mutex_unlock(&scribe->mutex);
}

void mst_scribe_wait(mst_scribe *scribe) {
    lock_with_at_most(scribe, 0);
    pthread_mutex_unlock(&scribe->mutex);
}

mst_bytes mst_scribe_lend(mst_scribe *scribe) {
    pthread_mutex_lock(&scribe->mutex);
    mst_bytes buffer = {scribe->spare.data, 0, scribe->spare.capacity};
    scribe->spare = (mst_bytes){0};
    pthread_mutex_unlock(&scribe->mutex);
    return buffer;
}

void mst_scribe_hand_back(mst_scribe *scribe, mst_bytes *buffer) {
    pthread_mutex_lock(&scribe->mutex);
    if (buffer->capacity > scribe->spare.capacity) {
        mst_bytes smaller = scribe->spare;
        scribe->spare = *buffer;
        *buffer = smaller;
    }
    pthread_mutex_unlock(&scribe->mutex);
    mst_bytes_free(buffer);
}
