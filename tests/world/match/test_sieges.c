// Helping neighbours, breaking walls, firing at the ground, not being walled in, and the totals of it all.
#include "arena.h"

#include "world/sim/health.h"
#include "world/sim/totals.h"

static const trial_def field = {
    .game = "{'players': 2, 'resources': ['gold']}",
    .types = "{'unit': {'health': 200, 'mover': {'speed': 6, 'radius': 0.4}},"
             " 'worker': {'extends': 'unit', 'gatherer': {'rates': {'gold': 10}}, 'builder': ['hall']},"
             " 'sword': {'extends': 'unit', 'weapons': [{'damage': 30}]},"
             " 'sentry': {'extends': 'sword', 'guard': {'chase': 0}},"
             " 'horse': {'extends': 'sword', 'mover': {'radius': 0.8}},"
             " 'bow': {'extends': 'unit', 'health': 30, 'weapons': [{'range': 13, 'damage': 1}]},"
             " 'mortar': {'extends': 'unit', 'weapons': [{'range': 15, 'least_range': 6, 'splash': 2, 'damage': 40,"
             "            'shot': 'ballistic', 'speed': 10, 'wind_up': 0.5, 'reload': 2}]},"
             " 'wall': {'health': 90, 'obstacle': {'size': [2, 2]}},"
             " 'hall': {'health': 90, 'obstacle': {'size': [4, 4]}, 'producer': ['unit'], 'store': ['gold']},"
             " 'mine': {'obstacle': {'radius': 1}, 'resource': {'name': 'gold', 'amount': 25}}}",
};

static void idle_fighters_in_earshot_help_a_neighbour_and_go_back(void **state) {
    mst_match_def def = trial_write(state, &field);
    mst_match *match = trial_open(state, &field);
    trial_spawn(match, "unit", 1, 30, 32);
    mst_entity near = trial_spawn(match, "sword", 1, 21, 32);
    mst_entity far = trial_spawn(match, "sword", 1, 10, 32);
    mst_entity sentry = trial_spawn(match, "sentry", 1, 26, 28);
    mst_entity bow = trial_spawn(match, "bow", 2, 43, 32);
    trial_assert_resumes(match, &def, 40);
    trial_assert_at(match, far, 10, 32);
    trial_assert_at(match, sentry, 26, 28);
    trial_run(match, 240, NULL);
    assert_near(arena_health(match, bow), 0, 0);
    trial_assert_at(match, near, 21, 32);
    mst_match_destroy(match);
}

// A cliff runs down the map at x = 32, but for a walled pass that is far from the straight way.
static mst_match *open_walled_pass(void **state, int walls_owner) {
    mst_match *match = trial_open(state, &field);
    mst_sim *sim = mst_match_sim(match);
    mst_map_fill(sim->map, MST_LAYER_GROUND, (mst_cell_rect){31, 8, 33, 64}, MST_GROUND_BLOCKED);
    mst_sim_terrain_changed(sim, mst_map_cells(sim->map));
    for (int i = 0; i < 4; i++) {
        trial_spawn(match, "wall", walls_owner, 32, 1.0f + 2.0f * (float)i);
    }
    return match;
}

static void an_attack_breaks_the_wall_that_bars_its_way_and_no_other(void **state) {
    static const char *const types[] = {"sword", "horse"};
    for (int trial = 0; trial < 2 * MST_COUNT_OF(types); trial++) {
        mst_match *match = open_walled_pass(state, 2);
        mst_entity bystander = trial_spawn(match, "hall", 2, 8, 30);
        mst_order order =
            trial % 2 ? arena_attack(trial_spawn(match, "hall", 2, 50, 56)) : arena_order_to("attack_move", 50, 56);
        for (int i = 0; i < 4; i++) {
            mst_array_push(&order.entities, trial_spawn(match, types[trial / 2], 1, 20, 52.0f + 2.0f * (float)i));
        }
        trial_order(match, 0, order);
        trial_run(match, 60 * 20, NULL);
        for (int i = 0; i < order.entities.count; i++) {
            mst_vec2 place = trial_place(match, order.entities.items[i]);
            assert_that(place.x > 40 && place.z > 35, "in trial %d one is at %.0f, %.0f", trial, place.x, place.z);
        }
        assert_near(arena_health(match, bystander), 90, 0);
        mst_array_free(&order.entities);
        mst_match_destroy(match);
    }
}

static void a_wall_that_is_no_enemys_ends_the_attack(void **state) {
    mst_match *match = open_walled_pass(state, MST_NEUTRAL);
    mst_entity sword = trial_spawn(match, "sword", 1, 20, 56);
    trial_order(match, sword, arena_order_to("attack_move", 50, 56));
    assert_int_equal(trial_run(match, 200, "fired"), 0);
    assert_null(mst_orders_of(mst_match_sim(match), sword, NULL));
    mst_match_destroy(match);
}

