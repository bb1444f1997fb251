#include "play/store/chunks.h"

#include "core/base/hash.h"

#include <string.h>
#include <zstd.h>

enum { MARK_SIZE = 8, HEAD_SIZE = 9, CHECKSUM_SIZE = 8, COMPRESSION_LEVEL = 3, LAST_TICK = 1000000000 };

static const char *const marks[] = {[MST_STORE_SAVE] = "MusterSv", [MST_STORE_REPLAY] = "MusterRp"};
static const char *const names[] = {[MST_STORE_SAVE] = "save", [MST_STORE_REPLAY] = "replay"};

void mst_store_write_mark(mst_bytes *file, mst_store_kind kind) {
    mst_write_raw(file, marks[kind], MARK_SIZE);
    mst_write_u32(file, MST_STORE_FORMAT);
}

bool mst_store_read_mark(mst_reader *file, mst_store_kind kind, mst_error *error) {
    mst_store_kind other = kind == MST_STORE_SAVE ? MST_STORE_REPLAY : MST_STORE_SAVE;
    const uint8_t *mark = mst_read_raw(file, MARK_SIZE);
    if (mark && memcmp(mark, marks[other], MARK_SIZE) == 0) {
        return mst_fail(error, "is a %s, not a %s", names[other], names[kind]);
    }
    if (!mark || memcmp(mark, marks[kind], MARK_SIZE) != 0) {
        return mst_fail(error, "is not a Muster %s", names[kind]);
    }
    uint32_t format = mst_read_u32(file);
    return format <= MST_STORE_FORMAT ||
           mst_fail(error, "has format %u, and this Muster reads up to %d; update Muster", format, MST_STORE_FORMAT);
}

void mst_chunk_write(mst_bytes *file, int kind, int tick, const mst_bytes *contents) {
    size_t start = file->size;
    size_t room = ZSTD_compressBound(contents->size);
    uint8_t *packed = mst_bytes_extend(file, HEAD_SIZE + room) + HEAD_SIZE;
    size_t size = ZSTD_compress(packed, room, contents->data, contents->size, COMPRESSION_LEVEL);
    size = ZSTD_isError(size) ? 0 : size; // only for want of memory; the chunk then reads as damaged
    file->size = start;
    mst_write_u8(file, (uint8_t)kind);
    mst_write_i32(file, tick);
    mst_write_u32(file, (uint32_t)size);
    file->size += size;
    mst_write_u64(file, mst_hash_bytes(file->data + start, HEAD_SIZE + size, 0));
}

bool mst_chunk_read(mst_reader *file, mst_chunk *chunk) {
    chunk->start = mst_read_raw(file, 0);
    chunk->kind = mst_read_u8(file);
    chunk->tick = mst_read_i32(file);
    size_t size = mst_read_u32(file);
    mst_read_raw(file, size);
    uint64_t checksum = mst_read_u64(file);
    chunk->size = HEAD_SIZE + size + CHECKSUM_SIZE;
    return !file->failed && chunk->tick >= 0 && chunk->tick <= LAST_TICK &&
           checksum == mst_hash_bytes(chunk->start, HEAD_SIZE + size, 0);
}

bool mst_chunk_unpack(const mst_chunk *chunk, size_t size_limit, mst_bytes *contents) {
    const uint8_t *packed = chunk->start + HEAD_SIZE;
    size_t packed_size = chunk->size - HEAD_SIZE - CHECKSUM_SIZE;
    unsigned long long size = ZSTD_getFrameContentSize(packed, packed_size); // its failures are huge numbers
    contents->size = 0;
    if (size > size_limit) {
        return false;
    }
    bool is_whole = ZSTD_decompress(mst_bytes_extend(contents, size), size, packed, packed_size) == size;
    contents->size = is_whole ? size : 0;
    return is_whole;
}
