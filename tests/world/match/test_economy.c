#include "trial.h"

#include "world/sim/construction.h"
#include "world/sim/containers.h"
#include "world/sim/health.h"
#include "world/sim/placement.h"
#include "world/sim/production.h"
#include "world/sim/stock.h"

static const trial_def village = {
    .game = "{'players': 2, 'resources': {'gold': {}, 'wood': {'per_tree': 20}, 'grain': {'cap': 50}},"
            " 'defaults': {'player': {'stock': {'gold': 100, 'wood': 100}}}}",
    .types =
        "{'worker': {'mover': {'speed': 4}, 'health': 10, 'population': 1, 'recipe': {'cost': {'gold': 10}, 'seconds': "
        "1},"
        "   'gatherer': {'rates': {'gold': 5, 'wood': 5, 'grain': 10}}, "
        "   'builder': ['house', 'barn', 'mill']},"
        " 'building': {'obstacle': {'size': [4, 4]}, 'health': 100},"
        " 'hall': {'extends': 'building', 'store': ['gold', 'wood', 'grain'], 'population': {'houses': 3},"
        "   'producer': ['worker', 'boots'], 'upgrades': ['keep'], 'container': 2},"
        " 'keep': {'extends': 'hall', 'health': 400, 'recipe': {'cost': {'wood': 30}, 'seconds': 1}},"
        " 'house': {'extends': 'building', 'population': {'houses': 2}, 'recipe': {'cost': {'wood': 40}, 'seconds': "
        "10}},"
        " 'barn': {'extends': 'building', 'store': {'capacity': {'grain': 25}},"
        "   'recipe': {'cost': {'wood': 200}, 'seconds': 10, 'drained': true}},"
        " 'mill': {'extends': 'building', 'income': {'yield': {'grain': 4}, 'upkeep': {'gold': 2}},"
        "   'recipe': {'requires': ['house'], 'limit': 1}, 'placement': {'near': ['hall'], 'distance': 10, 'grid': 2}},"
        " 'dock': {'extends': 'building', 'placement': 'shore'},"
        " 'pump': {'extends': 'building', 'placement': {'on': ['mine']}},"
        " 'boots': {'recipe': {'cost': {'gold': 20}, 'seconds': 2}, 'research': [{'stat': 'mover.speed', 'multiply': "
        "1.5},"
        "   {'stat': 'recipe.cost.gold', 'add': -4, 'types': ['worker']}]},"
        " 'ferry': {'mover': {'speed': 6, 'surfaces': 'water'}, 'container': 2, 'health': 10},"
        " 'mine': {'obstacle': {'radius': 1}, 'resource': {'name': 'gold', 'amount': 35}},"
        " 'field': {'resource': {'name': 'grain', 'amount': 500}}}",
};

static float stock(const mst_match *match, const char *resource) {
    const mst_sim *sim = mst_match_sim(match);
    return mst_stock_of(sim, 1, mst_sim_symbol(sim, resource));
}

static mst_order named(const char *kind, const char *name, float amount) {
    mst_order order = {.amount = amount};
    snprintf(order.kind, sizeof order.kind, "%s", kind);
    snprintf(order.name, sizeof order.name, "%s", name);
    return order;
}

static mst_order building(const char *type, float x, float z) {
    mst_order order = named("build", type, 0);
    order.has_point = true;
    order.point = (mst_vec2){x, z};
    return order;
}

static mst_order right_click(mst_entity target) {
    return (mst_order){.kind = "auto", .target = target};
}

static mst_entity newest(const mst_match *match) {
    return mst_match_sim(match)->ecs->last_id;
}

static void assert_refusal(const char *reason, const char *part) {
    assert_contains(mst_symbol_text(reason), part);
}

static void edit_map(mst_match *match, mst_layer layer, mst_cell_rect rect, int value) {
    mst_map_fill(mst_match_sim(match)->map, layer, rect, value);
    mst_sim_terrain_changed(mst_match_sim(match), rect);
}

