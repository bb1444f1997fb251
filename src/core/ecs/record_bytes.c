// A table is a run of columns, each a name, a type and a section of values, and ends with an empty name.
// A list column holds each row's count, then one table of all the rows' items. Entities of a type mostly have equal
// lists, so in an outermost table a short, flat list that equals the one before has the count -1 and no items.
#include "core/ecs/record_bytes.h"

#include <string.h>

enum { SYMBOL_REPEATED, SYMBOL_SPELT };
enum { ROWS_A_BATCH = 64, ROWS_AHEAD = 8 };
enum { LIST_REPEATED = -1, LONGEST_REPEATED_LIST = 32 };

// An item takes more room than its data, the more so with fields that are newer than that. This bounds how much.
enum { MOST_GROWTH = 3, GROWTH_FLOOR = 32 << 20 };

typedef struct row_array {
    char **items;
    int count;
    int capacity;
    bool is_outermost; // the rows are not the items of lists
} row_array;

size_t mst_section_begin(mst_bytes *bytes) {
    mst_write_u32(bytes, 0);
    return bytes->size;
}

void mst_section_end(mst_bytes *bytes, size_t start) {
    uint32_t length = (uint32_t)(bytes->size - start);
    memcpy(bytes->data + start - sizeof length, &length, sizeof length);
}

mst_reader mst_section_read(mst_reader *reader) {
    size_t length = (size_t)mst_read_count(reader, 1);
    const uint8_t *data = mst_read_raw(reader, length);
    return (mst_reader){.data = data, .size = data ? length : 0, .failed = !data};
}

static void add_rows(row_array *rows, const mst_schema *schema, const void *records, int count) {
    mst_array_reserve(rows, rows->count + count);
    for (int i = 0; i < count; i++) {
        rows->items[rows->count++] = (char *)records + (size_t)i * (size_t)schema->size;
    }
}

// With the size a constant, the copy is one move rather than a call.
static inline void copy_value(void *to, const void *from, size_t size) {
    if (size == sizeof(uint32_t)) {
        memcpy(to, from, sizeof(uint32_t));
    } else {
        memcpy(to, from, size);
    }
}

static bool has_no_lists(const mst_schema *schema) {
    for (int i = 0; i < schema->field_count; i++) {
        if (schema->fields[i].type == MST_FIELD_LIST) {
            return false;
        }
    }
    return true;
}

static bool repeats_list(const mst_field *field, const char *row, const char *previous_row) {
    const mst_list *list = mst_field_in(field, row);
    const mst_list *previous = mst_field_in(field, previous_row);
    if (list->count == 0 || list->count != previous->count || list->count > LONGEST_REPEATED_LIST) {
        return false;
    }
    // Padding and caches can differ between equal lists, so the quick comparison can only say yes.
    return memcmp(list->items, previous->items, (size_t)list->count * (size_t)field->item->size) == 0 ||
           mst_field_equal(field, row, previous_row);
}

static void write_table(mst_bytes *bytes, const mst_schema *schema, const row_array *rows, mst_record_detail detail);

static void write_lists(mst_bytes *bytes, const mst_field *field, const row_array *rows, mst_record_detail detail) {
    row_array items = {0};
    bool finds_repeats = detail == MST_RECORD_WHOLE && rows->is_outermost && has_no_lists(field->item);
    uint8_t *counts = mst_bytes_extend(bytes, (size_t)rows->count * sizeof(int));
    for (int i = 0; i < rows->count; i++) {
        const mst_list *ahead = mst_field_in(field, rows->items[mst_min(i + ROWS_AHEAD, rows->count - 1)]);
        __builtin_prefetch(ahead->items);
        const mst_list *list = mst_field_in(field, rows->items[i]);
        bool is_repeat = finds_repeats && i > 0 && repeats_list(field, rows->items[i], rows->items[i - 1]);
        int count = is_repeat ? LIST_REPEATED : list->count;
        memcpy(counts + (size_t)i * sizeof(int), &count, sizeof(int));
        if (count > 0) {
            add_rows(&items, field->item, list->items, list->count);
        }
    }
    write_table(bytes, field->item, &items, detail);
    mst_array_free(&items);
}

