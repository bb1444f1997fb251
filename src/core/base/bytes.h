// Binary data, little-endian on every machine: a buffer to write, and a reader that cannot overrun.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Owns its data. A zeroed buffer is empty.
typedef struct mst_bytes {
    uint8_t *data;
    size_t size;
    size_t capacity;
} mst_bytes;

// Adds `size` uninitialised bytes, and returns the first of them.
__attribute__((returns_nonnull)) uint8_t *mst_bytes_extend(mst_bytes *bytes, size_t size);
void mst_bytes_free(mst_bytes *bytes);

void mst_write_raw(mst_bytes *bytes, const void *data, size_t size);
void mst_write_u8(mst_bytes *bytes, uint8_t value);
void mst_write_u16(mst_bytes *bytes, uint16_t value);
void mst_write_u32(mst_bytes *bytes, uint32_t value);
void mst_write_u64(mst_bytes *bytes, uint64_t value);
void mst_write_i32(mst_bytes *bytes, int32_t value);
void mst_write_float(mst_bytes *bytes, float value);
void mst_write_text(mst_bytes *bytes, const char *text);

// Seven bits to a byte, lowest first, so that a small number takes one.
void mst_write_varying(mst_bytes *bytes, uint32_t value);

// Once anything is wrong, `failed` stays set and every read gives zero, so a caller can check once, at the end.
// A caller that reads a value out of range sets `failed` itself.
typedef struct mst_reader {
    const uint8_t *data;
    size_t size;
    size_t position;
    bool failed;
} mst_reader;

static inline mst_reader mst_reader_of(const mst_bytes *bytes) {
    mst_reader reader = {bytes->data, bytes->size, 0, false};
    return reader;
}

// Points into the reader's data, or is NULL.
const uint8_t *mst_read_raw(mst_reader *reader, size_t size);
uint8_t mst_read_u8(mst_reader *reader);
uint16_t mst_read_u16(mst_reader *reader);
uint32_t mst_read_u32(mst_reader *reader);
uint64_t mst_read_u64(mst_reader *reader);
int32_t mst_read_i32(mst_reader *reader);
uint32_t mst_read_varying(mst_reader *reader);

// Fails on NaN and infinity.
float mst_read_float(mst_reader *reader);

// Points into the reader's data.
const char *mst_read_text(mst_reader *reader);

// Reads a u32 count of items. Fails unless that many of `item_size` bytes still follow, so it is safe to allocate.
int mst_read_count(mst_reader *reader, size_t item_size);
