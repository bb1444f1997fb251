#include "client/interface/messages.h"

#include "core/base/maths.h"
#include "core/base/memory.h"

#include <pthread.h>
#include <string.h>

enum { MOST_KEPT = 256, MOST_SHOWN = 4 };

static const float note_seconds = 3.0f;
static const float warning_seconds = 12.0f;

typedef struct message {
    char *text;
    mst_log_level level;
    float seconds_left;
} message;

struct mst_messages {
    mst_log next;
    pthread_mutex_t mutex;
    message kept[MOST_KEPT]; // a ring
    int count;               // of all time
};

mst_messages *mst_messages_create(mst_log next) {
    mst_messages *messages = MST_NEW(mst_messages);
    messages->next = next;
    pthread_mutex_init(&messages->mutex, NULL);
    return messages;
}

void mst_messages_destroy(mst_messages *messages) {
    if (messages) {
        for (int i = 0; i < MOST_KEPT; i++) {
            mst_free(messages->kept[i].text);
        }
        pthread_mutex_destroy(&messages->mutex);
        mst_free(messages);
    }
}

void mst_messages_show(mst_messages *messages, mst_log_level level, const char *text) {
    pthread_mutex_lock(&messages->mutex);
    for (int i = 0; i < MOST_KEPT; i++) {
        if (messages->kept[i].seconds_left > 0.0f && strcmp(messages->kept[i].text, text) == 0) {
            messages->kept[i].seconds_left = 0.0f;
        }
    }
    message *added = &messages->kept[messages->count++ % MOST_KEPT];
    mst_free(added->text);
    *added = (message){mst_duplicate_text(text), level, level == MST_LOG_NOTE ? note_seconds : warning_seconds};
    pthread_mutex_unlock(&messages->mutex);
}

static void write_both(void *context, mst_log_level level, const char *text) {
    mst_messages *messages = context;
    mst_log_write(messages->next, level, "%s", text);
    if (level != MST_LOG_ERROR) {
        mst_messages_show(messages, level, text);
    }
}

mst_log mst_messages_log(mst_messages *messages) {
    return (mst_log){write_both, messages};
}

int mst_messages_visit(mst_messages *messages, int skipped, mst_log visit) {
    pthread_mutex_lock(&messages->mutex);
    int count = messages->count;
    for (int i = mst_max(mst_max(skipped, 0), count - MOST_KEPT); i < count; i++) {
        visit.write(visit.context, messages->kept[i % MOST_KEPT].level, messages->kept[i % MOST_KEPT].text);
    }
    pthread_mutex_unlock(&messages->mutex);
    return count;
}

// In C, so that it shows even when the theme or the widgets are what is broken. Returns where the next one goes.
static float draw_message(mst_canvas *canvas, const message *shown, float top) {
    const float margin = 10.0f;
    mst_area screen = mst_canvas_clip_area(canvas);
    bool is_note = shown->level == MST_LOG_NOTE;
    mst_text_style style = {.size = 14.0f, .wrap = mst_minf(screen.width - 4.0f * margin, 760.0f)};
    style.colour = is_note ? (mst_rgba){236, 232, 220, 255} : (mst_rgba){255, 214, 170, 255};
    mst_point size = mst_canvas_measure(canvas, shown->text, &style);
    mst_area area = {(screen.width - size.x) / 2.0f - 1.5f * margin, top, size.x + 3.0f * margin,
                     size.y + 1.5f * margin};
    mst_paint paint = {.colour = {16, 20, 28, 235}, .outline = 1.0f};
    paint.outline_colour = is_note ? (mst_rgba){90, 100, 120, 255} : (mst_rgba){214, 110, 70, 255};
    mst_canvas_set_opacity(canvas, shown->seconds_left * 3.0f);
    mst_canvas_rectangle(canvas, area, 6.0f, &paint);
    mst_canvas_text(canvas, shown->text, (mst_point){area.x + 1.5f * margin, top + 0.75f * margin}, &style);
    return top + area.height + margin / 2.0f;
}

void mst_messages_draw(mst_messages *messages, mst_canvas *canvas, float elapsed) {
    pthread_mutex_lock(&messages->mutex);
    float top = 64.0f;
    int shown = 0;

    // Warnings first, so that a script that prints in every frame does not bury one.
    for (int level = MST_LOG_WARNING; level >= MST_LOG_NOTE; level--) {
        for (int i = messages->count - 1; i >= mst_max(messages->count - MOST_KEPT, 0); i--) {
            message *kept = &messages->kept[i % MOST_KEPT];
            if ((int)kept->level == level && kept->seconds_left > 0.0f) {
                top = shown++ < MOST_SHOWN ? draw_message(canvas, kept, top) : top;
                kept->seconds_left -= elapsed;
            }
        }
    }
    mst_canvas_set_opacity(canvas, 1.0f);
    pthread_mutex_unlock(&messages->mutex);
}
