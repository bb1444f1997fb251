#include "editor/panels/journal.h"

#include "client/ui/widgets.h"
#include "core/base/text.h"

#include <string.h>

static void drop_oldest(mst_journal_lines *lines, int count) {
    if (count > 0) {
        for (int i = 0; i < count; i++) {
            mst_free(lines->items[i].text);
        }
        lines->count -= count;
        memmove(lines->items, lines->items + count, (size_t)lines->count * sizeof *lines->items);
    }
}

static void write_message(void *context, mst_log_level level, const char *message) {
    mst_journal *journal = context;
    if (level != MST_LOG_NOTE) {
        mst_log_write(journal->echo, level, "%s", message);
    }
    char *copy = mst_duplicate_text(message), *cursor = copy;
    pthread_mutex_lock(&journal->lock);
    for (const char *line; (line = mst_text_split(&cursor, '\n')) && journal->arrived.count < MST_JOURNAL_MAX_LINES;) {
        mst_array_push(&journal->arrived, (mst_journal_line){mst_duplicate_text(line), level, 0});
    }
    pthread_mutex_unlock(&journal->lock);
    mst_free(copy);
}

void mst_journal_init(mst_journal *journal, mst_log echo) {
    *journal = (mst_journal){.echo = echo};
    pthread_mutex_init(&journal->lock, NULL);
}

void mst_journal_free(mst_journal *journal) {
    drop_oldest(&journal->arrived, journal->arrived.count);
    mst_journal_clear(journal);
    mst_array_free(&journal->arrived);
    mst_array_free(&journal->lines);
    pthread_mutex_destroy(&journal->lock);
}

mst_log mst_journal_log(mst_journal *journal) {
    return (mst_log){write_message, journal};
}

void mst_journal_update(mst_journal *journal, float elapsed) {
    mst_journal_lines *lines = &journal->lines;
    pthread_mutex_lock(&journal->lock);
    journal->quiet_seconds = journal->arrived.count > 0 ? 0.0f : journal->quiet_seconds + elapsed;
    for (int i = 0; i < journal->arrived.count; i++) {
        mst_journal_line line = journal->arrived.items[i];
        if (lines->count > 0 && strcmp(lines->items[lines->count - 1].text, line.text) == 0) {
            lines->items[lines->count - 1].repeats++;
            mst_free(line.text);
        } else {
            mst_array_push(lines, line);
        }
    }
    journal->arrived.count = 0;
    pthread_mutex_unlock(&journal->lock);
    drop_oldest(lines, lines->count - MST_JOURNAL_MAX_LINES);
}

void mst_journal_clear(mst_journal *journal) {
    drop_oldest(&journal->lines, journal->lines.count);
}

unsigned mst_journal_colour(mst_log_level level) {
    static const mst_ui_colour colours[] = {
        [MST_LOG_NOTE] = MST_UI_FAINT, [MST_LOG_WARNING] = MST_UI_WARNING, [MST_LOG_ERROR] = MST_UI_ERROR};
    return colours[level];
}
