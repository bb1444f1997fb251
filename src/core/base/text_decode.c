#include "core/base/text.h"

#include "core/base/bytes.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd, HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00 };
enum { LAST_CODE = 0x10ffff };

// Windows-1252 is Latin-1 but for these, from 0x80.
static const uint16_t windows_extras[32] = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178,
};

static int count_trailing_bytes(uint32_t code) {
    return 1 + (code >= 0x800) + (code >= 0x10000);
}

static void write_utf8(mst_bytes *text, uint32_t code) {
    if (code < 0x80) {
        mst_write_u8(text, (uint8_t)code);
        return;
    }
    int trailing = count_trailing_bytes(code);
    mst_write_u8(text, (uint8_t)((0xff80u >> trailing) | (code >> (6 * trailing))));
    for (int i = trailing - 1; i >= 0; i--) {
        mst_write_u8(text, (uint8_t)(0x80 | ((code >> (6 * i)) & 0x3f)));
    }
}

// The length of the character at `data`, or zero if it is not UTF-8. It reads no further than a zero byte.
static size_t read_utf8(const uint8_t *data, size_t size, uint32_t *code) {
    uint8_t lead = data[0];
    *code = lead;
    if (lead < 0xc2 || lead > 0xf4) {
        return lead < 0x80;
    }
    int trailing = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    *code = lead & (0x3fu >> trailing);
    for (int i = 1; i <= trailing; i++) {
        if ((size_t)i == size || (data[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (data[i] & 0x3fu);
    }
    bool is_sound =
        count_trailing_bytes(*code) == trailing && *code <= LAST_CODE && *code >> 11 != HIGH_SURROGATES >> 11;
    return is_sound ? (size_t)trailing + 1 : 0;
}

static bool is_utf8(const uint8_t *data, size_t size) {
    uint32_t code;
    size_t length = 1;
    for (size_t i = 0; length > 0 && i < size; i += length) {
        length = read_utf8(data + i, size - i, &code);
    }
    return length > 0;
}

uint32_t mst_text_next_character(const char **cursor) {
    uint32_t code;
    size_t length = read_utf8((const uint8_t *)*cursor, SIZE_MAX, &code);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? code : REPLACEMENT;
}

static uint32_t utf16_unit(const uint8_t *data, bool big_endian) {
    return big_endian ? (uint32_t)data[0] << 8 | data[1] : (uint32_t)data[1] << 8 | data[0];
}

// Without a mark, UTF-16 shows by starting with two ASCII characters.
static bool is_utf16(const uint8_t *data, size_t size, bool big_endian) {
    if (size < 2 || size % 2 != 0) {
        return false;
    }
    uint32_t first = utf16_unit(data, big_endian);
    return first == BYTE_ORDER_MARK || (size >= 4 && first < 0x80 && utf16_unit(data + 2, big_endian) < 0x80);
}

static void convert_utf16(const uint8_t *data, size_t size, bool big_endian, mst_bytes *text) {
    for (size_t i = 0; i < size; i += 2) {
        uint32_t code = utf16_unit(data + i, big_endian);
        uint32_t next = i + 2 < size ? utf16_unit(data + i + 2, big_endian) : 0;
        if ((code & 0xfc00) == HIGH_SURROGATES && (next & 0xfc00) == LOW_SURROGATES) {
            code = 0x10000 + ((code - HIGH_SURROGATES) << 10) + (next - LOW_SURROGATES);
            i += 2;
        } else if ((code & 0xf800) == HIGH_SURROGATES) {
            code = REPLACEMENT;
        }
        write_utf8(text, code);
    }
}

static void convert_to_utf8(const uint8_t *data, size_t size, mst_bytes *text) {
    if (is_utf16(data, size, false) || is_utf16(data, size, true)) {
        convert_utf16(data, size, !is_utf16(data, size, false), text);
    } else if (is_utf8(data, size)) {
        mst_write_raw(text, data, size);
    } else {
        for (size_t i = 0; i < size; i++) {
            write_utf8(text, data[i] >= 0x80 && data[i] < 0xa0 ? windows_extras[data[i] - 0x80] : data[i]);
        }
    }
}

char *mst_text_decode(const uint8_t *data, size_t size) {
    static const char mark[] = "\xef\xbb\xbf";
    mst_bytes converted = {0};
    convert_to_utf8(data, size, &converted);
    mst_write_u8(&converted, 0);
    char *text = (char *)converted.data;
    if (strlen(text) + 1 != converted.size) {
        mst_bytes_free(&converted);
        return NULL;
    }

    const char *from = text;
    while (strncmp(from, mark, strlen(mark)) == 0) {
        from += strlen(mark);
    }
    char *to = text;
    while (*from) {
        size_t returns = *from == '\r' ? strspn(from, "\r") : 0;
        if (returns == 0) {
            *to++ = *from++;
        } else if (from[returns] == '\n') {
            from += returns;
        } else {
            memset(to, '\n', returns);
            to += returns;
            from += returns;
        }
    }
    *to = '\0';
    return text;
}
