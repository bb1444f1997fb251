// The same bits however the work is done, and from any snapshot.
#include "parade.h"

#include "core/base/random.h"
#include "world/sim/movement_state.h"

enum { SIDE = 64, SQUAD = 30 };

static mst_vec2 random_point(mst_random *random) {
    float x = mst_random_between(random, 0.0f, SIDE);
    return (mst_vec2){x, mst_random_between(random, 0.0f, SIDE)};
}

// Walls, a lake, and three teams of every size and kind.
static parade create_brawl(int count, int threads, bool scalar) {
    parade field = parade_create(SIDE, SIDE, threads, scalar);
    parade_wall(&field, 30, 32, 20, 26);
    parade_fill(&field, MST_LAYER_HEIGHT, (mst_cell_rect){40, 40, 60, 60}, 0);
    mst_random random = mst_random_seeded(7);
    const uint32_t surfaces[] = {
        1, 1, 1, 1, 1, MST_SURFACE_WATER, MST_SURFACE_LAND | MST_SURFACE_WATER, MST_SURFACE_AIR};
    for (int i = 0; i < count; i++) {
        mst_mover mover = parade_walker();
        mover.surfaces = surfaces[mst_random_below(&random, MST_COUNT_OF(surfaces))];
        mover.radius = i % 50 == 0 ? 2.5f : mst_random_between(&random, 0.2f, i % 10 == 0 ? 1.2f : 0.5f);
        mover.speed = mst_random_between(&random, 2.0f, 8.0f);
        mover.turn_radius = i % 7 == 0 ? 2.0f : 0.0f;
        mover.least_speed = mover.surfaces == MST_SURFACE_AIR && i % 2 == 0 ? 2.0f : 0.0f;
        mover.tilt = i % 3 == 0;
        parade_add(&field, &mover, i / SQUAD % 3, random_point(&random));
    }
    return field;
}

// Obstacles are the caller's to restore, so they are a function of the tick.
static void place_obstacle(parade *field, int tick) {
    mst_random random = mst_random_seeded((uint64_t)tick / 16);
    mst_nav_add_obstacle(field->nav,
                         &(mst_obstacle){.id = 1, .footprint = mst_footprint_round(random_point(&random), 3)});
}

static void play_tick(parade *field, int tick) {
    mst_random random = mst_random_seeded((uint64_t)tick + 1000);
    int first = SQUAD * mst_random_below(&random, field->units.count / SQUAD);
    mst_vec2 goal = random_point(&random);
    int kind = mst_random_below(&random, 24);
    if (kind < MST_FORMATIONS) {
        parade_send(field, first, SQUAD, goal, (mst_formation)kind);
    }
    for (int i = first; i < first + SQUAD; i++) {
        mst_entity entity = field->units.items[i];
        if (kind == 4) {
            parade_send(field, i, 1, random_point(&random), MST_FORMATION_NONE);
        } else if (kind == 5) {
            mst_movement_approach(field->movement, entity,
                                  &(mst_approach_def){mst_footprint_round(goal, 1), 1, i % 2, i % 3 == 0});
        } else if (kind == 6 && i % 4 == 0) {
            mst_movement_hold(field->movement, entity);
            mst_movement_face(field->movement, entity, goal);
        } else if (kind == 7 && i % 8 == 0) {
            ((mst_mover *)mst_pool_get(field->movers, entity))->radius = mst_random_between(&random, 0.2f, 1.0f);
        }
    }
    mst_movement_step(field->movement);
    if (tick % 16 == 0) {
        place_obstacle(field, tick);
    }
    mst_movement_note_changes(field->movement);
}

static void assert_same(const parade *a, const parade *b, int tick) {
    mst_bytes first = {0};
    mst_bytes second = {0};
    parade_write(a, &first);
    parade_write(b, &second);
    assert_that(first.size == second.size && memcmp(first.data, second.data, first.size) == 0, "tick %d differs", tick);
    mst_bytes_free(&first);
    mst_bytes_free(&second);
}

static void threads_and_avx2_change_no_bit(void **state) {
    (void)state;
    enum { COUNT = 1200, TICKS = 80 };
    parade fields[] = {create_brawl(COUNT, 1, true), create_brawl(COUNT, 2, false), create_brawl(COUNT, 5, false)};
    for (int i = 0; i < MST_COUNT_OF(fields); i++) {
        for (int tick = 0; tick < TICKS; tick++) {
            play_tick(&fields[i], tick);
        }
        assert_same(&fields[0], &fields[i], TICKS);
    }
    for (int i = 0; i < MST_COUNT_OF(fields); i++) {
        parade_destroy(&fields[i]);
    }
}

static bool restore(parade *field, const mst_bytes *snapshot, mst_error *error) {
    mst_reader reader = mst_reader_of(snapshot);
    return mst_ecs_read(field->ecs, &reader, error) && mst_movement_read(field->movement, &reader, error);
}

