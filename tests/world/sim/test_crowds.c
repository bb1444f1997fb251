// Units among others.
#include "parade.h"

#include "core/base/random.h"

static const float ally_core = 0.52f;
static const float blocker_core = 0.95f;

static void a_group_gathers_round_its_goal_and_rests(void **state) {
    (void)state;
    parade field = parade_create(64, 40, 1, false);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){4, 4}, 10, 100);
    mst_vec2 goal = {45, 25};
    parade_send(&field, 0, 100, goal, MST_FORMATION_NONE);
    parade_settle(&field, 18.0f);
    mst_vec2 middle = {0};
    for (int i = 0; i < 100; i++) {
        middle = mst_vec2_add(middle, mst_vec2_scale(parade_place(&field, i), 0.01f));
    }
    assert_true(mst_vec2_distance(middle, goal) < 0.3f && parade_furthest(&field, 0, 100, goal) < 6.0f);
    field.closest = 1.0f;
    assert_true(parade_settle(&field, 1.0f) == 1.0f && field.closest > 0.9f);
    parade_destroy(&field);
}

static void units_sent_one_by_one_to_a_point_gather_too(void **state) {
    (void)state;
    parade field = parade_create(32, 24, 1, false);
    mst_mover mover = parade_walker();
    for (int i = 0; i < 30; i++) {
        parade_add(&field, &mover, 0, (mst_vec2){4, 12});
        parade_send(&field, i, 1, (mst_vec2){22, 12}, MST_FORMATION_NONE);
        parade_run(&field, 10);
    }
    parade_settle(&field, 35.0f);
    assert_true(parade_furthest(&field, 0, 30, (mst_vec2){22, 12}) < 3.0f * mover.radius * sqrtf(30.0f));
    parade_destroy(&field);
}

static void a_group_queues_at_the_near_bridge(void **state) {
    (void)state;
    parade field = parade_create(48, 64, 1, false);
    parade_wall(&field, 22, 26, 9, 11);
    parade_fill(&field, MST_LAYER_GROUND, (mst_cell_rect){22, 50, 26, 62}, MST_GROUND_OPEN);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){4, 5}, 10, 80);
    parade_send(&field, 0, 80, (mst_vec2){38, 10}, MST_FORMATION_NONE);
    for (int second = 0; second < 30; second++) {
        parade_run(&field, PARADE_TICKS_PER_SECOND);
        assert_true(parade_furthest(&field, 0, 80, (mst_vec2){24, 10}) < 24.0f);
    }
    assert_true(parade_furthest(&field, 0, 80, (mst_vec2){38, 10}) < 6.0f && field.closest > ally_core);
    parade_destroy(&field);
}

static void a_group_stays_wide_round_a_corner(void **state) {
    (void)state;
    parade field = parade_create(64, 56, 1, false);
    parade_wall(&field, 30, 33, 30, 56);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){4, 4}, 14, 196);
    parade_send(&field, 0, 196, (mst_vec2){52, 12}, MST_FORMATION_NONE);
    parade_settle(&field, 45.0f); // in single file, rounding the corner alone would take 55 s
    parade_destroy(&field);
}

// In lanes, units that are in file with each other go the same way.
static void opposed_streams_form_lanes(void **state) {
    (void)state;
    parade field = parade_create(80, 32, 1, false);
    parade_wall(&field, 25, 55, 13, 19);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){8, 11}, 8, 64);
    parade_add_block(&field, &mover, (mst_vec2){63, 11}, 8, 64);
    parade_send(&field, 0, 64, (mst_vec2){70, 16}, MST_FORMATION_NONE);
    parade_send(&field, 64, 64, (mst_vec2){10, 16}, MST_FORMATION_NONE);
    parade_run(&field, 13 * PARADE_TICKS_PER_SECOND);
    int pairs[2] = {0};
    for (int i = 0; i < 128; i++) {
        for (int j = 0; j < i; j++) {
            mst_vec2 offset = mst_vec2_subtract(parade_place(&field, i), parade_place(&field, j));
            pairs[i / 64 == j / 64] += fabsf(offset.x) < 3.0f && fabsf(offset.z) < 0.3f;
        }
    }
    assert_that(pairs[1] > 3 * pairs[0], "%d pairs in file go one way, and %d opposite ways", pairs[1], pairs[0]);
    parade_settle(&field, 30.0f);
    assert_true(parade_furthest(&field, 0, 64, (mst_vec2){70, 16}) < 6.0f && field.closest > ally_core);
    parade_destroy(&field);
}