static void a_worker_empties_one_mine_and_then_the_next_into_the_nearest_store(void **state) {
    mst_match *match = trial_open(state, &village);
    trial_spawn(match, "hall", 1, 55, 55);
    trial_spawn(match, "hall", 1, 10, 20);
    mst_entity worker = trial_spawn(match, "worker", 1, 16, 20);
    mst_entity mine = trial_spawn(match, "mine", 0, 22, 20);
    trial_spawn(match, "mine", 0, 22, 26);
    assert_null(trial_order(match, worker, right_click(mine)));
    int deposits = 0;
    for (int tick = 0; tick < 1600; tick++) {
        deposits += trial_run(match, 1, "deposited");
        assert_true(trial_place(match, worker).z < 35.0f);
    }
    assert_int_equal(deposits, 7);
    assert_near(stock(match, "gold"), 170.0, 0.01);
    assert_false(mst_entity_is_present(mst_match_sim(match), mine));
    assert_null(mst_orders_of(mst_match_sim(match), worker, NULL));
    mst_match_destroy(match);
}

static void a_crowd_clears_a_wood_and_brings_all_of_it_home(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_sim *sim = mst_match_sim(match);
    edit_map(match, MST_LAYER_TREES, (mst_cell_rect){30, 20, 45, 35}, MST_MAP_MAX_DENSITY);
    mst_tree_array trees = {0};
    mst_map_find_trees(sim->map, mst_map_cells(sim->map), &trees);
    assert_true(trees.count > 15);
    trial_spawn(match, "hall", 1, 20, 28);
    mst_entity workers[12];
    for (int i = 0; i < MST_COUNT_OF(workers); i++) {
        workers[i] = trial_spawn(match, "worker", 1, 25, 20 + (float)i);
    }
    mst_order order = {.kind = "auto", .entities = {workers, 12, 12}, .has_point = true};
    order.point = mst_map_cell_centre(sim->map, trees.items[trees.count / 2].cell);
    assert_null(trial_order(match, 0, order));
    assert_int_equal(trial_run(match, 2400, "felled"), trees.count);
    assert_near(stock(match, "wood"), 100.0 + 20.0 * trees.count, 0.05);
    const mst_nav_class *ground = mst_movement_class(sim->movement, trial_component(match, workers[0], "mover"), 1);
    assert_true(mst_nav_is_open(ground, trees.items[0].cell));
    mst_array_free(&trees);
    mst_match_destroy(match);
}

static void stores_raise_a_cap_and_income_needs_its_upkeep(void **state) {
    mst_match *match = trial_open(state, &village);
    trial_spawn(match, "mill", 1, 40, 40);
    trial_run(match, 10 * MST_TICKS_PER_SECOND, NULL);
    assert_near(stock(match, "grain"), 40.0, 0.01);
    trial_run(match, 10 * MST_TICKS_PER_SECOND, NULL);
    assert_near(stock(match, "grain"), 50.0, 0.01);
    trial_spawn(match, "barn", 1, 50, 50);
    mst_stock_add(mst_match_sim(match), 1, mst_sim_symbol(mst_match_sim(match), "gold"), -55.0f);
    trial_run(match, 10 * MST_TICKS_PER_SECOND, NULL);
    assert_near(stock(match, "grain"), 50.0 + 5.0 * 2.0, 0.01);
    mst_match_destroy(match);
}

static int ticks_to_build(void **state, int builder_count) {
    mst_match *match = trial_open(state, &village);
    mst_entity workers[2] = {trial_spawn(match, "worker", 1, 27.4f, 30), trial_spawn(match, "worker", 1, 32.6f, 30)};
    mst_order order = building("house", 30, 30);
    order.entities = (mst_entity_list){workers, builder_count, builder_count};
    assert_null(trial_order(match, 0, order));
    mst_entity site = newest(match);
    assert_near(stock(match, "wood"), 60.0, 0.0);
    int ticks = 0;
    for (; trial_run(match, 1, "built") == 0 && ticks < 1000; ticks++) {
        float progress = mst_construction_progress(mst_match_sim(match), site);
        assert_near(mst_health_fraction(mst_match_sim(match), site), 0.1 + 0.9 * progress, 0.01);
        assert_int_equal(mst_population_of(mst_match_sim(match), 1).houses, 0);
    }
    assert_near(mst_health_fraction(mst_match_sim(match), site), 1.0, 0.0);
    assert_int_equal(mst_population_of(mst_match_sim(match), 1).houses, 2);
    mst_match_destroy(match);
    return ticks;
}

