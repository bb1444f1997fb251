// JSON as a person would lay it out: what fits on a line stays on one, and the rest has a line for each member.
#include "core/base/file.h"
#include "core/base/json.h"

#include <string.h>

enum { LINE_WIDTH = 120, INDENT = 2, DECIMAL_DIGITS = 15 };

typedef struct writer {
    mst_bytes *text;
    size_t limit; // of the text's size, while trying to fit a value on its line
} writer;

static int append(const char *piece, size_t size, void *context) {
    writer *self = context;
    mst_write_raw(self->text, piece, size);
    return self->text->size > self->limit ? -1 : 0;
}

static bool write_flat(mst_bytes *text, const json_t *value, size_t limit) {
    size_t before = text->size;
    writer self = {text, limit};
    if (json_dump_callback(value, append, &self, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DECIMAL_DIGITS)) == 0 &&
        text->size <= limit) {
        return true;
    }
    text->size = before;
    return false;
}

// Returns where the line starts.
static size_t start_line(mst_bytes *text, bool after_item, int depth) {
    if (after_item) {
        mst_write_u8(text, ',');
    }
    mst_write_u8(text, '\n');
    size_t start = text->size;
    size_t width = (size_t)depth * INDENT;
    memset(mst_bytes_extend(text, width), ' ', width);
    return start;
}

static void write_value(mst_bytes *text, json_t *value, int depth, size_t line_start) {
    size_t count = json_object_size(value) + json_array_size(value);
    if ((depth > 0 || count == 0) && write_flat(text, value, count > 0 ? line_start + LINE_WIDTH - 1 : SIZE_MAX)) {
        return;
    }
    mst_write_u8(text, json_is_array(value) ? '[' : '{');
    size_t index = 0;
    const char *key;
    json_t *member;
    json_array_foreach(value, index, member) {
        write_value(text, member, depth + 1, start_line(text, index > 0, depth + 1));
    }
    json_object_foreach(value, key, member) {
        size_t start = start_line(text, index++ > 0, depth + 1);
        json_t *name = json_string_nocheck(key);
        write_flat(text, name, SIZE_MAX);
        json_decref(name);
        mst_write_raw(text, ": ", 2);
        write_value(text, member, depth + 1, start);
    }
    start_line(text, false, depth);
    mst_write_u8(text, json_is_array(value) ? ']' : '}');
}

bool mst_json_write(const json_t *value, mst_bytes *text) {
    // Jansson refuses text that is not UTF-8.
    if (json_dumpb(value, NULL, 0, JSON_COMPACT) == 0) {
        return false;
    }
    write_value(text, (json_t *)value, 0, text->size);
    mst_write_u8(text, '\n');
    return true;
}

bool mst_json_save(const char *path, const json_t *value, mst_error *error) {
    mst_bytes text = {0};
    bool saved =
        (mst_json_write(value, &text) || mst_fail(error, "%s: cannot write: the data is not valid JSON", path)) &&
        mst_file_write(path, text.data, text.size, error);
    mst_bytes_free(&text);
    return saved;
}