static void write_symbols(mst_bytes *bytes, const mst_field *field, const row_array *rows) {
    mst_symbol previous = NULL;
    size_t repeats = 0;
    for (int i = 0; i < rows->count; i++) {
        mst_symbol symbol = *(mst_symbol *)mst_field_in(field, rows->items[i]);
        if (symbol == previous) {
            repeats++;
            continue;
        }
        const char *text = mst_symbol_text(symbol);
        size_t size = strlen(text) + 1;
        uint8_t *to = mst_bytes_extend(bytes, repeats + 1 + size);
        memset(to, SYMBOL_REPEATED, repeats);
        to[repeats] = SYMBOL_SPELT;
        memcpy(to + repeats + 1, text, size);
        previous = symbol;
        repeats = 0;
    }
    memset(mst_bytes_extend(bytes, repeats), SYMBOL_REPEATED, repeats);
}

// A column of plain values, whose room has been made.
typedef struct gap {
    size_t start, size;
    int offset; // of the field
} gap;

typedef MST_ARRAY(gap) gap_array;

__attribute__((always_inline)) static inline void gather(uint8_t *to, char *const *rows, int count, int offset,
                                                         size_t size) {
    for (int i = 0; i < count; i++) {
        memcpy(to + (size_t)i * size, rows[i] + offset, size);
    }
}

// A few rows at a time, so that each comes from memory once, not once for every column.
static void fill_gaps(mst_bytes *bytes, const gap_array *gaps, const row_array *rows) {
    for (int first = 0; first < rows->count; first += ROWS_A_BATCH) {
        int count = mst_min(ROWS_A_BATCH, rows->count - first);
        for (int i = 0; i < gaps->count; i++) {
            gap column = gaps->items[i];
            uint8_t *to = bytes->data + column.start + (size_t)first * column.size;
            if (column.size == sizeof(bool)) {
                gather(to, rows->items + first, count, column.offset, sizeof(bool));
            } else if (column.size == sizeof(float)) {
                gather(to, rows->items + first, count, column.offset, sizeof(float));
            } else if (column.size == sizeof(mst_vec2)) {
                gather(to, rows->items + first, count, column.offset, sizeof(mst_vec2));
            } else {
                gather(to, rows->items + first, count, column.offset, sizeof(mst_vec3));
            }
        }
    }
}

static void write_table(mst_bytes *bytes, const mst_schema *schema, const row_array *rows, mst_record_detail detail) {
    gap_array gaps = {0};
    for (int i = 0; i < schema->field_count && rows->count > 0; i++) {
        const mst_field *field = &schema->fields[i];
        if (field->cosmetic && detail == MST_RECORD_HASHED) {
            continue;
        }
        mst_write_text(bytes, field->name);
        mst_write_u8(bytes, (uint8_t)field->type);
        size_t section = mst_section_begin(bytes);
        if (field->type == MST_FIELD_LIST) {
            write_lists(bytes, field, rows, detail);
        } else if (field->type == MST_FIELD_SYMBOL) {
            write_symbols(bytes, field, rows);
        } else {
            gap column = {bytes->size, (size_t)mst_field_size(field), field->offset};
            mst_bytes_extend(bytes, (size_t)rows->count * column.size);
            mst_array_push(&gaps, column);
        }
        mst_section_end(bytes, section);
    }
    fill_gaps(bytes, &gaps, rows);
    mst_array_free(&gaps);
    mst_write_text(bytes, "");
}

void mst_records_write(mst_bytes *bytes, const mst_schema *schema, const void *records, int count,
                       mst_record_detail detail) {
    row_array rows = {.is_outermost = true};
    add_rows(&rows, schema, records, count);
    write_table(bytes, schema, &rows, detail);
    mst_array_free(&rows);
}

static bool read_table(mst_reader *reader, mst_symbols *symbols, const mst_schema *schema, const row_array *rows,
                       mst_error *error);

// A few bytes must not stand for much memory. This goes by the items, since their schema may have gained a list.
static bool is_short_and_flat(const mst_schema *item, const mst_list *list) {
    for (int i = 0; i < item->field_count; i++) {
        const mst_field *field = &item->fields[i];
        for (int index = 0; field->type == MST_FIELD_LIST && index < list->count; index++) {
            if (((const mst_list *)mst_field_in(field, mst_list_at(item, list, index)))->count > 0) {
                return false;
            }
        }
    }
    return list->count <= LONGEST_REPEATED_LIST;
}

