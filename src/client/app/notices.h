// Messages that show on screen for a while: refused orders, and whatever is logged, from any thread.
#pragma once

#include "core/base/log.h"

typedef struct mst_notices mst_notices;

// What is logged also goes on to `next`.
mst_notices *mst_notices_create(mst_log next);
void mst_notices_destroy(mst_notices *notices);
mst_log mst_notices_log(mst_notices *notices);

// For the screen alone.
void mst_notices_add(mst_notices *notices, mst_log_level level, const char *message);
void mst_notices_draw(mst_notices *notices, float elapsed);
