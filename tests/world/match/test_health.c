#include "arena.h"

#include "world/sim/health.h"
#include "world/sim/stats.h"

static const trial_def ward = {
    .game = "{'players': 2, 'damage_types': {'pierce': {'plate': 0.25, 'cloth': 2}, 'fire': {'plate': 0}}}",
    .types = "{'plain': {'health': 100}, 'giant': {'health': 400}, 'rock': {},"
             " 'knight': {'health': {'most': 100, 'armour': 'plate', 'defence': 2}},"
             " 'troll': {'health': {'most': 100, 'regeneration': 5}},"
             " 'ghost': {'health': {'most': 10, 'regeneration': -5}}}",
};

static float hit(mst_match *match, mst_entity target, const char *kind, float amount) {
    mst_sim *sim = mst_match_sim(match);
    return mst_health_damage(sim, target, (mst_blow){0, mst_sim_symbol(sim, kind), .amount = amount});
}

static void damage_is_multiplied_by_the_table_and_then_lessened_by_defence(void **state) {
    mst_match *match = trial_open(state, &ward);
    mst_entity knight = trial_spawn(match, "knight", 1, 10, 10);
    assert_near(hit(match, knight, "", 10), 8, 0);
    assert_near(hit(match, knight, "pierce", 40), 8, 0);
    assert_near(hit(match, knight, "pierce", 4), 0.1, 1e-6);
    assert_near(hit(match, knight, "fire", 50), 0, 0);
    assert_near(hit(match, knight, "", NAN), 0, 0);
    assert_near(arena_health(match, knight), 83.9, 1e-4);
    assert_near(hit(match, trial_spawn(match, "plain", 1, 10, 10), "pierce", 10), 10, 0);
    assert_near(hit(match, trial_spawn(match, "rock", 1, 10, 10), "", 10), 0, 0);
    mst_match_destroy(match);
}

static void an_entity_dies_once(void **state) {
    mst_match *match = trial_open(state, &ward);
    mst_entity plain = trial_spawn(match, "plain", 1, 10, 10);
    assert_near(hit(match, plain, "", 500), 100, 0);
    assert_non_null(arena_event(match, "died"));
    assert_near(hit(match, plain, "", 500), 0, 0);
    assert_near(mst_health_heal(mst_match_sim(match), plain, 50), 0, 0);
    assert_int_equal(trial_run(match, 2, "died"), 0);
    assert_null(mst_entity_identity(mst_match_sim(match), plain));
    mst_match_destroy(match);
}

static void regeneration_stops_at_the_most_and_wasting_kills(void **state) {
    mst_match *match = trial_open(state, &ward);
    mst_entity troll = trial_spawn(match, "troll", 1, 10, 10);
    trial_spawn(match, "ghost", 1, 10, 10);
    hit(match, troll, "", 30);
    assert_int_equal(arena_run_until(match, "died"), 40);
    assert_near(arena_health(match, troll), 80, 1e-3);
    trial_run(match, 200, NULL);
    assert_near(arena_health(match, troll), 100, 0);
    mst_match_destroy(match);
}

static void a_new_type_a_modifier_or_a_reload_keeps_the_fraction(void **state) {
    mst_match *match = trial_open(state, &ward);
    mst_sim *sim = mst_match_sim(match);
    mst_entity unit = trial_spawn(match, "plain", 1, 10, 10);
    hit(match, unit, "", 75);
    mst_entity_set_type(sim, unit, mst_sim_find_type(sim, "giant"));
    assert_near(arena_health(match, unit), 100, 0);

    mst_modifier boon;
    mst_record_init(&mst_modifier_schema, &boon);
    boon.stat = mst_sim_symbol(sim, "health.most");
    boon.multiply = 2;
    boon.seconds = 1;
    mst_stats_add(sim, unit, &boon);
    assert_near(arena_health(match, unit), 200, 0);
    trial_run(match, 30, NULL);
    assert_near(arena_health(match, unit), 100, 0);

    trial_write_json(state, "types.json", "{'giant': {'health': 40}}");
    mst_match_reload_types(match);
    assert_near(arena_health(match, unit), 10, 0);
    mst_match_destroy(match);
}

static void misspelt_classes_and_types_are_named(void **state) {
    trial_def def = {.game = ward.game, .types = "{'a': {'health': {'armour': 'plat'}}}"};
    arena_assert_refused(state, &def, "a.health.armour: there is no armour class \"plat\"");
    def.types = "{'a': {'weapons': [{'damage_type': 'peirce'}]}}";
    arena_assert_refused(state, &def, "\"pierce\"");
    def.types = "{'a': {'weapons': [{'range': 3, 'least_range': 4}]}}";
    arena_assert_refused(state, &def, "a.weapons[0].least_range");
    def = (trial_def){.game = "{'damage_types': {'fire': {'wood': -1}}}"};
    arena_assert_refused(state, &def, "damage_types.fire.wood");
}

TEST_SUITE(health, TEST(damage_is_multiplied_by_the_table_and_then_lessened_by_defence), TEST(an_entity_dies_once),
           TEST(regeneration_stops_at_the_most_and_wasting_kills),
           TEST(a_new_type_a_modifier_or_a_reload_keeps_the_fraction), TEST(misspelt_classes_and_types_are_named))
