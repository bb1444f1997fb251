// What saves and replays are both made of: a mark, a format version, and a run of chunks, each compressed and
// checksummed by itself. docs/saves.md gives the layout.
#pragma once

#include "core/base/file.h"

enum { MST_STORE_FORMAT = 1, MST_STORE_MAX_MEGABYTES = 512 };

typedef enum mst_store_kind { MST_STORE_SAVE, MST_STORE_REPLAY } mst_store_kind;

// A reader passes over any other.
typedef enum mst_chunk_kind {
    MST_CHUNK_HEADING = 'H',
    MST_CHUNK_SNAPSHOT = 'S',
    MST_CHUNK_CHANGE = 'C', // a snapshot after something other than orders changed the match
    MST_CHUNK_JUMP = 'J',   // a snapshot that the match went to from another tick, or began at
    MST_CHUNK_ORDERS = 'O',
    MST_CHUNK_BOTS = 'B',
    MST_CHUNK_NOTES = 'N',
    MST_CHUNK_END = 'E',
} mst_chunk_kind;

typedef struct mst_chunk {
    int kind;
    int tick;
    const uint8_t *start; // in the reader's data
    size_t size;          // of all of it, as it lies there
} mst_chunk;

void mst_store_write_mark(mst_bytes *file, mst_store_kind kind);
bool mst_store_read_mark(mst_reader *file, mst_store_kind kind, mst_error *error);

void mst_chunk_write(mst_bytes *file, int kind, int tick, const mst_bytes *contents);

// False at the end of the data, or at a chunk that is cut short or fails its checksum.
bool mst_chunk_read(mst_reader *file, mst_chunk *chunk);

// Replaces what `contents` held. False if it does not unpack, or would be over `size_limit` bytes.
bool mst_chunk_unpack(const mst_chunk *chunk, size_t size_limit, mst_bytes *contents);
