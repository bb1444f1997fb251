#include "client/app/notices.h"

#include "client/ui/widgets.h"
#include "core/base/memory.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NOTICES = 4 };

static const float note_seconds = 3.0f;
static const float warning_seconds = 12.0f;

typedef struct notice {
    char text[sizeof(mst_error)];
    bool is_warning;
    float seconds_left;
} notice;

struct mst_notices {
    mst_log next;
    pthread_mutex_t mutex;
    notice shown[MOST_NOTICES]; // oldest first
    int count;
};

mst_notices *mst_notices_create(mst_log next) {
    mst_notices *notices = MST_NEW(mst_notices);
    notices->next = next;
    pthread_mutex_init(&notices->mutex, NULL);
    return notices;
}

void mst_notices_destroy(mst_notices *notices) {
    if (notices) {
        pthread_mutex_destroy(&notices->mutex);
        mst_free(notices);
    }
}

static void drop(mst_notices *notices, int index) {
    notices->count--;
    memmove(&notices->shown[index], &notices->shown[index + 1], (size_t)(notices->count - index) * sizeof(notice));
}

void mst_notices_add(mst_notices *notices, mst_log_level level, const char *message) {
    notice added = {.is_warning = level != MST_LOG_NOTE};
    added.seconds_left = added.is_warning ? warning_seconds : note_seconds;
    snprintf(added.text, sizeof added.text, "%s", message);

    pthread_mutex_lock(&notices->mutex);
    for (int i = notices->count - 1; i >= 0; i--) {
        if (strcmp(notices->shown[i].text, added.text) == 0 || (i == 0 && notices->count == MOST_NOTICES)) {
            drop(notices, i);
        }
    }
    notices->shown[notices->count++] = added;
    pthread_mutex_unlock(&notices->mutex);
}

static void write_both(void *context, mst_log_level level, const char *message) {
    mst_notices *notices = context;
    mst_log_write(notices->next, level, "%s", message);
    if (level != MST_LOG_ERROR) {
        mst_notices_add(notices, level, message);
    }
}

mst_log mst_notices_log(mst_notices *notices) {
    return (mst_log){write_both, notices};
}

void mst_notices_draw(mst_notices *notices, float elapsed) {
    pthread_mutex_lock(&notices->mutex);
    for (int i = notices->count - 1; i >= 0; i--) {
        notices->shown[i].seconds_left -= elapsed;
        if (notices->shown[i].seconds_left <= 0.0f) {
            drop(notices, i);
        }
    }
    if (notices->count > 0) {
        mst_ui_begin_panel(&(mst_panel_def){.id = "notices", .anchor = {0.5f, 0.1f}});
        for (int i = 0; i < notices->count; i++) {
            mst_ui_paragraph(notices->shown[i].is_warning ? MST_UI_ACCENT : MST_UI_TEXT, notices->shown[i].text);
        }
        mst_ui_end_panel();
    }
    pthread_mutex_unlock(&notices->mutex);
}
