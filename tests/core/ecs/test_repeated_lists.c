#include "support/test.h"

#include "core/base/random.h"
#include "core/ecs/record_bytes.h"

enum { ROWS = 40, LONGEST = 32 };

typedef struct item {
    int value;
    int cache;
    MST_ARRAY(int) added_later;
} item;

typedef struct holder {
    MST_ARRAY(item) list;
} holder;

static const mst_field item_fields[] = {{MST_FIELD(item, value, INT)},
                                        {MST_FIELD(item, added_later, LIST), .item = &mst_int_schema}};
static const mst_schema flat_item = {"item", sizeof(item), .fields = item_fields, .field_count = 1};
static const mst_schema nested_item = {MST_SCHEMA("item", item, item_fields)};
static const mst_field flat_fields[] = {{MST_FIELD(holder, list, LIST), .item = &flat_item}};
static const mst_field nested_fields[] = {{MST_FIELD(holder, list, LIST), .item = &nested_item}};
static const mst_schema flat = {MST_SCHEMA("holder", holder, flat_fields)};
static const mst_schema nested = {MST_SCHEMA("holder", holder, nested_fields)};

static void fill(holder *row, int count, int last_value) {
    for (int i = 0; i < count; i++) {
        mst_array_push(&row->list, (item){.value = i + 1 < count ? i : last_value});
    }
}

static void free_rows(holder *rows, int count) {
    for (int i = 0; i < count; i++) {
        mst_record_free(&nested, &rows[i]);
    }
}

static mst_bytes bytes_of(const mst_schema *schema, const holder *rows, int count) {
    mst_bytes bytes = {0};
    mst_records_write(&bytes, schema, rows, count, MST_RECORD_WHOLE);
    return bytes;
}

static bool read_rows(const mst_bytes *bytes, const mst_schema *schema, holder *rows, int count) {
    mst_reader reader = mst_reader_of(bytes);
    mst_error error;
    return mst_records_read(&reader, NULL, schema, rows, count, &error);
}

static void runs_of_lists_come_back_even_when_items_gain_a_list(void **state) {
    (void)state;
    static const int counts[] = {0, 1, LONGEST, LONGEST + 1};
    for (uint64_t seed = 0; seed < 20; seed++) {
        mst_random random = mst_random_seeded(seed);
        holder rows[ROWS] = {0};
        holder copies[ROWS] = {0};
        for (int i = 0, count = 1; i < ROWS; i++) {
            count = mst_random_below(&random, 3) ? count : counts[mst_random_below(&random, MST_COUNT_OF(counts))];
            fill(&rows[i], count, mst_random_below(&random, 4) == 0);
        }
        mst_bytes bytes = bytes_of(&flat, rows, ROWS);
        assert_true(read_rows(&bytes, seed % 2 ? &flat : &nested, copies, ROWS));
        for (int i = 0; i < ROWS; i++) {
            assert_int_equal(copies[i].list.count, rows[i].list.count);
            for (int index = 0; index < rows[i].list.count; index++) {
                assert_int_equal(copies[i].list.items[index].value, rows[i].list.items[index].value);
            }
        }
        mst_bytes_free(&bytes);
        free_rows(copies, ROWS);
        free_rows(rows, ROWS);
    }
}

static void a_repeat_takes_only_its_count_whatever_the_caches_hold(void **state) {
    (void)state;
    holder rows[ROWS] = {0};
    for (int i = 0; i < ROWS; i++) {
        fill(&rows[i], LONGEST, 7);
        rows[i].list.items[0].cache = i / 2;
    }
    mst_bytes one = bytes_of(&flat, rows, 1);
    mst_bytes all = bytes_of(&flat, rows, ROWS);
    assert_int_equal(all.size, one.size + (ROWS - 1) * sizeof(int));
    mst_bytes_free(&all);
    mst_bytes_free(&one);
    free_rows(rows, ROWS);
}

// Two rows are written, one of them empty, and that one's count is then changed to a repeat.
static void only_a_short_flat_list_can_be_repeated(void **state) {
    (void)state;
    static const struct {
        int repeated_row, count;
        bool has_inner_items, is_read;
    } cases[] = {{1, LONGEST, false, true}, {1, LONGEST + 1, false, false}, {1, 1, true, false}, {0, 1, false, false}};
    const size_t first_count = sizeof "list" + sizeof(uint8_t) + sizeof(uint32_t);
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        holder rows[2] = {0};
        holder copies[2] = {0};
        holder *full = &rows[1 - cases[i].repeated_row];
        fill(full, cases[i].count, 7);
        if (cases[i].has_inner_items) {
            mst_array_push(&full->list.items[0].added_later, 1);
        }
        mst_bytes bytes = bytes_of(&nested, rows, 2);
        memset(bytes.data + first_count + (size_t)cases[i].repeated_row * sizeof(int), 0xff, sizeof(int));
        assert_int_equal(read_rows(&bytes, &nested, copies, 2), cases[i].is_read);
        mst_bytes_free(&bytes);
        free_rows(copies, 2);
        free_rows(rows, 2);
    }
}

TEST_SUITE(repeated_lists, TEST(runs_of_lists_come_back_even_when_items_gain_a_list),
           TEST(a_repeat_takes_only_its_count_whatever_the_caches_hold), TEST(only_a_short_flat_list_can_be_repeated))