static void two_builders_share_a_site_and_halve_its_time(void **state) {
    assert_near(ticks_to_build(state, 1), 200, 6);
    assert_near(ticks_to_build(state, 2), 100, 6);
}

static void a_unit_under_a_new_site_gets_out(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_entity worker = trial_spawn(match, "worker", 1, 30.2f, 30);
    mst_entity idler = trial_spawn(match, "worker", 1, 29.4f, 30.5f);
    assert_null(trial_order(match, worker, building("house", 30, 30)));
    assert_int_equal(trial_run(match, 300, "built"), 1);
    for (mst_entity entity = worker; entity <= idler; entity++) {
        assert_true(fmaxf(fabsf(trial_place(match, entity).x - 30), fabsf(trial_place(match, entity).z - 30)) >= 2.0f);
    }
    mst_match_destroy(match);
}

static void a_drained_cost_stalls_without_stock_and_is_refunded(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_entity worker = trial_spawn(match, "worker", 1, 26, 30);
    assert_null(trial_order(match, worker, building("barn", 30, 30)));
    mst_entity site = newest(match);
    assert_near(stock(match, "wood"), 100.0, 0.0);
    trial_run(match, 400, NULL);
    assert_near(mst_construction_progress(mst_match_sim(match), site), 0.5, 1e-4);
    assert_near(stock(match, "wood"), 0.0, 1e-3);
    assert_null(trial_order(match, site, named("cancel", "", 0)));
    assert_near(stock(match, "wood"), 100.0, 0.01);
    trial_run(match, 8, NULL);
    assert_null(mst_orders_of(mst_match_sim(match), worker, NULL));
    mst_match_destroy(match);
}

static void each_placement_rule_says_why_it_refuses(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_sim *sim = mst_match_sim(match);
    edit_map(match, MST_LAYER_LAKE, (mst_cell_rect){50, 0, 64, 20}, 2000);
    edit_map(match, MST_LAYER_HEIGHT, (mst_cell_rect){0, 50, 20, 64}, 5000);
    edit_map(match, MST_LAYER_TREES, (mst_cell_rect){40, 40, 60, 60}, MST_MAP_MAX_DENSITY);
    mst_entity worker = trial_spawn(match, "worker", 1, 5, 5);
    trial_spawn(match, "hall", 1, 20, 20);
    trial_spawn(match, "worker", 2, 30, 10);
    trial_spawn(match, "mine", 0, 10, 35);
    static const struct {
        const char *type;
        mst_vec2 point;
        const char *reason;
    } cases[] = {
        {"house", {1, 30}, "off the map"}, {"house", {50, 10}, "on land"},
        {"dock", {40, 10}, "on a shore"},  {"house", {10, 50}, "too steep"},
        {"house", {50, 50}, "A tree"},     {"house", {23, 20}, "in the way"},
        {"house", {30, 10}, "in the way"}, {"mill", {35, 30}, "near hall"},
        {"pump", {30, 30}, "on mine"},     {"dock", {50, 10}, ""},
        {"house", {24, 20}, ""},           {"pump", {11, 36}, ""},
    };
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        mst_plot plot = {.type = mst_sim_find_type(sim, cases[i].type), .point = cases[i].point};
        const char *reason = mst_placement_refuse(sim, 1, &plot);
        assert_that(!reason == !cases[i].reason[0], "case %d: %s", i, mst_symbol_text(reason));
        assert_refusal(reason, cases[i].reason);
    }
    mst_plot plot = {mst_sim_find_type(sim, "mill"), {27.2f, 19.4f}, 80.0f};
    assert_null(mst_placement_refuse(sim, 1, &plot));
    assert_near(plot.point.x + plot.point.z + plot.yaw, 28.0 + 20.0 + 90.0, 1e-3);

    assert_refusal(trial_order(match, worker, building("mill", 28, 20)), "Needs house");
    trial_spawn(match, "house", 1, 35, 35);
    assert_null(trial_order(match, worker, building("mill", 28, 20)));
    assert_refusal(trial_order(match, worker, building("mill", 20, 28)), "No more mill");
    assert_refusal(trial_order(match, worker, building("worker", 30, 30)), "cannot build worker");
    mst_match_destroy(match);
}

