#include "play/store/replay_file.h"

#include "core/base/os.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_INTERVAL = 1 << 28 };

static bool close_stream(mst_replay_file *file) {
    bool is_closed = !file->stream || fclose(file->stream) == 0;
    file->stream = NULL;
    return is_closed;
}

static bool fail_to_write(mst_replay_file *file, mst_error *error) {
    mst_error_set(error, "%s: cannot write: %s", file->path.text, strerror(errno));
    close_stream(file);
    return false;
}

static bool replace(mst_replay_file *file, const mst_bytes *contents, mst_error *error) {
    close_stream(file);
    if (!mst_file_write(file->path.text, contents->data, contents->size, error)) {
        return false;
    }
    file->size = contents->size;
    file->stream = mst_os_open(file->path.text, "ab");
    return file->stream || fail_to_write(file, error);
}

bool mst_replay_file_open(mst_replay_file *file, const char *path, const mst_heading *heading, size_t size_limit,
                          mst_error *error) {
    *file = (mst_replay_file){
        .path = mst_path_format("%s", path),
        .size_limit = size_limit ? size_limit : MST_REPLAY_MEGABYTES * MST_MEGABYTE,
        .snapshot_ticks = MST_REPLAY_SNAPSHOT_TICKS,
    };
    if (mst_os_file_status(path).kind == MST_FILE_OTHER) {
        return mst_fail(error, "%s: a replay must be an ordinary file, since it is thinned as it grows", path);
    }
    mst_bytes start = {0};
    mst_heading_write(heading, MST_STORE_REPLAY, &start);
    bool is_open = replace(file, &start, error);
    mst_bytes_free(&start);
    return is_open;
}

static void copy_thinned(const mst_bytes *old, int interval, bool thins_changes, mst_bytes *thinned) {
    mst_reader reader = mst_reader_of(old);
    mst_error ignored; // it has just been written
    mst_store_read_mark(&reader, MST_STORE_REPLAY, &ignored);
    thinned->size = 0;
    mst_store_write_mark(thinned, MST_STORE_REPLAY);
    for (mst_chunk chunk; mst_chunk_read(&reader, &chunk);) {
        bool is_dropped = chunk.kind == MST_CHUNK_SNAPSHOT ? chunk.tick % interval != 0
                                                           : chunk.kind == MST_CHUNK_CHANGE && thins_changes;
        if (!is_dropped) {
            mst_write_raw(thinned, chunk.start, chunk.size);
        }
    }
}

static size_t size_of_changes(const mst_bytes *file) {
    mst_reader reader = mst_reader_of(file);
    mst_error ignored;
    mst_store_read_mark(&reader, MST_STORE_REPLAY, &ignored);
    size_t size = 0;
    for (mst_chunk chunk; mst_chunk_read(&reader, &chunk);) {
        size += chunk.kind == MST_CHUNK_CHANGE ? chunk.size : 0;
    }
    return size;
}

// Without a change's snapshot, the replay strays until the next one of any kind, so those go only if they fill it.
static bool make_room(mst_replay_file *file, size_t needed, mst_error *error) {
    mst_bytes old = {0};
    mst_bytes thinned = {0};
    if (!mst_file_read(file->path.text, MST_STORE_MAX_MEGABYTES * MST_MEGABYTE, &old, error)) {
        return false;
    }
    bool thins_changes = size_of_changes(&old) > file->size_limit / 2;
    size_t wanted = file->size_limit - file->size_limit / 8; // so that it is not thinned again at once
    copy_thinned(&old, file->snapshot_ticks, thins_changes, &thinned);
    while (thinned.size + needed > wanted && file->snapshot_ticks < LONGEST_INTERVAL) {
        file->snapshot_ticks *= 2;
        copy_thinned(&old, file->snapshot_ticks, thins_changes, &thinned);
    }
    bool has_room = thinned.size + needed <= file->size_limit
                        ? replace(file, &thinned, error)
                        : mst_fail(error, "%s: is full, at %zu kB, so the rest of the match is not recorded",
                                   file->path.text, file->size / 1024);
    mst_bytes_free(&old);
    mst_bytes_free(&thinned);
    return has_room;
}

bool mst_replay_file_append(mst_replay_file *file, mst_chunk_kind kind, int tick, const mst_bytes *contents,
                            mst_error *error) {
    mst_bytes chunk = {0};
    mst_chunk_write(&chunk, kind, tick, contents);
    bool is_written = file->size + chunk.size <= file->size_limit || make_room(file, chunk.size, error);
    if (is_written) {
        file->size += chunk.size;
        is_written = (fwrite(chunk.data, 1, chunk.size, file->stream) == chunk.size && fflush(file->stream) == 0 &&
                      (kind != MST_CHUNK_END || (mst_os_flush(file->stream) && close_stream(file)))) ||
                     fail_to_write(file, error);
    } else {
        close_stream(file);
    }
    mst_bytes_free(&chunk);
    return is_written;
}
