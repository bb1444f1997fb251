#include "core/base/bytes.h"

#include "core/base/memory.h"

#include <limits.h>
#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they lie in memory");

uint8_t *mst_bytes_extend(mst_bytes *bytes, size_t size) {
    size_t needed = bytes->size + size;
    if (needed > bytes->capacity || !bytes->data) {
        bytes->capacity = needed > 2 * bytes->capacity ? needed : 2 * bytes->capacity;
        bytes->data = mst_reallocate(bytes->data, bytes->capacity, 1);
    }
    uint8_t *added = bytes->data + bytes->size;
    bytes->size = needed;
    return added;
}

void mst_bytes_free(mst_bytes *bytes) {
    mst_free(bytes->data);
    *bytes = (mst_bytes){0};
}

void mst_write_raw(mst_bytes *bytes, const void *data, size_t size) {
    if (size > 0) {
        memcpy(mst_bytes_extend(bytes, size), data, size);
    }
}

void mst_write_u8(mst_bytes *bytes, uint8_t value) {
    mst_write_raw(bytes, &value, sizeof value);
}

void mst_write_u16(mst_bytes *bytes, uint16_t value) {
    mst_write_raw(bytes, &value, sizeof value);
}

void mst_write_u32(mst_bytes *bytes, uint32_t value) {
    mst_write_raw(bytes, &value, sizeof value);
}

void mst_write_u64(mst_bytes *bytes, uint64_t value) {
    mst_write_raw(bytes, &value, sizeof value);
}

void mst_write_i32(mst_bytes *bytes, int32_t value) {
    mst_write_raw(bytes, &value, sizeof value);
}

void mst_write_float(mst_bytes *bytes, float value) {
    mst_write_raw(bytes, &value, sizeof value);
}

void mst_write_text(mst_bytes *bytes, const char *text) {
    mst_write_raw(bytes, text, strlen(text) + 1);
}

void mst_write_varying(mst_bytes *bytes, uint32_t value) {
    for (; value >= 0x80; value >>= 7) {
        mst_write_u8(bytes, (uint8_t)(value | 0x80));
    }
    mst_write_u8(bytes, (uint8_t)value);
}

const uint8_t *mst_read_raw(mst_reader *reader, size_t size) {
    if (reader->failed || !reader->data || size > reader->size - reader->position) {
        reader->failed = true;
        return NULL;
    }
    const uint8_t *data = reader->data + reader->position;
    reader->position += size;
    return data;
}

static uint64_t read_unsigned(mst_reader *reader, size_t size) {
    uint64_t value = 0;
    const uint8_t *data = mst_read_raw(reader, size);
    if (data) {
        memcpy(&value, data, size);
    }
    return value;
}

uint8_t mst_read_u8(mst_reader *reader) {
    return (uint8_t)read_unsigned(reader, sizeof(uint8_t));
}

uint16_t mst_read_u16(mst_reader *reader) {
    return (uint16_t)read_unsigned(reader, sizeof(uint16_t));
}

uint32_t mst_read_u32(mst_reader *reader) {
    return (uint32_t)read_unsigned(reader, sizeof(uint32_t));
}

uint64_t mst_read_u64(mst_reader *reader) {
    return read_unsigned(reader, sizeof(uint64_t));
}

int32_t mst_read_i32(mst_reader *reader) {
    return (int32_t)mst_read_u32(reader);
}

uint32_t mst_read_varying(mst_reader *reader) {
    uint64_t value = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; shift < 32 && byte >= 0x80; shift += 7) {
        byte = mst_read_u8(reader);
        value |= (uint64_t)(byte & 0x7f) << shift;
    }
    reader->failed |= byte >= 0x80 || value > UINT32_MAX;
    return reader->failed ? 0 : (uint32_t)value;
}

float mst_read_float(mst_reader *reader) {
    uint32_t bits = mst_read_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value)) {
        reader->failed = true;
        return 0.0f;
    }
    return value;
}

const char *mst_read_text(mst_reader *reader) {
    const uint8_t *start = mst_read_raw(reader, 0);
    const uint8_t *end = start ? memchr(start, 0, reader->size - reader->position) : NULL;
    if (!end) {
        reader->failed = true;
        return "";
    }
    reader->position += (size_t)(end - start) + 1;
    return (const char *)start;
}

int mst_read_count(mst_reader *reader, size_t item_size) {
    uint32_t count = mst_read_u32(reader);
    if (count > INT_MAX || (uint64_t)count * item_size > reader->size - reader->position) {
        reader->failed = true;
        return 0;
    }
    return (int)count;
}