static void repair_restores_health_at_its_share_of_the_cost(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_entity worker = trial_spawn(match, "worker", 1, 20, 30);
    mst_entity house = trial_spawn(match, "house", 1, 30, 30);
    assert_refusal(trial_order(match, worker, (mst_order){.kind = "repair", .target = house}), "no repair");
    mst_health_damage(mst_match_sim(match), house, (mst_blow){.amount = 50});
    assert_null(trial_order(match, worker, right_click(house)));
    assert_int_equal(trial_run(match, 200, "idle"), 1);
    assert_near(mst_health_fraction(mst_match_sim(match), house), 1.0, 0.0);
    assert_near(stock(match, "wood"), 100.0 - 40.0 * 0.5 * 0.5, 0.05);
    mst_match_destroy(match);
}

static void training_pays_first_waits_for_housing_and_refunds(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_entity hall = trial_spawn(match, "hall", 1, 20, 20);
    assert_null(trial_order(match, hall, named("train", "worker", 6)));
    assert_near(stock(match, "gold"), 40.0, 0.0);
    assert_int_equal(trial_run(match, 200, "trained"), 3);
    assert_null(trial_order(match, hall, named("cancel", "worker", 0)));
    assert_near(stock(match, "gold"), 50.0, 0.0);
    trial_spawn(match, "house", 1, 40, 40);
    assert_int_equal(trial_run(match, 200, "trained"), 2);
    assert_refusal(trial_order(match, hall, named("train", "worker", 6)), "Not enough gold");
    assert_refusal(trial_order(match, hall, named("train", "house", 1)), "cannot train house");
    mst_health_kill(mst_match_sim(match), hall, 0);
    assert_near(stock(match, "gold"), 50.0, 0.0);
    mst_match_destroy(match);
}

static void cancelling_takes_the_job_in_that_place_or_else_the_last_of_its_type(void **state) {
    const struct {
        const char *name;
        float place;
        int boots; // where they are afterwards, from 0; -1 if gone
    } cases[] = {{"worker", 1, 0}, {"worker", 3, 1}, {"worker", 2, 1}, {"", 2, -1}, {"boots", 1, -1}, {"", 99, 1}};
    for (int i = 0; i < MST_COUNT_OF(cases); i++) {
        mst_match *match = trial_open(state, &village);
        mst_entity hall = trial_spawn(match, "hall", 1, 20, 20);
        assert_null(trial_order(match, hall, named("train", "worker", 1)));
        assert_null(trial_order(match, hall, named("research", "boots", 1)));
        assert_null(trial_order(match, hall, named("train", "worker", 1)));
        assert_null(trial_order(match, hall, named("cancel", cases[i].name, cases[i].place)));
        int count;
        const mst_job *jobs = mst_production_queue(mst_match_sim(match), hall, &count);
        assert_int_equal(count, 2);
        for (int job = 0; job < count; job++) {
            assert_string_equal(jobs[job].type, job == cases[i].boots ? "boots" : "worker");
        }
        mst_match_destroy(match);
    }
}

static void a_crowd_at_the_rally_point_never_blocks_the_exit(void **state) {
    trial_def def = village;
    def.game = "{'resources': ['gold', 'wood', 'grain'], 'defaults': {'player': {'stock': {'gold': 9000}, "
               "'population': {'houses': 900}}}}";
    mst_match *match = trial_open(state, &def);
    mst_entity hall = trial_spawn(match, "hall", 1, 30, 30);
    assert_null(trial_order(match, hall, (mst_order){.kind = "auto", .has_point = true, .point = {33, 30}}));
    for (int batch = 0; batch < 8; batch++) {
        assert_null(trial_order(match, hall, named("train", "worker", 10)));
        assert_int_equal(trial_run(match, 10 * MST_TICKS_PER_SECOND, "trained"), 10);
    }
    trial_run(match, 200, NULL);
    for (mst_entity unit = hall + 1; unit <= newest(match); unit++) {
        mst_vec2 at = trial_place(match, unit);
        assert_true(fmaxf(fabsf(at.x - 30), fabsf(at.z - 30)) >= 2.0f);
        assert_null(mst_orders_of(mst_match_sim(match), unit, NULL));
    }
    mst_match_destroy(match);
}

