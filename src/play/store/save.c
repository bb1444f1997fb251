#include "play/store/save.h"

bool mst_save_write(const mst_save *save, const char *path, mst_error *error) {
    if (save->snapshot.size > MST_STORE_MAX_MEGABYTES * MST_MEGABYTE) {
        return mst_fail(error, "%s: the match is over %d MB, which is too large to save", path,
                        MST_STORE_MAX_MEGABYTES);
    }
    mst_bytes file = {0};
    int tick = save->heading.tick;
    mst_heading_write(&save->heading, MST_STORE_SAVE, &file);
    mst_chunk_write(&file, MST_CHUNK_SNAPSHOT, tick, &save->snapshot);
    mst_chunk_write(&file, MST_CHUNK_BOTS, tick, &save->bots);
    mst_chunk_write(&file, MST_CHUNK_ORDERS, tick, &save->orders);
    if (save->notes.size > 0) {
        mst_chunk_write(&file, MST_CHUNK_NOTES, tick, &save->notes);
    }
    mst_chunk_write(&file, MST_CHUNK_END, tick, &(mst_bytes){0});
    bool is_written = mst_file_write(path, file.data, file.size, error);
    mst_bytes_free(&file);
    return is_written;
}

static mst_bytes *part_for(mst_save *save, int kind) {
    switch (kind) {
    case MST_CHUNK_SNAPSHOT:
        return &save->snapshot;
    case MST_CHUNK_BOTS:
        return &save->bots;
    case MST_CHUNK_ORDERS:
        return &save->orders;
    case MST_CHUNK_NOTES:
        return &save->notes;
    default:
        return NULL;
    }
}

bool mst_save_parse(mst_save *save, const mst_bytes *file, mst_error *error) {
    *save = (mst_save){0};
    mst_reader reader = mst_reader_of(file);
    if (!mst_heading_read(&reader, MST_STORE_SAVE, &save->heading, error)) {
        return false;
    }
    size_t room = MST_STORE_MAX_MEGABYTES * MST_MEGABYTE;
    for (mst_chunk chunk; mst_chunk_read(&reader, &chunk);) {
        if (chunk.kind == MST_CHUNK_END) {
            return true;
        }
        mst_bytes *part = part_for(save, chunk.kind);
        if (part && !mst_chunk_unpack(&chunk, room, part)) {
            break;
        }
        room -= part ? part->size : 0;
    }
    return mst_fail(error,
                    reader.failed ? "is cut short, so it cannot be loaded" : "is damaged, so it cannot be loaded");
}

bool mst_save_read(mst_save *save, const char *path, mst_error *error) {
    *save = (mst_save){0};
    mst_bytes file = {0};
    if (!mst_file_read(path, MST_STORE_MAX_MEGABYTES * MST_MEGABYTE, &file, error)) {
        return false;
    }
    bool is_read = mst_save_parse(save, &file, error);
    if (!is_read) {
        mst_error_prefix(error, "%s", path);
    }
    mst_bytes_free(&file);
    return is_read;
}

void mst_save_free(mst_save *save) {
    mst_bytes_free(&save->snapshot);
    mst_bytes_free(&save->bots);
    mst_bytes_free(&save->orders);
    mst_bytes_free(&save->notes);
}