static void splash_can_be_fired_at_the_ground_from_too_far_or_too_near(void **state) {
    static const float starts[] = {5, 38};
    for (int i = 0; i < MST_COUNT_OF(starts); i++) {
        mst_match_def def = trial_write(state, &field);
        mst_match *match = trial_open(state, &field);
        mst_entity mortar = trial_spawn(match, "mortar", 1, starts[i], 32);
        mst_order order = arena_order_to("attack_ground", 40, 32);
        assert_string_equal(trial_order(match, trial_spawn(match, "bow", 1, 5, 5), order),
                            "That cannot fire at the ground");
        assert_null(trial_order(match, mortar, order));
        arena_run_until(match, "impact");
        assert_near(arena_event(match, "impact")->position.x, 40, 0.3);
        assert_near(arena_event(match, "impact")->position.z, 32, 0.3);
        trial_assert_resumes(match, &def, 50);
        assert_int_equal(trial_run(match, 200, "impact"), 5);
        order = arena_order_to("move", 5, 32);
        order.queued = true;
        trial_order(match, mortar, order);
        trial_run(match, 200, NULL);
        trial_assert_at(match, mortar, 5, 32);
        mst_match_destroy(match);
    }
}

// Walls that a hall at 32, 32 closes, leaving four cells before its door.
static mst_match *open_yard(void **state) {
    static const mst_vec2 walls[] = {{30, 35}, {34, 35}, {32, 37}};
    mst_match *match = trial_open(state, &field);
    for (int i = 0; i < MST_COUNT_OF(walls); i++) {
        trial_spawn(match, "wall", 1, walls[i].x, walls[i].z);
    }
    return match;
}

static void assert_gets_away(mst_match *match, mst_entity unit) {
    trial_order(match, unit, arena_order_to("move", 10, 10));
    trial_run(match, 200, NULL);
    trial_assert_at(match, unit, 10, 10);
}

static void nobody_is_pushed_or_trained_into_a_pocket(void **state) {
    mst_match *match = open_yard(state);
    mst_entity bystander = trial_spawn(match, "unit", 1, 32, 33.6f);
    mst_entity hall = trial_spawn(match, "hall", 1, 32, 32);
    assert_gets_away(match, bystander);
    trial_order(match, hall, (mst_order){.kind = "train", .name = "unit"});
    if (!arena_event(match, "trained")) {
        arena_run_until(match, "trained");
    }
    assert_gets_away(match, arena_event(match, "trained")->entity);
    mst_match_destroy(match);
}

static void totals_follow_what_each_player_does(void **state) {
    mst_match_def def = trial_write(state, &field);
    mst_match *match = trial_open(state, &field);
    mst_sim *sim = mst_match_sim(match);
    mst_entity worker = trial_spawn(match, "worker", 1, 10, 10);
    mst_entity hall = trial_spawn(match, "hall", 1, 5, 10);
    trial_order(match, hall, (mst_order){.kind = "train", .name = "unit", .amount = 3});
    trial_order(match, worker, (mst_order){.kind = "gather", .target = trial_spawn(match, "mine", 0, 14, 10)});
    trial_order(match, worker,
                (mst_order){.kind = "build", .name = "hall", .has_point = true, .point = {10, 20}, .queued = true});

    // A shot counts though whoever fired it has fallen.
    mst_entity mortar = trial_spawn(match, "mortar", 1, 40, 50);
    trial_order(match, trial_spawn(match, "bow", 2, 55, 50), (mst_order){.kind = "hold"});
    arena_run_until(match, "fired");
    mst_health_kill(sim, mortar, 0);
    mst_health_kill(sim, trial_spawn(match, "wall", 2, 60, 5), worker);
    trial_run(match, 1, NULL);
    trial_assert_resumes(match, &def, 400);

    const mst_totals *first = mst_totals_of(sim, 1);
    const mst_totals *second = mst_totals_of(sim, 2);
    assert_near(mst_amount_of(&first->gathered, mst_sim_symbol(sim, "gold")), 25, 1e-3);
    const int counts[] = {first->trained,         first->built,       first->units_killed,
                          first->buildings_razed, first->units_lost,  first->buildings_lost,
                          second->units_killed,   second->units_lost, second->buildings_lost};
    assert_memory_equal(counts, ((int[]){3, 1, 1, 1, 1, 0, 0, 1, 1}), sizeof counts);
    assert_int_equal(mst_totals_of(sim, 7)->trained, 0);
    mst_match_destroy(match);
}

TEST_SUITE(sieges, TEST(idle_fighters_in_earshot_help_a_neighbour_and_go_back),
           TEST(an_attack_breaks_the_wall_that_bars_its_way_and_no_other),
           TEST(a_wall_that_is_no_enemys_ends_the_attack),
           TEST(splash_can_be_fired_at_the_ground_from_too_far_or_too_near),
           TEST(nobody_is_pushed_or_trained_into_a_pocket), TEST(totals_follow_what_each_player_does))
