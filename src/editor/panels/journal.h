// The editor's log: what the Console lists, and the status bar shows the last of. Any thread may write to it.
#pragma once

#include "core/base/array.h"
#include "core/base/log.h"

#include <pthread.h>

enum { MST_JOURNAL_MAX_LINES = 5000 };

typedef struct mst_journal_line {
    char *text;
    mst_log_level level;
    int repeats; // how often it came again, straight after
} mst_journal_line;

typedef MST_ARRAY(mst_journal_line) mst_journal_lines;

typedef struct mst_journal {
    mst_log echo; // hears of warnings and errors too
    pthread_mutex_t lock;
    mst_journal_lines arrived;
    mst_journal_lines lines; // the frame thread's
    float quiet_seconds;     // since the last one
} mst_journal;

void mst_journal_init(mst_journal *journal, mst_log echo);
void mst_journal_free(mst_journal *journal);
mst_log mst_journal_log(mst_journal *journal);

// Moves what has arrived to `lines`, and drops the oldest.
void mst_journal_update(mst_journal *journal, float elapsed);
void mst_journal_clear(mst_journal *journal);

unsigned mst_journal_colour(mst_log_level level);