static void mixed_groups_pass_in_any_corridor(void **state) {
    (void)state;
    mst_random random = mst_random_seeded(3);
    for (int width = 1; width <= 4; width++) {
        parade field = parade_create(48, 24, 1, false);
        parade_wall(&field, 19, 29, 10, 10 + width);
        for (int i = 0; i < 24; i++) {
            mst_mover mover = parade_walker();
            mover.radius = mst_random_between(&random, 0.25f, width >= 3 ? 0.9f : 0.48f);
            mover.speed = mst_random_between(&random, 2.0f, 5.0f);
            int row = i % 12 / 3;
            parade_add(&field, &mover, 0,
                       (mst_vec2){(i < 12 ? 8.0f : 36.0f) + 2.0f * (float)(i % 3), 8.0f + 2.0f * (float)row});
        }
        parade_send(&field, 0, 12, (mst_vec2){40, 12}, MST_FORMATION_NONE);
        parade_send(&field, 12, 12, (mst_vec2){8, 12}, MST_FORMATION_NONE);
        parade_settle(&field, 90.0f);
        assert_true(parade_furthest(&field, 0, 12, (mst_vec2){40, 12}) < 5.0f);
        assert_true(parade_furthest(&field, 12, 12, (mst_vec2){8, 12}) < 5.0f);
        assert_true(width == 1 || field.closest > ally_core); // in the narrowest, some sidle
        parade_destroy(&field);
    }
}

// As workers do, between a store and a mine.
static void lone_walkers_go_to_and_fro_through_a_way_one_cell_wide(void **state) {
    (void)state;
    enum { WALKERS = 24, SECONDS = 120 };
    parade field = parade_create(32, 24, 1, false);
    parade_wall(&field, 12, 20, 10, 11);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){3, 4}, 1, WALKERS / 2);
    parade_add_block(&field, &mover, (mst_vec2){28, 4}, 1, WALKERS / 2);
    int crossings[WALKERS] = {0};
    for (int second = 0; second < SECONDS; second++) {
        for (int i = 0; i < WALKERS; i++) {
            if (parade_status(&field, i) != MST_MOVE_MOVING) {
                crossings[i] += second > 0;
                parade_send(&field, i, 1, (mst_vec2){parade_place(&field, i).x < 16 ? 28 : 3, 2.0f + 0.8f * (float)i},
                            MST_FORMATION_NONE);
            }
        }
        parade_run(&field, PARADE_TICKS_PER_SECOND);
    }
    for (int i = 0; i < WALKERS; i++) {
        assert_that(crossings[i] >= 3, "walker %d crossed %d times", i, crossings[i]);
    }
    parade_destroy(&field);
}

static void idle_allies_step_aside_and_go_back(void **state) {
    (void)state;
    parade field = parade_create(40, 16, 1, false);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){18, 5.6f}, 3, 15);
    parade_settle(&field, 1.0f);
    mover.radius = 0.9f;
    parade_add(&field, &mover, 0, (mst_vec2){4, 8});
    parade_send(&field, 15, 1, (mst_vec2){34, 8}, MST_FORMATION_NONE);
    float most_displaced = 0.0f;
    for (int tick = 0; tick < 13 * PARADE_TICKS_PER_SECOND; tick++) {
        parade_run(&field, 1);
        most_displaced = mst_maxf(most_displaced, parade_furthest(&field, 7, 1, (mst_vec2){19.2f, 8}));
    }
    assert_true(parade_status(&field, 15) == MST_MOVE_ARRIVED && most_displaced > 0.5f);
    parade_settle(&field, 5.0f);
    assert_true(parade_furthest(&field, 7, 1, (mst_vec2){19.2f, 8}) < 0.3f);
    parade_destroy(&field);
}

static void enemies_and_holders_block_until_they_leave(void **state) {
    (void)state;
    for (int team = 0; team < 2; team++) {
        parade field = parade_create(40, 16, 1, false);
        parade_wall(&field, 18, 22, 7, 10);
        mst_mover mover = parade_walker();
        for (int i = 0; i < 3; i++) {
            mst_entity guard = parade_add(&field, &mover, team, (mst_vec2){20, 7.5f + (float)i});
            (team == 0 ? mst_movement_hold : mst_movement_stop)(field.movement, guard);
        }
        parade_add_block(&field, &mover, (mst_vec2){4, 6}, 4, 16);
        parade_send(&field, 3, 16, (mst_vec2){34, 8}, MST_FORMATION_NONE);
        parade_run(&field, 20 * PARADE_TICKS_PER_SECOND);
        for (int i = 3; i < field.units.count; i++) {
            assert_true(parade_place(&field, i).x < 20.0f && parade_status(&field, i) == MST_MOVE_MOVING);
            assert_true(parade_furthest(&field, i, 1, (mst_vec2){20, 8.5f}) > blocker_core * 2.0f * mover.radius);
        }
        for (int i = 0; i < 3; i++) {
            assert_true(parade_furthest(&field, i, 1, (mst_vec2){20, 7.5f + (float)i}) == 0.0f);
            mst_movement_teleport(field.movement, field.units.items[i], (mst_vec2){2.0f + (float)i, 1});
        }
        parade_settle(&field, 20.0f);
        assert_true(parade_furthest(&field, 3, 16, (mst_vec2){34, 8}) < 3.0f);
        parade_destroy(&field);
    }
}

