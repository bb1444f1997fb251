#include "sample.h"

static mst_ecs *ecs_with(const mst_schema *schema) {
    mst_ecs *ecs = mst_ecs_create();
    mst_ecs_register(ecs, schema);
    return ecs;
}

// Its first pool is of samples, and its second of ints.
static mst_ecs *random_ecs(uint64_t seed) {
    mst_ecs *ecs = ecs_with(&sample_schema);
    mst_pool *numbers = mst_ecs_register(ecs, &mst_int_schema);
    mst_random random = mst_random_seeded(seed);
    for (int i = 0; i < 10; i++) {
        mst_entity entity = mst_ecs_spawn(ecs);
        sample_randomize(mst_ecs_add(ecs, &ecs->pools[0], entity), &ecs->symbols, &random);
        mst_ecs_set_parent(ecs, entity, (mst_entity)mst_random_below(&random, 2 * i + 1));
        *(int *)mst_ecs_add(ecs, numbers, entity) = i;
    }
    mst_ecs_destroy(ecs, 4);
    return ecs;
}

static mst_bytes bytes_of(const mst_ecs *ecs, mst_record_detail detail) {
    mst_bytes bytes = {0};
    mst_ecs_write(ecs, &bytes, detail);
    return bytes;
}

static bool read_into(mst_ecs *ecs, const uint8_t *data, size_t size) {
    uint8_t *exact = mst_duplicate(data, size, 1); // so that a sanitizer sees any read past the end
    mst_error error;
    bool read = mst_ecs_read(ecs, &(mst_reader){.data = exact, .size = size}, &error);
    mst_free(exact);
    assert_true(read || ecs->living.count == 0);
    return read;
}

static void entities_come_back_in_order_without_unknown_components(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        mst_ecs *ecs = random_ecs(seed);
        mst_ecs *copy = ecs_with(&sample_schema);
        mst_bytes bytes = bytes_of(ecs, MST_RECORD_WHOLE);
        assert_true(read_into(copy, bytes.data, bytes.size));
        assert_int_equal(copy->pools[0].count, ecs->pools[0].count);
        for (int i = 0; i < ecs->pools[0].count; i++) {
            mst_entity entity = ecs->pools[0].entities[i];
            assert_int_equal(copy->pools[0].entities[i], entity);
            assert_int_equal(mst_ecs_parent(copy, entity), mst_ecs_parent(ecs, entity));
            sample_assert_equal(mst_pool_at(&ecs->pools[0], i), mst_pool_at(&copy->pools[0], i));
        }
        assert_int_equal(mst_ecs_spawn(copy), mst_ecs_spawn(ecs));
        mst_bytes_free(&bytes);
        mst_ecs_free(copy);
        mst_ecs_free(ecs);
    }
}

static void fields_may_be_added_dropped_moved_or_retyped(void **state) {
    (void)state;
    typedef struct later {
        int fresh;
        float speed;
        float count;
    } later;
    static const mst_field fields[] = {{MST_FIELD(later, fresh, INT), .initial = 8},
                                       {MST_FIELD(later, speed, FLOAT)},
                                       {MST_FIELD(later, count, FLOAT), .initial = 9}};
    const mst_schema schema = {MST_SCHEMA("sample", later, fields)};
    mst_ecs *ecs = random_ecs(1);
    mst_ecs *copy = ecs_with(&schema);
    mst_bytes bytes = bytes_of(ecs, MST_RECORD_WHOLE);
    assert_true(read_into(copy, bytes.data, bytes.size));
    const later *read = mst_pool_at(&copy->pools[0], 1);
    assert_true(read->fresh == 8 && read->count == 9.0f);
    assert_near(read->speed, ((const sample *)mst_pool_at(&ecs->pools[0], 1))->speed, 0.0);
    mst_bytes_free(&bytes);
    mst_ecs_free(copy);
    mst_ecs_free(ecs);
}

static void only_cosmetic_fields_escape_the_hash(void **state) {
    (void)state;
    mst_ecs *ecs = random_ecs(2);
    mst_bytes before = bytes_of(ecs, MST_RECORD_HASHED);
    sample *record = mst_pool_at(&ecs->pools[0], 0);
    for (int round = 0; round < 2; round++) {
        *(round == 0 ? &record->tint.x : &record->point.x) = 0.5f;
        mst_bytes after = bytes_of(ecs, MST_RECORD_HASHED);
        assert_int_equal(memcmp(before.data, after.data, before.size) == 0, round == 0);
        mst_bytes_free(&after);
    }
    mst_bytes_free(&before);
    mst_ecs_free(ecs);
}