static void research_reaches_old_units_new_units_and_costs(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_entity hall = trial_spawn(match, "hall", 1, 20, 20);
    mst_entity veteran = trial_spawn(match, "worker", 1, 30, 30);
    mst_entity foreigner = trial_spawn(match, "worker", 2, 40, 40);
    assert_null(trial_order(match, hall, named("research", "boots", 0)));
    assert_refusal(trial_order(match, hall, named("research", "boots", 0)), "No more boots");
    assert_int_equal(trial_run(match, 50, "researched"), 1);
    assert_refusal(trial_order(match, hall, named("research", "boots", 0)), "No more boots");
    assert_null(trial_order(match, hall, named("train", "worker", 1)));
    assert_near(stock(match, "gold"), 100.0 - 20.0 - 6.0, 0.0);
    trial_run(match, 30, NULL);
    assert_near(((mst_mover *)trial_component(match, veteran, "mover"))->speed, 6.0, 0.0);
    assert_near(((mst_mover *)trial_component(match, newest(match), "mover"))->speed, 6.0, 0.0);
    assert_near(((mst_mover *)trial_component(match, foreigner, "mover"))->speed, 4.0, 0.0);
    mst_match_destroy(match);
}

static void an_upgrade_keeps_the_id_the_wounds_and_the_garrison(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_sim *sim = mst_match_sim(match);
    mst_entity hall = trial_spawn(match, "hall", 1, 20, 20);
    mst_entity workers[3];
    for (int i = 0; i < 3; i++) {
        workers[i] = trial_spawn(match, "worker", 1, 30 + 3 * (float)i, 20);
        assert_null(trial_order(match, workers[i], right_click(hall)));
    }
    assert_int_equal(trial_run(match, 120, "boarded"), 2);
    assert_true(mst_container_of(sim, workers[0]) == hall && mst_entity_is_present(sim, workers[2]));
    mst_health_damage(sim, hall, (mst_blow){.amount = 25});
    assert_null(trial_order(match, hall, named("upgrade", "keep", 0)));
    assert_int_equal(trial_run(match, 30, "upgraded"), 1);
    assert_near(mst_health_of(sim, hall)->left, 300.0, 1e-3);
    mst_health_kill(sim, hall, 0);
    assert_int_equal(trial_run(match, 2, "unloaded"), 2);
    assert_true(mst_entity_can_move(sim, workers[0]) &&
                mst_vec2_distance(trial_place(match, workers[0]), (mst_vec2){20, 20}) < 6.0f);
    mst_match_destroy(match);
}

static void a_ferry_fetches_carries_and_lands_its_passengers_or_drowns_them(void **state) {
    mst_match *match = trial_open(state, &village);
    mst_sim *sim = mst_match_sim(match);
    edit_map(match, MST_LAYER_LAKE, (mst_cell_rect){20, 0, 44, 64}, 2000);
    mst_entity ferry = trial_spawn(match, "ferry", 1, 34, 40);
    mst_entity worker = trial_spawn(match, "worker", 1, 10, 30);
    assert_null(trial_order(match, worker, right_click(ferry)));
    assert_int_equal(trial_run(match, 300, "boarded"), 1);
    assert_null(trial_order(match, ferry, (mst_order){.kind = "unload", .has_point = true, .point = {50, 30}}));
    assert_int_equal(trial_run(match, 300, "unloaded"), 1);
    assert_true(trial_place(match, worker).x > 44.0f);

    trial_order(match, worker, right_click(ferry));
    trial_run(match, 100, NULL);
    trial_order(match, ferry, (mst_order){.kind = "unload", .has_point = true, .point = {32, 30}});
    assert_int_equal(trial_run(match, 200, "refused"), 1);
    mst_health_kill(sim, ferry, 0);
    assert_int_equal(trial_run(match, 2, "died"), 1);
    assert_false(mst_ecs_is_alive(sim->ecs, worker));
    mst_match_destroy(match);
}