static void units_go_round_a_cup_of_holders(void **state) {
    (void)state;
    parade field = parade_create(40, 30, 1, false);
    mst_mover mover = parade_walker();
    for (int i = -8; i <= 8; i++) {
        mst_vec2 place = {20.0f - 0.3f * fabsf((float)i), 15.0f + 0.85f * (float)i};
        mst_movement_hold(field.movement, parade_add(&field, &mover, 0, place));
    }
    int first = parade_add_block(&field, &mover, (mst_vec2){4, 13}, 3, 12);
    parade_send(&field, first, 12, (mst_vec2){33, 15}, MST_FORMATION_NONE);
    parade_settle(&field, 50.0f);
    assert_true(parade_furthest(&field, first, 12, (mst_vec2){33, 15}) < 3.0f);
    parade_destroy(&field);
}

static void attackers_surround_their_target(void **state) {
    (void)state;
    parade field = parade_create(40, 30, 1, false);
    mst_mover mover = parade_walker();
    parade_add_block(&field, &mover, (mst_vec2){4, 13}, 5, 20);
    mst_approach_def def = {.target = mst_footprint_round((mst_vec2){28, 15}, 1.2f), .distance = 0.2f, .holds = true};
    mover.radius = 1.2f;
    parade_add(&field, &mover, 1, def.target.centre);
    for (int round = 0; round < 80; round++) {
        for (int i = 0; i < 20; i++) {
            mst_movement_approach(field.movement, field.units.items[i], &def);
        }
        parade_run(&field, 5);
    }
    int fighting = 0;
    int behind_it = 0;
    for (int i = 0; i < 20; i++) {
        bool fights = parade_status(&field, i) == MST_MOVE_ARRIVED;
        assert_true(!fights || parade_furthest(&field, i, 1, def.target.centre) <= 1.801f);
        fighting += fights;
        behind_it += fights && parade_place(&field, i).x > 28.5f;
    }
    assert_that(fighting >= 10 && behind_it >= 3, "%d fight, %d of them behind it", fighting, behind_it);
    parade_destroy(&field);
}

static void layers_do_not_meet(void **state) {
    (void)state;
    parade field = parade_create(32, 16, 1, false);
    mst_mover mover = parade_walker();
    parade_add(&field, &mover, 1, (mst_vec2){16, 8});
    mover.surfaces = MST_SURFACE_AIR;
    parade_add(&field, &mover, 0, (mst_vec2){4, 8});
    parade_send(&field, 1, 1, (mst_vec2){16, 8}, MST_FORMATION_NONE);
    parade_settle(&field, 5.0f);
    assert_true(parade_furthest(&field, 0, 2, (mst_vec2){16, 8}) < 0.03f);
    parade_destroy(&field);
}

static void units_put_on_one_spot_spread_out(void **state) {
    (void)state;
    parade field = parade_create(24, 24, 1, false);
    mst_mover mover = parade_walker();
    for (int i = 0; i < 200; i++) {
        parade_add(&field, &mover, 0, (mst_vec2){12, 12});
    }
    parade_settle(&field, 30.0f);
    field.closest = 1.0f;
    parade_run(&field, 1);
    assert_that(field.closest > 0.7f, "two are %g of touching apart", field.closest);
    parade_destroy(&field);
}

TEST_SUITE(crowds, TEST(a_group_gathers_round_its_goal_and_rests), TEST(units_sent_one_by_one_to_a_point_gather_too),
           TEST(a_group_queues_at_the_near_bridge), TEST(a_group_stays_wide_round_a_corner),
           TEST(opposed_streams_form_lanes), TEST(mixed_groups_pass_in_any_corridor),
           TEST(lone_walkers_go_to_and_fro_through_a_way_one_cell_wide), TEST(idle_allies_step_aside_and_go_back),
           TEST(enemies_and_holders_block_until_they_leave), TEST(units_go_round_a_cup_of_holders),
           TEST(attackers_surround_their_target), TEST(layers_do_not_meet), TEST(units_put_on_one_spot_spread_out))
