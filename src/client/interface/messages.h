// What is logged, from any thread: shown at the top of the screen for a while, and kept for the console.
#pragma once

#include "client/canvas/canvas.h"

typedef struct mst_messages mst_messages;

// What is logged also goes on to `next`.
mst_messages *mst_messages_create(mst_log next);
void mst_messages_destroy(mst_messages *messages);
mst_log mst_messages_log(mst_messages *messages);

// A note or a warning, for the screen alone.
void mst_messages_show(mst_messages *messages, mst_log_level level, const char *text);

// Calls `visit` for each kept message after the first `skipped` of all time, and returns how many there have been.
int mst_messages_visit(mst_messages *messages, int skipped, mst_log visit);

void mst_messages_draw(mst_messages *messages, mst_canvas *canvas, float elapsed);
