// A save: a match at one tick, with its bots' memories and the orders that were waiting for the next.
#pragma once

#include "play/store/heading.h"

// Owns its bytes. A zeroed one is empty.
typedef struct mst_save {
    mst_heading heading;
    mst_bytes snapshot;
    mst_bytes bots;   // the session's to read
    mst_bytes orders; // as mst_orders_write gives them
    mst_bytes notes;  // the interface's, as a JSON object; may be empty
} mst_save;

bool mst_save_write(const mst_save *save, const char *path, mst_error *error);

// The data is not trusted, and what the chunks hold is checked only when it is restored. Free it even after a failure.
bool mst_save_read(mst_save *save, const char *path, mst_error *error);
bool mst_save_parse(mst_save *save, const mst_bytes *file, mst_error *error);
void mst_save_free(mst_save *save);