static mst_order random_order(mst_random *random, const mst_match *match) {
    static const char *const kinds[] = {"auto",   "auto",  "gather", "deposit", "build", "train",
                                        "cancel", "enter", "unload", "rally",   "stop"};
    const char *kind = kinds[mst_random_below(random, MST_COUNT_OF(kinds))];
    mst_order order = named(kind, strcmp(kind, "build") == 0 ? "house" : strcmp(kind, "train") == 0 ? "worker" : "", 1);
    order.player = 1;
    order.queued = mst_random_below(random, 4) == 0;
    order.target = mst_random_below(random, 2) ? (mst_entity)mst_random_below(random, (int)newest(match) + 1) : 0;
    order.has_point = true;
    order.point.x = mst_random_between(random, 10, 50);
    order.point.z = mst_random_between(random, 10, 50);
    return order;
}

static double sum_of(const mst_sim *sim, const char *component, const char *name) {
    const mst_pool *pool = mst_ecs_find_pool(sim->ecs, component);
    const mst_field *field = mst_schema_find(pool->schema, name);
    double sum = 0.0;
    for (int i = 0; i < pool->count; i++) {
        sum += *(const float *)mst_field_in(field, mst_pool_at(pool, i));
    }
    return sum;
}

// Gold is in the ground, carried, in stock, in a queue or in a worker; wood is in stock or in a house.
static void random_orders_conserve_resources_and_survive_restores(void **state) {
    mst_match_def def = trial_write(state, &village);
    mst_match *match = trial_open(state, &village);
    const mst_sim *sim = mst_match_sim(match);
    trial_spawn(match, "hall", 1, 20, 20);
    trial_spawn(match, "worker", 1, 25, 25);
    for (int i = 0; i < 4; i++) {
        trial_spawn(match, "mine", 0, 28, 14 + 4 * (float)i);
    }
    mst_random random = mst_random_seeded(6);
    for (int round = 0; round < 900; round++) {
        mst_entity entity = 4 + (mst_entity)mst_random_below(&random, (int)newest(match) - 3);
        trial_order(match, entity, random_order(&random, match));
        trial_run(match, 5, NULL);
        int workers = sim->economy->gatherers->count + mst_production_count(sim, 1, mst_sim_symbol(sim, "worker"));
        double unmined = sum_of(sim, "resource", "amount") - sum_of(sim, "resource", "taken");
        assert_near(unmined + sum_of(sim, "gatherer", "load") + stock(match, "gold") + 10.0 * workers, 140 + 100 + 10,
                    0.1);
        int houses = sim->economy->populations->count - sim->economy->gatherers->count - 1;
        assert_near(stock(match, "wood") + 40.0 * houses, 100.0, 0.01);
        if (round % 150 == 75) {
            trial_assert_resumes(match, &def, 20);
        }
    }
    assert_true(sim->economy->gatherers->count > 2 && sum_of(sim, "resource", "amount") < 140.0 &&
                stock(match, "wood") < 100.0f);
    mst_match_destroy(match);
}

TEST_SUITE(economy, TEST(a_worker_empties_one_mine_and_then_the_next_into_the_nearest_store),
           TEST(a_crowd_clears_a_wood_and_brings_all_of_it_home), TEST(stores_raise_a_cap_and_income_needs_its_upkeep),
           TEST(two_builders_share_a_site_and_halve_its_time), TEST(a_unit_under_a_new_site_gets_out),
           TEST(a_drained_cost_stalls_without_stock_and_is_refunded), TEST(each_placement_rule_says_why_it_refuses),
           TEST(repair_restores_health_at_its_share_of_the_cost),
           TEST(training_pays_first_waits_for_housing_and_refunds),
           TEST(cancelling_takes_the_job_in_that_place_or_else_the_last_of_its_type),
           TEST(a_crowd_at_the_rally_point_never_blocks_the_exit), TEST(research_reaches_old_units_new_units_and_costs),
           TEST(an_upgrade_keeps_the_id_the_wounds_and_the_garrison),
           TEST(a_ferry_fetches_carries_and_lands_its_passengers_or_drowns_them),
           TEST(random_orders_conserve_resources_and_survive_restores))