static void assert_sound(mst_ecs *ecs) {
    for (int i = 0; i < ecs->pools[0].count; i++) {
        const sample *record = mst_pool_at(&ecs->pools[0], i);
        assert_true(mst_ecs_is_alive(ecs, ecs->pools[0].entities[i]));
        assert_true(record->count >= -5 && record->count <= 5 && isfinite(record->speed) && record->mood >= 0 &&
                    record->mood < 3 && record->moods < 8);
    }
    while (ecs->living.count > 0) {
        mst_ecs_destroy(ecs, ecs->living.entities[0]);
    }
    assert_int_equal(ecs->pools[0].count + ecs->pools[1].count + ecs->parents.count, 0);
}

static void every_cut_is_refused_and_every_changed_byte_is_refused_or_sound(void **state) {
    (void)state;
    mst_ecs *ecs = random_ecs(3);
    mst_bytes bytes = bytes_of(ecs, MST_RECORD_WHOLE);
    for (size_t place = 0; place < bytes.size; place++) {
        assert_false(read_into(ecs, bytes.data, place));
        uint8_t original = bytes.data[place];
        const uint8_t changes[] = {0, 0x7f, 0xff, original + 1, original - 1};
        for (int i = 0; i < MST_COUNT_OF(changes); i++) {
            bytes.data[place] = changes[i];
            read_into(ecs, bytes.data, bytes.size);
            assert_sound(ecs);
        }
        bytes.data[place] = original;
    }
    mst_bytes_free(&bytes);
    mst_ecs_free(ecs);
}

static void scattered_ids_cannot_fill_the_memory(void **state) {
    (void)state;
    static const uint32_t strides[] = {1, MST_POOL_PAGE_SIZE};
    const uint32_t count = 300000;
    mst_ecs *ecs = mst_ecs_create();
    for (int i = 0; i < MST_COUNT_OF(strides); i++) {
        mst_bytes bytes = {0};
        mst_write_u32(&bytes, count * strides[i]);
        mst_write_u32(&bytes, count);
        for (uint32_t id = 1; id <= count; id++) {
            mst_write_u32(&bytes, id * strides[i]);
        }
        mst_write_u32(&bytes, 0);
        mst_write_text(&bytes, "");
        assert_int_equal(read_into(ecs, bytes.data, bytes.size), strides[i] == 1);
        mst_bytes_free(&bytes);
    }
    mst_ecs_free(ecs);
}

static void a_list_cannot_grow_far_beyond_its_data(void **state) {
    (void)state;
    static const int item_sizes[] = {64, 1 << 20};
    mst_field field = {.name = "items", .type = MST_FIELD_LIST, .item = &mst_int_schema};
    const mst_schema holder = {"holder", sizeof(mst_list), .fields = &field, .field_count = 1};
    int values[100] = {0};
    mst_bytes bytes = {0};
    mst_records_write(&bytes, &holder, &(mst_list){values, MST_COUNT_OF(values), 0}, 1, MST_RECORD_WHOLE);
    for (int i = 0; i < MST_COUNT_OF(item_sizes); i++) {
        mst_schema grown = mst_int_schema;
        grown.size = item_sizes[i];
        field.item = &grown;
        mst_list list = {0};
        mst_reader reader = mst_reader_of(&bytes);
        mst_error error;
        assert_int_equal(mst_records_read(&reader, NULL, &holder, &list, 1, &error), i == 0);
        mst_record_free(&holder, &list);
    }
    mst_bytes_free(&bytes);
}

TEST_SUITE(snapshots, TEST(scattered_ids_cannot_fill_the_memory), TEST(a_list_cannot_grow_far_beyond_its_data),
           TEST(entities_come_back_in_order_without_unknown_components),
           TEST(fields_may_be_added_dropped_moved_or_retyped), TEST(only_cosmetic_fields_escape_the_hash),
           TEST(every_cut_is_refused_and_every_changed_byte_is_refused_or_sound))