// Once the items have been read. `counts` is at the start of the column.
static bool copy_repeats(mst_reader counts, const mst_field *field, const row_array *rows) {
    for (int i = 0; i < rows->count; i++) {
        if (mst_read_i32(&counts) == LIST_REPEATED) {
            if (i == 0 || !rows->is_outermost ||
                !is_short_and_flat(field->item, mst_field_in(field, rows->items[i - 1]))) {
                return false;
            }
            mst_field_copy(field, rows->items[i], rows->items[i - 1]);
        }
    }
    return true;
}

static bool read_lists(mst_reader *column, mst_symbols *symbols, const mst_field *field, const row_array *rows,
                       mst_error *error) {
    row_array items = {0};
    mst_reader counts = *column;
    for (int i = 0; i < rows->count && !column->failed; i++) {
        mst_reader ahead = *column;
        if (mst_read_i32(&ahead) == LIST_REPEATED) {
            *column = ahead;
            continue;
        }
        int count = mst_read_count(column, 1);
        size_t total = (size_t)items.count + (size_t)count; // every item takes at least a byte
        if (total > column->size || total * (size_t)field->item->size > GROWTH_FLOOR + MOST_GROWTH * column->size) {
            column->failed = true;
            break;
        }
        mst_list *list = mst_field_in(field, rows->items[i]);
        mst_list_free(field->item, list);
        for (int added = 0; added < count; added++) {
            mst_list_add(field->item, list);
        }
        add_rows(&items, field->item, list->items, count);
    }
    bool read = read_table(column, symbols, field->item, &items, error);
    mst_array_free(&items);
    column->failed |= read && !copy_repeats(counts, field, rows);
    return read;
}

static void read_symbols(mst_reader *column, mst_symbols *symbols, const mst_field *field, const row_array *rows) {
    mst_symbol symbol = NULL;
    for (int i = 0; i < rows->count; i++) {
        if (mst_read_u8(column) == SYMBOL_SPELT) {
            symbol = mst_symbols_intern(symbols, mst_read_text(column));
        }
        *(mst_symbol *)mst_field_in(field, rows->items[i]) = symbol;
    }
}

static bool read_values(mst_reader *column, const mst_field *field, const row_array *rows, mst_error *error) {
    size_t size = (size_t)mst_field_size(field);
    const uint8_t *values = mst_read_raw(column, (size_t)rows->count * size);
    for (int i = 0; values && i < rows->count; i++) {
        void *value = mst_field_in(field, rows->items[i]);
        copy_value(value, values + (size_t)i * size, size);
        if (!mst_field_accepts(field, value)) {
            memset(value, 0, size);
            return mst_fail(error, "a value is out of range");
        }
    }
    return true;
}

static bool read_column(mst_reader *column, mst_symbols *symbols, const mst_field *field, const row_array *rows,
                        mst_error *error) {
    if (field->type == MST_FIELD_SYMBOL) {
        read_symbols(column, symbols, field, rows);
    } else if (field->type == MST_FIELD_LIST ? !read_lists(column, symbols, field, rows, error)
                                             : !read_values(column, field, rows, error)) {
        return false;
    }
    return (!column->failed && column->position == column->size) || mst_fail(error, "the data has the wrong length");
}

static bool read_table(mst_reader *reader, mst_symbols *symbols, const mst_schema *schema, const row_array *rows,
                       mst_error *error) {
    for (const char *name = mst_read_text(reader); name[0]; name = mst_read_text(reader)) {
        const mst_field *field = mst_schema_find(schema, name);
        uint8_t type = mst_read_u8(reader);
        mst_reader column = mst_section_read(reader);
        if (field && field->type == type && !read_column(&column, symbols, field, rows, error)) {
            mst_error_prefix(error, "%s.%s", schema->name, field->name);
            return false;
        }
    }
    return !reader->failed || mst_fail(error, "%s: the data is cut short", schema->name);
}

bool mst_records_read(mst_reader *reader, mst_symbols *symbols, const mst_schema *schema, void *records, int count,
                      mst_error *error) {
    row_array rows = {.is_outermost = true};
    add_rows(&rows, schema, records, count);
    bool read = read_table(reader, symbols, schema, &rows, error);
    mst_array_free(&rows);
    return read;
}