static void a_snapshot_in_mid_move_resumes_exactly(void **state) {
    (void)state;
    enum { COUNT = 180, PERIOD = 23 };
    parade original = create_brawl(COUNT, 1, false);
    play_tick(&original, 0);
    for (int start = 1; start < 16 * PERIOD; start += PERIOD) {
        parade_send(&original, 0, start % 9, (mst_vec2){5, 5}, MST_FORMATION_NONE); // leaves searches in the queue
        mst_bytes snapshot = {0};
        parade_write(&original, &snapshot);
        parade copy = create_brawl(COUNT, 1, false);
        place_obstacle(&copy, start - 1);
        mst_error error;
        assert_succeeds(restore(&copy, &snapshot, &error), error);
        for (int tick = start; tick < start + PERIOD; tick++) {
            play_tick(&original, tick);
            play_tick(&copy, tick);
        }
        assert_same(&original, &copy, start + PERIOD);
        mst_bytes_free(&snapshot);
        parade_destroy(&copy);
    }
    parade_destroy(&original);
}

static void a_damaged_snapshot_is_refused_or_runs(void **state) {
    (void)state;
    parade field = create_brawl(2 * SQUAD, 1, false);
    parade_send(&field, 0, SQUAD, (mst_vec2){50, 10}, MST_FORMATION_NONE);
    parade_send(&field, SQUAD, SQUAD - 3, (mst_vec2){10, 50}, MST_FORMATION_BOX);
    mst_movement_step(field.movement);
    parade_send(&field, 2 * SQUAD - 3, 3, (mst_vec2){5, 5}, MST_FORMATION_LINE);
    mst_bytes sound = {0};
    mst_bytes own = {0};
    parade_write(&field, &sound);
    mst_movement_write(field.movement, &own);
    mst_random random = mst_random_seeded(5);
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        size_t span = round % 2 == 0 ? own.size : sound.size;
        uint8_t *byte = &sound.data[sound.size - 1 - (size_t)mst_random_below(&random, (int)span)];
        uint8_t flip = (uint8_t)(1 << mst_random_below(&random, 8));
        *byte ^= flip;
        mst_error error;
        bool runs = restore(&field, &sound, &error);
        *byte ^= flip;
        refused += !runs;
        if (runs) {
            mst_movement_step(field.movement);
            mst_movement_step(field.movement);
        }
    }
    assert_that(refused > 20 && refused < 200, "%d were refused", refused);
    mst_bytes_free(&sound);
    mst_bytes_free(&own);
    parade_destroy(&field);
}

// Each mention of a sector would get cells of its own, and enough of them would overflow their count.
static void a_flow_that_repeats_a_sector_is_refused(void **state) {
    (void)state;
    parade field = parade_create(SIDE, SIDE, 1, false);
    parade_wall(&field, 30, 32, 20, 26);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){4, 4}, 6, SQUAD);
    parade_send(&field, 0, SQUAD, (mst_vec2){50, 10}, MST_FORMATION_NONE);
    parade_run(&field, 2);
    assert_true(field.movement->groups.count > 0 && field.movement->groups.items[0].flows.count > 0);
    mst_flow_area *area = &field.movement->groups.items[0].flows.items[0].area;
    area->items[1] = area->items[0];
    mst_bytes snapshot = {0};
    parade_write(&field, &snapshot);
    mst_error error;
    assert_false(restore(&field, &snapshot, &error));
    assert_non_null(strstr(error.message, "repeated"));
    mst_bytes_free(&snapshot);
    parade_destroy(&field);
}

static void searches_are_spread_over_ticks_in_the_order_asked(void **state) {
    (void)state;
    enum { COUNT = 12000, COLUMNS = 120 };
    parade field = parade_create(160, 128, 2, false);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){4, 4}, COLUMNS, COUNT);
    for (int i = COUNT - 1; i >= 0; i--) {
        parade_send(&field, i, 1, mst_vec2_add(parade_place(&field, i), (mst_vec2){8, 0}), MST_FORMATION_NONE);
    }
    mst_movement_step(field.movement);
    int waiting = 0;
    while (waiting < COUNT && parade_status(&field, waiting) == MST_MOVE_WAITING) {
        waiting++;
    }
    assert_true(waiting > 0 && waiting < COUNT);
    for (int i = waiting; i < COUNT; i++) {
        assert_int_equal(parade_status(&field, i), MST_MOVE_MOVING);
    }
    parade_destroy(&field);
}

TEST_SUITE(movement_state, TEST(threads_and_avx2_change_no_bit), TEST(a_snapshot_in_mid_move_resumes_exactly),
           TEST(a_damaged_snapshot_is_refused_or_runs), TEST(a_flow_that_repeats_a_sector_is_refused),
           TEST(searches_are_spread_over_ticks_in_the_order_asked))
