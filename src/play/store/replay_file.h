// A replay being written. Its heading goes through a temporary name, as any file does; from then on it grows a chunk
// at a time, so that a crash loses only the last.
#pragma once

#include "play/store/heading.h"

enum { MST_REPLAY_MEGABYTES = 32, MST_REPLAY_SNAPSHOT_TICKS = 20 * MST_TICKS_PER_SECOND };

typedef struct mst_replay_file {
    mst_path path;
    FILE *stream; // NULL once it is closed, or has failed
    size_t size, size_limit;
    int snapshot_ticks; // it keeps the snapshots at multiples of this, which doubles each time that it is thinned
} mst_replay_file;

// A `size_limit` of zero is MST_REPLAY_MEGABYTES.
bool mst_replay_file_open(mst_replay_file *file, const char *path, const mst_heading *heading, size_t size_limit,
                          mst_error *error);

// First thins the file, if the chunk would take it over its limit. If that leaves no room, or it cannot be written,
// the file is closed, and plays as far as it got. An end chunk closes it too.
bool mst_replay_file_append(mst_replay_file *file, mst_chunk_kind kind, int tick, const mst_bytes *contents,
                            mst_error *error);
