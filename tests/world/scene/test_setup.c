// The two things that are passed between machines as bytes: a match's set-up, and its orders.
#include "support/test.h"

#include "core/base/random.h"
#include "world/scene/order_bytes.h"
#include "world/scene/setup.h"

static void the_default_has_a_seat_for_each_player_who_can_be_played(void **state) {
    scratch_write_json(state, "game/game.json", "{'players': 12, 'defaults': {'map': 'wide'}}");
    scratch_write_json(state, "game/maps/Wide/level.json", "{}");
    scratch_write_json(state, "game/maps/pass/level.json", "{'players': [{'seat': false}, {'team': 5}, {}]}");
    mst_error error;
    mst_game *game = mst_game_open(scratch_path(state, "game"), (mst_log){0}, &error);
    mst_setup setup;
    assert_succeeds(mst_setup_default(game, NULL, &setup, &error), error);
    assert_string_equal(setup.map, "Wide");
    assert_int_equal(setup.seat_count, MST_MAX_SEATS);
    assert_succeeds(mst_setup_default(game, scratch_path(state, "game/maps/pass/"), &setup, &error), error);
    assert_string_equal(setup.map, "pass");
    assert_true(setup.map_is_outside && setup.seat_count == 2 && mst_setup_first_human(&setup) == 2);
    assert_true(setup.seats[0].team == 5 && setup.seats[1].team == 3 && setup.seats[1].kind == MST_SEAT_BOT);
    mst_game_close(game);
}

static void a_setup_reads_back_whole_and_a_faulty_one_is_refused(void **state) {
    (void)state;
    const mst_setup setup = {
        "hills.r16", true, {3, 4, 0.3f, 17.1f, true, 0.0f, false, true},
        UINT64_MAX,  2,    {{2, MST_SEAT_HUMAN, 7, "", "Zoë \"%s\""}, {16, MST_SEAT_BOT, 0, "hard", ""}}};
    mst_bytes bytes = {0};
    mst_setup_write(&setup, &bytes);
    mst_reader reader = mst_reader_of(&bytes);
    mst_setup read;
    mst_error error;
    assert_succeeds(mst_setup_read(&reader, &read, &error), error);
    assert_memory_equal(read.seats, setup.seats, sizeof setup.seats);
    assert_true(read.seed == UINT64_MAX && read.map_is_outside && read.import.height_range == 17.1f &&
                read.import.has_sea_level && read.import.plant && read.import.raw_height == 4);
    mst_bytes_free(&bytes);

    static const char *const faulty[] = {
        "[]",
        "{\"seats\": [{\"player\": 2}, {\"player\": 2}]}",
        "{\"seats\": [{\"player\": 16}, {}]}",
        "{\"seats\": [{\"team\": 17}]}",
        "{\"seats\": [{\"kind\": \"ghost\"}]}",
        "{\"seats\": [{}, {}, {}, {}, {}, {}, {}, {}, {}]}",
        "{\"seed\": \"-1\"}",
        "{\"import\": {\"cell_size\": 0.001}}",
    };
    for (int i = 0; i < MST_COUNT_OF(faulty); i++) {
        reader = (mst_reader){.data = (const uint8_t *)faulty[i], .size = strlen(faulty[i]) + 1};
        assert_that(!mst_setup_read(&reader, &read, &error) && reader.failed, "%s was read", faulty[i]);
    }
    char text[4];
    mst_setup_copy_text(text, sizeof text, "a\xe9\xc3\xa9");
    assert_string_equal(text, "a?");
}

static mst_order random_order(mst_random *random) {
    static const float numbers[] = {0.0f, -0.0f, 1.5f, -3e38f};
    mst_order order = {.player = mst_random_below(random, MST_MAX_PLAYERS + 1)};
    memset(order.kind, 'k', (size_t)mst_random_below(random, MST_ORDER_TEXT_CAPACITY));
    memset(order.name, 'n', (size_t)mst_random_below(random, 2));
    order.queued = mst_random_below(random, 2);
    order.has_point = mst_random_below(random, 2);
    order.point.z = numbers[mst_random_below(random, MST_COUNT_OF(numbers))];
    order.amount = numbers[mst_random_below(random, MST_COUNT_OF(numbers))];
    for (int left = mst_random_below(random, 9); left > 0; left--) {
        uint32_t bits = (uint32_t)mst_random_next(random);
        order.target = bits >> mst_random_below(random, 32);
        mst_array_push(&order.entities, order.target);
    }
    return order;
}

static void orders_read_back_bit_for_bit_and_never_in_part(void **state) {
    (void)state;
    enum { COUNT = 60 };
    mst_random random = mst_random_seeded(1);
    mst_order_array orders = {0};
    for (int i = 0; i < COUNT; i++) {
        mst_array_push(&orders, random_order(&random));
    }
    mst_bytes bytes = {0};
    mst_orders_write(orders.items, orders.count, &bytes);
    mst_order_array read = {0};
    for (size_t size = 0; size < bytes.size; size++) {
        assert_false(mst_orders_read(&(mst_reader){.data = bytes.data, .size = size}, COUNT, &read) || read.count > 0);
    }
    assert_false(mst_orders_read(&(mst_reader){.data = bytes.data, .size = bytes.size}, COUNT - 1, &read));
    assert_true(mst_orders_read(&(mst_reader){.data = bytes.data, .size = bytes.size}, COUNT, &read));
    for (int i = 0; i < COUNT; i++) {
        const mst_order *a = &orders.items[i];
        const mst_order *b = &read.items[i];
        assert_true(a->player == b->player && a->queued == b->queued && a->has_point == b->has_point &&
                    a->target == b->target && a->entities.count == b->entities.count);
        assert_string_equal(a->kind, b->kind);
        assert_string_equal(a->name, b->name);
        assert_memory_equal(&a->point, &b->point, sizeof a->point);
        assert_memory_equal(&a->amount, &b->amount, sizeof a->amount);
        assert_memory_equal(a->entities.items, b->entities.items, (size_t)a->entities.count * sizeof(mst_entity));
    }
    assert_false(mst_order_is_sound(&(mst_order){.amount = NAN}) || mst_order_is_sound(&(mst_order){.player = -1}));
    mst_orders_free_all(&orders);
    mst_orders_free_all(&read);
    mst_bytes_free(&bytes);
}

TEST_SUITE(setup, TEST(the_default_has_a_seat_for_each_player_who_can_be_played),
           TEST(a_setup_reads_back_whole_and_a_faulty_one_is_refused),
           TEST(orders_read_back_bit_for_bit_and_never_in_part))
